"""Junctions: places that are only where roads meet, and are drawn with no name."""

import re
from collections.abc import Container, Iterable, Sequence
from fractions import Fraction
from itertools import count, pairwise
from math import dist
from typing import NamedTuple

from rules.maps.roadmap import MapRoad, length_of
from rules.pictures.placement import Point


class Cut(NamedTuple):
    """A road cut in two at a point on it."""

    road: MapRoad
    point: tuple[int, int]
    before: Sequence[Point]  # the bends on each side of that
    after: Sequence[Point]

    @property
    def share(self) -> Fraction:
        """The share of the road that lies before the cut."""
        first = length_of([self.road.points[0], *self.before, self.point])
        return Fraction(first / (first + length_of([self.point, *self.after, self.road.points[-1]]) or 1))


def is_junction(name: str) -> bool:
    return bool(re.fullmatch(r"Junction \d+", name))


def junction_name(taken: Container[str]) -> str:
    """Return the first name for a junction that is not among these, which are in lower case."""
    return next(name for number in count(1) if (name := f"Junction {number}").lower() not in taken)


def nearest_cut(roads: Iterable[MapRoad], point: Point) -> Cut | None:
    """Return the cut, of any of these roads, that is nearest to a point."""
    feet = (
        (_foot(point, *piece), road, number)
        for road in roads
        for number, piece in enumerate(pairwise(road.points), 1)
    )
    if not (nearest := min(feet, key=lambda found: dist(found[0], point), default=None)):
        return None
    (x, y), road, number = nearest
    return Cut(road, (round(x), round(y)), road.points[1:number], road.points[number:-1])


def _foot(point: Point, start: Point, end: Point) -> Point:
    """Return the point of a straight piece that is nearest to another point."""
    first, along = complex(*start), complex(*end) - complex(*start)
    share = min(max(((complex(*point) - first) / along).real, 0), 1) if along else 0
    return (first + share * along).real, (first + share * along).imag
