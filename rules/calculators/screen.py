"""The plain values in which a system lays out its GM's screen."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rules.calculators.calculator import Origin, Step
from rules.calculators.results import Table
from rules.calculators.tables import RuleTable


@dataclass(frozen=True)
class ScreenPanel:
    """One topic on a GM's screen, with its rules and tables."""

    title: str
    rules: Sequence[Step]
    tables: Sequence[Table] = ()
    calculator: str = ""  # the slug of the one that works these rules out
    editable: Sequence[RuleTable[Any]] = ()  # the declarations that its figures come from

    @property
    def ours(self) -> list[Step]:
        """The rules that are not in the source text: additions and rulings."""
        return [rule for rule in self.rules if rule.origin in (Origin.ADDED, Origin.RULING)]


class MarkedRow(NamedTuple):
    """A row of a table on a screen, beside the book's."""

    cells: Sequence[tuple[str, str]]  # each with the book's text, if that is another
    is_own: bool = False  # the book has no such row


class MarkedTable(NamedTuple):
    """A table on a screen, with its house rules marked."""

    title: str
    columns: Sequence[str]
    rows: Sequence[MarkedRow]
    dropped: Sequence[Sequence[str]]  # the rows that only the book has


def marked(table: Table, book: Table) -> MarkedTable:
    """Return a table beside the book's. A row is known by its first cell, and its turn among any alike."""
    unmatched: dict[str, list[Sequence[str]]] = defaultdict(list)
    for row in book.rows:
        unmatched[row[0]].append(row)
    rows = []
    for row in table.rows:
        is_own = not unmatched[row[0]]
        pairs = zip(row, row if is_own else unmatched[row[0]].pop(0), strict=True)
        rows.append(MarkedRow([(cell, "" if cell == was else was or "none") for cell, was in pairs], is_own))
    return MarkedTable(table.title, table.columns, rows, [row for left in unmatched.values() for row in left])
