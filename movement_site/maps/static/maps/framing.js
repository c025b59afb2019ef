// What a map shows at each distance: its first view, and the names that there is room for.

import { byId, map } from "../pictures/page.js";
import { view, wholeView } from "../pictures/view.js";
import { hasHexes } from "./page.js";

const READABLE = 1.6;
const TOO_SMALL = 3;
const NEAR_PLACES = 3; // in the first view of places and roads, counting any where the party is
const NAME_ROOM = 100; // pixels
const HALF_A_LETTER = 0.27; // of a name's height
let namedAt;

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

// Where the group in focus stands, as text, so that two readings can be compared.
export const partyPin = () => document.querySelector("[data-pin=party]")?.dataset.at;

// Where the whole map would be too small to read, the view is of the country around the party.
export function firstView() {
  if (!partyPin() || wholeView().unit < TOO_SMALL) return null;
  const [x, y] = partyPin().split(" ").map(Number);
  if (hasHexes) return { x, y, unit: READABLE };
  // Towns lie far apart, so the view draws back until the nearest are in it.
  const units = [...byId("names").querySelectorAll(".place:not(.is-junction)")].map((place) => {
    const { e, f } = place.transform.baseVal[0].matrix;
    return 2 * Math.max(Math.abs(e - x) / (map.clientWidth - NAME_ROOM), Math.abs(f - y) / (map.clientHeight - NAME_ROOM));
  });
  const unit = Math.max(READABLE, ...units.sort((one, other) => one - other).slice(0, NEAR_PLACES));
  return unit < wholeView().unit ? { x, y, unit } : null;
}

map.addEventListener("map:viewed", ({ detail: { unit } }) => {
  map.classList.toggle("is-far", unit > READABLE);
  if (unit !== namedAt) thinNames();
});
