// The GM's drawing tools, which post the hexes of each stroke.

import { byId, fill } from "./page.js";
import { numberOf, shape } from "./hexes.js";
import { places } from "./places.js";

const PATHS = ["road", "trail", "river"];
const HINTS = {
  place: "Click a hex, and name a new place or one from the roster. Unless it is secret, the players’ roster lists it at once.",
  name: "Click a hex, type its name and press Enter. An empty name takes it off.",
  road: "Drag along its course, or click one end and then the other.",
  trail: "Drag along its course, or click one end and then the other.",
  river: "Drag downstream, or click its source and then its mouth.",
  turn: "Click a river to make it flow the other way.",
  reveal: "Dark hexes are those that players have not seen. Click or drag over them.",
  conceal: "Players still see the hexes that their party has passed.",
};
export const tool = () => byId("draw")?.elements.tool.value;
export const isBrush = () => tool() && !["place", "name", "turn"].includes(tool());
export let pathStart;

export const trace = (hexes) => byId("stroke").setAttribute("d", hexes.map(shape).join(""));

function takeUpTool() {
  const brush = "Click or drag over hexes. To pan, drag with two fingers, the right button or Shift.";
  byId("hint").textContent = HINTS[tool()] ?? brush;
  pathStart = null;
  trace([]);
}

export function draw(stroke) {
  const form = byId("draw");
  const hexes = pathStart ? [pathStart, ...stroke] : stroke;
  pathStart = PATHS.includes(tool()) && hexes.length === 1 ? hexes[0] : null;
  trace(hexes);
  if (["place", "name"].includes(tool())) {
    fill(form.elements.hexes, numberOf(hexes[0]));
    fill(form.elements.name, places.get(numberOf(hexes[0]))?.replace(/ \([^(]*$/, "") ?? "");
    form.elements.name.select();
  } else if (!pathStart) {
    fill(form.elements.hexes, hexes.map(numberOf).join(" "));
    form.requestSubmit();
  }
}

if (byId("tools")) {
  byId("tools").addEventListener("change", takeUpTool);
  takeUpTool();
}
