// What is in a cell, read from the server's drawing, and the cursor that goes from cell to cell and tells of it.

import { byId, map } from "../../pictures/page.js";
import { cellAt, centre, nameOf, ontoPaper, outline } from "./cells.js";

export const drawn = (selector) => [...byId("grid-drawing").querySelectorAll(selector)];

// The topmost is last.
export const tokensIn = (cell) => drawn(`[data-cell="${nameOf(cell)}"]`);

export function placeOf(token) {
  const { e: x, f: y } = token.transform.baseVal[0].matrix;
  return [x, y];
}

function describe(cell) {
  const [x, y] = centre(cell);
  const point = Object.assign(map.createSVGPoint(), { x, y });
  const areas = (key) => drawn(`[data-${key}]`).filter((area) => area.isPointInFill(point)).map((area) => area.dataset[key]);
  return [nameOf(cell), ...areas("ground"), ...tokensIn(cell).map((token) => token.dataset.about), ...areas("effort")].join(" · ");
}

export const cellNear = (point) => ontoPaper(cellAt(point));

// Mark what has been picked, until the server has drawn what comes of it.
export const sketch = (path) => byId("stroke").setAttribute("d", path);

// What every tool on the grid has.
export const fromCellToCell = {
  cellAt(point) {
    const cell = cellNear(point);
    return { centre: centre(cell), outline: outline(cell), name: describe(cell) };
  },
  beside(point, right, down) {
    const [column, row] = cellNear(point);
    return centre(ontoPaper([column + right, row + down]));
  },
};
