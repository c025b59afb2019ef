"""A table as it is being edited: its rows' forms, and the value that they give."""

import json
from collections.abc import Mapping
from functools import cached_property
from itertools import count
from typing import Any

from movement_site.campaigns.merging import merge
from movement_site.house_rules.forms.rows import RowForm, blank_row, row_texts
from movement_site.ui.conflicts import both_versions
from movement_site.ui.forms import prefixed
from movement_site.ui.rows import Row, Rows, rows_in
from rules.calculators.keyed_tables import KeyedTable, key_for
from rules.calculators.results import Table
from rules.calculators.tables import ONLY_ROW, OrderedTable, RuleTable
from rules.interface.system import System
from rules.text.refusals import Refused

ROWS = "rows"  # the name of the buttons that add, move and remove them


class TableEdit:
    """All of a table's rows, as they were sent, with whatever others have saved since.

    The page sends back in `started` what it opened with. That is how its changes are told from theirs.
    """

    def __init__(self, table: RuleTable[Any], system: System, data: Mapping[str, str] | None) -> None:
        self.table, self.system, self.ruleset, self.error = table, system, system.ruleset, ""
        stored = self._stored()
        rows, self.has_conflict = self._opening(stored), False
        self.started = json.dumps(self._comparable(stored))
        if data and "started" in data:
            rows = self._merged(data["started"], rows_in(ROWS, data), stored)
            if self.has_conflict and "save" not in data:  # a save that is refused for it has shown it
                self.started = data["started"]
        boxes = {name: text for prefix, row in rows.items() for name, text in prefixed(prefix, row).items()}
        self.rows = Rows(
            ROWS,
            boxes | ({ROWS: data[ROWS]} if data and ROWS in data else {}),
            make_form=lambda row, prefix: RowForm(table, self.ruleset, row, prefix),
            new_row=lambda _: blank_row(table),
            most=self._most_rows,
        )

    @property
    def is_ordered(self) -> bool:
        return isinstance(self.table, OrderedTable)

    @property
    def has_many_rows(self) -> bool:
        return isinstance(self.table, OrderedTable | KeyedTable)

    @property
    def can_add(self) -> bool:
        return len(self.rows) < self._most_rows

    @property
    def _most_rows(self) -> int:
        if isinstance(self.table, KeyedTable):
            return len(self.table.book) + self.table.most_own
        return self.table.most if isinstance(self.table, OrderedTable) else 1

    def _stored(self) -> dict[str, Row]:
        """Return the rows that are being edited, as they are saved now, by prefix."""
        rows = self.table.rows(self.ruleset[self.table]).items()
        return {f"{ROWS}-{at}": row_texts(self.table, key, *row) for at, (key, row) in enumerate(rows)}

    def _opening(self, stored: dict[str, Row]) -> dict[str, Row]:
        return stored

    def _comparable(self, rows: Mapping[str, Row]) -> Any:
        """Return rows as `merge` takes them. In a table whose rows have no keys, they are one value."""
        if self.is_ordered:
            return list(rows.values())
        return {row.get("key") or prefix: row for prefix, row in rows.items()}

    def _merged(self, started: str, sent: dict[str, Row], stored: dict[str, Row]) -> dict[str, Row]:
        """Return the rows that were sent, with others' changes. Each keeps its prefix, and so its typing."""
        try:
            start = json.loads(started)
        except (ValueError, RecursionError):
            start = None
        merged, self.has_conflict = merge(start, mine := self._comparable(sent), self._comparable(stored))
        if merged is mine:
            return sent
        if self.is_ordered:
            return stored
        prefixes = dict(zip(mine, sent, strict=False))
        unused = (prefix for at in count() if (prefix := f"{ROWS}-{at}") not in sent)
        return {prefixes.get(key) or next(unused): row for key, row in merged.items()}

    def excuse_empty_boxes(self) -> None:
        """Show no complaint beside an empty box, for a row that has only just been added."""
        if self.value is None:
            self.error = self.error or "Fill in the new row."
            for form in self.rows:
                for name in [name for name in form.fields if name in form.errors and not form[name].data]:
                    del form.errors[name]

    @cached_property
    def value(self) -> Any:
        """The table as it is typed. None if it is wrong, in which case the reason is beside the cell."""
        self.error = self.rows.error
        if not self.rows.is_valid():
            return None
        forms = self._by_key()
        try:
            return self.table.from_rows(self._others() | {key: form.figures() for key, form in forms.items()})
        except Refused as refusal:
            key, column, *_ = (*map(str, refusal.path), None, None)
            if key in forms and column in forms[key].fields:
                forms[key].add_error(column, str(refusal))
            else:
                self.error = str(refusal)
            return None

    def _others(self) -> dict[str, dict[str, object]]:
        """Return the rows that stay as they are, by key."""
        return {}

    def _by_key(self) -> dict[str, RowForm]:
        if self.is_ordered:
            return {str(at): form for at, form in enumerate(self.rows)}
        if not isinstance(self.table, KeyedTable):
            return {
                ONLY_ROW: self.rows.forms[0] if self.rows else RowForm(self.table, self.ruleset, {}, ROWS)
            }
        forms = {form.stored_key: form for form in self.rows if form.stored_key}
        for form in self.rows:
            if not form.stored_key:
                key = key_for(form.cleaned_data["name"], {*self.system.keys_taken(self.table), *forms})
                forms[key] = form
        return forms

    @property
    def both_versions(self) -> Table:
        """What saving would overwrite, once someone else has changed a cell that was changed here too."""
        differences = self.table.differences(self.ruleset[self.table], self.value) if self.value else ()
        return both_versions(
            [[cell.label, cell.before or "none", cell.after or "none"] for cell in differences]
        )


class RowEdit(TableEdit):
    """One row of a long list. With no key it is a new row, which opens as `new` does."""

    table: KeyedTable[Any]

    def __init__(
        self, table: KeyedTable[Any], system: System, data: Mapping[str, str] | None, key: str, new: Row
    ) -> None:
        self.key, self.new = key, new
        super().__init__(table, system, data)

    @property
    def has_many_rows(self) -> bool:
        return False

    @property
    def _most_rows(self) -> int:
        return 1

    def _stored(self) -> dict[str, Row]:
        if not (row := self.table.rows(self.ruleset[self.table]).get(self.key)):
            return {}
        return {f"{ROWS}-0": row_texts(self.table, self.key, *row)}

    def _opening(self, stored: dict[str, Row]) -> dict[str, Row]:
        return stored or {f"{ROWS}-0": self.new}

    def _others(self) -> dict[str, dict[str, object]]:
        return {
            key: {"name": row.label, **{column: row.figures[column] for column in self.table.columns}}
            for key, row in self.table.rows(self.ruleset[self.table]).items()
            if key != self.key
        }
