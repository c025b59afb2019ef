// A hex map: panning, zooming, picking and drawing. The server draws it; all these modules do is fill in its forms.

import { byId, map, tilesAddress } from "./page.js";
import { listPlaces } from "./places.js";
import { firstView, isWhole, show, view, wholeView } from "./view.js";
import { arm } from "./picking.js";
import "./picture.js";
import "./pointer.js";
import "./keyboard.js";
import "./updates.js";
import "./full_screen.js";

listPlaces();
if (byId("route")?.elements.start.value) arm("end");
map.style.setProperty("--shape", wholeView().width / wholeView().height);

// The view is kept from one of a map's pages to the next.
show((tilesAddress && JSON.parse(sessionStorage.getItem(tilesAddress))) || firstView());
addEventListener("pagehide", () => tilesAddress && sessionStorage.setItem(tilesAddress, JSON.stringify(isWhole ? null : view)));
new ResizeObserver(() => show(isWhole ? null : view)).observe(map);
