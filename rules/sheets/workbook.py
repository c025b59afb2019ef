"""XLSX workbooks, read and written. Import this only when one is needed: openpyxl takes 13 MB of memory."""

import io
import warnings
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from openpyxl import Workbook, load_workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from rules.files import Unreadable, open_archive
from rules.sheets import grid
from rules.sheets.names import guarded, quoted
from rules.sheets.writer import Cell
from rules.typed import write_number

MOST_UNPACKED = 20 * 1024 * 1024
MOST_SHEETS = 20
LAST_ROW = 1_048_576


def read(data: bytes) -> grid.Grid:
    """The first sheet that has a header."""
    parts = open_archive(data, MOST_UNPACKED).namelist()
    if not any(part.startswith("xl/") and part.endswith("workbook.xml") for part in parts):
        raise Unreadable("This is not an XLSX workbook. Save the sheet as XLSX or CSV.")
    try:
        with warnings.catch_warnings(action="ignore"):  # of features that openpyxl would lose on saving
            return _first_roster(data)
    except Unreadable:
        raise
    except Exception as error:  # openpyxl raises all sorts on a damaged file
        raise Unreadable("The workbook is damaged. Open it in a spreadsheet, and save it again.") from error


def _first_roster(data: bytes) -> grid.Grid:
    book = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    for sheet in sheets[:MOST_SHEETS]:
        if found := grid.from_lines(_lines(sheet, data)):
            if len(sheets) > 1:
                found.warnings.append(f"Only the sheet {quoted(sheet.title)} was read.")
            return found
    raise Unreadable(grid.NO_HEADER)


def _lines(sheet: Any, data: bytes) -> Iterator[grid.Line]:
    bounds: Any = {
        "max_row": LAST_ROW,
        "max_col": grid.MOST_COLUMNS,
    }  # the size that a sheet states may be wrong
    results: Iterator[tuple[int, Any]] | None = None
    for number, row in enumerate(sheet.iter_rows(**bounds, values_only=True), 1):
        if row.count(None) == len(row):
            continue
        values = list(row[: max(at for at, value in enumerate(row) if value is not None) + 1])
        if formulas := [at for at, value in enumerate(values) if _may_be_formula(value)]:
            if results is None:
                book = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
                results = enumerate(book[sheet.title].iter_rows(**bounds), 1)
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
    return "" if value is None else str(value)


def write(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "B2"
    for at, column in enumerate(zip(*rows, strict=True), 1):
        longest = max(len(cell) for cell in column if isinstance(cell, str))
        sheet.column_dimensions[get_column_letter(at)].width = min(longest, 30) + 3
    header = [_cell(sheet, heading) for heading in rows[0]]
    for cell in header:
        cell.font = Font(bold=True)
    sheet.append(header)
    for row in rows[1:]:
        sheet.append([None if value == "" else _cell(sheet, value) for value in row])
    book.save(file := io.BytesIO())
    return file.getvalue()


def _cell(sheet: Any, value: Cell) -> Any:
    if not isinstance(value, str):
        if Fraction(f"{float(value):.15g}") == value:
            return float(value)
        value = write_number(value)
    cell = WriteOnlyCell(sheet, guarded(value) if value.startswith("'") else value)
    cell.data_type = "s"  # whatever it looks like
    if guarded(value) != value:
        cell.quotePrefix = True  # and it stays text when the cell is edited
    return cell
