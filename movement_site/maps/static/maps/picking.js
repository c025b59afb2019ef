// Picking a hex, on the map or from the list of places. What the hex is for depends on the page's form.

import { byId, fill } from "../pictures/page.js";
import { hasHexes } from "./page.js";
import { centre, columnRow, hexAt, hexIn, hexOf, numberOf, shape } from "./hexes.js";
import { describe } from "./places.js";
import { clickAt, pointAt } from "../pictures/cursor.js";
import { REACH, drawnPlaces, placeNear } from "./dots.js";
import { brush, draw } from "./drawing.js";
import { addTool } from "../pictures/tools.js";

export const arm = (name) => (document.querySelector(`[name=pick][value=${name}]`).checked = true);

function pickForRoute(form, hex) {
  const field = form.elements[document.querySelector("[name=pick]:checked").value];
  const earlier = field.name === "via" && field.value.trim() ? `${field.value}, ` : "";
  fill(field, field.name === "via" ? earlier + (hasHexes ? numberOf(hex) : describe(hex)) : describe(hex));
  if (field.name !== "via") arm("end");
}

const openBox = () => document.querySelector("details[open] input[list=places]");

export function pick(hex) {
  if (byId("route")) pickForRoute(byId("route"), hex);
  else if (byId("draw")) draw([hex]);
  else if (openBox()) fill(openBox(), describe(hex));
  else document.querySelector(`.compass [data-hex="${numberOf(hex)}"]`)?.click();
}

// With no hexes, a place goes by a spot that has the form of a hex's number.
function pickNearest(place) {
  const found = placeNear(place, drawnPlaces(), 3 * REACH);
  if (found) pick(hexOf(found.spot));
}

const fromHexToHex = {
  cellAt(point) {
    const hex = hexAt(...point);
    return { centre: centre(hex), outline: shape(hex), name: describe(hex) };
  },
  beside(point, right, down) {
    const [column, row] = columnRow(hexAt(...point));
    return centre(hexIn(column + right, row + down));
  },
};

// This is the first tool to be added, so it is in hand only when no other is.
addTool({
  isInHand: () => true,
  click: (point) => (hasHexes || byId("draw") ? pick(hexAt(...point)) : pickNearest(point)),
  ...brush,
  ...(hasHexes && fromHexToHex),
});

// Move the cursor to a place of the list. With no hexes, this returns its point.
function showListed(number) {
  if (hasHexes) return pointAt(centre(hexOf(number)), true);
  const listed = drawnPlaces().find(({ spot }) => spot === number).point;
  pointAt(listed, true);
  return listed;
}

// Keyboards change a closed list with every arrow, so the list only shows a place, and Enter picks it.
let isBrowsing = false;
byId("place-list").addEventListener("pointerdown", () => (isBrowsing = false));
byId("place-list").addEventListener("keydown", (event) => {
  isBrowsing = event.key !== "Enter";
  if (!isBrowsing && event.target.value) pickFromList(event);
});
byId("place-list").addEventListener("change", (event) => {
  if (!event.target.value) return;
  if (isBrowsing) showListed(event.target.value);
  else pickFromList(event);
});

function pickFromList(event) {
  event.preventDefault();
  const number = event.target.value;
  const listed = showListed(number);
  event.target.value = "";
  if (listed) clickAt(listed);
  else pick(hexOf(number));
}
