// Clicking out a line, for the ruler or to set a map's scale. The form's box of points is the line's only record.

import { byId, fill } from "../pictures/page.js";
import { placeNear } from "./dots.js";
import { asPoints, asText, newSketch } from "./sketch.js";
import { addTool } from "../pictures/tools.js";

const form = () => byId("ruler") ?? byId("scale");
const points = () => asPoints(form().elements.points.value);
const setPoints = (line) => fill(form().elements.points, asText(line));
const sketch = newSketch();
const redraw = () => sketch([points()], points());

addTool({
  isInHand: () => true,
  click(point) {
    const earlier = byId("scale") && points().length >= 2 ? [] : points();
    setPoints([...earlier, placeNear(point)?.point ?? point]);
    if (byId("scale") && earlier.length) form().elements.miles.select();
  },
  key({ key }) {
    if (!["Backspace", "Escape"].includes(key) || !points().length) return false;
    setPoints(points().slice(0, key === "Escape" ? 0 : -1));
    return true;
  },
});

document.addEventListener("click", ({ target }) => {
  if (target.dataset.pointsKept) setPoints(points().slice(0, Number(target.dataset.pointsKept)));
});
document.addEventListener("input", redraw);
redraw();
