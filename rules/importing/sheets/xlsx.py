"""Writing rows as an XLSX workbook of one sheet.

The XML is written directly, since openpyxl takes several seconds over the cells of a large roster.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from html import escape
from string import ascii_uppercase

from rules.importing.names import guarded
from rules.importing.sheets.writer import Cell
from rules.text.typed import write_number

WIDEST_COLUMN = 30  # characters
PLAIN, BOLD, ALWAYS_TEXT = range(3)  # the cell formats in `_STYLES`

_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_RELATIONSHIPS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml"
_CONTENT_TYPES = f"""<Types xmlns="{_SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
<Override PartName="/xl/workbook.xml" ContentType="{_TYPE}.sheet.main+xml"/>
<Override PartName="/xl/styles.xml" ContentType="{_TYPE}.styles+xml"/>
<Override PartName="/xl/worksheets/sheet1.xml" ContentType="{_TYPE}.worksheet+xml"/>
</Types>"""
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2">
<font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font>
</fonts>
<fills count="2">
<fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
</fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3">
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="0" borderId="0" xfId="0" applyFont="1"/>
<xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0" quotePrefix="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""
_FROZEN_HEADINGS = """<sheetViews><sheetView workbookViewId="0">
<pane xSplit="1" ySplit="1" topLeftCell="B2" activePane="bottomRight" state="frozen"/>
</sheetView></sheetViews>"""
# What XML cannot hold, and the start of a name such as _x0041_, which would come back as A.
_NEEDS_ESCAPING = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]|_(?=x[0-9A-Fa-f]{4}_)")


def write(rows: Sequence[Sequence[Cell]], title: str) -> bytes:
    """Return a workbook that holds the rows. The first is the header."""
    sheets = f'<sheets><sheet name="{escape(title)}" sheetId="1" r:id="rId1"/></sheets>'
    parts = {
        "[Content_Types].xml": _CONTENT_TYPES,
        "_rels/.rels": _relationships(officeDocument="xl/workbook.xml"),
        "xl/workbook.xml": (
            f'<workbook xmlns="{_MAIN}" xmlns:r="{_RELATIONSHIPS}">'
            f"<bookViews><workbookView/></bookViews>{sheets}</workbook>"
        ),
        "xl/_rels/workbook.xml.rels": _relationships(worksheet="worksheets/sheet1.xml", styles="styles.xml"),
        "xl/styles.xml": _STYLES,
        "xl/worksheets/sheet1.xml": "".join(_sheet(rows)),
    }
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, xml in parts.items():
            archive.writestr(name, f'<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n{xml}')
    return file.getvalue()


def _relationships(**targets: str) -> str:
    """Return the part that points to others, which are given by their kind."""
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_RELATIONSHIPS}/{kind}" Target="{target}"/>'
        for number, (kind, target) in enumerate(targets.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _sheet(rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Yield the sheet's XML in pieces."""
    yield f'<worksheet xmlns="{_MAIN}">{_FROZEN_HEADINGS}<cols>'
    for at, column in enumerate(zip(*rows, strict=True), 1):
        width = min(max(len(cell) for cell in column if isinstance(cell, str)), WIDEST_COLUMN) + 3
        yield f'<col min="{at}" max="{at}" width="{width}" customWidth="1"/>'
    yield "</cols><sheetData>"
    letters, content = [*map(_column_letters, range(len(rows[0])))], cache(_content)
    for number, row in enumerate(rows, 1):
        style = BOLD if number == 1 else PLAIN
        cells = (
            f'<c r="{letter}{number}"{content(value, style)}</c>'
            for letter, value in zip(letters, row, strict=True)
            if value or not isinstance(value, str)
        )
        yield f'<row r="{number}">{"".join(cells)}</row>'
    yield "</sheetData></worksheet>"


def _column_letters(index: int) -> str:
    """Return A for 0, and AA for 26."""
    before, last = divmod(index, len(ascii_uppercase))
    return (_column_letters(before - 1) if before else "") + ascii_uppercase[last]


def _content(value: Cell, style: int) -> str:
    """Return a cell's XML after its address. Text is never a formula, even once the cell is edited."""
    if not isinstance(value, str):
        if Fraction(digits := f"{float(value):.15g}") == value:
            return f"><v>{digits}</v>"
        value = write_number(value)
    if guarded(value) != value:
        style = ALWAYS_TEXT
    text = _NEEDS_ESCAPING.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
    text = escape(guarded(text) if text.startswith("'") else text, quote=False)
    return f' s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
