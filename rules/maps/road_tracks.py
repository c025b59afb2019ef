"""Where a party has been on a map of places and roads, and what it has seen of the map on the way."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import ceil, dist
from typing import NamedTuple

from rules.maps.geometry import Hex, hex_at, neighbours
from rules.maps.layout import ACROSS, DOWN, USUAL_LAYOUT
from rules.maps.roadmap import RoadMap, Spot, Whereabouts, part_of
from rules.pictures.placement import Point

VERGE = 10  # how far to each side of a road is seen from it, in the map's units
# The rings of hexes seen beyond the verge, and round a place. A picture's own names need more room.
RINGS, RINGS_OF_A_PICTURE = (0, 1), (1, 4)


class Stretch(NamedTuple):
    """A part of one road that is travelled: from a share of its length, to a point on it."""

    since: Fraction
    until: Whereabouts


def stretches(track: Iterable[Whereabouts]) -> Iterator[Stretch]:
    """Yield what was travelled between each point of a track and the next. A jump is not travelled."""
    for before, after in pairwise(track):
        if before.place == after.start:
            since = Fraction(0)
        else:
            on_it = (where for where in (before, before.turned_round()) if where[:3] == after[:3])
            since = next((where.share for where in on_it), after.share)
        if since < after.share:
            yield Stretch(since, after)


def lines_of(road_map: RoadMap, travelled: Iterable[Stretch]) -> list[list[Point]]:
    """Return the line of each stretch whose places are still on the map."""
    lines = ((road_map.line_under(until), since, until.share) for since, until in dict.fromkeys(travelled))
    return [part_of(line, since, until) for line, since, until in lines if line[1:]]


def seen_from(road_map: RoadMap, track: Sequence[Whereabouts], *, has_picture: bool = False) -> set[Hex]:
    """Return the hexes of the lattice along a track, and round the places that it has reached.

    A hidden place shows no more than the road does, or the shape of what is seen would give it away.
    """
    # The straight line that stands in for a road since removed is over country that nobody crossed.
    travelled = [one for one in stretches(track) if road_map.road_under(one.until) or not one.until.road]
    points = {point for line in lines_of(road_map, travelled) for point in _dotted(line)}
    reached = set[Hex]()
    for spot in {where.place for where in track}:
        if spot is not None and (place := road_map.places.get(spot)):
            points.add(place.point)
            if not place.is_hidden:
                reached.add(USUAL_LAYOUT.hex_under(place.point))
    offsets = [(0, 0), (VERGE, 0), (-VERGE, 0), (0, VERGE), (0, -VERGE)]
    strip = {USUAL_LAYOUT.hex_under((x + right, y + down)) for x, y in points for right, down in offsets}
    beside, around = RINGS_OF_A_PICTURE if has_picture else RINGS
    return _grown(strip, beside) | _grown(reached, around)


def _grown(hexes: set[Hex], rings: int) -> set[Hex]:
    for _ in range(rings):
        hexes = hexes.union(*map(neighbours, hexes))
    return hexes


def _dotted(line: Sequence[Point]) -> Iterator[Point]:
    """Yield points along a line, so close that no hex which it crosses is missed."""
    for start, end in pairwise(line):
        count = max(ceil(dist(start, end) / VERGE), 1)
        for at in range(count + 1):
            yield start[0] + (end[0] - start[0]) * at / count, start[1] + (end[1] - start[1]) * at / count


def places_within(road_map: RoadMap, known: Collection[Hex]) -> set[Spot]:
    """Return the places that are seen by those who know these hexes of the lattice."""
    return {
        spot
        for spot, place in road_map.places.items()
        if not place.is_hidden and USUAL_LAYOUT.hex_under(place.point) in known
    }


@cache
def lattice(width: int, height: int) -> frozenset[Hex]:
    """Return the hexes that cover a map of this size, in its units."""
    columns, rows = range(width // ACROSS + 2), range(-1, height // (2 * DOWN) + 2)
    return frozenset(hex_at(column, row) for column in columns for row in rows)
