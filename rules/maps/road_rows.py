"""Roads as the rows of a table of distances, and where to draw the places that such a table names."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import cos, sin
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.maps.geometry import hex_at
from rules.maps.hexmap import CLEAR, ROAD
from rules.maps.roadmap import MapPlace, MapRoad, RoadMap
from rules.pictures.placement import Point

Floats = NDArray[np.float64]
Position = tuple[int, int]

MARGIN = 120  # units kept free at the paper's edge, for names
ROUNDS = 300
ROAD_WEIGHT = 6  # how much more a road's own length counts than the length of a way by several roads
GOLDEN_ANGLE = 2.399963
BOW = 0.13  # of its length
CLOSEST = 36  # units between two places, so that either can be clicked


class RoadRow(NamedTuple):
    """A road, trail, river or sea lane between two places that go by their names."""

    start: str  # a river flows from here
    end: str
    miles: Fraction
    kind: str = ROAD
    terrain: str = CLEAR
    name: str = ""


class Arrangement(NamedTuple):
    """Where each place is drawn, and at what scale."""

    positions: dict[str, Position]
    unit_miles: float  # the miles in one of the map's units


def rows_of(road_map: RoadMap) -> list[RoadRow]:
    name_of = road_map.name_of
    return [
        RoadRow(name_of(road.start), name_of(road.end), road.miles, road.kind, road.terrain, road.name)
        for road in road_map.roads
    ]


def with_rows(drawn: RoadMap, names: Sequence[str], rows: Sequence[RoadRow], size: Position) -> RoadMap:
    """Return a map with more places and roads, laid out on paper of this size. The new roads come last.

    What is drawn already stays where it is, and sets the scale. The new places' spots are only for now.
    """
    points = {place.name: (round(place.point[0]), round(place.point[1])) for place in drawn.places.values()}
    if points:
        present = Arrangement(points, float(drawn.unit_miles))
        new = arrange_among(present, [*dict.fromkeys([*points, *names])], [*rows_of(drawn), *rows], size)
        unit_miles = drawn.unit_miles
    else:
        new, miles = arrange(names, rows, size)
        unit_miles = Fraction(miles)
    free = (spot for row in count(1) if (spot := hex_at(1, row)) not in drawn.places)
    places = {**drawn.places, **{next(free): MapPlace(name, point) for name, point in new.items()}}
    spots, roads = {place.name: spot for spot, place in places.items()}, [*drawn.roads]
    alongside = Counter(frozenset([road.start, road.end]) for road in roads)
    for row in rows:
        start, end = spots[row.start], spots[row.end]
        line = _bowed(places[start].point, places[end].point, alongside[frozenset([start, end])])
        alongside[frozenset([start, end])] += 1
        roads.append(MapRoad("", start, end, row.kind, row.terrain, line, row.miles, row.name))
    return RoadMap(places, roads, unit_miles)


def _bowed(start: Point, end: Point, others: int) -> list[Point]:
    """Return a line between two places, which bows out to keep clear of so many others between them."""
    if not others:
        return [start, end]
    first, last = complex(*start), complex(*end)
    side = (-1) ** others * (1 if start < end else -1)
    aside = (last - first) * 1j * side * min((others + 1) // 2, 4) * BOW
    bends = (
        first + (last - first) * share + aside * 4 * share * (1 - share) for share in (0.2, 0.4, 0.6, 0.8)
    )
    return [start, *((round(bend.real), round(bend.imag)) for bend in bends), end]


def arrange(places: Sequence[str], roads: Sequence[RoadRow], size: Position) -> Arrangement:
    """Return places spread over paper of this size, as far apart as their roads say, or nearly."""
    distances, weights = _distances(places, roads)
    points = _relaxed(_first_guess(distances), distances, weights, np.ones(len(places), bool))
    points -= (points.max(axis=0) + points.min(axis=0)) / 2
    room = np.array(size) - 2 * MARGIN
    unit_miles = float((np.ptp(points, axis=0) / room).max()) or 1.0
    return Arrangement(_set_down(places, points / unit_miles + np.array(size) / 2, size, {}), unit_miles)


def arrange_among(
    drawn: Arrangement, places: Sequence[str], roads: Sequence[RoadRow], size: Position
) -> dict[str, Position]:
    """Return where the new ones of these places go, on a map whose own places stay where they are."""
    is_new = np.array([place not in drawn.positions for place in places])
    distances, weights = _distances(places, roads)
    distances /= drawn.unit_miles
    points = np.array([drawn.positions.get(place, (size[0] / 2, size[1] / 2)) for place in places], float)
    if not is_new.all():
        nearest = distances[:, ~is_new].argmin(axis=1)
        points = points[~is_new][nearest]
    points[is_new] += _scatter(len(places))[is_new] * CLOSEST
    points = _relaxed(points, distances, weights, is_new)
    new_places = [place for place in places if place not in drawn.positions]
    return _set_down(new_places, points[is_new], size, drawn.positions)


def _distances(places: Sequence[str], roads: Sequence[RoadRow]) -> tuple[Floats, Floats]:
    """Return the shortest way between each two places, and how much it matters to draw that truly."""
    index = {place: number for number, place in enumerate(places)}
    distances = np.full((len(places), len(places)), np.inf)
    for road in roads:
        one, other = index[road.start], index[road.end]
        distances[one, other] = distances[other, one] = min(distances[one, other], float(road.miles))
    has_road = np.isfinite(distances)
    np.fill_diagonal(distances, 0)
    for via in range(len(places)):
        distances = np.minimum(distances, distances[:, via, None] + distances[via])
    is_joined = np.isfinite(distances)
    # Places that no way joins are kept apart, but not so far that the rest is drawn small.
    distances[~is_joined] = 0.8 * distances[is_joined].max() or 1
    weights = np.where(has_road, ROAD_WEIGHT, 1) / np.where(distances, distances, np.inf) ** 2
    return distances, weights


def _scatter(places: int) -> Floats:
    """Return a step in another direction for each place, so that no two start on one point."""
    angles = GOLDEN_ANGLE * np.arange(places)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _first_guess(distances: Floats) -> Floats:
    """Return points with the two furthest places to the west and east, and two more north and south."""
    west, east = np.unravel_index(distances.argmax(), distances.shape)
    from_both = np.minimum(distances[west], distances[east])
    north = from_both.argmax()
    south = np.minimum(from_both, distances[north]).argmax()
    points = np.column_stack([distances[west] - distances[east], distances[north] - distances[south]]) / 2
    return np.asarray(points + _scatter(len(points)) * distances.max() / 50)


def _relaxed(points: Floats, distances: Floats, weights: Floats, may_move: NDArray[np.bool_]) -> Floats:
    """Return the points once each has moved, again and again, towards where the others would have it.

    This is stress majorization. A point goes only part of the way, or two would swap places for ever.
    """
    shares = weights / np.maximum(weights.sum(axis=1, keepdims=True), np.finfo(float).tiny)
    spots = points[:, 0] + 1j * points[:, 1]
    for _ in range(ROUNDS):
        apart = spots[:, None] - spots
        wanted = (shares * (spots + distances * apart / np.maximum(abs(apart), 1e-9))).sum(axis=1)
        spots = np.where(may_move & shares.any(axis=1), 0.2 * spots + 0.8 * wanted, spots)
    return np.column_stack([spots.real, spots.imag])


def _set_down(
    places: Sequence[str], points: Floats, size: Position, taken: Mapping[str, Position]
) -> dict[str, Position]:
    """Return whole positions on the paper, each moved outwards in a spiral until it is clear of the rest."""
    positions: dict[str, Position] = {}
    used = [complex(*position) for position in taken.values()]
    edge = np.minimum(MARGIN // 2, np.array(size) // 4)
    for place, point in zip(places, np.clip(points, edge, size - edge), strict=True):
        others = np.array(used)
        for turn in range(ROUNDS):
            step = CLOSEST / 2 * turn**0.5 * np.array([cos(GOLDEN_ANGLE * turn), sin(GOLDEN_ANGLE * turn)])
            x, y = map(round, np.clip(point + step, edge, size - edge))
            if (abs(others - complex(x, y)) >= CLOSEST).all():
                break
        positions[place] = x, y
        used.append(complex(x, y))
    return positions
