// The named places of the map, and the list that offers them.

import { byId } from "../pictures/page.js";
import { numberOf } from "./hexes.js";

export let places; // by the hex's number, each as "Oakhurst (0203)"; with no hexes, a name alone where that is enough
export const describe = (hex) => places.get(numberOf(hex)) ?? numberOf(hex);

export function listPlaces() {
  const { compare } = new Intl.Collator();
  const options = [...byId("places").options].sort((one, other) => compare(one.value, other.value));
  places = new Map(options.map((option) => [option.dataset.number, option.value]));
  const list = byId("place-list");
  list.length = 1;
  for (const [number, text] of places) list.add(new Option(text, number));
  list.hidden = !places.size;
}
