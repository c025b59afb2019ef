"""Reading XLSX workbooks. Import this only when one is needed: openpyxl takes 13 MB of memory."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from rules.importing.names import quoted
from rules.importing.sheets import grid
from rules.text.files import Unreadable, open_archive

MAX_UNPACKED = 20 * 1024 * 1024
MAX_SHEETS = 20
LAST_ROW = 1_048_576

# A cell with no address counts on from the one before it, so only whole rows may be cut.
_EMPTY_CELL = rb"\s*+<(?:\w++:)?c(?:\s[^<>/]*+)?(?:/>|>\s*+</(?:\w++:)?c>)"
_EMPTY_ROW = re.compile(rb'<((?:\w++:)?row) r="[^<>/]*+(?:/>|>(?:%s)*+\s*+</\1>)' % _EMPTY_CELL)


def read(data: bytes, rule: grid.HeaderRule = grid.ROSTER) -> grid.Grid:
    """Return the first sheet that has a header."""
    archive = open_archive(data, MAX_UNPACKED)
    parts = archive.namelist()
    if not any(part.startswith("xl/") and part.endswith("workbook.xml") for part in parts):
        raise Unreadable("This is not an XLSX workbook. Save the sheet as XLSX or CSV.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that openpyxl would lose on saving
            return _first_sheet(_without_empty_rows(archive), rule)
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises all sorts on a damaged file
        raise Unreadable("The workbook is damaged. Open it in a spreadsheet, and save it again.") from error


def _without_empty_rows(archive: zipfile.ZipFile) -> bytes:
    """Return the workbook less the rows that hold only formatting, on which openpyxl would spend seconds."""
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            part = archive.read(name)
            copy.writestr(name, _EMPTY_ROW.sub(b"", part) if "worksheets/" in name else part)
    return file.getvalue()


def _first_sheet(data: bytes, rule: grid.HeaderRule) -> grid.Grid:
    book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    too_wide: list[_TooWide] = []
    for sheet in sheets[:MAX_SHEETS]:
        try:
            found = grid.from_lines(_lines(sheet, data), rule=rule)
        except _TooWide as error:
            if _has_header(sheet, rule):
                raise
            too_wide.append(error)  # the header may yet be on a later sheet
            continue
        if found:
            if len(sheets) > 1:
                found.warnings.append(f"Only the sheet {quoted(unescape(sheet.title))} was read.")
            return found
    raise too_wide[0] if too_wide else Unreadable(rule.missing)


class _TooWide(Unreadable):
    """A row has a value beyond the last column that a sheet may have."""


def _has_header(sheet: Any, rule: grid.HeaderRule) -> bool:
    """Return whether a sheet that is too wide has a header, going by the columns that it may have."""
    rows = sheet.iter_rows(max_row=grid.MAX_ABOVE_HEADER, max_col=grid.MAX_COLUMNS, values_only=True)
    lines = (grid.line_of(number, [*map(_text, row)]) for number, row in enumerate(rows, 1))
    return grid.from_lines(lines, rule=rule) is not None


def _lines(sheet: Any, data: bytes) -> Iterator[grid.GridRow]:
    sheet.reset_dimensions()  # the size that a sheet states may be wrong
    results: Iterator[tuple[int, Any]] | None = None
    for number, row in enumerate(sheet.iter_rows(max_row=LAST_ROW, values_only=True), 1):
        if row.count(None) == len(row):
            continue
        values, beyond = list(row[: grid.MAX_COLUMNS]), row[grid.MAX_COLUMNS :]
        if any(beyond):
            raise _TooWide(f"Row {number} has more than {grid.MAX_COLUMNS} columns.")
        while values and values[-1] is None:
            values.pop()
        if formulas := [at for at, value in enumerate(values) if _may_be_formula(value)]:
            if results is None:
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
                rows = book[sheet.title].iter_rows(max_row=LAST_ROW, max_col=grid.MAX_COLUMNS)
                results = enumerate(rows, 1)
            cells = next(cells for at, cells in results if at == number)
            for at in formulas:
                # A formula that was never worked out stays as it is, to be refused if it is needed.
                if cells[at].value is not None or cells[at].data_type == "str":
                    values[at] = cells[at].value
                elif not isinstance(values[at], str):
                    values[at] = "="
        if any((line := grid.line_of(number, [*map(_text, values)])).cells):
            yield line


def _may_be_formula(value: object) -> bool:
    return value.startswith("=") if isinstance(value, str) else hasattr(value, "ref")


def _text(value: object) -> str:
    if isinstance(value, float):
        text = f"{Decimal(f'{value:.15g}'):f}"
        return f"{text}0" if text[-4:-3] == "." else text  # 1.1250 cannot be taken for thousands
    return "" if value is None else unescape(str(value))
