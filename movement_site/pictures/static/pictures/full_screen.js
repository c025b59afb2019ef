// Full screen. The map is fixed over the page, whose tools stay beside or below it until they are put away.

import { byId } from "./page.js";

const KEY = "map-full-screen";
const root = document.documentElement;

function setFull(isFull) {
  root.classList.toggle("map-full", isFull);
  byId("full-screen").ariaPressed = isFull;
  setBare(false);
  // It lasts from one of a map's pages to the next, though the browser's own full screen cannot.
  sessionStorage.setItem(KEY, isFull ? "yes" : "");
}

function setBare(isBare) {
  root.classList.toggle("map-bare", isBare);
  byId("put-away").textContent = isBare ? "Show tools" : "Hide tools";
}

byId("full-screen").addEventListener("click", () => {
  const isFull = !root.classList.contains("map-full");
  setFull(isFull);
  scrollTo(0, 0);
  // Where the browser will not give up its own bars, the map still fills the window.
  if (isFull) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
});
byId("put-away").addEventListener("click", () => setBare(!root.classList.contains("map-bare")));
document.addEventListener("fullscreenchange", () => document.fullscreenElement || setFull(false));
document.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && setFull(false));

setFull(Boolean(sessionStorage.getItem(KEY)));
