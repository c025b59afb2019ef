// Mouse and touch. One pointer draws or pans; two pan and pinch.

import { map } from "./page.js";
import { isInView, onMap, pan, show, zoom } from "./view.js";
import { clickAt, cursorPoint, pointAt } from "./cursor.js";
import { toolInHand } from "./tools.js";

const SLIP = { mouse: 5, pen: 5, touch: 10 }; // pixels that a click may move
const pointers = new Map();
let gesture;

map.addEventListener("pointerdown", (event) => {
  map.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, event);
  const isClick = pointers.size === 1 && event.button === 0;
  gesture?.holder?.cancel?.();
  const tool = toolInHand();
  gesture = { start: event, isClick, holder: isClick && !event.shiftKey && tool?.grab?.(onMap(event)) ? tool : null };
});

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

map.addEventListener("pointermove", (event) => {
  const last = pointers.get(event.pointerId);
  if (!last) return pointAt(onMap(event));
  if (gesture.isClick && apart(event, gesture.start) < (SLIP[event.pointerType] ?? SLIP.mouse)) return;
  if (gesture.holder) {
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
    const { isClick, holder } = type === "pointerup" ? gesture : {};
    if (isClick || !holder) gesture.holder?.cancel?.();
    gesture = { start: event };
    map.classList.remove("is-panning");
    if (isClick) clickAt(onMap(event), event);
    else holder?.drop?.(onMap(event));
  });
}

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(Math.exp(event.deltaY * (event.deltaMode ? 0.05 : 0.002)), onMap(event));
}, { passive: false });

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", ({ pointerType }) => {
    if (!button.dataset.zoom) return show();
    // A mouse drags the cursor along on its way to the button. A finger leaves it on what matters.
    const isOnCursor = pointerType === "touch" && cursorPoint && isInView(cursorPoint);
    zoom(Number(button.dataset.zoom), isOnCursor ? cursorPoint : undefined);
  });
}
