// What is in view: at first the whole fight, and then whoever's turn it is. A player's own turn is seen from close by.
// The columns' letters and the rows' numbers keep to the view's edges.

import { pointAt } from "../../pictures/cursor.js";
import { byId, map } from "../../pictures/page.js";
import { isInView, show, view, wholeView } from "../../pictures/view.js";
import { PITCH } from "./cells.js";
import { drawn, placeOf } from "./pointing.js";

const SMALLEST_CELL = matchMedia("(pointer: coarse)").matches ? 30 : 23; // pixels, in a first view that has room to spare
const LARGEST_CELL = 40;
const LEGIBLE_CELL = 0.8 * SMALLEST_CELL; // below this, a token is hard to read and a cell is hard to tap
const ELBOW_ROOM = 2 * PITCH; // around the fight
const COVERED = [44, 24]; // pixels at the sides and at the ends, under the rulers, the zoom buttons and the caption
const RULER = { across: 9, down: 12 }; // pixels from the view's edge to the middle of each, as in grid.css
const NAME_ROOM = 19; // pixels that a column's name needs
const THINNED = [1, 5, 10]; // the steps of the rulers that can be left out

const between = (value, low, high) => (low > high ? (low + high) / 2 : Math.min(Math.max(value, low), high));
const actor = () => drawn(".piece.current")[0];

// The least and the greatest x of all who are in action, and the same for y.
function extent() {
  const places = drawn(".piece:not(.out)").map(placeOf);
  return [0, 1].map((axis) => (places.length ? places.map((place) => place[axis]) : [0])).map((all) => [Math.min(...all), Math.max(...all)]);
}

// All of the fight if it fits, and otherwise the actor, with more room on the side where the rest are.
// It shows no more beyond the paper than the rulers and the buttons cover.
function viewOfFight(unit) {
  const whole = wholeView();
  const [x, y] = extent().map(([low, high], axis) => {
    const half = ([map.clientWidth, map.clientHeight][axis] * unit) / 2;
    const [middle, length] = axis ? [whole.y, whole.height] : [whole.x, whole.width];
    const at = actor() ? placeOf(actor())[axis] : (low + high) / 2;
    const clear = Math.max(half - COVERED[axis] * unit - PITCH / 2, 0);
    const leeway = high - low + PITCH <= 2 * half ? clear : half / 3;
    const wanted = between((low + high) / 2, at - leeway, at + leeway);
    const reach = length / 2 + COVERED[axis] * unit - half;
    return between(wanted, middle - reach, middle + reach);
  });
  return { x, y, unit };
}

// Cells may be too small to tap at first: anyone will think of zooming in, but not of looking for foes out of view.
export function firstView() {
  const [spans, pixels] = [extent().map(([low, high]) => high - low), [map.clientWidth, map.clientHeight]];
  const roomy = Math.max(...spans.map((span, axis) => (span + 2 * ELBOW_ROOM) / pixels[axis]));
  const tight = Math.max(...spans.map((span, axis) => (span + PITCH) / (pixels[axis] - 2 * COVERED[axis])));
  const unit = Math.max(between(roomy, PITCH / LARGEST_CELL, PITCH / SMALLEST_CELL), tight);
  // A fight that fills a long grid needs more than the whole grid's view, or its end lies under the zoom buttons.
  const whole = wholeView().unit;
  return tight <= whole && whole <= unit ? null : viewOfFight(unit);
}

// A view is kept only while everyone stands where they did, since a new gap or board may leave it empty.
export const viewKey = () => [location.pathname, ...(byId("grid-drawing") ? drawn(".piece") : []).map(({ dataset }) => dataset.cell)].join(" ");

// The rulers are as wide at any zoom, so from far off they cover several cells.
function isUnderARuler([x, y]) {
  const fromTheEdge = (offset, pixels) => pixels / 2 + (offset - PITCH / 2) / view.unit;
  return fromTheEdge(x - view.x, map.clientWidth) < 2 * RULER.down || fromTheEdge(y - view.y, map.clientHeight) < 2 * RULER.across;
}

let ownTurn, isCloseUp;

// Zoom in when a player's turn comes, and out again when it is over, unless they have chosen a zoom meanwhile.
function frameOwnTurn() {
  const [now, close] = [byId("overlay").dataset.ownTurn, PITCH / SMALLEST_CELL];
  if (now === ownTurn) return;
  ownTurn = now;
  if (now && PITCH / view.unit < LEGIBLE_CELL) {
    isCloseUp = true;
    show(viewOfFight(close));
  } else if (!now && isCloseUp) {
    isCloseUp = false;
    if (view.unit === close) show(firstView());
  }
}

let followed;

// Bring the actor into view and put the cursor on them, when the turn has passed or they have moved.
export function followTurn() {
  if (!view) return;
  frameOwnTurn();
  const now = actor() && `${actor().dataset.who} ${actor().dataset.cell}`;
  if (now === followed) return;
  followed = now;
  if (!now) return;
  if (!isInView(placeOf(actor())) || isUnderARuler(placeOf(actor()))) show(viewOfFight(view.unit));
  pointAt(placeOf(actor()));
}

map.addEventListener("map:viewed", ({ detail: { x, y, unit, width, height } }) => {
  const edge = (start, pixels) => Math.max(start + pixels * unit, -pixels * unit);
  byId("column-ruler").setAttribute("y", edge(y - height / 2, RULER.across));
  byId("row-ruler").setAttribute("x", edge(x - width / 2, RULER.down));
  for (const step of THINNED) map.style.setProperty(`--every-${step}`, (step * PITCH) / unit < NAME_ROOM ? "none" : "inline");
});
