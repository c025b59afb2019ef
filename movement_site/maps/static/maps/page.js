// The parts of the page that the map's modules share.

export const byId = (id) => document.getElementById(id);
export const map = byId("map");
export const tilesAddress = byId("picture").dataset.tiles;
export const hasHexes = !("noHexes" in byId("picture").dataset);

export function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
