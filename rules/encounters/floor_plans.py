"""Laying a fight's grid over a floor plan: from a count of its cells, or from a few clicks on it."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.encounters.cells import MAX_SIDE, ROW, Cell, CellShape, Paper
from rules.pictures import lattices
from rules.pictures.placement import Placement, Point, Size, is_placement, is_within
from rules.text import words
from rules.text.refusals import Refused, require

USUAL_CELLS = 30  # along the longer side of a picture of which nothing is known
FEWEST_PIXELS = 3  # across a cell
NAMED_SIZE = re.compile(r"(?<!\d)([1-9]\d{0,2}) ?[x×] ?([1-9]\d{0,2})(?!\d)", re.IGNORECASE)
SHAPE_TOLERANCE = 0.1  # by which a size in a file's name may differ from the picture's shape
MAX_MARGINS = 0.2  # the share of a picture's width that a size in its name may leave out
TOO_SMALL = f"Those cells are too small for this picture. Each needs {FEWEST_PIXELS} pixels or more."
# What is clicked, and the steps between cells that match the tiling's own two.
TILINGS = {
    CellShape.SQUARES: (lattices.SQUARE_CORNERS, 1, ROW),
    CellShape.HEX_ROWS: (lattices.POINTY_HEXES, 1, ROW),
    CellShape.HEX_COLUMNS: (lattices.FLAT_HEXES, ROW, 1),
}


class PlanGrid(NamedTuple):
    """A grid, and where a floor plan lies under it."""

    paper: Paper
    placement: Placement
    doubts: Sequence[str] = ()  # what the GM should look at before saving

    @property
    def starts_at_the_corner(self) -> bool:
        """Whether it lies as a count of its cells would lay it."""
        return self.placement == _at_corner(self.paper.shape, self.placement.a)

    def __str__(self) -> str:
        return size_in_words(self.paper)

    def cells_across(self, size: Size) -> int:
        """Return how many columns the picture is wide, to the nearest."""
        width = math.dist(*self.placement.corners(size)[:2])
        return max(round(width / _spacing(self.paper.shape)[0]), 1)


def size_in_words(paper: Paper) -> str:
    return f"{paper.columns} × {paper.rows} {'squares' if paper.shape is CellShape.SQUARES else 'hexes'}"


def columns_named(file_name: str, size: Size) -> int | None:
    """Return the columns in a name such as "crypt 30x20.jpg", if a size there suits the picture's shape."""
    for figures in NAMED_SIZE.findall(file_name):
        one, other = map(int, figures)
        for columns, rows in ((one, other), (other, one)):
            is_its_shape = abs(columns / rows * size[1] / size[0] - 1) <= SHAPE_TOLERANCE
            if is_its_shape and size[0] >= FEWEST_PIXELS * columns:  # and so not its size in pixels
                return columns
    return None


def first_grid(shape: CellShape, size: Size, file_name: str, kept: PlanGrid | None) -> PlanGrid:
    """Return the grid for a picture that has just arrived. Raises Refused if its name needs too large a one.

    `kept` is the last plan's, if that had the same shape. A name outweighs it only by differing widely.
    """
    named = columns_named(file_name, size)
    if kept and (named is None or abs(named / kept.cells_across(size) - 1) <= MAX_MARGINS):
        return kept
    return from_count(shape, size, named) if named else usual_grid(shape, size)


def usual_grid(shape: CellShape, size: Size) -> PlanGrid:
    """Return a grid for a picture whose own cells are unknown."""
    return _from_corner(shape, size, USUAL_CELLS * _spacing(shape)[0] / max(size))


def from_count(shape: CellShape, size: Size, columns: int) -> PlanGrid:
    """Return the grid that covers a picture with so many columns. Raises Refused."""
    require(size[0] >= FEWEST_PIXELS * columns, TOO_SMALL)
    return _from_corner(shape, size, columns * _spacing(shape)[0] / size[0])


def _from_corner(shape: CellShape, size: Size, scale: float) -> PlanGrid:
    sides = (max(round(side * scale / step), 1) for side, step in zip(size, _spacing(shape), strict=True))
    return PlanGrid(_paper(shape, *sides), _at_corner(shape, scale))


def _at_corner(shape: CellShape, scale: float) -> Placement:
    (x, y), (across, down) = shape.centre(0), _spacing(shape)
    return Placement(scale, 0, 0, scale, x - across / 2, y - down / 2)


def from_clicks(shape: CellShape, pixels: Sequence[Point]) -> tuple[Placement, list[str]]:
    """Return a placement, and any doubts, from corners of squares or centres of hexes. Raises Refused."""
    tiling, one, other = TILINGS[shape]
    first = (0, 0) if shape is CellShape.SQUARES else shape.centre(0)
    return lattices.from_neighbours(pixels, tiling, first, (shape.offset(one), shape.offset(other)))


def covering(shape: CellShape, size: Size, placement: Placement) -> PlanGrid:
    """Return the least grid with every cell whose centre is on a picture. Raises Refused.

    The picture is moved by whole cells, so that the grid begins at A1.
    """
    require(is_placement([*placement]), TOO_SMALL)
    # Whole pairs of lines look alike on any grid. Without them, the cells' numbers stay in range.
    axes = [*zip(zip(*placement.corners(size), strict=True), _spacing(shape), strict=True)]
    right, down = (min(axis) % (2 * step) - min(axis) for axis, step in axes)
    placement, sides = placement.shifted(right, down), [(max(axis) - min(axis)) / step for axis, step in axes]
    if max(sides) > MAX_SIDE + 2:
        raise _too_large(*map(round, sides))
    spans = [range(-1, math.ceil(side) + 2) for side in sides]
    around = (shape.cell_at(column, row) for column in spans[0] for row in spans[1])
    cells = [cell for cell in around if is_within(size, placement.on_picture(shape.centre(cell)))]
    require(cells, "No cell of that grid lies on the picture.")
    # Moving hexes by an odd number of lines changes which lines are set in, so the corner is found twice.
    first = _first(shape, cells)
    first += _first(shape, [cell - first for cell in cells])
    columns, rows = zip(*(shape.column_row(cell - first) for cell in cells), strict=True)
    paper = _paper(shape, max(columns) + 1, max(rows) + 1)
    return PlanGrid(paper, placement.shifted(*shape.offset(-first)))


def _first(shape: CellShape, cells: Sequence[Cell]) -> Cell:
    """Return the cell in the least column and the least row of some cells."""
    columns, rows = zip(*map(shape.column_row, cells), strict=True)
    return shape.cell_at(min(columns), min(rows))


def _spacing(shape: CellShape) -> tuple[int, int]:
    """Return the distance in the drawing from one column to the next, and from one row to the next."""
    return shape.offset(1)[0], shape.offset(ROW)[1]


def _paper(shape: CellShape, columns: int, rows: int) -> Paper:
    if max(columns, rows) > MAX_SIDE:
        raise _too_large(columns, rows)
    return Paper(shape, columns, rows)


def _too_large(columns: int, rows: int) -> Refused:
    return Refused(
        f"This plan would need {words.number(columns)} × {words.number(rows)} cells, and a grid has at "
        f"most {MAX_SIDE} each way. Use larger cells, or cut the picture down to where the fight is."
    )
