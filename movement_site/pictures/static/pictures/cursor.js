// What is pointed at: a cell, with its outline and its name, or a point, with a cross. The tool in hand says which.

import { byId } from "./page.js";
import { toolInHand } from "./tools.js";
import { bringIntoView, view } from "./view.js";

const ARM = 9; // pixels, of the cross
export let cursorPoint;

function cross([x, y]) {
  const arm = ARM * view.unit;
  return { centre: [x, y], outline: `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`, name: "" };
}

export function pointAt(point, follow = false) {
  const tool = toolInHand();
  const { centre, outline, name } = tool?.cellAt?.(point) ?? cross(point);
  cursorPoint = centre;
  byId("cursor").setAttribute("d", outline);
  if (byId("readout").value !== name) byId("readout").value = name;
  if (follow) bringIntoView(centre);
  tool?.hover?.(point);
}

export function clickAt(point, { shiftKey = false } = {}) {
  pointAt(point);
  toolInHand()?.[shiftKey ? "shiftClick" : "click"]?.(point);
}
