"""The picture of a map of places and roads, as tiles like those of a hex map."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from movement_site.maps import shapes
from rules.maps.geometry import Hex, hex_number
from rules.maps.hexmap import RIVER, ROAD, TRAIL
from rules.maps.junctions import is_junction
from rules.maps.layout import USUAL_LAYOUT
from rules.maps.roadmap import SEA, MapRoad, RoadMap, Spot, length_of, point_at
from rules.pictures.placement import Point
from rules.text import words
from rules.text.digest import digest

FROM_THE_BOTTOM = [SEA, RIVER, TRAIL, ROAD]
ROOMY = 190  # units of road beside which its length can be read on the whole map
ARROW = 9  # units


class Label(NamedTuple):
    """The name of a place, or the name or length of a road."""

    text: str
    at: shapes.Point
    number: str  # a place's spot; empty for a road
    kind: str = ""  # its CSS classes
    is_enough: bool = False  # to tell a place from all the others, so that a list need not show its spot


class DrawnRoad(NamedTuple):
    """One road's line, which the GM can click."""

    id: int
    kind: str
    data: str


@dataclass
class RoadTile:
    """Either all the places and roads of a map, or what the players have not seen of it."""

    layers: Sequence[tuple[str, str]] = ()  # each a CSS class and its path data
    roads: Sequence[DrawnRoad] = ()
    flows: str = ""
    names: Sequence[Label] = ()

    @cached_property
    def mark(self) -> str:
        """A digest that changes whenever the tile's picture does."""
        return digest((self.layers, self.roads, self.names))


def road_tiles(
    road_map: RoadMap, unseen: Collection[Hex] = (), unseen_places: Collection[Spot] = ()
) -> list[RoadTile]:
    """Return a map's picture. The last two arguments are for a GM, and mark what the players cannot see."""
    roads = sorted(road_map.roads, key=lambda road: FROM_THE_BOTTOM.index(road.kind))
    drawn = [DrawnRoad(road.id, road.kind, polyline(road.points)) for road in roads]
    names = [label for road in roads for label in _road_labels(road)]
    uses = Counter(words.plain(place.name) for place in road_map.places.values())
    for spot, place in road_map.places.items():
        kinds = {"place": True, "is-junction": is_junction(place.name), "is-unseen": spot in unseen_places}
        classes = " ".join(kind for kind, applies in kinds.items() if applies)
        is_unique = uses[words.plain(place.name)] == 1
        names.append(Label(place.name, _whole(place.point), hex_number(spot), classes, is_unique))
    casing = [("casing", "".join(road.data for road in drawn))] if drawn else []
    tile = RoadTile(casing, drawn, "".join(_arrows(road) for road in roads if road.kind == RIVER), names)
    return [tile, RoadTile([("unseen", shapes.outline(unseen, USUAL_LAYOUT))])] if unseen else [tile]


def polyline(points: Iterable[Point]) -> str:
    """Return the path data of a line through some points."""
    return "M" + " ".join(str(_whole(point)) for point in points)


def _whole(point: Point) -> shapes.Point:
    return shapes.Point(round(point[0]), round(point[1]))


def _road_labels(road: MapRoad) -> Iterable[Label]:
    middle = _whole(road.point_at(Fraction(1, 2)))
    room = "is-roomy" if length_of(road.points) >= ROOMY else ""
    yield Label(words.about(road.miles, "mile"), middle, "", f"length {room}".strip())
    if road.name:
        yield Label(road.name, middle, "", "road-name")


def _arrows(river: MapRoad) -> str:
    """Return two arrowheads on a river, which point downstream."""
    parts = []
    for share in (Fraction(1, 4), Fraction(3, 4)):
        tip, behind = (complex(*point_at(river.points, at)) for at in (share, share - Fraction(1, 100)))
        if tip != behind:
            back = (behind - tip) / abs(behind - tip) * ARROW
            corners = (tip + back * (1 + 0.8j), tip, tip + back * (1 - 0.8j))
            parts.append(polyline((corner.real, corner.imag) for corner in corners))
    return "".join(parts)
