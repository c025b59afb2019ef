// The GM's drawing tools, which post the hexes of each stroke.

import { pointAt } from "../pictures/cursor.js";
import { byId, fill, map } from "../pictures/page.js";
import { DOWN, centre, hexAt, numberOf, shape } from "./hexes.js";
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
const isBrush = () => tool() && !["place", "name", "turn"].includes(tool());
export let pathStart;
export let stroke; // the hexes that the brush has crossed, while it is down
let brushAt;

export const trace = (hexes) => byId("stroke").setAttribute("d", hexes.map(shape).join(""));

function takeUpTool() {
  const usual = "Click or drag over hexes. To pan, drag with two fingers, the right button or Shift.";
  byId("hint").textContent = HINTS[tool()] ?? usual;
  pathStart = null;
  trace([]);
}

export function draw(drawn) {
  const form = byId("draw");
  const hexes = pathStart ? [pathStart, ...drawn] : drawn;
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

function extend(from, to) {
  const steps = Math.ceil(Math.hypot(to[0] - from[0], to[1] - from[1]) / 4);
  for (let step = 1; step <= steps; step++) {
    const [x, y] = [0, 1].map((axis) => from[axis] + ((to[axis] - from[axis]) * step) / steps);
    const hex = hexAt(x, y);
    // Clipping a corner does not count, or paths would zigzag.
    const isWellIn = Math.hypot(centre(hex)[0] - x, centre(hex)[1] - y) < DOWN - 1;
    if (isWellIn && numberOf(hex) !== numberOf(stroke.at(-1))) stroke.push(hex);
  }
  trace(stroke);
}

// How the map's tool takes a drag, while a brush is chosen.
export const brush = {
  grab(point) {
    [stroke, brushAt] = [isBrush() ? [hexAt(...point)] : null, point];
    return Boolean(stroke);
  },
  drag(point) {
    pointAt(point);
    extend(brushAt, point);
    brushAt = point;
  },
  drop() {
    draw(stroke);
    stroke = null;
  },
  cancel() {
    stroke = null;
    trace([]);
  },
};

map.addEventListener("contextmenu", (event) => isBrush() && event.preventDefault());

if (byId("tools")) {
  byId("tools").addEventListener("change", takeUpTool);
  takeUpTool();
}
