"""An entry's own figures, which any of its rows may give."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.files import Unreadable
from rules.inputs import asks, problem, to_json
from rules.sheets.items import ItemReader
from rules.sheets.names import Index, family_index, is_absent, quoted, type_index
from rules.sheets.records import EntryRecord
from rules.sheets.table import Row, Table
from rules.stats import Kind
from rules.system import System

T = TypeVar("T")

KIND_WORDS = {
    Kind.CHARACTER: ("pc", "npc", "hireling", "henchman", "retainer", "person"),
    Kind.MOUNT: ("animal", "beast", "pack animal"),
    Kind.VEHICLE: (),
    Kind.VESSEL: ("boat", "ship"),
}
KINDS = Index((word, kind) for kind, others in KIND_WORDS.items() for word in (kind.value, *others))


def agreed(rows: Sequence[Row], column: str, read: Callable[[Row], T | None]) -> tuple[Row, T] | None:
    """What an entry's rows give in a column, and the first that gives it. They may not differ."""
    texts = {row[column]: row for row in reversed(rows) if row[column]}
    given = [
        (row, value)
        for row in sorted(texts.values(), key=lambda row: row.number)
        if (value := read(row)) is not None
    ]
    for row, value in given[1:]:
        if value != given[0][1]:
            first = given[0][0]
            raise row.fault(
                column,
                f"Row {first.number} gave {rows[0]['name']} {quoted(first[column])}. "
                "If these are two entries, give them different names.",
            )
    return given[0] if given else None


class EntryReader:
    def __init__(self, table: Table, system: System) -> None:
        self.table, self.system = table, system
        self.items = ItemReader(table, system)
        self.types, self.families = type_index(system.catalogues), family_index(system.catalogues)

    def read(self, rows: Sequence[Row]) -> EntryRecord:
        entry = EntryRecord(rows[0].name("name"), *self._kind_and_type(rows))
        entry.overrides = self._overrides(entry, rows)
        entry.hidden = any(row.flag("hidden") for row in rows)
        entry.is_shared = any(row.flag("shared") for row in rows)
        entry.items = self.items.read(rows)
        try:
            self.system.catalogues[entry.kind].stats(entry.type, entry.overrides)
        except ValidationError as error:
            raise Unreadable(f"Row {rows[0].number}, {entry.name}: {problem(error.errors()[0])[1]}") from None
        return entry

    def _kind_and_type(self, rows: Sequence[Row]) -> tuple[Kind, str]:
        stated = agreed(rows, "kind", lambda row: row.one_of("kind", KINDS, list(Kind)))
        kind = stated[1] if stated else None
        if not (typed := agreed(rows, "type", self._type_meant)):
            return kind or Kind.CHARACTER, ""
        row, text = typed[0], typed[0]["type"]
        exact = self.types.find(text)
        if (found := exact or self.families.find(text)) and kind in (None, found[0]):
            if not exact:
                label = self.system.catalogues[found[0]].labels[found[1]]
                self.table.warnings.append(f"Row {row.number}: {quoted(text)} was taken for {quoted(label)}.")
            return found
        named = KINDS.find(text)
        kind = kind or named or Kind.CHARACTER
        if named != kind:
            self.table.warnings.append(
                f"Row {row.number}: {quoted(text)} is no type of {kind} in {self.system.short_name}, "
                f"so {rows[0]['name']} is a made-up {kind}. Check its stats."
            )
        return kind, ""

    def _type_meant(self, row: Row) -> object:
        return None if is_absent(row["type"]) else self.types.find(row["type"]) or row["type"].casefold()

    def _overrides(self, entry: EntryRecord, rows: Sequence[Row]) -> dict[str, Any]:
        declared, overrides = asks(self.system.catalogues[entry.kind].stat_block), dict[str, Any]()
        for column, stat in self.table.stats.items():
            if name := stat.get(entry.kind):
                given = agreed(rows, column, partial(Row.answer, column=column, ask=declared[name]))
                if given and overrides.setdefault(name, to_json(given[1])) != to_json(given[1]):
                    raise given[0].fault(column, "Another column gives that stat differently.")
            elif row := next((row for row in rows if any(row.filled(column))), None):
                self.table.warnings.append(
                    f"Row {row.number}: a {entry.kind} has no {column}, so it was left out."
                )
        return overrides
