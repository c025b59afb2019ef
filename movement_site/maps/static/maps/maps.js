// A hex map: picking and drawing, in the viewer. The server draws it; all these modules do is fill in its forms.

import { byId } from "../pictures/page.js";
import { openView } from "../pictures/viewer.js";
import { firstView } from "./framing.js";
import { tilesAddress } from "./page.js";
import { arm } from "./picking.js";
import { listPlaces } from "./places.js";
import "./updates.js";

const MAX_TILES_REDRAWN = 12;

listPlaces();
if (byId("route")?.elements.start.value) arm("end");
openView({ key: tilesAddress, firstView, isSlow: () => byId("ground").children.length > MAX_TILES_REDRAWN });
