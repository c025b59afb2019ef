// The hexes' numbers. Only those in view are written, and only when they can be read, so a large map costs no more.

import { byId, map } from "../pictures/page.js";
import { centre, hexAt, numberOf } from "./hexes.js";
import { isOn } from "./switches.js";

const FURTHEST = 1.1; // of the map's units in a pixel
const SIDE = 16; // as in chunks.py
const SLACK = 4; // hexes beyond the view, so that a short pan writes nothing
let written = "";
let seen;

function presence() {
  const tiles = [...byId("ground").querySelectorAll("[data-hexes]")].map((tile) => tile.dataset.hexes.split(" "));
  const squares = new Map(tiles.map(([across, down, bits]) => [`${across} ${down}`, BigInt(bits)]));
  return (column, row) => {
    const [across, down] = [Math.floor(column / SIDE), Math.floor(row / SIDE)];
    return ((squares.get(`${across} ${down}`) ?? 0n) >> BigInt((row - down * SIDE) * SIDE + column - across * SIDE)) & 1n;
  };
}

function range() {
  if (!seen || seen.unit > FURTHEST || !isOn("numbers")) return [];
  return [-1, 1].flatMap((side) => {
    const [column, depth] = hexAt(seen.x + (side * seen.width) / 2, seen.y + (side * seen.height) / 2);
    return [column, depth / 2].map((line) => (Math.round(line / SLACK) + side) * SLACK);
  });
}

export function writeNumbers({ afresh = false } = {}) {
  const wanted = range();
  if (!afresh && wanted.join() === written) return;
  written = wanted.join();
  const [left, top, right, bottom] = wanted;
  const [has, texts] = [presence(), []];
  for (let column = left; column <= right; column++) {
    for (let row = top; row <= bottom; row++) {
      const hex = [column, 2 * row + 1 - Math.abs(column % 2)];
      if (has(column, row)) texts.push(`<text x="${centre(hex)[0]}" y="${centre(hex)[1] - 8}">${numberOf(hex)}</text>`);
    }
  }
  byId("numbers").innerHTML = texts.join("");
}

map.addEventListener("map:viewed", ({ detail }) => {
  seen = detail;
  writeNumbers();
});
map.addEventListener("map:switched", () => writeNumbers());
