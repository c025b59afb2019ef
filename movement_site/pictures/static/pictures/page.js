// The parts of the page that the viewer's modules share.

export const byId = (id) => document.getElementById(id);
export const map = byId("map");

export function fill(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}
