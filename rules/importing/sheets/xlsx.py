"""Writing rows as an XLSX workbook of one sheet. XlsxWriter does that in far less time than openpyxl."""

import io
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache

from xlsxwriter import Workbook

from rules.importing.names import guarded
from rules.importing.sheets.writer import Cell
from rules.text.typed import write_number

WIDEST_COLUMN = 30  # characters
_LIKE_AN_ESCAPE = re.compile(r"x[0-9A-Fa-f]{4}_")


def write(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    """Return a workbook that holds the rows. The first is the header."""
    column_texts = [{cell for cell in column if isinstance(cell, str)} for column in zip(*rows, strict=True)]
    # A shared list of texts is quicker to write, but from one openpyxl would read _x0041_ in a name as A.
    keeps_text_in_cells = any(_LIKE_AN_ESCAPE.search(text) for texts in column_texts for text in texts)
    with Workbook(file := io.BytesIO(), {"constant_memory": keeps_text_in_cells}) as book:
        sheet, content_of = book.add_worksheet(title), cache(_content)
        bold, always_text = book.add_format({"bold": True}), book.add_format({"quote_prefix": True})
        sheet.freeze_panes(1, 1)
        for at, texts in enumerate(column_texts):
            sheet.set_column(at, at, min(max(map(len, texts)), WIDEST_COLUMN) + 3)
        for number, row in enumerate(rows):
            for at, value in enumerate(row):
                if isinstance(value, str) and not value:
                    continue
                content, needs_guard = content_of(value)
                if isinstance(content, str):
                    sheet.write_string(
                        number, at, content, always_text if needs_guard else None if number else bold
                    )
                else:
                    sheet.write_number(number, at, content)
    return file.getvalue()


def _content(value: Cell) -> tuple[str | float, bool]:
    """Return what a cell holds, and whether it would become a formula if it were edited as plain text."""
    if not isinstance(value, str):
        if Fraction(f"{float(value):.15g}") == value:
            return float(value), False
        value = write_number(value)
    return guarded(value) if value.startswith("'") else value, guarded(value) != value
