// Mouse and touch. One pointer draws or pans; two pan and pinch.

import { map } from "./page.js";
import { DOWN, centre, hexAt, numberOf } from "./hexes.js";
import { onMap, pan, show, zoom } from "./view.js";
import { pointAt } from "./cursor.js";
import { draw, isBrush, trace } from "./drawing.js";
import { clickAt } from "./picking.js";
import { toolInHand } from "./tools.js";

const SLIP = 5; // pixels that a click may move
const pointers = new Map();
export let gesture;

map.addEventListener("contextmenu", (event) => isBrush() && event.preventDefault());

map.addEventListener("pointerdown", (event) => {
  map.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  const isPlain = pointers.size === 1 && event.button === 0 && !event.shiftKey;
  if (gesture?.stroke) trace([]);
  gesture?.holder?.cancel?.();
  const tool = toolInHand();
  const stroke = isPlain && !tool && isBrush() ? [hexAt(...onMap(event))] : null;
  gesture = { start: event, isClick: isPlain, stroke, holder: isPlain && tool?.grab?.(onMap(event)) ? tool : null };
});

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

function extend(stroke, from, to) {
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

map.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last || gesture.stroke) pointAt(onMap(event));
  if (!last) return;
  if (gesture.stroke) extend(gesture.stroke, onMap(last), onMap(event));
  else if (gesture.isClick && apart(event, gesture.start) < SLIP) return;
  else if (gesture.holder) {
    gesture.isClick = false;
    gesture.holder.drag?.(onMap(event));
  } else {
    const other = [...pointers.values()].find((pointer) => pointer.pointerId !== event.pointerId);
    if (other && apart(event, other)) zoom(apart(last, other) / apart(event, other), onMap(other));
    else pan(last.clientX - event.clientX, last.clientY - event.clientY);
    gesture.isClick = false;
    map.classList.add("is-panning");
  }
  pointers.set(event.pointerId, event);
});

for (const type of ["pointerup", "pointercancel"]) {
  map.addEventListener(type, (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const { stroke, isClick, holder } = type === "pointerup" ? gesture : {};
    if (isClick || !holder) gesture.holder?.cancel?.();
    gesture = { start: event };
    map.classList.remove("is-panning");
    if (stroke) draw(stroke);
    else if (isClick) clickAt(onMap(event));
    else holder?.drop?.(onMap(event));
  });
}

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.05 : 0.002)), onMap(event));
}, { passive: false });

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => (button.dataset.zoom ? zoom(Number(button.dataset.zoom)) : show()));
}
