// What the page says about its map.

import { byId } from "../pictures/page.js";

export const tilesAddress = byId("picture").dataset.tiles;
export const hasHexes = !("noHexes" in byId("picture").dataset);
