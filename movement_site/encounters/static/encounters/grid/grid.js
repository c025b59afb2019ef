// An encounter's grid, in the viewer. The server draws it; all these modules do is fill in its forms.

import { cursorPoint, pointAt } from "../../pictures/cursor.js";
import { byId } from "../../pictures/page.js";
import { addTool, openView } from "../../pictures/viewer.js";
import { carrying } from "./dragging.js";
import { firstView, followTurn, viewKey } from "./framing.js";
import { moving } from "./moving.js";
import { brush } from "./painting.js";

for (const tool of [moving, brush, carrying]) addTool(tool);
openView({ key: viewKey, firstView });
followTurn();

document.addEventListener("htmx:afterSettle", () => {
  if (!byId("overlay")) return;
  if (!brush.isInHand()) followTurn(); // the grid must not shift under the brush
  if (cursorPoint) pointAt(cursorPoint); // what is in that cell may have changed
});
