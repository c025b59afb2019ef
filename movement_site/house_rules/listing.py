"""A long list, such as the equipment, as compact rows to read."""

from typing import Any, NamedTuple

from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import RuleTable


class ListedRow(NamedTuple):
    """One thing or type, with its figures in words."""

    key: str
    label: str
    text: str
    is_house_rule: bool
    book: str  # the book's figures, if it has this row and they are other


def listed_rows(table: RuleTable[Any], ruleset: Ruleset) -> list[ListedRow]:
    """Return a list's rows by name, with the campaign's own and changed ones first."""
    book, rows = table.rows(table.book), []
    for key, row in table.rows(ruleset[table]).items():
        is_changed = key in book and row.figures != book[key].figures
        book_text = table.row_text(book[key]) if is_changed else ""
        rows.append(ListedRow(key, row.label, table.row_text(row), row != book.get(key), book_text))
    return sorted(rows, key=lambda row: (not row.is_house_rule, row.label.casefold()))
