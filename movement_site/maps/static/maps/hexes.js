// The geometry and numbers of hexes, as in rules/maps/layout.py. A hex is [column, depth] on the one stored grid.

import { byId } from "../pictures/page.js";

export const ACROSS = 30;
export const DOWN = 17;
const [pointy, swapped, firstColumn, firstRow] = byId("picture").dataset.layout.split(" ").map(Number);

export const isPointy = Boolean(pointy);
const turned = ([x, y]) => (isPointy ? [y, x] : [x, y]);
const isEven = (column) => 1 - Math.abs(column % 2);
const OUTLINE = isPointy ? "m0-20l-17 10v20l17 10 17-10v-20z" : "m-20 0l10-17h20l10 17-10 17h-20z";

export const centre = ([column, depth]) => turned([column * ACROSS, depth * DOWN]);
export const shape = (hex) => `M${centre(hex).join(" ")}${OUTLINE}`;

export function hexAt(...point) {
  const [x, y] = turned(point);
  const gap = ([column, depth]) => Math.hypot(column * ACROSS - x, depth * DOWN - y);
  const [left, right] = [0, 1].map((next) => {
    const column = Math.floor(x / ACROSS) + next;
    return [column, 2 * Math.round((y / DOWN - isEven(column)) / 2) + isEven(column)];
  });
  return gap(left) <= gap(right) ? left : right;
}

// The column and row that a hex has on this map, and the hex that has them.
export function columnRow([line, depth]) {
  const [column, row] = turned([line, Math.floor((depth + swapped) / 2)]);
  return [column + firstColumn, row + firstRow];
}

export function hexIn(column, row) {
  const [line, along] = turned([column - firstColumn, row - firstRow]);
  return [line, 2 * along + (swapped ? -1 : 1) * isEven(line)];
}

export function written(parts) {
  const padded = parts.map((part) => (part < 0 ? "-" : "") + String(Math.abs(part)).padStart(2, "0"));
  return padded.join(parts.some((part) => Math.abs(part) > 99) ? "." : "");
}

export const numberOf = (hex) => written(columnRow(hex));
export const hexOf = (number) => hexIn(...(number.includes(".") ? number.split(".") : number.match(/-?\d\d/g)).map(Number));
