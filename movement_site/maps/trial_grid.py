"""What is drawn of a grid while it is being lined up with a picture."""

from collections.abc import Collection
from typing import NamedTuple

from movement_site.maps import shapes
from rules.maps.alignment import Grid
from rules.maps.geometry import Hex, neighbours
from rules.pictures.fitting import inverse
from rules.pictures.placement import Point, Size


class TrialGrid(NamedTuple):
    """A grid in its own units, and the matrix that takes those to the picture's pixels."""

    matrix: str
    turn: str
    edge: str  # the path round the picture, or round the hexes that are kept
    numbers: list[tuple[shapes.Point, str]]


def trial_grid(
    grid: Grid, hexes: Collection[Hex], size: Size, clicked: Collection[Point], *, is_trimmed: bool
) -> TrialGrid:
    """Return a grid to draw, with the numbers of its first hex, the clicked ones and those around them."""
    layout, corners = grid.layout, grid.placement.corners(size)
    whole = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
    marked = {min(hexes), *map(grid.hex_at_pixel, clicked)}
    numbered = marked | {beside for place in marked for beside in neighbours(place) if beside in hexes}
    return TrialGrid(
        inverse(grid.placement).matrix,
        shapes.turn(layout),
        shapes.outline(hexes, layout) if is_trimmed else f"M{whole}z",
        [(shapes.centre(place, layout), layout.number(place)) for place in sorted(numbered)],
    )
