// What the reader has chosen to see: names, edges, numbers, and terrain over a picture. The browser remembers each.

import { map } from "../pictures/page.js";

const boxes = [...document.querySelectorAll("[data-switch]")];
const keyOf = (box) => `map-shows-${box.dataset.switch}`;

export const isOn = (name) => boxes.some((box) => box.name === `shows-${name}` && box.checked);

for (const box of boxes) {
  box.checked = JSON.parse(localStorage.getItem(keyOf(box))) ?? box.checked;
  box.addEventListener("change", () => {
    localStorage.setItem(keyOf(box), box.checked);
    map.dispatchEvent(new Event("map:switched"));
  });
}
