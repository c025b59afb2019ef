// The keys that move the cursor, pick what is under it, pan and zoom.

import { map } from "./page.js";
import { pan, show, view, zoom } from "./view.js";
import { clickAt, cursorPoint, pointAt } from "./cursor.js";
import { toolInHand } from "./tools.js";

export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STRIDE = 10; // pixels that a free cursor moves

const here = () => cursorPoint ?? [view.x, view.y];

function moveCursor(right, down) {
  const [[x, y], stride] = [here(), STRIDE * view.unit];
  pointAt(toolInHand()?.beside?.([x, y], right, down) ?? [x + right * stride, y + down * stride], true);
}

map.addEventListener("keydown", (event) => {
  const { key } = event;
  const [right, down] = ARROWS[key] ?? [];
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (toolInHand()?.key?.(event)) return event.preventDefault();
  if (key in ARROWS && event.shiftKey) pan(80 * right, 80 * down);
  else if (key in ARROWS) moveCursor(right, down);
  else if (key === "Enter" || key === " ") clickAt(here(), event);
  else if (key === "+" || key === "=") zoom(0.7, cursorPoint);
  else if (key === "-") zoom(1 / 0.7, cursorPoint);
  else if (key === "0") show();
  else return;
  event.preventDefault();
});
