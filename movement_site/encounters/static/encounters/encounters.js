// A step replaces the button that took it, so the keyboard and the screen go on from the new turn.

import "./order.js";

document.addEventListener("htmx:afterSettle", () => {
  const tracker = document.querySelector("#tracker[data-moved-on]");
  if (!tracker) return;
  delete tracker.dataset.movedOn;
  const asked = tracker.querySelector(".asked");
  if (!asked && document.activeElement.id === "map") return; // the step was taken on the grid, which is still there
  const now = asked ?? document.getElementById("now");
  now.focus({ preventScroll: true });
  if (asked) asked.scrollIntoView({ block: "center" });
  else if (now.getBoundingClientRect().top < 0) now.scrollIntoView();
});
