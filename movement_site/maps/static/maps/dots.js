// The places of a map with no hexes, as they are drawn on it, and the one that a click means.

import { byId } from "../pictures/page.js";
import { view } from "../pictures/view.js";

export const REACH = matchMedia("(pointer: coarse)").matches ? 22 : 14; // pixels

export const apart = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

export function drawnPlaces() {
  return [...byId("names").querySelectorAll(".place")].map((element) => {
    const { e: x, f: y } = element.transform.baseVal[0].matrix;
    return { name: element.querySelector("text").textContent, spot: element.dataset.spot, point: [x, y] };
  });
}

// Of some things, the nearest that is within so many pixels. `gap` gives a thing's distance in the map's units.
export function nearest(things, gap, pixels = REACH) {
  const within = things.filter((thing) => gap(thing) <= pixels * view.unit);
  return within.sort((one, other) => gap(one) - gap(other))[0];
}

export const placeNear = (point, places = drawnPlaces(), pixels = REACH) => nearest(places, (place) => apart(place.point, point), pixels);
