"""From a grid to rows whose cells are known by their columns, without the rows that are not data."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any, Protocol, TypeVar

from rules.calculators.inputs import Choice, Exact, InputSpec, Whole
from rules.importing.gear.reader import GearReader
from rules.importing.names import Index, before_brackets, gist, is_absent, quoted
from rules.importing.sheets.columns import Stat, stat_of
from rules.importing.sheets.grid import Grid, GridRow
from rules.importing.sheets.layout import meanings
from rules.importing.sheets.numbers import UNIT_WORDS, Numbers
from rules.interface.system import System
from rules.text import words
from rules.text.files import Unreadable
from rules.text.limits import LONGEST_NAME

T = TypeVar("T")

NUMERIC = ("quantity", "weight", "total", "value", "food_days", "eaten")
YES = {"yes", "y", "true", "1", "x", "✓", "✔"}
NO = {"no", "n", "false", "0"}
_TOTAL = re.compile(
    r"(?:.* )?(?:sub-?)?totals?(?: (?:weight|load|enc|encumbrance|cn|carried|for .*))?|sum|summe|gesamt",
    re.IGNORECASE,
)
_WEIGHT_UNIT = re.compile(r"\b(?:kg|g|oz|st|stones?|lbs?|pounds|cn|slots)\b", re.IGNORECASE)


class HeadedSheet(Protocol):
    """What a row needs of its sheet."""

    headings: dict[str, str]  # as written, by column
    numbers: Numbers


class Spreadsheet:
    """A sheet's rows of data. A stat's column goes by its heading, in quotation marks."""

    def __init__(self, grid: Grid, reader: GearReader, *, is_gear: bool = False) -> None:
        system = reader.system
        self.warnings = list(grid.warnings)
        self.stats: dict[str, Stat] = {}
        self.headings: dict[str, str] = {}
        lines = [line for line in grid.lines if _folded(line.cells) != _folded(grid.header)]
        self._columns: dict[int, str] = {}
        for at, (heading, meaning) in enumerate(
            zip(grid.header, meanings(grid, reader, is_gear=is_gear), strict=True)
        ):
            if column := self._recognise(heading, meaning, system):
                self._columns[at] = column
            elif heading:
                self.warnings.append(f"The column {quoted(heading)} is not known, and was left out.")
        kept = [(line, row) for line in lines if (row := self._row(line))]
        self.rows = [row for _, row in kept]
        for at in sorted({at for line, _ in kept for at, text in enumerate(line.cells) if text}):
            if not any(grid.header[at : at + 1]):
                self.warnings.append(f"Column {at + 1} has no heading, and was left out.")
        numeric = (*NUMERIC, *self.stats)
        self.numbers = Numbers((row[column] for row in self.rows for column in numeric), grid.delimiter)
        self._drop_bare_total(system)

    def _recognise(self, heading: str, column: str | None, system: System) -> str | None:
        if stat := stat_of(system, heading):
            column = quoted(heading)
            self.stats[quoted(heading)] = stat
        if column:
            self.headings.setdefault(column, heading)
        unit, ours = _WEIGHT_UNIT.search(heading), system.weight_unit
        if column in ("weight", "total") and unit and gist(unit[0]) not in (ours, *UNIT_WORDS.get(ours, ())):
            self.warnings.append(f"The column {quoted(heading)} was read as {ours}, with no conversion.")
        return column

    def _row(self, line: GridRow) -> "SpreadsheetRow | None":
        filled = [cell for cell in line.cells if not is_absent(cell)]
        if not filled or (len(filled) == 1 and filled[0].startswith("# ")):
            return None
        cells: dict[str, str] = {}
        for at, text in enumerate(line.cells):
            column = self._columns.get(at)
            if text and column and cells.setdefault(column, text) != text:
                raise Unreadable(
                    f"Row {line.number}: two columns both mean {self.headings[column]}, and give "
                    f"{quoted(cells[column])} and {quoted(text)}. Rename or remove one of them."
                )
        return SpreadsheetRow(self, line.number, cells) if cells and not _is_total(cells, filled) else None

    def _drop_bare_total(self, system: System) -> None:
        """Drop a last row with no label whose weight is the sum of those above: it is not baggage."""
        if len(self.rows) < 3 or self.rows[-1].cells.keys() - {*NUMERIC, *self.stats}:
            return
        *above, last = self.rows
        column = "total" if last["total"] else "weight"
        weights = [row.figure(column, system.weight_unit) or 0 for row in above]
        stacks = [weight * (row.figure("quantity") or 1) for row, weight in zip(above, weights, strict=True)]
        total = None if last[column].startswith("=") else last.figure(column, system.weight_unit)
        if total is None or (total in (sum(weights), sum(stacks)) and sum(map(bool, weights)) > 1):
            self.rows.pop()
            self.warnings.append(f"Row {last.number} was taken for totals, and left out.")


def _folded(cells: list[str]) -> list[str]:
    return [cell.casefold() for cell in cells if cell]


def _is_total(cells: Mapping[str, str], filled: list[str]) -> bool:
    """Return whether a row has a label such as “Total”, and otherwise only figures and a name."""
    beside_name = [text for column, text in cells.items() if column != "name" and not is_absent(text)]
    for candidates in (beside_name, [cells["name"]] if "name" in cells else filled):
        if texts := [text for text in candidates if text[0].isalpha()]:
            label = before_brackets(texts[0][:LONGEST_NAME]).rstrip(": ")
            return len(texts) == 1 and bool(_TOTAL.fullmatch(label))
    return False


@dataclass(frozen=True)
class SpreadsheetRow:
    """One row of a table. Each way of reading a cell gives None, or nothing, for an empty one."""

    table: HeadedSheet
    number: int
    cells: Mapping[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def filled(self, *columns: str) -> Iterator[str]:
        return (column for column in columns if column in self.cells and not is_absent(self[column]))

    def fault(self, column: str, reason: str) -> Unreadable:
        return Unreadable(
            f"Row {self.number}, under {self.table.headings[column]}: {quoted(self[column])}. {reason}"
        )

    def name(self, column: str) -> str:
        if len(self[column]) > LONGEST_NAME:
            raise self.fault(column, f"Use at most {LONGEST_NAME} characters.")
        return self[column]

    def figure(self, column: str, unit: str = "", *, whole: bool = False) -> Fraction | None:
        try:
            return (
                None if is_absent(self[column]) else self.table.numbers.read(self[column], unit, whole=whole)
            )
        except ValueError as error:
            raise self.fault(column, str(error)) from None

    def flag(self, column: str) -> bool | None:
        if is_absent(text := self[column].casefold()):
            return None
        if text not in YES | NO:
            raise self.fault(column, "Write yes or no.")
        return text in YES

    def one_of(self, column: str, index: Index[T], choices: list[str]) -> T | None:
        found = index.find(self[column]) if self[column] else None
        if found is None and not is_absent(self[column]):
            raise self.fault(column, f"The choices are {words.listed(choices, len(choices))}.")
        return found

    def answer(self, column: str, spec: InputSpec) -> Any:
        if isinstance(spec, Choice):
            return self.one_of(column, _options(spec), [quoted(label) for label in spec.options.values()])
        if not isinstance(spec, Exact):
            return self.flag(column)
        try:
            figure = self.figure(column, spec.unit, whole=isinstance(spec, Whole))
            return None if figure is None else spec.check(figure)
        except ValueError as error:
            raise self.fault(column, str(error)) from None


@lru_cache(maxsize=128)
def _options(spec: Choice) -> Index[str]:
    return Index((name, value) for value, label in spec.options.items() for name in (label, value))
