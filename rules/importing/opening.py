"""Telling a file's kind from its content, and reading it as a roster."""

import re
from collections.abc import Collection, Sequence

from rules.importing.gear.reader import GearReader
from rules.importing.names import gist, is_absent, type_index
from rules.importing.sheets import grid, layout, reader
from rules.importing.sheets.columns import column_of, stat_of
from rules.importing.strength import note_unused_strength
from rules.importing.text import party
from rules.importing.text.labels import Part, part_of, parts_in
from rules.interface.records import RosterRecord
from rules.interface.system import System
from rules.text import words
from rules.text.files import (
    CAMPAIGN_FORMAT,
    ZIP,
    Unreadable,
    check_size,
    decode,
    json_documents,
    refuse_house_rules,
)

MAX_WARNINGS = 100
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # round text that was copied from a chat
_JSON = re.compile(r'\s*(?:\{|\[\s*(?:[{"]|\[\s*[{\["\d]|\]\s*$|\d+\s*(?:,|\]\s*$)|$))')
_COMMENTS = re.compile(r"(?:\s*+(?://[^\n]*+|#[^\n]*+|/\*(?s:.*?)\*/))++")

Opened = grid.Grid | str | list[object]  # a sheet, plain text, or JSON documents


def open_file(data: bytes) -> Opened:
    """Return what a file holds, which does not depend on the system."""
    text = workbook_or_text(data, grid.ROSTER)
    if not isinstance(text, str):
        return text
    if (comments := _COMMENTS.match(text)) and re.match(r'\s*\[?\s*\{\s*"', text[comments.end() :]):
        raise Unreadable("This JSON begins with a comment, which JSON cannot have. Delete the comment.")
    if not is_json(text):
        return _sheet_or_text(text)
    refuse_house_rules(text)
    documents = json_documents(text)
    if any(isinstance(found, dict) and found.get("format") == CAMPAIGN_FORMAT for found in documents):
        raise Unreadable("This is a whole campaign. Import it from the page for a new campaign.")
    return documents


def workbook_or_text(data: bytes, rule: grid.HeaderRule) -> grid.Grid | str:
    """Return a workbook's first sheet that has a header, or the text of any other file."""
    check_size(data)
    if data.startswith(OLD_OFFICE):
        raise Unreadable("This is an old XLS workbook, or one with a password. Save it as plain XLSX or CSV.")
    if data.startswith(ZIP):
        from rules.importing.sheets import workbook  # large, and seldom needed

        return workbook.read(data, rule)
    text = _FENCE.sub("", decode(data))
    if re.match(r"\s*<[!?a-zA-Z]", text):
        raise Unreadable("This is a web page or XML, not a sheet. Save the sheet as XLSX or CSV.")
    return text


def is_json(text: str) -> bool:
    return bool(_JSON.match(text))


def _sheet_or_text(text: str) -> grid.Grid | str:
    """Return a text's grid if it has one. A character sheet's “Name” does not make a header."""
    header = grid.likeliest_header(text)
    known_columns = len({*map(column_of, header)} - {None})
    is_labelled = not parts_in(text).isdisjoint({Part.TYPE, Part.GEAR})
    if known_columns and not is_labelled:
        return grid.from_text(text)
    if known_columns > 1 and not _is_labels_and_values(header, text):
        return grid.from_text(text)
    if not known_columns and grid.looks_like_rows(text):
        return grid.from_text(text)  # which says what is wrong with them
    return text


def _is_labels_and_values(header: Sequence[str], text: str) -> bool:
    """Return whether the header is only “Name, Dorn, Race, Dwarf” at the top of a character sheet."""
    cells = [cell for cell in header if cell]
    if column_of(cells[0]) != "name" or any(column_of(cell) or part_of(cell) for cell in cells[1::2]):
        return False
    return Part.GEAR in parts_in(text.partition(cells[0])[2])


def _is_within_a_character_sheet(table: grid.Grid, system: System) -> bool:
    """Return whether the text round a table says whose gear it is, or gives the gear that it lacks."""
    if not table.document:
        return False
    columns = layout.meanings(table, GearReader(system))
    if "name" not in columns:
        return True
    rows = [line for line in table.lines if not all(map(is_absent, line.cells))]
    return len(rows) == 1 and "weight" not in columns and _has_gear_beside_it(table)


def _has_gear_beside_it(table: grid.Grid) -> bool:
    has_items = "item" in map(column_of, table.header)
    return not has_items and Part.GEAR in parts_in(table.document)


def read(opened: Opened, gear: GearReader) -> RosterRecord:
    """Return the roster in a file. The questions that it raises gather in the gear reader's answers."""
    system = gear.system
    if isinstance(opened, grid.Grid) and _is_within_a_character_sheet(opened, system):
        opened = opened.document
    if isinstance(opened, grid.Grid):
        roster = reader.read(opened, gear)
        if "item" not in roster.columns and _has_gear_beside_it(opened):
            roster.warnings.append("Only the table was read, and not the gear that is listed outside it.")
        if {"s", "str", "strength"}.intersection(map(gist, opened.header)):
            for entry in roster.entries:
                note_unused_strength(entry, system, roster.warnings)
    elif isinstance(opened, str):
        roster = party.read(opened, gear)
    elif system.foreign_file:
        roster = system.foreign_file.read(opened, gear.by_name, system.ruleset)
    else:
        raise Unreadable(
            f"This is JSON. A {system.short_name} campaign imports only text and sheets: CSV, TSV or XLSX."
        )
    roster.warnings = shortened(roster.warnings)
    return roster


def shortened(warnings: list[str], most: int = MAX_WARNINGS) -> list[str]:
    """Return the first warnings, and a count of any others."""
    if (extra := len(warnings) - most) > 1:
        return [*warnings[:most], f"There are {words.number(extra)} more warnings."]
    return warnings


def likeliest(opened: Opened, systems: Collection[System]) -> list[System]:
    """Return the systems that fit the file best: by its stats, then its types, then its unit of weight."""
    if isinstance(opened, list):
        return [system for system in systems if system.foreign_file]
    if isinstance(opened, str):
        return _likeliest_for_text(opened, systems)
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


def _likeliest_for_text(text: str, systems: Collection[System]) -> list[System]:
    """Return the systems whose units and one-letter stats it uses most. Gear is much the same in them all."""
    labels = {*re.findall(r"\b([A-Z][A-Za-z]?)[\s:|]", text[:50_000])}
    units = {*re.findall(r"\d ?([a-z]+?)s?\b", text[:50_000].lower())}

    def fit(system: System) -> int:
        own_units = {system.weight_unit, system.money_unit.lower()}
        return len(units & own_units) + sum(
            stat_of(system, label) is not None for label in labels - {"HP", "MV"}
        )

    fits = {system: fit(system) for system in systems}
    return [system for system in systems if fits[system] == max(fits.values())]
