// The picture under a map. The tiles in view are laid at the level that suits the zoom, over one tile of it all.
// Those that are no longer wanted stay until the wanted ones have come, so that nothing blinks.

import { byId, map } from "./page.js";

const SVG = "http://www.w3.org/2000/svg";
const SHARPEST = 1.5; // device pixels to a CSS pixel; finer than that is not worth its download
const SETTLE = 80; // milliseconds, so that a zoom does not fetch every level that it passes
const backdrop = byId("backdrop");
const laid = new Map([...backdrop.children].map((image) => [image.getAttribute("href"), image]));
const awaited = new Set();
const failed = new Set();
let wanted = new Set();
let waiting;

// The first and the last tile along one side that are in view.
function span(ends, side, length) {
  const last = Math.ceil(length / side) - 1;
  return [Math.max(Math.floor(Math.min(...ends) / side), 0), Math.min(Math.floor(Math.max(...ends) / side), last)];
}

function tilesInView({ coarse, matrix, figures }) {
  const [width, height, tileSide, top] = figures.split(" ").map(Number);
  const placement = new DOMMatrix(matrix.split(" ").map(Number));
  const box = map.viewBox.baseVal;
  const unit = Math.max(box.width / map.clientWidth, box.height / map.clientHeight);
  const pixel = Math.sqrt(Math.abs(placement.a * placement.d - placement.b * placement.c));
  const suited = Math.round(Math.log2(unit / pixel / Math.min(devicePixelRatio, SHARPEST)));
  const corners = [box.x, box.x + box.width].flatMap((x) =>
    [box.y, box.y + box.height].map((y) => placement.inverse().transformPoint({ x, y })),
  );
  const tile = (level, across, down) => {
    const [scale, side] = [2 ** level, tileSide * 2 ** level];
    const [x, y] = [across * side, down * side];
    const extent = (left) => Math.min(side, Math.ceil(left / scale) * scale);
    const href = coarse.replace(/\d+\/0\/0\/(?=\?)/, `${level}/${across}/${down}/`);
    return { href, x, y, width: extent(width - x), height: extent(height - y), "data-level": level };
  };
  const level = Math.min(Math.max(suited, 0), top);
  const [left, right] = span(corners.map(({ x }) => x), tileSide * 2 ** level, width);
  const [upper, lower] = span(corners.map(({ y }) => y), tileSide * 2 ** level, height);
  const tiles = [tile(top, 0, 0)];
  for (let down = upper; down <= lower; down++) {
    for (let across = left; across <= right; across++) tiles.push(tile(level, across, down));
  }
  return tiles;
}

function add(tile) {
  const image = document.createElementNS(SVG, "image");
  for (const [name, value] of Object.entries({ ...tile, preserveAspectRatio: "none" })) image.setAttribute(name, value);
  const settle = ({ type }) => {
    if (laid.get(tile.href) !== image) return;
    awaited.delete(tile.href);
    if (type === "error") drop(tile.href), failed.add(tile.href);
    else tidy();
  };
  image.addEventListener("load", settle);
  image.addEventListener("error", settle);
  const finer = [...backdrop.children].find((other) => Number(other.dataset.level) < tile["data-level"]);
  backdrop.insertBefore(image, finer ?? null);
  laid.set(tile.href, image);
  awaited.add(tile.href);
}

function drop(href) {
  laid.get(href).remove();
  laid.delete(href);
  awaited.delete(href);
}

function tidy() {
  const isComplete = [...wanted].every((href) => !awaited.has(href));
  for (const href of laid.keys()) if (!wanted.has(href) && (isComplete || awaited.has(href))) drop(href);
}

function lay() {
  waiting = null;
  if (!map.clientWidth || !map.clientHeight) return;
  const source = byId("backdrop-source")?.dataset;
  const tiles = source ? tilesInView(source) : [];
  wanted = new Set(tiles.map(({ href }) => href));
  for (const tile of tiles) if (!laid.has(tile.href) && !failed.has(tile.href)) add(tile);
  tidy();
}

const laySoon = () => (waiting ??= setTimeout(lay, SETTLE));

// A reply may bring another placement, or new addresses because more has been revealed.
let matrixWas = byId("backdrop-source")?.dataset.matrix;
function catchUp() {
  const matrix = byId("backdrop-source")?.dataset.matrix;
  if (matrix && matrix !== matrixWas) backdrop.setAttribute("transform", `matrix(${matrix})`);
  matrixWas = matrix;
  failed.clear();
  laySoon();
}

map.addEventListener("map:viewed", laySoon);
document.addEventListener("htmx:afterRequest", catchUp);
laySoon();
