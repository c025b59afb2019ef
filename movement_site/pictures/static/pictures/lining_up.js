// Lining up a grid: clicks and nudges fill in the form, and the server draws the grid. Nothing here knows its shape.

import { byId, fill } from "./page.js";
import { ARROWS } from "./keyboard.js";
import { addTool } from "./tools.js";
import { view } from "./view.js";

const NEAR = 8; // pixels on the screen, within which a click corrects an earlier one
const form = () => byId("line-up");
const pixelSize = Number(form().dataset.pixelSize); // in the map's units
const size = form().dataset.size.split(" ").map(Number);
const rounded = (value, places) => String(Number(value.toFixed(places)));

function click(point) {
  const pixel = point.map((units) => units / pixelSize);
  const boxes = [...form().querySelectorAll(".field:not([hidden]) [data-pixel]")];
  if (!boxes.length || pixel.some((value, axis) => value < 0 || value > size[axis])) return;
  const gap = (box) => Math.hypot(...box.value.trim().split(/[, ]+/).map((value, axis) => value - pixel[axis]));
  const nearest = boxes.filter((box) => box.value).sort((one, other) => gap(one) - gap(other))[0];
  const isCorrection = nearest && (gap(nearest) * pixelSize) / view.unit < NEAR;
  const box = isCorrection ? nearest : (boxes.find(({ value }) => !value) ?? nearest);
  // The nudges corrected the clicks as they were.
  for (const name of ["right", "down", "wider", "taller"]) form().elements[name].value = "";
  fill(box, pixel.map((value) => rounded(value, 1)).join(", "));
  const number = form().elements[box.name.replace("centre", "number")];
  if (number && !number.closest("[hidden]") && !isCorrection) number.select();
}

// A step moves the grid, or its far edge, by a pixel or two of the screen.
function nudge(name, steps) {
  const [box, pixels] = [form().elements[name], (steps * view.unit) / pixelSize];
  const length = { wider: size[0], taller: size[1] }[name];
  fill(box, rounded((Number(box.value) || 0) + (length ? (200 * pixels) / length : pixels), 3));
}

addTool({ isInHand: () => true, click });

document.addEventListener("click", ({ target }) => {
  const [name, steps] = target.closest("[data-nudge]")?.dataset.nudge.split(" ") ?? [];
  if (name) nudge(name, Number(steps));
});

document.addEventListener("keydown", (event) => {
  if (!event.target.closest("#nudges") || !(event.key in ARROWS) || event.altKey) return;
  const [right, down] = ARROWS[event.key];
  const [across, along] = event.shiftKey ? ["wider", "taller"] : ["right", "down"];
  nudge(right ? across : along, right || down);
  event.preventDefault();
});

// Without a script, Enter asks for the page again. With one, the grid already follows the typing.
form().addEventListener("submit", (event) => {
  if (event.submitter?.name !== "preview") return;
  event.preventDefault();
  byId("map").focus();
});
