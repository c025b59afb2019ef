// The GM's tools for places and roads. Each fills in the form and sends it; the brush is that of drawing.js.
// Roads name their ends, so one can be traced to a place that is still on its way to the server.

import { byId, fill } from "../pictures/page.js";
import { apart, drawnPlaces, nearest, placeNear } from "./dots.js";
import { tool } from "./drawing.js";
import { asPoints, asText, newSketch } from "./sketch.js";
import { addTool } from "../pictures/tools.js";

const TRACE = "Click a place, then each bend, then the place at the other end.";
const HINTS = {
  place: "Click where it is, type its name and press Enter.",
  junction: "Click a road where another will join it. Then trace from that dot.",
  move: "Drag a place, or click it and then where it goes. Its roads follow it.",
  pick: "Click a place or a road.",
  road: TRACE,
  trail: TRACE,
  sea: TRACE,
  river: "Click the place upstream, then each bend, then the place downstream.",
  reveal: "What players have not seen is dark. Drag over it. They see a road once they see both its ends.",
  conceal: "Players still see the way that their party has come.",
};
const ROOM_FOR_NOTICES = 80; // pixels at the foot of the window
const ROADS = ["road", "trail", "river", "sea"];
const FOR_ONE_USE = ["name", "note", "miles", "road_name"];

const box = (name) => byId("draw").querySelector(`[name=${name}]:not([type=hidden])`);
const [sketch, sketchWaiting] = [newSketch(), newSketch("waiting")];
let start = null; // the place that a road is being traced from, or that is being moved
let isCarriedOn = false; // whether `start` is where the last road ended, and was not clicked for itself
let hasMissed = false; // whether the last click should have been on a place, and was not
let grabbed = null;
let bends = [];
let waiting = { places: [], lines: [] }; // sent, and not yet drawn by the server
let lastSent = null; // what the boxes held, until that is answered
let isBusy = false;
let shownId; // of the editor that was last brought into view

const placeAt = (point) => placeNear(point, [...waiting.places, ...drawnPlaces()]);

function hintNow() {
  if (hasMissed) return `There is no place there. ${HINTS[tool()]}`;
  if (!start || tool() === "move") return HINTS[tool()];
  if (isCarriedOn && !bends.length) return `Carrying on from ${start.name}. To start elsewhere, press Esc or Stop here.`;
  return `From ${start.name}: click each bend, and then the other end.`;
}

function redraw(pointer) {
  const line = start ? [start.point, ...bends] : [];
  sketch([start && pointer ? [...line, pointer] : line], tool() === "place" ? asPoints(box("at").value) : line);
  sketchWaiting(waiting.lines, waiting.places.map(({ point }) => point));
  byId("step-back").hidden = !start;
  byId("step-back").textContent = isCarriedOn && !bends.length ? "Stop here" : "Take back a point";
  const hint = hintNow();
  if (byId("hint").textContent !== hint) byId("hint").textContent = hint;
}

function putDown() {
  [start, grabbed, bends, isCarriedOn, hasMissed] = [null, null, [], false, false];
  redraw();
}

function send(values) {
  for (const [name, text] of Object.entries(values)) fill(box(name), text);
  byId("draw").requestSubmit();
  putDown();
}

// On a slow network the boxes still hold the last place or road, whose note or length must not pass to the next.
function clearWhatWasSent() {
  if (!lastSent) return;
  for (const name of FOR_ONE_USE) if (box(name).value === lastSent.get(name)) fill(box(name), "");
  if (lastSent.getAll("is_secret").includes("true")) box("is_secret").checked = false;
  lastSent = null;
}

function gapTo(point, [x, y], [endX, endY]) {
  const [across, down] = [endX - x, endY - y];
  const share = Math.min(Math.max(((point[0] - x) * across + (point[1] - y) * down) / (across ** 2 + down ** 2 || 1), 0), 1);
  return apart(point, [x + share * across, y + share * down]);
}

function roadNear(point) {
  return nearest([...document.querySelectorAll("[data-road]")], (road) => {
    const line = asPoints(road.getAttribute("d").replace(/(-?\d+) (-?\d+)/g, "$1,$2"));
    return Math.min(...line.slice(1).map((end, index) => gapTo(point, line[index], end)));
  });
}

function traceTo(point) {
  const place = placeAt(point);
  if (!start) [start, hasMissed] = [place, !place];
  else if (!place) bends.push(point);
  else if (place.name !== start.name) {
    waiting.lines.push([start.point, ...bends, place.point]);
    send({ start: start.name, end: place.name, bends: asText(bends) });
    [start, isCarriedOn] = [place, true];
  }
}

const CLICKS = {
  place(point) {
    fill(box("at"), asText([point]));
    // A tap ends with events of its own, which would take the focus back to the map.
    box("name").focus();
    setTimeout(() => box("name").focus());
  },
  junction: (point) => roadNear(point) && send({ at: asText([point]) }),
  move: (point) => (start ? send({ name: start.name, at: asText([point]) }) : (start = placeAt(point))),
  pick(point) {
    const road = roadNear(point);
    fill(byId("pick").elements.picked, placeNear(point)?.spot ?? (road ? `road-${road.dataset.road}` : ""));
  },
};

function stepBack() {
  if (bends.pop()) redraw();
  else putDown();
}

addTool({
  isInHand: () => tool() in CLICKS || ROADS.includes(tool()),
  click(point) {
    clearWhatWasSent();
    (CLICKS[tool()] ?? traceTo)(point);
    redraw();
  },
  hover: (point) => start && redraw(point),
  grab: (point) => Boolean((grabbed = tool() === "move" && placeAt(point))),
  drag: (point) => sketch([[grabbed.point, point]], [point]),
  drop: (point) => send({ name: grabbed.name, at: asText([point]) }),
  cancel: () => redraw(),
  key({ key }) {
    if (!start || !["Backspace", "Escape"].includes(key)) return false;
    (key === "Escape" ? putDown : stepBack)();
    return true;
  },
});

byId("draw").addEventListener("submit", () => {
  lastSent = new FormData(byId("draw"));
  const [name, [point]] = [box("name").value.trim(), asPoints(box("at").value)];
  if (["place", "move"].includes(tool()) && name && point) waiting.places.push({ name, point });
  redraw();
});

function settle() {
  if (isBusy) return;
  waiting = { places: [], lines: [] };
  redraw();
}

// Where the map is beside the panel, the page scrolls to what was picked. The map must not shift under the pointer.
function showPicked() {
  const [atlas, picked] = [document.querySelector(".atlas"), document.querySelector(".picked")];
  if (picked && picked.id !== shownId && getComputedStyle(atlas).position === "sticky") {
    const hidden = byId("picking").getBoundingClientRect().bottom - (innerHeight - ROOM_FOR_NOTICES);
    document.documentElement.style.setProperty("--map-top", `${atlas.getBoundingClientRect().top}px`);
    scrollBy({ top: Math.max(hidden, 0), behavior: "instant" });
  }
  shownId = picked?.id;
}

document.addEventListener("editing:busy", () => (isBusy = true));
document.addEventListener("editing:idle", () => {
  [isBusy, lastSent] = [false, null];
  // What was refused is never drawn. The rest is, once the map's tiles have been fetched.
  if (byId("draw").querySelector(".fault:not(:empty)")) settle();
  else redraw();
  showPicked();
});
document.addEventListener("editing:answered", ({ detail: { form } }) => {
  // A road that was refused or undone has no end to carry on from.
  const wasRefused = form === byId("draw") && form.querySelector(".fault:not(:empty)");
  if (isCarriedOn && (wasRefused || form?.matches("[action*='/undo']"))) putDown();
});
new MutationObserver(settle).observe(byId("names"), { childList: true });
byId("tools").addEventListener("change", () => {
  clearWhatWasSent();
  // A road's kind can be chosen part of the way along it.
  if (ROADS.includes(tool()) && bends.length) redraw();
  else putDown();
});
byId("step-back").addEventListener("click", stepBack);
// The focus may have left the map, for the length of the road just traced.
document.addEventListener("keydown", ({ key }) => key === "Escape" && isCarriedOn && !bends.length && putDown());
redraw();
