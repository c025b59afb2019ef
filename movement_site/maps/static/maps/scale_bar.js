// The scale bar of a map with no hexes. It keeps to its corner, at a round number of miles.

import { byId, map } from "../pictures/page.js";

const LONGEST = 140; // pixels
let unit;

export function drawScaleBar() {
  const milesInAPixel = Number(byId("overlay").dataset.unitMiles) * unit;
  if (!byId("scale-bar") || !milesInAPixel) return;
  const power = 10 ** Math.floor(Math.log10(LONGEST * milesInAPixel));
  const miles = [5, 2, 1].map((digit) => digit * power).find((round) => round <= LONGEST * milesInAPixel) ?? power;
  byId("scale-bar").style.width = `${miles / milesInAPixel}px`;
  byId("scale-bar").textContent = `${miles.toLocaleString("en-GB", { maximumSignificantDigits: 1 })} mile${miles === 1 ? "" : "s"}`;
}

map.addEventListener("map:viewed", ({ detail }) => {
  unit = detail.unit;
  drawScaleBar();
});
