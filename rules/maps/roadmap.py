"""A map of places and roads, as plain values."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import NamedTuple

from rules.maps.geometry import Hex
from rules.maps.hexmap import CLEAR, RIVER, ROAD, TRAIL, WATER
from rules.pictures.placement import Point
from rules.text.limits import LONGEST_NAME

Spot = Hex  # which place of a map is meant. It has the form of a hex, but says nothing of where the place is

SEA = "sea"
ROAD_KINDS = {ROAD: "Road", TRAIL: "Trail", RIVER: "River", SEA: "Sea lane"}
MAX_PLACES = 500
MAX_ROADS = 2000
MAX_BENDS = 200  # of one road
LONGEST_ROAD = 10_000  # miles
LEAST_MILES = Fraction(1, 1000)


def length_of(points: Sequence[Point]) -> float:
    """Return the length of a line, in the map's units."""
    return sum(dist(*pair) for pair in pairwise(points))


def miles_of(points: Sequence[Point], unit_miles: Fraction) -> Fraction:
    """Return the miles along a line: to a tenth from one mile up, to a thousandth below, and never 0."""
    miles = Fraction(length_of(points)) * unit_miles
    return max(round(miles, 1 if miles >= 1 else 3), LEAST_MILES)


def part_of(points: Sequence[Point], since: Fraction, until: Fraction) -> list[Point]:
    """Return the part of a line between two shares of its length, of which `since` is not the greater."""
    whole, behind, part = length_of(points), 0.0, list[Point]()
    first, last = whole * since, whole * until
    for start, end in pairwise(points):
        length = dist(start, end)
        if length and first <= behind + length and behind <= last:
            if not part:
                part.append(_between(start, end, (first - behind) / length))
            part.append(_between(start, end, min((last - behind) / length, 1)))
        behind += length
    return part or [points[-1]]


def point_at(points: Sequence[Point], share: Fraction) -> Point:
    """Return the point at a share of a line's length."""
    return part_of(points, share, share)[0]


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


class MapPlace(NamedTuple):
    """A place on a map of places and roads."""

    name: str
    point: Point
    id: int = 0  # its marker's
    is_hidden: bool = False  # from the players, even if they know the country round it


class MapRoad(NamedTuple):
    """A road, trail, river or sea lane. A river flows from its start to its end."""

    key: str  # by which routes and tracks know it
    start: Spot
    end: Spot
    kind: str
    terrain: str
    points: Sequence[Point]  # both ends, and the bends between
    miles: Fraction
    name: str = ""
    id: int = 0

    def point_at(self, share: Fraction) -> Point:
        return point_at(self.points, share)


class Whereabouts(NamedTuple):
    """A point on the way from one place to another. At a place that no road led to, the two are the same."""

    start: Spot
    end: Spot
    road: str = ""  # its key; empty by air
    share: Fraction = Fraction(0)  # of the way from `start`

    @classmethod
    def at(cls, spot: Spot) -> "Whereabouts":
        return cls(spot, spot)

    @property
    def place(self) -> Spot | None:
        """The place that it is at; None between two."""
        return None if 0 < self.share < 1 else self.nearest

    @property
    def nearest(self) -> Spot:
        return self.end if 2 * self.share >= 1 else self.start

    def turned_round(self) -> "Whereabouts":
        """Return the same point, for a party that is going the other way."""
        return Whereabouts(self.end, self.start, self.road, 1 - self.share)


@dataclass(frozen=True)
class RoadMap:
    """Places, and the roads between them."""

    places: Mapping[Spot, MapPlace] = field(default_factory=dict)
    roads: Sequence[MapRoad] = ()
    unit_miles: Fraction = Fraction(1)  # the miles in one of the map's units

    @cached_property
    def _by_key(self) -> dict[str, MapRoad]:
        return {road.key: road for road in self.roads}

    def name_of(self, spot: Spot) -> str:
        return self.places[spot].name

    def title_between(self, start: Whereabouts, end: Spot) -> str:
        """Return the name of a leg or a journey: "Altdorf to Nuln", or from between places "To Nuln"."""
        since = "To" if start.place is None else f"{self.name_of(start.place)} to"
        return f"{since} {self.name_of(end)}"[:LONGEST_NAME].rstrip()

    def has_ends_of(self, where: Whereabouts) -> bool:
        """Return whether the place that a point is at, or both that it is between, are on the map."""
        ends = (where.start, where.end) if where.place is None else (where.place,)
        return all(spot in self.places for spot in ends)

    def only(self, spots: Container[Spot]) -> "RoadMap":
        """Return the map cut down to these places, and the roads that have both ends among them."""
        places = {spot: place for spot, place in self.places.items() if spot in spots}
        roads = [road for road in self.roads if road.start in places and road.end in places]
        return RoadMap(places, roads, self.unit_miles)

    def road_under(self, where: Whereabouts) -> MapRoad | None:
        """Return the road that a point is on, unless it has been removed or now joins other places."""
        road = self._by_key.get(where.road)
        return road if road and {road.start, road.end} == {where.start, where.end} else None

    def terrain_at(self, where: Whereabouts) -> str:
        """Return the terrain of a point. At a place it is that of the road in, or else of any road."""
        under = self.road_under(where)
        if under and where.place is None and under.kind in (RIVER, SEA):
            return WATER
        near = [under, *(road for road in self.roads if where.nearest in (road.start, road.end))]
        return next((road.terrain for road in near if road and road.kind in (ROAD, TRAIL)), CLEAR)

    def line_under(self, where: Whereabouts) -> Sequence[Point]:
        """Return the whole line that a point is on, from its start.

        With no road that is straight, and it lacks an end whose place has been removed.
        """
        if road := self.road_under(where):
            return road.points if road.start == where.start else road.points[::-1]
        return [self.places[spot].point for spot in (where.start, where.end) if spot in self.places]

    def miles_under(self, where: Whereabouts) -> Fraction:
        """Return the length of the whole line that a point is on."""
        road = self.road_under(where)
        return road.miles if road else miles_of(self.line_under(where), self.unit_miles)

    def point_of(self, where: Whereabouts) -> Point | None:
        """Return where on the map a point is; None if the places that fixed it have been removed."""
        if where.place is not None:
            return self.places[where.place].point if where.place in self.places else None
        line = self.line_under(where)
        return point_at(line, where.share) if line else None
