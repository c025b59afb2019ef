"""The cells of a grid: their numbers, their names, their neighbours and where they are drawn.

A cell is one number, so each direction is a number to add, and a search handles nothing but integers.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from string import ascii_uppercase

from rules.text.refusals import Refused

Cell = int

MAX_SIDE = 200  # columns or rows
ROW = 512  # what a step down adds. It leaves room on each side, so that no step wraps into another row.
# In the drawing: the distance between two cells that share an edge, and between two lines of hexes.
PITCH, HEX_LINE = 34, 30
SQUARE_CORNERS = ((-17, -17), (17, -17), (17, 17), (-17, 17))
POINTY_CORNERS = ((0, -20), (17, -10), (17, 10), (0, 20), (-17, 10), (-17, -10))

CELL_NAME = re.compile(r"([A-Z]{1,2}) ?(\d{1,3})", re.ASCII)
STORED_RUN = re.compile(r"(\d{1,3}):(\d{1,3})-(\d{1,3})", re.ASCII)


class CellShape(StrEnum):
    """What a grid is made of."""

    SQUARES = "squares"
    HEX_ROWS = "hex_rows"
    HEX_COLUMNS = "hex_columns"

    @property
    def label(self) -> str:
        return SHAPE_LABELS[self]

    @property
    def directions(self) -> Mapping[int, str]:
        """Each step to a touching cell, clockwise, with its compass name."""
        return DIRECTIONS[self]

    @property
    def corners(self) -> tuple[tuple[int, int], ...]:
        """A cell's corners in the drawing, from its centre."""
        if self is CellShape.SQUARES:
            return SQUARE_CORNERS
        return POINTY_CORNERS if self is CellShape.HEX_ROWS else tuple((y, x) for x, y in POINTY_CORNERS)

    def cell_at(self, column: int, row: int) -> Cell:
        """Return the cell in a column and a row, each from 0. Odd lines of hexes are half a hex on."""
        if self is CellShape.HEX_ROWS:
            column -= row // 2
        elif self is CellShape.HEX_COLUMNS:
            row -= column // 2
        return row * ROW + column

    def column_row(self, cell: Cell) -> tuple[int, int]:
        across, down = _axes(cell)
        if self is CellShape.HEX_ROWS:
            return across + down // 2, down
        return (across, down + across // 2) if self is CellShape.HEX_COLUMNS else (across, down)

    def centre(self, cell: Cell) -> tuple[int, int]:
        """Return where a cell is drawn. The first one touches the drawing's top and left edges."""
        left, top = (-min(axis) for axis in zip(*self.corners, strict=True))
        right, down = self.offset(cell)
        return left + right, top + down

    def offset(self, step: int) -> tuple[int, int]:
        """Return how far right and down the drawing a difference between two cells leads."""
        across, down = _axes(step)
        if self is CellShape.HEX_ROWS:
            return across * PITCH + down * PITCH // 2, down * HEX_LINE
        if self is CellShape.HEX_COLUMNS:
            return across * HEX_LINE, down * PITCH + across * PITCH // 2
        return across * PITCH, down * PITCH

    def steps_between(self, one: Cell, other: Cell) -> int:
        """Return the fewest steps from one cell to another, with nothing in the way."""
        across, down = _axes(other - one)
        return max(abs(across), abs(down), 0 if self is CellShape.SQUARES else abs(across + down))

    def name_of(self, cell: Cell) -> str:
        """Return a cell's name: its column in letters and its row in figures, as in C7."""
        column, row = self.column_row(cell)
        return f"{column_letters(column)}{row + 1}"


SHAPE_LABELS = {
    CellShape.SQUARES: "Squares",
    CellShape.HEX_ROWS: "Hexes with pointed tops",
    CellShape.HEX_COLUMNS: "Hexes with flat tops",
}
DIRECTIONS = {
    CellShape.SQUARES: {
        1: "east",
        ROW + 1: "south-east",
        ROW: "south",
        ROW - 1: "south-west",
        -1: "west",
        -ROW - 1: "north-west",
        -ROW: "north",
        -ROW + 1: "north-east",
    },
    CellShape.HEX_ROWS: {
        1: "east",
        ROW: "south-east",
        ROW - 1: "south-west",
        -1: "west",
        -ROW: "north-west",
        -ROW + 1: "north-east",
    },
    CellShape.HEX_COLUMNS: {
        1: "south-east",
        ROW: "south",
        ROW - 1: "south-west",
        -1: "north-west",
        -ROW: "north",
        -ROW + 1: "north-east",
    },
}


def _axes(cell: int) -> tuple[int, int]:
    down, across = divmod(cell + ROW // 2, ROW)
    return across - ROW // 2, down


def column_letters(column: int) -> str:
    """Return a column's name: A to Z, then AA, AB and so on."""
    first, last = divmod(column, len(ascii_uppercase))
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


@dataclass(frozen=True)
class Paper:
    """An empty grid: so many columns and rows of cells of one shape."""

    shape: CellShape
    columns: int
    rows: int

    @property
    def cells(self) -> frozenset[Cell]:
        return _cells_of(self)

    def holds(self, cell: Cell) -> bool:
        column, row = self.shape.column_row(cell)
        return 0 <= column < self.columns and 0 <= row < self.rows

    def read(self, names: str) -> list[Cell]:
        """Return the cells that a text names, such as "C7 d8". Raises Refused."""
        text = names.upper()
        if unread := CELL_NAME.sub(" ", text).strip(" ,;\t\r\n"):
            raise Refused(f"“{unread[:20]}” is no cell. Give its column and then its row, such as C7.")
        return [self._named(letters, int(row)) for letters, row in CELL_NAME.findall(text)]

    def _named(self, letters: str, row: int) -> Cell:
        column = 0
        for letter in letters:
            column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
        if column > self.columns or not 0 < row <= self.rows:
            last = f"{column_letters(self.columns - 1)}{self.rows}"
            raise Refused(f"{letters}{row} is off the grid, which runs from A1 to {last}.")
        return self.shape.cell_at(column - 1, row - 1)


@lru_cache(8)
def _cells_of(paper: Paper) -> frozenset[Cell]:
    cell_at = paper.shape.cell_at
    return frozenset(cell_at(column, row) for row in range(paper.rows) for column in range(paper.columns))


def runs(shape: CellShape, cells: Iterable[Cell]) -> Iterator[tuple[int, int, int]]:
    """Yield each unbroken run of cells along a row: the row, its first column and its last."""
    run: tuple[int, int, int] | None = None
    for row, column in sorted(shape.column_row(cell)[::-1] for cell in cells):
        if run and run[0] == row and run[2] == column - 1:
            run = row, run[1], column
            continue
        if run:
            yield run
        run = row, column, column
    if run:
        yield run


def pack(shape: CellShape, cells: Iterable[Cell]) -> str:
    """Return cells as they are stored, which is the same for every shape: "2:0-5" is A3 to F3."""
    return " ".join(f"{row}:{first}-{last}" for row, first, last in runs(shape, cells))


def unpack(shape: CellShape, packed: str) -> frozenset[Cell]:
    """Return the cells that `pack` stored."""
    return frozenset(
        shape.cell_at(column, int(row))
        for row, first, last in STORED_RUN.findall(packed)
        for column in range(int(first), int(last) + 1)
    )


def is_packed(text: str) -> bool:
    """Return whether a text is what `pack` writes for cells of the largest grid."""
    last_seen = (-1, 0)
    for part in text.split():
        if not (found := STORED_RUN.fullmatch(part)):
            return False
        row, first, last = map(int, found.groups())
        if (row, first) <= last_seen or first > last or max(row, last) >= MAX_SIDE:
            return False
        last_seen = row, last
    return True
