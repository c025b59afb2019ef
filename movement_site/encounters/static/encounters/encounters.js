// A step replaces the button that took it, so the keyboard and the screen go on from the new turn.

import "./order.js";

document.addEventListener("htmx:afterSettle", () => {
  const tracker = document.querySelector("#tracker[data-moved-on]");
  if (!tracker) return;
  delete tracker.dataset.movedOn;
  if (document.activeElement.id === "map") return; // the step was taken on the grid, which is still there
  const now = document.getElementById("now");
  now.focus({ preventScroll: true });
  if (now.getBoundingClientRect().top < 0) now.scrollIntoView();
});
