// Lines and dots that are drawn as they are clicked, without waiting for the server.

import { byId } from "../pictures/page.js";

export const asText = (points) => points.map((point) => point.map(Math.round).join(",")).join(" ");
export const asPoints = (text) => [...text.matchAll(/(-?\d+), ?(-?\d+)/g)].map(([, x, y]) => [Number(x), Number(y)]);

function addPath(classes) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("class", classes);
  byId("cursor").before(path);
  return path;
}

// Return a function that draws some lines and some dots, in place of those that it drew last.
export function newSketch(classes = "") {
  const [linePath, dotPath] = [addPath(`sketch ${classes}`), addPath(`sketch dots ${classes}`)];
  return (lines, dots) => {
    linePath.setAttribute("d", lines.filter((line) => line.length).map((line) => `M${asText(line)}`).join(""));
    dotPath.setAttribute("d", dots.map((dot) => `M${asText([dot])}h0`).join(""));
  };
}
