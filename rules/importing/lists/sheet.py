"""From pasted text or a workbook to the rows of a list, whose cells are known by their columns."""

import re
from collections.abc import Callable, Collection, Sequence

from rules.importing.names import gist, is_absent, quoted
from rules.importing.opening import is_json, workbook_or_text
from rules.importing.sheets import grid
from rules.importing.sheets.numbers import Numbers
from rules.importing.sheets.table import SpreadsheetRow
from rules.text.files import Unreadable, as_bytes, refuse_house_rules

ColumnOf = Callable[[str], str | None]  # the column that a heading means
_FIGURE = re.compile(r"\d[\d .,/–—-]*")


class ListSheet:
    """The rows under one header. A list may have several, as a book has for weapons and for armour."""

    def __init__(
        self, header: Sequence[str], lines: Sequence[grid.GridRow], delimiter: str, column_of: ColumnOf
    ) -> None:
        self.headings: dict[str, str] = {}
        self.warnings: list[str] = []
        columns: dict[int, str] = {}
        for at in range(max(map(len, [header, *(line.cells for line in lines)]))):
            heading = header[at] if at < len(header) else ""
            if column := heading and column_of(heading):
                if column in self.headings:
                    both = f"{quoted(self.headings[column])} and {quoted(heading)}"
                    raise Unreadable(f"The columns {both} mean the same. Rename or remove one of them.")
                columns[at], self.headings[column] = column, heading
            elif heading:
                self.warnings.append(f"The column {quoted(heading)} is not known, and was left out.")
            elif not all(is_absent(cell) for line in lines for cell in line.cells[at : at + 1]):
                self.warnings.append(f"Column {at + 1} has no heading, and was left out.")
        self.rows = [
            SpreadsheetRow(
                self,
                line.number,
                {columns[at]: cell for at, cell in enumerate(line.cells) if cell and at in columns},
            )
            for line in lines
            if not all(map(is_absent, line.cells))
        ]
        self.numbers = Numbers((cell for row in self.rows for cell in row.cells.values()), delimiter)


def _header_rule(column_of: ColumnOf, key_column: str, example: Collection[str]) -> grid.HeaderRule:
    def is_header(line: grid.GridRow) -> bool:
        if any(map(_FIGURE.fullmatch, line.cells)):
            return False
        columns = {column_of(cell) for cell in line.cells if cell} - {None}
        return key_column in columns and len(columns) > 1

    return grid.HeaderRule(
        lambda line, below: is_header(line),
        f"No header was found. One of the first rows must name the columns, as “{','.join(example)}” does.",
        may_change=True,
    )


def has_list_header(data: bytes | str, column_of: ColumnOf, key_column: str) -> bool:
    """Return whether a file has the header that `open_list` looks for, whatever is wrong below it."""
    rule = _header_rule(column_of, key_column, ())
    try:
        opened = workbook_or_text(as_bytes(data), rule)
    except Unreadable:
        return False
    if not isinstance(opened, str):
        return True
    # A spreadsheet that expected another delimiter quotes each line as one cell.
    return any(grid.likeliest_header(text, rule) for text in (opened, opened[:10_000].replace('"', "")))


def open_list(
    data: bytes | str, column_of: ColumnOf, key_column: str, example: Collection[str]
) -> tuple[list[SpreadsheetRow], list[str]]:
    """Return a list's rows, and warnings about its columns. Raises Unreadable.

    A header has the `key_column` and at least one other. `example` is the headings of one, for a message.
    """
    rule = _header_rule(column_of, key_column, example)
    opened = workbook_or_text(as_bytes(data), rule)
    if isinstance(opened, str):
        refuse_house_rules(opened)
        if is_json(opened):
            raise Unreadable("This is JSON. Give rows: CSV, text from a spreadsheet, Markdown or XLSX.")
        opened = grid.from_text(opened, rule)
    parts: list[tuple[list[str], list[grid.GridRow]]] = [(opened.header, [])]
    for line in opened.lines:
        if rule.score(line, ()):
            parts.append((line.cells, []))
        else:
            parts[-1][1].append(line)
    sheets = []
    for header, lines in parts:
        grid.check_widths(grid.Grid(header, lines, opened.delimiter))
        sheets.append(ListSheet(header, lines, opened.delimiter, column_of))
    rows = [row for sheet in sheets for row in sheet.rows]
    if not rows:
        raise Unreadable("There is a header, but no rows below it.")
    warnings = [*opened.warnings, *(warning for sheet in sheets for warning in sheet.warnings)]
    return rows, list(dict.fromkeys(warnings))


def named_rows(rows: Sequence[SpreadsheetRow], warnings: list[str]) -> list[SpreadsheetRow]:
    """Return the rows that have a name and a figure. One with only a name is the heading of a section."""
    named = []
    for row in rows:
        if row.cells.keys() == {"name"}:
            warnings.append(
                f"Row {row.number}: {quoted(row['name'])} has no figures, so it was taken for a heading."
            )
        elif gist(row["name"]) in ("total", "subtotal"):
            warnings.append(f"Row {row.number} was taken for totals, and left out.")
        elif any(row.filled("name")):
            named.append(row)
        elif any(row.filled(*row.cells)):
            raise Unreadable(f"Row {row.number} has no name.")
    if not named:
        raise Unreadable("No row has both a name and a figure.")
    return named
