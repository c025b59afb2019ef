"""An entry's own figures, which any of its rows may give."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.calculators.inputs import input_specs, problem, to_json
from rules.importing.entry_types import type_finder
from rules.importing.gear.reader import GearReader
from rules.importing.names import Index, is_absent, quoted
from rules.importing.sheets.items import QUANTITY, ItemReader
from rules.importing.sheets.table import Spreadsheet, SpreadsheetRow
from rules.interface.records import UNNAMED, EntryRecord
from rules.loads.stats import Kind
from rules.text.files import Unreadable

T = TypeVar("T")

KIND_WORDS = {
    Kind.CHARACTER: ("pc", "npc", "hireling", "henchman", "retainer", "person"),
    Kind.MOUNT: ("animal", "beast", "pack animal"),
    Kind.VEHICLE: (),
    Kind.VESSEL: ("boat", "ship"),
}
KINDS = Index((word, kind) for kind, others in KIND_WORDS.items() for word in (kind.value, *others))


def agreed(
    rows: Sequence[SpreadsheetRow], column: str, read: Callable[[SpreadsheetRow], T | None]
) -> tuple[SpreadsheetRow, T] | None:
    """Return what an entry's rows give in a column, and the first that gives it. They may not differ."""
    texts = {row[column]: row for row in reversed(rows) if row[column]}
    given = [
        (row, value)
        for row in sorted(texts.values(), key=lambda row: row.number)
        if (value := read(row)) is not None
    ]
    for row, value in given[1:]:
        if value != given[0][1]:
            first = given[0][0]
            if "name" not in row.table.headings:
                raise row.fault(column, "The sheet has several entries, so it needs a column headed “Name”.")
            raise row.fault(
                column,
                f"Row {first.number} gave {rows[0]['name']} {quoted(first[column])}. "
                "If these are two entries, give them different names.",
            )
    return given[0] if given else None


class EntryReader:
    """Makes an entry from the rows of a spreadsheet that are its own."""

    def __init__(self, table: Spreadsheet, reader: GearReader) -> None:
        self.table, self.system = table, reader.system
        self.items, self.types = ItemReader(table, reader), type_finder(reader.system)

    def count(self, rows: Sequence[SpreadsheetRow]) -> int:
        """Return how many entries the rows stand for: a quantity beside a name and no item counts people."""
        first = rows[0]
        is_of_people = first["type"] or first["kind"] or "item" not in self.table.headings
        has_item = any(first.filled("item", "state"))
        is_alone = len(rows) == 1 or "item" in self.table.headings
        count = first.answer("quantity", QUANTITY) if is_of_people and is_alone and not has_item else None
        return count or 1

    def read(self, rows: Sequence[SpreadsheetRow]) -> EntryRecord:
        name, (kind, slug) = rows[0].name("name"), self._kind_and_type(rows)
        gives_type = bool(slug) or any(any(row.filled("type", "kind")) for row in rows)
        entry = EntryRecord(
            name or UNNAMED,
            kind,
            slug,
            source=str(rows[0].number),
            is_named=bool(name),
            gives_type=gives_type,
        )
        if (count := self.count(rows)) > 1:
            rows = [self._of_one(rows[0], count), *rows[1:]]
        entry.overrides = self._overrides(entry, rows)
        entry.hidden = any(row.flag("hidden") for row in rows)
        entry.is_shared = any(row.flag("shared") for row in rows)
        entry.items = self.items.read(rows)
        try:
            self.system.catalogues[entry.kind].stats(entry.type, entry.overrides)
        except ValidationError as error:
            raise Unreadable(f"Row {rows[0].number}, {entry.name}: {problem(error.errors()[0])[1]}") from None
        return entry

    def _of_one(self, row: SpreadsheetRow, count: int) -> SpreadsheetRow:
        """Return the row of nine hirelings as the row of one."""
        cells = {column: text for column, text in row.cells.items() if column not in ("quantity", "total")}
        if (total := row.figure("total", self.system.weight_unit)) and is_absent(row["weight"]):
            cells["weight"] = f"{total / count}"
            self.table.headings.setdefault("weight", self.table.headings["total"])
        return replace(row, cells=cells)

    def _kind_and_type(self, rows: Sequence[SpreadsheetRow]) -> tuple[Kind, str]:
        stated = agreed(rows, "kind", lambda row: row.one_of("kind", KINDS, list(Kind)))
        kind = stated[1] if stated else None
        if not (typed := agreed(rows, "type", self._type_meant)):
            animal = None if kind else self.types.named(rows[0]["name"])
            if not animal or animal.kind is Kind.CHARACTER:
                return kind or Kind.CHARACTER, ""
            self.table.warnings.append(
                f"Row {rows[0].number}: {quoted(rows[0]['name'])} has no type, "
                f"and was taken for {quoted(animal.label)}."
            )
            return animal.kind, animal.slug
        row, text = typed[0], typed[0]["type"]
        if (found := self.types.named(text, kind)) and kind in (None, found.kind):
            if not found.is_exact:
                self.table.warnings.append(
                    f"Row {row.number}: {quoted(text)} was taken for {quoted(found.label)}."
                )
            return found.kind, found.slug
        named = KINDS.find(text)
        kind = kind or named or Kind.CHARACTER
        if named != kind:
            self.table.warnings.append(
                f"Row {row.number}: {quoted(text)} is no type of {kind} in {self.system.short_name}, "
                f"so {rows[0]['name']} is a made-up {kind}. Check its stats."
            )
        return kind, ""

    def _type_meant(self, row: SpreadsheetRow) -> object:
        return None if is_absent(row["type"]) else self.types.named(row["type"]) or row["type"].casefold()

    def _overrides(self, entry: EntryRecord, rows: Sequence[SpreadsheetRow]) -> dict[str, Any]:
        declared, overrides = input_specs(self.system.catalogues[entry.kind].stat_block), dict[str, Any]()
        for column, stat in self.table.stats.items():
            if name := stat.get(entry.kind):
                given = agreed(
                    rows, column, partial(SpreadsheetRow.answer, column=column, spec=declared[name])
                )
                if given and overrides.setdefault(name, to_json(given[1])) != to_json(given[1]):
                    raise given[0].fault(column, "Another column gives that stat differently.")
            elif row := next((row for row in rows if any(row.filled(column))), None):
                self.table.warnings.append(
                    f"Row {row.number}: a {entry.kind} has no {column}, so it was left out."
                )
        return overrides
