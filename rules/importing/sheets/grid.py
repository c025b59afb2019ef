"""From delimited text to rows of cells, and the search for the header among them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rules.importing.names import tidy, unguarded
from rules.importing.sheets.columns import column_of
from rules.importing.text.markup import without_markup
from rules.interface.records import MAX_ROWS
from rules.loads.stats import Kind
from rules.text import words
from rules.text.files import Unreadable

DELIMITERS = "\t;,|"
MAX_COLUMNS = 100
MAX_ABOVE_HEADER = 30
TOO_MANY_ROWS = f"The sheet has more than {words.number(MAX_ROWS)} rows."
NO_HEADER = (
    "No header was found. "
    "One of the first rows must name the columns, and one of them must be “Name” or “Item”."
)
_END = "\x00"  # a line after the last, which only an open quotation can swallow
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ \t|:]*+-[- \t|:]*+$", re.MULTILINE)
_LABELLED_LINE = re.compile(r"^[^\t\n:]*+:(?:\t|[^\t\n]*+$)", re.MULTILINE)
_FIGURE = re.compile(r"[\d.,½]+")


class GridRow(NamedTuple):
    """The cells of one row, by their position."""

    number: int  # as a spreadsheet counts rows
    cells: list[str]


class HeaderRule(NamedTuple):
    """How the header of one kind of sheet is known."""

    score: Callable[[GridRow, Sequence[GridRow]], int]  # of a row, given those below it; 0 if it is no header
    missing: str  # what to say if there is none
    may_change: bool = False  # further down, so its reader checks the width of the rows under each


class _Header(NamedTuple):
    score: int
    cells: list[str]
    delimiter: str


@dataclass
class Grid:
    """A spreadsheet's header and the rows below it, before any column has a meaning."""

    header: list[str]
    lines: list[GridRow]  # those below the header that are not empty
    delimiter: str = ""
    warnings: list[str] = field(default_factory=list)
    document: str = ""  # the text that it is a table in, if it is not the whole of that


def _roster_score(line: GridRow, below: Sequence[GridRow]) -> int:
    columns = [column_of(cell) if cell else None for cell in line.cells]
    if "name" not in columns:
        known = set(columns) - {None}
        return 2 * len(known) + 1 if "item" in known and len(known) > 1 else 0
    at = columns.index("name")
    if line.cells[at].casefold() == Kind.CHARACTER:  # a heading, or an entry's kind?
        under = {cell.casefold() for other in below if other != line for cell in other.cells[at : at + 1]}
        if any(map(str.isdecimal, line.cells)) or (under & set(Kind) and len(set(columns) - {None}) == 1):
            return 0
    return 2 * len(set(columns) - {None}) + (sum(map(bool, line.cells)) > 1)


ROSTER = HeaderRule(_roster_score, NO_HEADER)


def likeliest_header(text: str, rule: HeaderRule = ROSTER) -> list[str]:
    """Return the cells of the row that is most like a header, or none."""
    return _best_header(_markdown_table(text, [], rule) or text, rule).cells


def looks_like_rows(text: str) -> bool:
    """Return whether a text is a sheet's rows, all of one width and with a column of figures, and no list."""
    for delimiter in DELIMITERS:
        rows = [line.cells for line in _opening(text[:200_000], delimiter)]
        if len(widths := set(map(len, rows))) != 1:
            continue
        if text.startswith('"') and widths == {1} and len(rows) > 1 and delimiter == ",":
            return True  # each line is in one cell
        columns = list(zip(*(rows[1:] or rows), strict=True))
        is_spaced = len(rows) == 1 and (f"{delimiter} " in text or re.search(r"\d,\d{3}", text))
        has_figures = any(
            all(_FIGURE.fullmatch(cell) or not cell for cell in cells) and any(cells) for cells in columns
        )
        if len(columns) > 2 and has_figures and not is_spaced:
            return True
    return False


def _best_header(text: str, rule: HeaderRule) -> _Header:
    start = re.sub(r"\n[\s,;]*\n", "\n", text[:200_000])
    headers = []
    for delimiter in DELIMITERS:
        lines = _opening(start, delimiter)
        score, at = _find_header(lines, rule)
        headers.append(_Header(score, lines[at].cells if score else [], delimiter))
    return max(headers, key=lambda header: header.score)


def _markdown_table(text: str, warnings: list[str], rule: HeaderRule) -> str | None:
    """Return a Markdown text with every line emptied but its first wanted table and others like it."""
    if not _MARKDOWN_RULE.search(text):
        return None
    lines, header, is_wanted = text.split("\n", 4 * MAX_ROWS), None, False
    for at, line in enumerate(lines):
        if "|" in line and at + 1 < len(lines) and _MARKDOWN_RULE.fullmatch(lines[at + 1]):
            cells = [cell.strip() for cell in without_markup(line).split("|")][:MAX_COLUMNS]
            if is_wanted := bool(rule.score(GridRow(0, cells), [])):
                header = header or cells
                if not (is_wanted := rule.may_change or cells == header):
                    warnings.append(
                        f"The table at line {at + 1} has other columns than the first, and was left out."
                    )
        is_wanted &= "|" in line
        lines[at] = without_markup(line).replace('"', "”") if is_wanted else ""
    return "\n".join(lines) if header else None


def from_text(text: str, rule: HeaderRule = ROSTER) -> Grid:
    warnings: list[str] = []
    rows = _markdown_table(text, warnings, rule) or text
    delimiter = _best_header(rows, rule).delimiter
    if grid := from_lines(_split(rows, delimiter), delimiter, rule):
        grid.warnings += warnings
        if rows is not text or (delimiter == "\t" and _LABELLED_LINE.search(text)):
            grid.document = text
        # With no column of names, the text is read line by line, and each table in it on its own.
        is_whole = not grid.document or {"name", "bearer"} & {*map(column_of, grid.header)}
        if is_whole and not rule.may_change:
            check_widths(grid)
        return grid
    # A spreadsheet that expected another delimiter keeps each line in one cell, and quotes it.
    if text.startswith('"'):
        lines = list(islice(_split(text, "\t"), MAX_ROWS + MAX_ABOVE_HEADER + 1))
        unwrapped = "\n".join(line.cells[0] for line in lines)
        if len(unwrapped) < len(text) and not unwrapped.startswith('"'):
            return from_text(unwrapped, rule)
    raise Unreadable(rule.missing)


def from_lines(lines: Iterable[GridRow], delimiter: str = "", rule: HeaderRule = ROSTER) -> Grid | None:
    """Return the header and the rows below it, or None if there is no header."""
    rest = iter(lines)
    opening = list(islice(rest, MAX_ABOVE_HEADER))
    score, at = _find_header(opening, rule)
    if not score:
        return None
    body = [*opening[at + 1 :], *islice(rest, MAX_ROWS + 1)]
    if len(body) > MAX_ROWS:
        raise Unreadable(TOO_MANY_ROWS)
    return Grid(opening[at].cells, body, delimiter)


def line_of(number: int, cells: Sequence[str]) -> GridRow:
    if any(cells[MAX_COLUMNS:]):
        raise Unreadable(f"Row {number} has more than {MAX_COLUMNS} columns.")
    return GridRow(number, [cell and unguarded(tidy(cell)) for cell in cells[:MAX_COLUMNS]])


def _split(text: str, delimiter: str, *, is_a_glance: bool = False) -> Iterator[GridRow]:
    number, cells = 0, list[str]()
    rows = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=delimiter, skipinitialspace=True)
    try:
        for number, cells in enumerate(rows, 1):
            if cells and cells[-1].endswith(_END):
                break
            # The header of a sheet that is too wide must be found, for that to be given as the cause.
            if any(cells) and any(
                (line := line_of(number, cells[:MAX_COLUMNS] if is_a_glance else cells)).cells
            ):
                yield line
    except csv.Error:
        raise Unreadable(
            f"Row {number + 1} has a huge cell, or a quotation mark that is not closed."
        ) from None
    if cells != [_END]:
        raise Unreadable(f"Row {number} has a quotation mark that is not closed.")


def _opening(text: str, delimiter: str) -> list[GridRow]:
    lines: list[GridRow] = []
    with suppress(Unreadable):  # the wrong delimiter, or else a fault that the full reading will name
        lines.extend(islice(_split(text, delimiter, is_a_glance=True), MAX_ABOVE_HEADER))
    return lines


def _find_header(lines: Sequence[GridRow], rule: HeaderRule) -> tuple[int, int]:
    """Return the score and the place of the row that is most like a header."""
    scores = [rule.score(line, lines[at + 1 :]) for at, line in enumerate(lines)] or [0]
    return max(scores), scores.index(max(scores))


def check_widths(grid: Grid) -> None:
    """Refuse a row that is too wide: an unquoted 1,200 moves what follows into the wrong columns."""
    width = len(grid.header)
    wider = [line for line in grid.lines if len(line.cells) > width]
    for line in wider:
        is_odd = 2 * len(wider) < len(grid.lines) and grid.delimiter == ","
        if any(line.cells[width:]) or (is_odd and re.search(r"\d,\d", ",".join(line.cells))):
            advice = "Give every column a heading, and put quotation marks round a cell that has a comma."
            raise Unreadable(f"Row {line.number} has more cells than the header. {advice}")
