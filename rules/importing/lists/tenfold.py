"""Catching a list whose weights are in coins where the system's are in pounds, or the other way about."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from rules.importing.gear.vocabulary import POUNDS
from rules.importing.lists.cells import ListColumns
from rules.importing.names import quoted
from rules.importing.sheets.table import SpreadsheetRow
from rules.text.files import Unreadable

LEAST, MOST = 7, 14  # times the list's weight, to be about ten times it


class _Compared(NamedTuple):
    row: SpreadsheetRow
    given: Fraction
    listed: Fraction


class TenfoldCheck:
    """Sets pasted weights that name no unit beside the list's."""

    def __init__(self, columns: ListColumns) -> None:
        self.columns = columns
        self._by_heading: dict[str, list[_Compared]] = defaultdict(list)

    def compare(self, row: SpreadsheetRow, figures: Mapping[str, Any], listed: Mapping[str, Any]) -> None:
        for column, figure in figures.items():
            if figure and listed.get(column) and self.columns.is_bare_weight(row, column):
                self._by_heading[row.table.headings[column]].append(_Compared(row, figure, listed[column]))

    def check(self) -> None:
        """Raise Unreadable if most of a column is about ten times the list's, or a tenth of it."""
        for heading, compared in self._by_heading.items():
            heavy = [pair for pair in compared if LEAST <= pair.given / pair.listed <= MOST]
            light = [pair for pair in compared if LEAST <= pair.listed / pair.given <= MOST]
            for odd, how, other in ((heavy, "ten times", "gp"), (light, "a tenth of", "lb")):
                if 2 * len(odd) > len(compared):
                    raise Unreadable(self._cause(heading, odd[0], how, other))

    def _cause(self, heading: str, example: _Compared, how: str, other: str) -> str:
        system = self.columns.system
        unit, (row, given, listed) = system.weight_unit, example
        cause = (
            f"The weights under {quoted(heading)} are about {how} the list’s: {quoted(row['name'])} would go "
            f"from {system.weighed(listed)} to {system.weighed(given)}."
        )
        as_meant = quoted(f"{heading} ({unit})")
        if unit in POUNDS and (unit == "cn") == (other == "lb"):
            converted = quoted(f"{heading} ({other})")
            return f"{cause} Head the column {converted} if they are in {other}, or {as_meant} if in {unit}."
        return f"{cause} Give them in {unit}, and head the column {as_meant}."
