// Panning and zooming. The view is its middle, and how many of the map's units make a pixel.

import { map } from "./page.js";

const CLOSEST = 0.2;
const HEADROOM = 30; // pixels, for what stands on the map's edge
const MARGIN = 30; // of the map's units, between the view's edge and whatever counts as in view
const REST = 150; // milliseconds
export let view;
let drawn, redrawing, isSlowToDraw;
export let isWhole = true; // so it follows the map as that grows

export function wholeView() {
  const { frame, gutter = 0 } = document.querySelector("[data-frame]").dataset;
  const [left, top, width, height] = frame.split(" ").map(Number);
  const unit = Math.max(width / (map.clientWidth - 2 * gutter), height / (map.clientHeight - Math.max(HEADROOM, 2 * gutter)));
  return { x: left + width / 2, y: top + height / 2, unit, width, height };
}

export function show(wanted) {
  if (!map.clientWidth || !map.clientHeight) return;
  const whole = wholeView();
  const near = (value, middle, reach) => Math.min(Math.max(value, middle - reach), middle + reach);
  isWhole = !wanted;
  const { x, y, unit } = wanted ?? whole;
  view = { x: near(x, whole.x, whole.width / 2), y: near(y, whole.y, whole.height / 2), unit };
  clearTimeout(redrawing);
  if (!drawn || !wanted || !isSlowToDraw()) return redraw();
  // A large map is slow to draw, so its last picture is slid about until the hand rests.
  const [right, down] = [(drawn.x - view.x) / unit, (drawn.y - view.y) / unit];
  map.style.transform = `translate(${right}px, ${down}px) scale(${drawn.unit / unit})`;
  redrawing = setTimeout(redraw, REST);
}

function redraw() {
  const { x, y, unit } = (drawn = view);
  const [width, height] = [map.clientWidth * unit, map.clientHeight * unit];
  map.setAttribute("viewBox", [x - width / 2, y - height / 2, width, height].join(" "));
  map.style.transform = "";
  map.style.setProperty("--unit", unit);
  map.dispatchEvent(new CustomEvent("map:viewed", { detail: { x, y, unit, width, height } }));
}

export function onMap({ clientX, clientY }) {
  const { left, top, width, height } = map.parentNode.getBoundingClientRect();
  return [view.x + (clientX - left - width / 2) * view.unit, view.y + (clientY - top - height / 2) * view.unit];
}

export function zoom(factor, [x, y] = [view.x, view.y]) {
  const unit = Math.min(Math.max(view.unit * factor, CLOSEST), 1.5 * wholeView().unit);
  const kept = unit / view.unit;
  show({ x: x + (view.x - x) * kept, y: y + (view.y - y) * kept, unit });
}

export const pan = (right, down) => show({ ...view, x: view.x + right * view.unit, y: view.y + down * view.unit });

export function isInView([x, y]) {
  const isOut = (offset, pixels) => Math.abs(offset) > (pixels * view.unit) / 2 - MARGIN;
  return !isOut(x - view.x, map.clientWidth) && !isOut(y - view.y, map.clientHeight);
}

export function bringIntoView([x, y]) {
  if (!isInView([x, y])) show({ ...view, x, y });
}

// Show the first view, which is the whole map if `firstView` gives none. Pages with the same `key` share their view.
// A key that changes with what is drawn is given as a function.
export function openView({ key, firstView = () => null, isSlow = () => false } = {}) {
  isSlowToDraw = isSlow;
  map.style.setProperty("--shape", wholeView().width / wholeView().height);
  const keyNow = typeof key === "function" ? key : () => key;
  show((key && JSON.parse(sessionStorage.getItem(keyNow()))) || firstView());
  addEventListener("pagehide", () => key && sessionStorage.setItem(keyNow(), JSON.stringify(isWhole ? null : view)));
  new ResizeObserver(() => show(isWhole ? null : view)).observe(map);
}
