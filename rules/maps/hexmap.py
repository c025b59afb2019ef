"""A map as plain values."""

from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, groupby, pairwise
from typing import NamedTuple

from rules.maps.geometry import STEPS, Hex
from rules.maps.layout import USUAL_LAYOUT, Layout

MAX_HEXES = 40_000
MAX_PATHS = 5_000
MAX_PATH_HEXES = 100_000  # over all the paths of a map
LONGEST_LABEL = 100
USUAL_MILES = 6
TOO_MANY_HEXES = f"A map holds at most {MAX_HEXES:,} hexes."
TOO_MANY_PATHS = f"A map holds at most {MAX_PATHS:,} paths, {MAX_PATH_HEXES:,} hexes long in all."

CLEAR, WATER = "clear", "water"
ROAD, TRAIL, RIVER = "road", "trail", "river"
PATHS = {RIVER: "River", TRAIL: "Trail", ROAD: "Road"}


class Path(NamedTuple):
    """A road, trail or river."""

    kind: str
    hexes: Sequence[Hex]  # each next to the last; a river flows in this order
    name: str = ""

    def within(self, kept: Container[Hex]) -> list["Path"]:
        """Return the pieces of the path that lie within these hexes."""
        runs = (list(run) for is_kept, run in groupby(self.hexes, kept.__contains__) if is_kept)
        return [self._replace(hexes=run) for run in runs if run[1:]]


@dataclass(frozen=True)
class HexMap:
    """A map: the terrain of each hex, with labels and paths."""

    terrain: Mapping[Hex, str]
    labels: Mapping[Hex, str] = field(default_factory=dict)
    paths: Sequence[Path] = ()
    layout: Layout = USUAL_LAYOUT
    secrets: Collection[Hex] = ()  # for the GM: the hexes whose labels name a place that is hidden

    @cached_property
    def links(self) -> dict[str, set[tuple[Hex, Hex]]]:
        """The steps that each kind of path makes, in the order drawn."""
        links: dict[str, set[tuple[Hex, Hex]]] = {kind: set() for kind in PATHS}
        for path in self.paths:
            links[path.kind].update(pairwise(path.hexes))
        return links

    @cached_property
    def path_steps(self) -> dict[Hex, set[int]]:
        """For each hex on a path, the steps that follow one out of it."""
        steps: dict[Hex, set[int]] = {}
        for one, other in chain.from_iterable(self.links.values()):
            steps.setdefault(one, set()).add(other - one)
            steps.setdefault(other, set()).add(one - other)
        return steps

    def joins(self, kind: str, one: Hex, other: Hex) -> bool:
        """Return whether a path of this kind runs between two neighbours, in either direction."""
        return (one, other) in self.links[kind] or (other, one) in self.links[kind]

    def on_paths(self, kind: str) -> set[Hex]:
        return {place for path in self.paths if path.kind == kind for place in path.hexes}

    @cached_property
    def shores(self) -> dict[Hex, list[int]]:
        """For each hex of water, the steps that lead to land. What is off the map is not land."""
        land = {place for place, kind in self.terrain.items() if kind != WATER}
        return {
            place: [step for step in STEPS if place + step in land] for place in self.terrain.keys() - land
        }

    def name_of(self, place: Hex) -> str:
        return self.labels.get(place) or self.layout.number(place)

    def only(self, known: Collection[Hex], guessed: Mapping[Hex, str]) -> "HexMap":
        """Return the map cut down to the known hexes, with a lost party's guesses in the gaps."""
        terrain = {place: self.terrain[place] for place in known if place in self.terrain}
        shown = {**guessed, **terrain}
        return HexMap(
            {place: shown[place] for place in sorted(shown)},
            {place: label for place, label in self.labels.items() if place in terrain},
            [piece for path in self.paths for piece in path.within(terrain)],
            self.layout,
        )
