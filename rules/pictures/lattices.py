"""Finding the squares or hexes that are drawn on a picture, from a few points that the GM has clicked.

The search is among regular cells whose neighbours are 1 apart, and its points are complex numbers.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from rules.pictures.fitting import Match, distortion, fit, spread, worst_miss
from rules.pictures.placement import Placement, Point
from rules.text.refusals import require

NEAREST_CLICKS = 3  # pixels
MAX_TURN = 15  # degrees
MAX_STRAIN = 0.5
ODD_MISS = 0.2  # of a cell
SURE_REACH = 6  # times as far as the clicks before it span, within which a click's cell can be counted


class Tiling(NamedTuple):
    """A regular pattern of points to click, and the words for them."""

    steps: tuple[complex, complex]  # to two neighbours, from which every other point follows
    one: str
    many: str
    points: str
    not_neighbours: str

    @property
    def neighbours(self) -> list[complex]:
        turn = self.steps[1] / self.steps[0]
        return [self.steps[0] * turn**count for count in range(round(math.tau / abs(cmath.phase(turn))))]

    def steps_to(self, point: complex) -> tuple[float, float]:
        """Return how many of each of its two steps lead to a point."""
        first, second = self.steps
        return (point / second).imag / (first / second).imag, (point / first).imag / (second / first).imag

    def nearest(self, point: complex) -> complex:
        along, across = map(math.floor, self.steps_to(point))
        around = [(along + x) * self.steps[0] + (across + y) * self.steps[1] for x in (0, 1) for y in (0, 1)]
        return min(around, key=lambda other: abs(other - point))


def _hexes(steps: tuple[complex, complex], tops: str) -> Tiling:
    return Tiling(
        steps, "hex", "hexes", "centres", f"Hexes 1 and 2 do not lie as neighbours do with {tops} tops."
    )


# The steps are east and south; east and south-east; and south and south-east.
SQUARE_CORNERS = Tiling(
    (1, 1j), "corner", "corners", "corners", "Corners 1 and 2 are not the two ends of one side of a square."
)
POINTY_HEXES = _hexes((1, cmath.rect(1, math.tau / 6)), "pointy")
FLAT_HEXES = _hexes((1j, cmath.rect(1, math.tau / 12)), "flat")


def require_apart(pixels: Sequence[Point], tiling: Tiling) -> None:
    require(len(pixels) > 1, f"Click two {tiling.many} or more.")
    require(
        all(math.dist(*pair) >= NEAREST_CLICKS for pair in combinations(pixels, 2)),
        f"Two of those {tiling.points} are in the same place. Click different {tiling.many}.",
    )


def from_neighbours(
    pixels: Sequence[Point], tiling: Tiling, first: Point, steps: tuple[Point, Point]
) -> tuple[Placement, list[str]]:
    """Return the placement in which the first two pixels are neighbours, and any doubts. Raises Refused.

    Each later pixel is taken for the nearest point of the grid so far, and corrects that grid.
    In the drawing, the first pixel belongs at `first`, and the tiling's two steps are `steps`.
    """
    require_apart(pixels, tiling)

    def turn_towards(neighbour: complex) -> float:
        return abs(distortion(fit(_matches(pixels[:2], [0, neighbour]))).turn)

    points, doubts = [0, min(tiling.neighbours, key=turn_towards)], []
    require(turn_towards(points[1]) <= MAX_TURN, tiling.not_neighbours)
    for count, pixel in enumerate(pixels[2:], 2):
        point = tiling.nearest(complex(*_fit_so_far(pixels[:count], points, tiling)[0].on_map(pixel)))
        name, gap = f"{tiling.one.capitalize()} {count + 1}", round(min(abs(point - old) for old in points))
        require(gap, f"{name} is the same as an earlier one.")
        if gap > SURE_REACH * round(max(abs(one - other) for one, other in combinations(points, 2))):
            doubts.append(
                f"{name} is far from the others, so it may be miscounted. "
                f"If the grid drifts on the way there, click a nearer {tiling.one} first."
            )
        points.append(point)
    placement, miss = _fit_so_far(pixels, points, tiling)
    if miss > ODD_MISS:
        doubts.append(f"No grid goes through all those {tiling.points}. Click again any that it misses.")
    return _as_drawn(placement, tiling, steps).shifted(*first), doubts


def _fit_so_far(
    pixels: Sequence[Point], points: Sequence[complex], tiling: Tiling
) -> tuple[Placement, float]:
    """Return a placement and its worst miss. Clicks that are close are too rough to turn or strain it."""
    matches = _matches(pixels, points)
    length, breadth = spread([match.point for match in matches])
    may_strain = breadth > max(1, length / 10) and spread(pixels)[1] > 1
    placement = fit(matches, may_turn=length > 1, may_strain=may_strain)
    require(distortion(placement).strain <= MAX_STRAIN, f"No grid goes through all those {tiling.points}.")
    return placement, worst_miss(placement, matches)


def _matches(pixels: Sequence[Point], points: Sequence[complex]) -> list[Match]:
    return [Match(pixel, (point.real, point.imag)) for pixel, point in zip(pixels, points, strict=True)]


def _as_drawn(placement: Placement, tiling: Tiling, steps: tuple[Point, Point]) -> Placement:
    """Return a placement under regular cells as one under cells that are drawn with these steps."""
    figures = list[float]()
    for x, y in zip(placement[::2], placement[1::2], strict=True):
        along, across = tiling.steps_to(complex(x, y))
        drawn = along * complex(*steps[0]) + across * complex(*steps[1])
        figures += drawn.real, drawn.imag
    return Placement(*figures)
