// Moving on one's turn. A tap on a cell asks for the way there, and a second tap on it presses the first option.
// The second may come before the answer, so it waits, and goes only if the page then shows that very way.

import { isDirty } from "../../ui/editing/boxes.js";
import { isIdle } from "../../ui/editing/sending.js";
import { byId } from "../../pictures/page.js";
import { cellAt, isOnPaper, nameOf, outline } from "./cells.js";
import { dragging } from "./dragging.js";
import { fromCellToCell, sketch, tokensIn } from "./pointing.js";

let confirmed; // the form's id and the way, once its last cell has been tapped again
let isGoing = false;
let isAsking = false;

const box = () => document.querySelector("#now input[name=to]:not([type=hidden])");
const cellsIn = (text) => text.toUpperCase().match(/[A-Z]+\d+/g) ?? [];
const toggle = () => document.querySelector("#now [data-waypoints]");
const isAdding = () => toggle()?.ariaPressed === "true";

function ask(names) {
  [confirmed, isAsking] = [null, true];
  box().value = names.join(" ");
  box().form.requestSubmit();
}

function goIfShown() {
  if (!confirmed || !isIdle()) return;
  const { id, way } = confirmed;
  confirmed = null;
  const button = byId(`${id}-go`);
  if (!button || box()?.value !== way || isDirty(box())) return;
  button.click();
  isGoing = !isIdle();
}

// Where turns go by side, this shows the options of another who has still to act.
function pick(who) {
  confirmed = null;
  byId("pick").elements.who.value = who;
  byId("pick").requestSubmit();
}

function tap(point, isWaypoint) {
  const cell = cellAt(point);
  if (isGoing || !isOnPaper(cell)) return;
  const [name, token] = [nameOf(cell), tokensIn(cell).at(-1)];
  if (token?.matches(".ready:not(.current)")) return pick(token.dataset.who);
  if (!box()) return;
  const way = cellsIn(box().value);
  if (name === way.at(-1)) {
    confirmed = { id: box().form.id, way: box().value };
    goIfShown();
  } else if (token?.matches(".current") && !isWaypoint) {
    if (way.length) ask([]);
  } else {
    ask(isWaypoint ? [...way, name] : [name]);
    sketch(outline(cell));
  }
}

export const moving = {
  ...fromCellToCell,
  ...dragging,
  isInHand: () => true,
  click: (point) => tap(point, isAdding()),
  shiftClick: (point) => tap(point, true),
  key(event) {
    if (event.key !== "Escape" || isGoing || !box()?.value) return dragging.key(event);
    ask([]);
    return true;
  },
};

document.addEventListener("click", ({ target }) => {
  if (target === toggle()) target.ariaPressed = !isAdding();
});
document.addEventListener("editing:idle", () => {
  if (isAsking) sketch("");
  [isAsking, isGoing] = [false, false];
  goIfShown();
});
