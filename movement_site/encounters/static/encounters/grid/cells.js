// The geometry and names of cells, as in rules/encounters/cells.py. A cell is [column, row], each from 0.
// The server gives the first three centres, from which the rest follow, so nothing here knows squares from hexes.

import { byId } from "../../pictures/page.js";

export const PITCH = 34; // between two cells that share an edge
const LETTERS = 26;
const AROUND = [-1, 0, 1].flatMap((right) => [-1, 0, 1].map((down) => [right, down]));

// Read each time, since the GM may change the grid's size or shape while the page is open.
function paper() {
  const [columns, rows, x, y, nextX, nextY, belowX, belowY] = byId("overlay").dataset.figures.split(" ").map(Number);
  return { columns, rows, x, y, across: nextX - x, down: belowY - y, oddRow: belowX - x, oddColumn: nextY - y };
}

export const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
export const isSame = (one, other) => one[0] === other[0] && one[1] === other[1];
const least = (things, measure) => things.reduce((best, thing) => (measure(thing) < measure(best) ? thing : best));
const around = ([column, row]) => AROUND.map(([right, down]) => [column + right, row + down]);

export function centre([column, row]) {
  const { x, y, across, down, oddRow, oddColumn } = paper();
  return [x + column * across + (row & 1) * oddRow, y + row * down + (column & 1) * oddColumn];
}

export const outline = (cell) => `M${centre(cell).join(" ")}${byId("overlay").dataset.outline}`;

export function ontoPaper([column, row]) {
  const { columns, rows } = paper();
  return [Math.min(Math.max(column, 0), columns - 1), Math.min(Math.max(row, 0), rows - 1)];
}

export const isOnPaper = (cell) => isSame(cell, ontoPaper(cell));

// The cell under a point, which may be off the paper.
export function cellAt(point) {
  const { x, y, across, down } = paper();
  const roughly = [Math.round((point[0] - x) / across), Math.round((point[1] - y) / down)];
  return least(around(roughly), (cell) => apart(centre(cell), point));
}

export function nameOf([column, row]) {
  const letter = (index) => String.fromCharCode("A".charCodeAt(0) + index);
  return `${column < LETTERS ? "" : letter(Math.floor(column / LETTERS) - 1)}${letter(column % LETTERS)}${row + 1}`;
}

// The cells after one and as far as another. Each shares an edge with the last, so nobody can slip between two.
export function lineOfCells(from, to) {
  const [[x, y], end] = [centre(from), centre(to)];
  const offLine = ([otherX, otherY]) => Math.abs((otherX - x) * (end[1] - y) - (otherY - y) * (end[0] - x));
  const line = [from];
  while (!isSame(line.at(-1), to)) {
    const last = centre(line.at(-1));
    const isOnward = (next) => apart(next, last) < PITCH + 1 && apart(next, end) < apart(last, end);
    const onward = around(line.at(-1)).filter((cell) => isOnPaper(cell) && isOnward(centre(cell)));
    line.push(least(onward, (cell) => offLine(centre(cell))));
  }
  return line.slice(1);
}
