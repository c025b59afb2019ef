// What is pointed at: a hex, with its outline and its name; or for a tool or a map with no hexes, a point.

import { byId, hasHexes } from "./page.js";
import { centre, hexAt, shape } from "./hexes.js";
import { describe } from "./places.js";
import { toolInHand } from "./tools.js";
import { bringIntoView, view } from "./view.js";

const ARM = 9; // pixels, of the cross
export let cursor; // the hex
export let cursorPoint;

// Whether the cursor goes anywhere, and not from hex to hex.
export const isFree = () => Boolean(toolInHand()) || !hasHexes;

export function point(hex, follow = false) {
  [cursor, cursorPoint] = [hex, centre(hex)];
  byId("cursor").setAttribute("d", shape(hex));
  if (byId("readout").value !== describe(hex)) byId("readout").value = describe(hex);
  if (follow) bringIntoView(centre(hex));
}

export function pointAt([x, y], follow = false) {
  if (!isFree()) return point(hexAt(x, y), follow);
  [cursor, cursorPoint] = [hexAt(x, y), [x, y]];
  const arm = ARM * view.unit;
  byId("cursor").setAttribute("d", `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`);
  if (follow) bringIntoView([x, y]);
  toolInHand()?.hover?.([x, y]);
}
