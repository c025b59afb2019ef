"""Pasted rows for a table with named rows: equipment, types or terrains."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rules.calculators.keyed_tables import KeyedRows, KeyedTable, key_for
from rules.importing.lists.cells import ListColumns
from rules.importing.lists.sheet import named_rows, open_list
from rules.importing.lists.tenfold import TenfoldCheck
from rules.importing.lists.things import PastedThings
from rules.importing.names import is_absent, name_forms, quoted
from rules.importing.opening import shortened
from rules.importing.sheets.columns import HEADINGS
from rules.importing.sheets.table import SpreadsheetRow
from rules.interface.system import System
from rules.text.files import Unreadable
from rules.text.refusals import Refused
from rules.text.words import capitalised, listed

NAMES_OF_THINGS = ("name", *HEADINGS["item"], "thing", "weapon", "armour", "goods", "trappings")
NAMES_OF_TYPES = (
    *("name", "type", "terrain", "species", "race", "character"),
    *("mount", "animal", "vehicle", "vessel", "boat", "ship"),
)


@dataclass(frozen=True)
class PastedRows:
    """A table with the pasted rows in it, and what had to be guessed or left out."""

    value: KeyedRows[Any]
    warnings: list[str]


def read_rows(data: bytes | str, table: KeyedTable[Any], system: System) -> PastedRows:
    """Return a system's table with some rows added, or changed where the name is known.

    An empty cell changes nothing. Raises Unreadable, which names the row and the cause.
    """
    is_equipment = table is system.equipment_table
    names = (
        {"name": NAMES_OF_THINGS, "quantity": HEADINGS["quantity"]}
        if is_equipment
        else {"name": NAMES_OF_TYPES}
    )
    columns = ListColumns(table.columns, names, system)
    chief = {column: spec.label for column, spec in table.columns.items() if not spec.rare}
    rows, warnings = open_list(data, columns.column_of, "name", ["Name", *chief.values()][:4])
    pasting = _Pasting(table, columns, warnings, {"weight": "Weight"} if is_equipment else chief)
    rows = named_rows(rows, warnings)
    if is_equipment:
        things = PastedThings(rows, system, warnings)
        for row in rows:
            pasting.add(row, *things.read(row, columns.figures(row)))
    else:
        for row in rows:
            pasting.add(row, row["name"], columns.figures(row), {})
    return PastedRows(pasting.value(), shortened([*dict.fromkeys([*columns.warnings, *warnings])]))


class _Pasting:
    """A table's JSON, as rows are pasted into it."""

    def __init__(
        self, table: KeyedTable[Any], columns: ListColumns, warnings: list[str], expected: Mapping[str, str]
    ) -> None:
        """`expected` has the label of each column that a new row should not be without."""
        self.table, self.warnings, self.expected = table, warnings, expected
        system, self.tenfold = columns.system, TenfoldCheck(columns)
        self.now = now = system.ruleset[table]
        self.written = table.write(now)
        self.taken = system.keys_taken(table)
        labels = [*table.book.labels.items(), *now.labels.items()]
        self.keys = {form: key for key, label in labels for form in name_forms(label)}
        self.pasted: dict[str, tuple[SpreadsheetRow, dict[str, Any]]] = {}

    def add(self, row: SpreadsheetRow, name: str, figures: dict[str, Any], like: Mapping[str, Any]) -> None:
        """Change the row that has this name, or add one that starts with the figures in `like`."""
        key = next(filter(None, map(self.keys.get, name_forms(name))), None)
        if key in self.pasted:
            earlier, given = self.pasted[key]
            if given != figures:
                self.warnings.append(
                    f"Row {row.number}: {quoted(row['name'])} was left out, "
                    f"since row {earlier.number} gives other figures for it."
                )
            return
        self.tenfold.compare(row, figures, dict(self.now[key]) if key and key in self.now else like)
        if key:
            self._note_dashes(row, figures)
        else:
            key = self._new_key(name)
            self.written[key] = {"name": unicodedata.normalize("NFC", capitalised(name)), **like}
            self._note_gaps(row, figures, like)
        self.written[key] = (self.written.get(key) or {}) | figures
        self.pasted[key] = row, figures

    def _new_key(self, name: str) -> str:
        key = key_for(name, self.taken)
        self.taken.add(key)
        self.keys |= dict.fromkeys(name_forms(name), key)
        return key

    def _note_dashes(self, row: SpreadsheetRow, figures: Mapping[str, Any]) -> None:
        """Say that a dash changed nothing, since a book may mean 0 by it."""
        if dashed := [
            row.table.headings[name]
            for name in self.expected
            if row[name] and is_absent(row[name]) and name not in figures
        ]:
            self.warnings.append(
                f"Row {row.number}: {quoted(row['name'])} has no figure under {listed(dashed)}, "
                "so it keeps what it had."
            )

    def _note_gaps(self, row: SpreadsheetRow, figures: Mapping[str, Any], like: Mapping[str, Any]) -> None:
        usual = dict(self.table.schema()) | dict(like)
        # What it takes from a thing like it is said too, where that matters to a load or a speed.
        taken = {
            name: self.table.columns[name].label
            for name in ("capacity", "food_days", "counts_as")
            if name in like
        }
        gaps = [
            f"{label} {self.table.cell_text(column, usual[column])}"
            for column, label in {**self.expected, **taken}.items()
            if column not in figures and usual[column] not in (None, "") and usual[column] is not False
        ]
        if gaps:
            self.warnings.append(f"Row {row.number}: {quoted(row['name'])} was given {', '.join(gaps)}.")

    def value(self) -> KeyedRows[Any]:
        """Return the table, once it is checked as a whole."""
        self.tenfold.check()
        try:
            return self.table.read(self.written)
        except Refused as refusal:
            key, column, *_ = (*map(str, refusal.path), "", "")
            if key not in self.pasted:
                raise Unreadable(str(refusal)) from None
            row = self.pasted[key][0]
            raise row.fault(column if column in row.cells else "name", str(refusal)) from None
