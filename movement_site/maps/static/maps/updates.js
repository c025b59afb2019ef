// Keeping the picture up to date. Replies leave it alone; when the campaign has changed, it asks which tiles have.

import { byId } from "../pictures/page.js";
import { tilesAddress } from "./page.js";
import { listPlaces } from "./places.js";
import { bringIntoView, isWhole, show, view } from "../pictures/view.js";
import { firstView, partyPin, thinNames } from "./framing.js";
import { pathStart, stroke, tool, trace } from "./drawing.js";
import { writeNumbers } from "./numbers.js";
import { drawScaleBar } from "./scale_bar.js";

let revision = byId("overlay").dataset.revision;
let updates = Promise.resolve();

async function fetchTiles() {
  const wanted = byId("overlay").dataset.revision;
  if (wanted === revision) return;
  const have = [...byId("ground").children].map((tile) => tile.dataset.tile).join(" ");
  const reply = await fetch(`${tilesAddress}?${new URLSearchParams({ have, fog: tool() ? "yes" : "" })}`);
  const { marks, layers } = await reply.json();
  const stale = [...document.querySelectorAll("[data-tile]")].filter((tile) => !marks.includes(tile.dataset.tile));
  stale.forEach((tile) => tile.remove());
  for (const [id, markup] of Object.entries(layers)) byId(id).insertAdjacentHTML("beforeend", markup);
  if (stale.length || layers.places) listPlaces();
  if (view) thinNames();
  writeNumbers({ afresh: true });
  drawScaleBar();
  revision = wanted;
}

let partyWas = partyPin();

function catchUp() {
  // While the GM draws, the map must not shift under the brush as it grows.
  if (isWhole && !tool()) show(partyWas ? null : firstView());
  if (partyPin() && partyPin() !== partyWas) bringIntoView(partyPin().split(" ").map(Number));
  partyWas = partyPin();
  if (!pathStart && !stroke && document.activeElement.name !== "name") trace([]);
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  // After a failure the revision stays behind, so the next poll tries again.
  if (tilesAddress) updates = updates.then(fetchTiles).then(detail.requestConfig.elt.id === "pulse" ? null : catchUp, () => {});
});
