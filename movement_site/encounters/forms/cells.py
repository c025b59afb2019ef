"""Fields in which the cells of a grid are named."""

from fractions import Fraction
from typing import Any

from django import forms

from rules.encounters.cells import Cell, Paper
from rules.text.refusals import Refused


class CellsField(forms.Field):
    """Some cells in order, typed as "C5 C7"."""

    def __init__(self, paper: Paper, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.paper, self.most = paper, most

    def to_python(self, value: Any) -> Any:
        return self._cells(value)

    def _cells(self, value: object) -> list[Cell]:
        try:
            cells = self.paper.read(str(value or ""))
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        if len(cells) > self.most:
            raise forms.ValidationError(
                "Name one cell." if self.most == 1 else f"Name at most {self.most} cells."
            )
        return cells


class CellField(CellsField):
    """One cell, as a place on the board."""

    def __init__(self, paper: Paper, **options: Any) -> None:
        super().__init__(paper, 1, **options)

    def prepare_value(self, value: Any) -> Any:
        return self.paper.shape.name_of(int(value)) if isinstance(value, Fraction) else value

    def to_python(self, value: Any) -> Fraction | None:
        return value if isinstance(value, Fraction) else next(map(Fraction, self._cells(value)), None)
