"""Telling a file's kind from its content, and reading it as a roster."""

import re
from collections.abc import Collection

from rules import words
from rules.files import CAMPAIGN_FORMAT, ZIP, Unreadable, check_size, decode, json_documents
from rules.sheets import grid, reader
from rules.sheets.columns import column_of, stat_of
from rules.sheets.names import gist, type_index
from rules.sheets.records import Reading
from rules.system import System

MOST_WARNINGS = 100
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round text that was copied from a chat
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{\["\]\d]|$))')

Opened = grid.Grid | list[object]  # a sheet, or JSON documents


def open_file(data: bytes) -> Opened:
    check_size(data)
    if data.startswith(OLD_OFFICE):
        raise Unreadable("This is an old XLS workbook, or one with a password. Save it as plain XLSX or CSV.")
    if data.startswith(ZIP):
        from rules.sheets import workbook  # large, and seldom needed

        return workbook.read(data)
    text = _FENCE.sub("", decode(data))
    if re.match(r"\s*<[!?a-zA-Z]", text):
        raise Unreadable("This is a web page or XML, not a sheet. Save the sheet as XLSX or CSV.")
    if not _JSON.match(text):
        return grid.from_text(text)
    documents = json_documents(text)
    if any(isinstance(each, dict) and each.get("format") == CAMPAIGN_FORMAT for each in documents):
        raise Unreadable("This is a whole campaign. Import it from the page for a new campaign.")
    return documents


def read(opened: Opened, system: System) -> Reading:
    if isinstance(opened, grid.Grid):
        reading = reader.read(opened, system)
    elif system.foreign_file:
        reading = system.foreign_file.read(opened)
    else:
        raise Unreadable(
            f"This is JSON. A {system.short_name} campaign imports only sheets: CSV, TSV or XLSX."
        )
    if (extra := len(reading.warnings) - MOST_WARNINGS) > 1:
        reading.warnings[MOST_WARNINGS:] = [f"There are {words.number(extra)} more warnings."]
    return reading


def likeliest(opened: Opened, systems: Collection[System]) -> list[System]:
    """Those that fit the file best: by its stats, then its types, then its unit of weight."""
    if not isinstance(opened, grid.Grid):
        return [system for system in systems if system.foreign_file]
    type_columns = [at for at, heading in enumerate(opened.header) if column_of(heading) == "type"]
    types = {cell for line in opened.lines for at in type_columns for cell in line.cells[at : at + 1]}
    heading_words = {gist(word) for heading in opened.header for word in heading.split()}

    def fit(system: System) -> tuple[int, int, bool]:
        return (
            sum(stat_of(system, heading) is not None for heading in opened.header),
            sum(map(bool, map(type_index(system.catalogues).find, types))),
            system.weight_unit in heading_words,
        )

    fits = {system: fit(system) for system in systems}
    return [system for system in systems if fits[system] == max(fits.values())]
