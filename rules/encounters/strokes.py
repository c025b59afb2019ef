"""The cells that one stroke of the GM's brush covers."""

from collections.abc import Sequence
from enum import StrEnum

from rules.encounters.cells import Cell, CellShape
from rules.text.refusals import require


class Stroke(StrEnum):
    """How some cells are read: as themselves, or as two opposite corners."""

    FREEHAND = "freehand"
    OUTLINE = "outline"
    BLOCK = "block"

    def cells(self, shape: CellShape, picked: Sequence[Cell]) -> frozenset[Cell]:
        """Return the cells that are covered. Raises Refused."""
        if self is Stroke.FREEHAND:
            return frozenset(picked)
        require(len(picked) == 2, "Give two opposite corners, such as B2 F6.")
        (left, right), (top, bottom) = map(sorted, zip(*map(shape.column_row, picked), strict=True))
        return frozenset(
            shape.cell_at(column, row)
            for row in range(top, bottom + 1)
            for column in range(left, right + 1)
            if self is Stroke.BLOCK or column in (left, right) or row in (top, bottom)
        )
