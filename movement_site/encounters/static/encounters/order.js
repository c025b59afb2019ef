// Dragging a combatant up or down the order of turns, by its grip. Letting go posts one change.

const EDGE = 80; // pixels from the window's top or bottom, within which the page scrolls
const SCROLL_STEP = 12; // pixels a frame

let drag;

// The row before which the dragged one would land, or undefined at the end.
function rowBelow({ row, y }) {
  const isBelow = (other) => {
    const { top, height } = other.getBoundingClientRect();
    return y < top + height / 2;
  };
  return [...row.parentElement.children].find((other) => other !== row && isBelow(other));
}

function mark(row, name) {
  document.querySelector(`#order .${name}`)?.classList.remove(name);
  row?.classList.add(name);
}

// Every frame, since a refresh of the page takes the marks away.
function draw() {
  const { row, y, startY, hasMoved } = drag;
  if (!row.isConnected) return stop();
  if (hasMoved && y < EDGE) scrollBy({ top: -SCROLL_STEP, behavior: "instant" });
  if (hasMoved && y > innerHeight - EDGE) scrollBy({ top: SCROLL_STEP, behavior: "instant" });
  const below = rowBelow(drag);
  mark(row, "dragged");
  mark(below, "lands-before");
  mark(below ? null : row.parentElement, "lands-last");
  row.style.translate = `0 ${y + scrollY - startY}px`;
  drag.frame = requestAnimationFrame(draw);
}

function stop() {
  if (!drag) return;
  cancelAnimationFrame(drag.frame);
  drag.row.style.translate = "";
  for (const name of ["dragged", "lands-before", "lands-last"]) mark(null, name);
  drag = undefined;
}

document.addEventListener("pointerdown", (event) => {
  const grip = event.target.closest("#order .grip");
  if (!grip || event.button !== 0 || drag) return;
  event.preventDefault();
  grip.setPointerCapture(event.pointerId);
  drag = { row: grip.closest("li"), pointer: event.pointerId, y: event.clientY, startY: event.clientY + scrollY };
  draw();
});

document.addEventListener("pointermove", ({ pointerId, clientY }) => {
  if (drag?.pointer === pointerId) Object.assign(drag, { y: clientY, hasMoved: true });
});

document.addEventListener("pointerup", ({ pointerId }) => {
  if (drag?.pointer !== pointerId) return;
  const { row } = drag;
  const below = (row.isConnected && rowBelow(drag)) ?? null;
  stop();
  if (!row.isConnected || below === row.nextElementSibling) return;
  const values = { before: below ? below.id.replace("combatant-", "") : "end" };
  htmx.ajax("post", row.querySelector("[formaction]").getAttribute("formaction"), { source: row.closest("form"), values });
});

document.addEventListener("pointercancel", stop);
document.addEventListener("keydown", ({ key }) => key === "Escape" && stop());
