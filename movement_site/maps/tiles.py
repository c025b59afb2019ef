"""A map's picture, a square at a time. A page asks again only for the squares whose marks have changed."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from movement_site.maps import shapes
from rules.maps.chunks import Square, hexes_of, square_of
from rules.maps.geometry import STEPS, Hex
from rules.maps.hexmap import PATHS, RIVER, WATER, HexMap
from rules.maps.layout import Layout
from rules.text.digest import digest

Bend = tuple[Hex, Hex, Hex]


class HexLabel(NamedTuple):
    """A name written on the map."""

    text: str
    at: shapes.Point
    number: str  # of its hex; empty for the name of a path
    kind: str = ""  # its CSS classes


@dataclass
class Tile:
    """All that is drawn in one square of a map."""

    square: Square
    layout: Layout
    terrain: dict[str, list[Hex]] = field(default_factory=dict)
    shores: list[tuple[Hex, int]] = field(default_factory=list)
    bends: dict[str, set[Bend]] = field(default_factory=lambda: {kind: set() for kind in PATHS})
    names: list[HexLabel] = field(default_factory=list)
    unseen: list[Hex] = field(default_factory=list)
    unsure: list[Hex] = field(default_factory=list)

    @cached_property
    def mark(self) -> str:
        """A digest that changes whenever the tile's picture does."""
        return digest(
            (
                self.layout,
                self.terrain,
                self.shores,
                [*map(sorted, self.bends.values())],
                self.names,
                self.unseen,
                self.unsure,
            )
        )

    @property
    def presence(self) -> str:
        """Its square, and a bit for each hex that it has, from which numbers.js writes their numbers."""
        present = {place for hexes in self.terrain.values() for place in hexes}
        bits = sum(1 << index for index, place in enumerate(hexes_of(self.square)) if place in present)
        return f"{self.square[0]} {self.square[1]} {bits:#x}"

    @property
    def outlines(self) -> list[tuple[str, str]]:
        """Pairs of a terrain's key and its path data."""
        return [(kind, shapes.outline(hexes, self.layout)) for kind, hexes in self.terrain.items()]

    @property
    def layers(self) -> list[tuple[str, str]]:
        """Pairs of a CSS class and its path data, for what lies on the terrain, from the bottom up."""
        flows = [
            shapes.arrow(place, after, self.layout)
            for _, place, after in sorted(self.bends[RIVER])
            if place != after
        ]
        layers = [
            ("shore", shapes.sides(self.shores, self.layout)),
            *(
                (f"path-{kind}", "".join(shapes.bend(*bend, self.layout) for bend in sorted(bends)))
                for kind, bends in self.bends.items()
            ),
            ("flow", "".join(flows)),
            ("unseen", shapes.outline(self.unseen, self.layout)),
            ("unsure", shapes.question_marks(self.unsure, self.layout)),
        ]
        return [layer for layer in layers if layer[1]]


def tiles(hex_map: HexMap, unseen: Collection[Hex] = (), unsure: Collection[Hex] = ()) -> list[Tile]:
    """Return a map's picture, as a tile for each square that has hexes."""
    layout, squares = hex_map.layout, {place: square_of(place) for place in sorted(hex_map.terrain)}
    found = {square: Tile(square, layout) for square in dict.fromkeys(squares.values())}
    tile_of = {place: found[square] for place, square in squares.items()}
    for place, tile in tile_of.items():
        tile.terrain.setdefault(hex_map.terrain[place], []).append(place)
        if place in unseen:
            tile.unseen.append(place)
        if place in unsure:
            tile.unsure.append(place)
        if place in hex_map.labels:
            mark = "is-secret" if place in hex_map.secrets else ""
            tile.names.append(
                HexLabel(hex_map.labels[place], shapes.centre(place, layout), layout.number(place), mark)
            )
    for place, steps in sorted(hex_map.shores.items()):
        tile_of[place].shores += [(place, STEPS.index(step)) for step in steps]
    for kind, hexes, name in hex_map.paths:
        for bend in zip([hexes[0], *hexes], hexes, [*hexes[1:], hexes[-1]], strict=False):
            if bend[1] in tile_of and not (kind == RIVER and hex_map.terrain[bend[1]] == WATER):
                tile_of[bend[1]].bends[kind].add(bend)
        if name and (free := [place for place in hexes if place in tile_of and place not in hex_map.labels]):
            middle = free[len(free) // 2]
            tile_of[middle].names.append(HexLabel(name, shapes.centre(middle, layout), ""))
    return list(found.values())
