// The GM's brush, which is in hand while the palette is open. Each stroke fills in the form and sends it.

import { pointAt } from "../../pictures/cursor.js";
import { byId } from "../../pictures/page.js";
import { cellAt, centre, isOnPaper, lineOfCells, nameOf, outline } from "./cells.js";
import { cellNear, fromCellToCell, sketch } from "./pointing.js";

let stroke = []; // the cells that a drag has crossed
let corner; // the first of a rectangle's two, once it has been clicked
let sent = ""; // the path of the strokes that are still on their way

const form = () => byId("paint");
const isFreehand = () => form().elements.stroke.value === "freehand";

// A rectangle is shown by its corners and the line through its outermost cells.
function pathOf(cells) {
  if (isFreehand() || !cells.length) return cells.map(outline).join("");
  const [[x, y], [endX, endY]] = [cells[0], cells.at(-1)].map(centre);
  return `${outline(cells[0])}${outline(cells.at(-1))}M${x} ${y}H${endX}V${endY}H${x}z`;
}

const redraw = (cells = stroke) => sketch(sent + pathOf(cells));

function send(cells) {
  const named = isFreehand() ? [...new Set(cells.map(nameOf))] : [cells[0], cells.at(-1)].map(nameOf);
  form().elements.cells.value = named.join(" ");
  form().requestSubmit();
  sent += pathOf(cells);
  putDown();
}

function putDown() {
  [stroke, corner] = [[], null];
  redraw();
}

export const brush = {
  ...fromCellToCell,
  isInHand: () => Boolean(byId("painting")?.open),
  click(point) {
    const cell = cellAt(point);
    if (!isOnPaper(cell)) return;
    if (isFreehand() || corner) return send([corner ?? cell, cell]);
    corner = cell;
    redraw([cell]);
  },
  hover: (point) => corner && redraw([corner, cellNear(point)]),
  grab(point) {
    stroke = isOnPaper(cellAt(point)) ? [cellAt(point)] : [];
    return stroke.length > 0;
  },
  drag(point) {
    corner = null;
    stroke.push(...lineOfCells(stroke.at(-1), cellNear(point)));
    pointAt(point);
    redraw();
  },
  drop: () => send(stroke),
  cancel() {
    stroke = [];
    redraw();
  },
  key({ key }) {
    if (key !== "Escape" || !corner) return false;
    putDown();
    return true;
  },
};

document.addEventListener("editing:idle", () => {
  if (!sent) return;
  sent = "";
  redraw();
});
document.addEventListener("change", ({ target }) => target.name === "stroke" && putDown());
document.addEventListener("toggle", ({ target }) => target.id === "painting" && putDown(), { capture: true });
