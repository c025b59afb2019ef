// Panning and zooming. The view is its middle, and how many of the map's units make a pixel.

import { byId, map } from "./page.js";
import { ACROSS } from "./hexes.js";

const CLOSEST = 0.2;
const READABLE = 1.6;
const TOO_SMALL = 3;
const NEAR_PLACES = 3; // in the first view of places and roads, counting any where the party is
const NAME_ROOM = 100; // pixels
const PIN_ROOM = 30; // pixels
const MAX_TILES_REDRAWN = 12;
const REST = 150; // milliseconds
const HALF_A_LETTER = 0.27; // of a name's height
export let view;
let drawn, redrawing, namedAt;
export let isWhole = true; // so it follows the map as that grows

export function wholeView() {
  const [left, top, width, height] = byId("overlay").dataset.frame.split(" ").map(Number);
  const unit = Math.max(width / map.clientWidth, height / (map.clientHeight - PIN_ROOM));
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
  if (!drawn || !wanted || byId("ground").children.length <= MAX_TILES_REDRAWN) return redraw();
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
  map.classList.toggle("is-far", unit > READABLE);
  if (unit !== namedAt) thinNames();
  map.dispatchEvent(new CustomEvent("map:viewed", { detail: { x, y, unit, width, height } }));
}

// A name is left out where it would lie over another. Sizes are estimated, since measuring is slow.
export function thinNames() {
  const size = Math.max(8, 12 * (namedAt = view.unit)); // as in maps.css
  const shown = [];
  for (const text of byId("names").querySelectorAll("circle + text")) {
    const { e: x, f: y } = text.parentNode.transform.baseVal[0].matrix;
    const half = text.textContent.length * size * HALF_A_LETTER;
    const isCrowded = shown.some((other) => Math.abs(other.y - y) < size && Math.abs(other.x - x) < other.half + half);
    text.parentNode.classList.toggle("is-crowded", isCrowded);
    if (!isCrowded) shown.push({ x, y, half });
  }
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

// Where the group in focus stands, as text, so that two readings can be compared.
export const partyPin = () => document.querySelector("[data-pin=party]")?.dataset.at;

// Where the whole map would be too small to read, the view is of the country around the party.
export function firstView() {
  if (!partyPin() || wholeView().unit < TOO_SMALL) return null;
  const [x, y] = partyPin().split(" ").map(Number);
  if (!("noHexes" in byId("picture").dataset)) return { x, y, unit: READABLE };
  // Towns lie far apart, so the view draws back until the nearest are in it.
  const units = [...byId("names").querySelectorAll(".place:not(.is-junction)")].map((place) => {
    const { e, f } = place.transform.baseVal[0].matrix;
    return 2 * Math.max(Math.abs(e - x) / (map.clientWidth - NAME_ROOM), Math.abs(f - y) / (map.clientHeight - NAME_ROOM));
  });
  const unit = Math.max(READABLE, ...units.sort((one, other) => one - other).slice(0, NEAR_PLACES));
  return unit < wholeView().unit ? { x, y, unit } : null;
}

export function bringIntoView([x, y]) {
  const isOut = (offset, pixels) => Math.abs(offset) > (pixels * view.unit) / 2 - ACROSS;
  if (isOut(x - view.x, map.clientWidth) || isOut(y - view.y, map.clientHeight)) show({ ...view, x, y });
}
