"""Lining up a grid of hexes with a picture, from a few hex centres that the GM has clicked."""

import math
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.maps.geometry import (
    DIRECTIONS,
    FURTHEST,
    Hex,
    column_depth,
    hex_at,
    hex_number,
)
from rules.maps.hexmap import MAX_HEXES, TOO_MANY_HEXES
from rules.maps.layout import ACROSS, DOWN, Layout
from rules.pictures import lattices
from rules.pictures.fitting import Match, distortion, fit, spread, worst_miss
from rules.pictures.lattices import MAX_STRAIN, MAX_TURN
from rules.pictures.placement import Placement, Point, Size, is_within
from rules.text.refusals import Refused, require

HEX = 2 * DOWN  # from one centre to the next
# A map's hexes are a little wider than regular ones, so that their corners are whole numbers.
WIDENING = ACROSS / (DOWN * math.sqrt(3))
MAX_TURN_IF_STRAINED, ODD_TURN = 45, 3  # degrees
ODD_STRAIN = 0.1
MAX_MISS, ODD_MISS = 0.45 * HEX, lattices.ODD_MISS * HEX
CLEAR_LEAD = 2  # units by which one stagger must fit better than the other
FIRST = hex_at(1, 1)
CHECK_THE_NUMBERS = (
    "Check the tops, and that each number is a column and then a row, counted from the top left. "
    "If the picture counts another way, say that its hexes are unnumbered."
)
BENT = "That turns or stretches the picture. If the grid does not fit, check the numbers."


class Grid(NamedTuple):
    """Hexes over a picture."""

    layout: Layout
    placement: Placement
    doubts: Sequence[str] = ()  # what the GM should look at before saving

    def hex_at_pixel(self, pixel: Point) -> Hex:
        return self.layout.hex_under(self.placement.on_map(pixel))


class Bounds(NamedTuple):
    """The columns and rows of a map that are country, and not its margin."""

    columns: range
    rows: range

    @classmethod
    def between(cls, numbers: Collection[tuple[int, int]]) -> "Bounds":
        return cls(*(range(min(axis), max(axis) + 1) for axis in zip(*numbers, strict=True)))

    def within(self, layout: Layout, hexes: Collection[Hex]) -> set[Hex]:
        numbers = {place: layout.column_row(place) for place in hexes}
        return {place for place, (x, y) in numbers.items() if x in self.columns and y in self.rows}

    def __str__(self) -> str:
        first, last = (hex_number(hex_at(self.columns[end], self.rows[end])) for end in (0, -1))
        return f"{first} to {last}"


def between_corners(
    grid: Grid, hexes: Collection[Hex], clicked: Collection[tuple[int, int]]
) -> Bounds | None:
    """Return the bounds of the numbers that were clicked, or None if they span too little to be corners."""
    bounds = Bounds.between(clicked)
    return bounds if 2 * len(bounds.within(grid.layout, hexes)) >= len(hexes) else None


def from_numbers(
    pixels: Sequence[Point], numbers: Sequence[tuple[int, int]], is_pointy: bool, is_swapped: bool | None
) -> Grid:
    """Return the grid that has these columns and rows at these pixels. Raises Refused.

    Two hexes give a shift, a scale and a small turn, and three that are not in a line any affine map.
    If `is_swapped` is None, the stagger is the one that bends the picture less.
    """
    lattices.require_apart(pixels, lattices.FLAT_HEXES)
    require(len({*numbers}) == len(numbers), "Two of those hexes have the same number.")
    try:
        other_fits = BENT not in _numbered(pixels, numbers, not is_pointy, is_swapped).doubts
    except Refused:
        other_fits = False
    if not other_fits:
        return _numbered(pixels, numbers, is_pointy, is_swapped)
    tops = "flat" if is_pointy else "pointy"
    advice = f"Those hexes fit {tops} tops. Choose {tops.capitalize()} under Hex tops."
    try:
        grid = _numbered(pixels, numbers, is_pointy, is_swapped)
    except Refused:
        raise Refused(advice) from None
    return grid._replace(doubts=[advice]) if BENT in grid.doubts else grid


def _numbered(
    pixels: Sequence[Point], numbers: Sequence[tuple[int, int]], is_pointy: bool, is_swapped: bool | None
) -> Grid:
    trials = []
    for stagger in (False, True) if is_swapped is None else (is_swapped,):
        layout = Layout(is_pointy, stagger)
        matches = _matches(layout, pixels, [layout.hex_at(*number) for number in numbers])
        length, breadth = spread([match.point for match in matches])
        may_strain = breadth > length / 10 and spread(pixels)[1] > 1
        placement = fit(matches, may_strain=may_strain)
        turn, skew, squash = distortion(placement)
        # Pictures are often squashed, sometimes turned, and hardly ever skewed.
        bending = skew + math.radians(abs(turn)) / 2 + squash / 8
        trials.append(
            (
                round(bending * length + worst_miss(placement, matches), 6),
                layout,
                placement,
                matches,
                may_strain,
            )
        )
    _, layout, placement, matches, may_strain = min(trials)
    bent, miss = distortion(placement), worst_miss(placement, matches)
    is_likely = abs(bent.turn) <= (MAX_TURN_IF_STRAINED if may_strain else MAX_TURN)
    require(
        is_likely and bent.strain <= MAX_STRAIN and miss <= MAX_MISS,
        f"Hexes with those numbers cannot lie like that. {CHECK_THE_NUMBERS}",
    )
    doubts = []
    if abs(bent.turn) > ODD_TURN or bent.strain > ODD_STRAIN or miss > ODD_MISS:
        doubts.append(BENT)
    if is_swapped is None and abs(trials[0][0] - trials[1][0]) < CLEAR_LEAD:
        line = "row" if is_pointy else "column"
        doubts.append(
            "Those hexes fit either way, so the stagger is a guess. Check the numbers beside them, "
            f"or click one in an odd {line} and one in an even {line}, on opposite sides of the picture."
        )
    return Grid(layout, _widened(placement, layout), doubts)


def from_neighbours(pixels: Sequence[Point], is_pointy: bool) -> Grid:
    """Return the grid in which the first two pixels are the centres of neighbours. Raises Refused."""
    layout, tiling = Layout(is_pointy), lattices.POINTY_HEXES if is_pointy else lattices.FLAT_HEXES
    steps = layout.centre(DIRECTIONS["south"]), layout.centre(DIRECTIONS["south-east"])
    return Grid(layout, *lattices.from_neighbours(pixels, tiling, layout.centre(FIRST), steps))


def from_count(size: Size, columns: int, is_pointy: bool) -> Grid:
    """Return a grid of so many columns, for a picture that has no hexes of its own."""
    layout = Layout(is_pointy)
    (x, y), column = _regular(layout, FIRST), HEX if is_pointy else ACROSS / WIDENING
    scale = columns * column / size[0]
    # The first centre is a little way in, so that no centre lies on the picture's very edge.
    inset = (DOWN / 2, column / 2) if is_pointy else (column / 2, DOWN / 2)
    return Grid(layout, _widened(Placement(scale, 0, 0, scale, x - inset[0], y - inset[1]), layout))


def is_on(grid: Grid, size: Size, place: Hex) -> bool:
    """Return whether a hex's centre lies on the picture."""
    return is_within(size, grid.placement.on_picture(grid.layout.centre(place)))


def hexes_on(grid: Grid, size: Size) -> set[Hex]:
    """Return the hexes whose centres lie on the picture. Raises Refused if that is none, or too many."""
    layout, corners = grid.layout, grid.placement.corners(size)
    xs, ys = zip(*(corner[::-1] if layout.is_pointy else corner for corner in corners), strict=True)
    columns = range(math.floor(min(xs) / ACROSS), math.ceil(max(xs) / ACROSS) + 1)
    rows = range(math.floor(min(ys) / HEX) - 1, math.ceil(max(ys) / HEX) + 1)
    too_many = f"Those hexes are too small for this picture. {TOO_MANY_HEXES}"
    require(len(columns) * len(rows) <= 4 * MAX_HEXES, too_many)
    hexes = {place for column in columns for row in rows if is_on(grid, size, place := hex_at(column, row))}
    require(len(hexes) <= MAX_HEXES, too_many)
    require(hexes, "No hex of that grid lies on the picture.")
    return hexes


def numbered_from_the_corner(grid: Grid, size: Size) -> Grid:
    """Return the same grid, with the picture's first column and first row numbered 1."""
    hexes = hexes_on(grid, size)
    layout = Layout(grid.layout.is_pointy, min(column_depth(place)[1] for place in hexes) % 2 == 1)
    columns, rows = zip(*map(layout.column_row, hexes), strict=True)
    return grid._replace(layout=layout._replace(across=1 - min(columns), down=1 - min(rows)))


def keeping_places(grid: Grid, old: Grid, size: Size) -> Grid:
    """Return the same grid, stored so that what was drawn on an old one stays where it is on the picture."""
    pixel = old.placement.on_picture(old.layout.centre(old.hex_at_pixel((size[0] / 2, size[1] / 2))))
    return _stored_as(grid, grid.hex_at_pixel(pixel), old.hex_at_pixel(pixel))


def keeping_numbers(grid: Grid, old: Layout) -> Grid:
    """Return the same grid, stored so that what was drawn with no picture keeps its numbers."""
    return _stored_as(grid, grid.layout.hex_at(1, 1), old.hex_at(1, 1))


def require_in_bounds(grid: Grid, hexes: set[Hex]) -> None:
    """Refuse a grid on which any of these hexes could not be stored, or could not be typed."""
    offsets = abs(grid.layout.across), abs(grid.layout.down)
    require(
        max(offsets) <= FURTHEST and all(map(grid.layout.holds, hexes)),
        f"Some of those hexes would be numbered beyond {FURTHEST:,}.",
    )


def _stored_as(grid: Grid, place: Hex, stored: Hex) -> Grid:
    """Return a grid that looks and is numbered the same, in which one hex has become another."""
    is_odd = (column_depth(stored)[0] - column_depth(place)[0]) % 2 == 1
    layout = Layout(grid.layout.is_pointy, grid.layout.is_swapped != is_odd)
    (column, row), (bare_column, bare_row) = grid.layout.column_row(place), layout.column_row(stored)
    right, down = layout.centre(stored - place)
    return grid._replace(
        layout=layout._replace(across=column - bare_column, down=row - bare_row),
        placement=grid.placement.shifted(right, down),
    )


def _regular(layout: Layout, place: Hex) -> Point:
    """Return where a hex's centre would be if hexes were regular, as those of a picture usually are."""
    x, y = layout.centre(place)
    return (x, y / WIDENING) if layout.is_pointy else (x / WIDENING, y)


def _matches(layout: Layout, pixels: Sequence[Point], hexes: Sequence[Hex]) -> list[Match]:
    return [Match(pixel, _regular(layout, place)) for pixel, place in zip(pixels, hexes, strict=True)]


def _widened(placement: Placement, layout: Layout) -> Placement:
    """Return a placement under regular hexes as one under the map's."""
    across, down = (1.0, WIDENING) if layout.is_pointy else (WIDENING, 1.0)
    a, b, c, d, e, f = placement
    return Placement(a * across, b * down, c * across, d * down, e * across, f * down)
