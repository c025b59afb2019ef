// The GM's hand: a token is dragged to a cell, or is picked up with M and put down with Enter or a click.

import { cursorPoint, pointAt } from "../../pictures/cursor.js";
import { byId } from "../../pictures/page.js";
import { cellAt, centre, isOnPaper, isSame, nameOf, outline } from "./cells.js";
import { cellNear, fromCellToCell, sketch, tokensIn } from "./pointing.js";

let held; // whose token it is, and the cell that it came from
let isCarried = false; // by the keyboard

function pickUp(point) {
  const from = cellAt(point);
  const token = byId("put") && isOnPaper(from) && tokensIn(from).at(-1);
  held = token ? { who: token.dataset.who, from } : null;
  return Boolean(held);
}

function showOver(point) {
  const cell = cellNear(point);
  sketch(`${outline(held.from)}${outline(cell)}M${centre(held.from).join(" ")}L${centre(cell).join(" ")}`);
}

function letGo() {
  [held, isCarried] = [null, false];
  sketch("");
}

function putDown(point) {
  const [cell, { elements }] = [cellAt(point), byId("put")];
  if (isOnPaper(cell) && !isSame(cell, held.from)) {
    [elements.who.value, elements.cell.value] = [held.who, nameOf(cell)];
    byId("put").requestSubmit();
  }
  letGo();
}

// What the tool for moves does with a drag, and with M.
export const dragging = {
  grab: pickUp,
  drag(point) {
    pointAt(point);
    showOver(point);
  },
  drop: putDown,
  cancel: letGo,
  key({ key }) {
    isCarried = key.toLowerCase() === "m" && Boolean(cursorPoint) && pickUp(cursorPoint);
    if (isCarried) {
      showOver(cursorPoint);
      byId("readout").value = `Picked up from ${nameOf(held.from)}. Enter puts down, and Escape gives up.`;
    }
    return isCarried;
  },
};

export const carrying = {
  ...fromCellToCell,
  isInHand: () => isCarried,
  hover: showOver,
  click: putDown,
  key({ key }) {
    if (key === "Escape") letGo();
    return key === "Escape";
  },
};
