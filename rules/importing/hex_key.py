"""A hex key: a sheet with a row for each hex, which gives its terrain, its name and the GM's note."""

import re
from collections.abc import Mapping, Sequence

from rules.importing.lists.sheet import has_list_header, open_list
from rules.importing.names import gist, is_absent, quoted
from rules.importing.opening import shortened
from rules.importing.sheets.table import SpreadsheetRow
from rules.maps.chunks import MAX_CHUNKS, TOO_SCATTERED, by_square
from rules.maps.geometry import Hex
from rules.maps.hexmap import CLEAR, LONGEST_LABEL, HexMap
from rules.maps.imported import LONGEST_NOTE, ImportedMap
from rules.maps.layout import USUAL_LAYOUT, Layout
from rules.maps.text_mapper import shown_label
from rules.maps.vocabulary import TerrainTally, Vocabulary
from rules.text.files import Unreadable

NAMES = (
    "name",
    "label",
    "title",
    "place",
    "location",
    "settlement",
)  # in order of choice
NOTES = ("note", "description", "detail", "remark", "comment", "feature", "content")
HEADINGS = {
    "hex": ("hex", "hex number", "hex no", "hex id", "hex ref", "hex code", "coordinates", "coords"),
    "terrain": ("terrain", "terrain type", "hex type", "biome"),
    **{column: (column,) for column in (*NAMES, *NOTES)},
    "name": ("name", "hex name", "place name"),
    "note": ("note", "gm note", "gm's note", "dm note", "dm's note", "referee note"),
}
COLUMNS = {gist(heading): column for column, headings in HEADINGS.items() for heading in headings}
EXAMPLE = ("Hex", "Terrain", "Name", "Notes")
# What a spreadsheet makes of 0102 and 1203, once it has taken them for numbers.
AS_A_NUMBER = re.compile(r"(\d{1,4})(?:[.,]0+)?|(\d)[,. ](\d{3})", re.ASCII)


def _column_of(heading: str) -> str | None:
    return COLUMNS.get(gist(heading[:100]))


def is_key(data: bytes | str) -> bool:
    """Return whether a file has a hex key's header."""
    return has_list_header(data, _column_of, "hex")


def read(data: bytes | str, terrains: Mapping[str, str], over: HexMap | None = None) -> ImportedMap:
    """Return the map that a key describes. Raises Unreadable.

    Laid `over` a map, it goes by that map's numbers, adds no hex, and keeps any terrain that is not given.
    """
    rows, warnings = open_list(data, _column_of, "hex", EXAMPLE)
    tally, layout = TerrainTally(Vocabulary(terrains)), over.layout if over else USUAL_LAYOUT
    terrain, labels, notes = dict[Hex, str](), dict[Hex, str](), dict[Hex, str]()
    for row, place in _hexes(rows, layout, warnings):
        number = layout.number(place)
        if over and place not in over.terrain:
            warnings.append(f"Row {row.number} was left out, since the map has no hex {number}.")
            continue
        kind = tally.read(_cell(row, "terrain").lower().split())
        if kind and terrain.get(place) and kind != terrain[place]:
            warnings.append(f"Row {row.number} gives {number} another terrain. The first was kept.")
        terrain[place] = terrain.get(place) or kind
        names = [name for column in NAMES if (name := shown_label(_cell(row, column)))]
        if names and place not in labels:
            labels[place] = names[0][:LONGEST_LABEL].rstrip()
        # Any other name, or the whole of one that is too long, is kept in the note.
        remarks = [*(name for name in names if name != labels[place]), *(_cell(row, one) for one in NOTES)]
        if note := "\n".join(filter(None, [notes.get(place), *remarks])):
            if len(note) > LONGEST_NOTE:
                raise Unreadable(f"Row {row.number}: a note may have at most {LONGEST_NOTE:,} characters.")
            notes[place] = note
    if not terrain:
        raise Unreadable(
            f"No row names a hex{' of this map' if over else ''}. A hex is a number such as 0203."
        )
    if len(by_square(terrain)) > MAX_CHUNKS:
        raise Unreadable(TOO_SCATTERED)
    terrain = {place: kind or (over.terrain[place] if over else CLEAR) for place, kind in terrain.items()}
    warnings = [*tally.warnings(is_laid_over=over is not None), *warnings]
    return ImportedMap(HexMap(terrain, labels, [], layout), shortened(warnings, 12), notes)


def _cell(row: SpreadsheetRow, column: str) -> str:
    return "" if is_absent(row[column]) else row[column]


def _hexes(
    rows: Sequence[SpreadsheetRow], layout: Layout, warnings: list[str]
) -> list[tuple[SpreadsheetRow, Hex]]:
    """Return each row that is about a hex, with that hex."""
    cells = [re.sub(r"(?i)^(?:hex)?[ #']*|[.:]$", "", _cell(row, "hex")).strip("()") for row in rows]
    has_numbers = any(re.fullmatch(r"\d{3,4}(?:[.,]0+)?", cell) for cell in cells)
    has_decimals = any(re.fullmatch(r"[1-9]\d*[.,]0\d", cell) for cell in cells)
    found = []
    for row, cell in zip(rows, cells, strict=True):
        if not any(map(str.isdecimal, cell)):
            warnings.append(f"Row {row.number} names no hex, and was left out.")
            continue
        if has_numbers and (number := AS_A_NUMBER.fullmatch(cell)):
            cell = "".join(filter(None, number.groups())).zfill(4)
        if has_decimals and re.fullmatch(r"\d+[.,]\d", cell):
            raise Unreadable(
                f"Row {row.number}: {quoted(cell)} could be in row {cell[-1]} or row {cell[-1]}0. "
                "Write every hex with four digits, such as 0110."
            )
        try:
            place = layout.read(cell)
        except ValueError as cause:
            raise Unreadable(f"Row {row.number}: {quoted(row['hex'])} is not a hex. {cause}") from None
        found.append((row, place))
    return found
