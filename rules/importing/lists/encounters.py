"""Pasted rows of creatures, and of encounter tables."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.encounters.own_creatures import CREATURE_KINDS, OwnCreature
from rules.encounters.tables import read_table
from rules.importing.lists.cells import ListColumns
from rules.importing.lists.sheet import named_rows, open_list
from rules.importing.names import Index, before_brackets, gist, quoted, tidy
from rules.importing.opening import shortened
from rules.importing.sheets.entries import KIND_WORDS
from rules.importing.sheets.table import SpreadsheetRow
from rules.interface.system import System
from rules.loads.stats import Kind
from rules.maps.hexmap import WATER
from rules.text.files import Unreadable
from rules.text.nouns import singular_of
from rules.text.refusals import Refused

UNDERGROUND = "underground"
# What an encounter table can be for, besides a terrain or a place.
NOT_TERRAINS = {"": "Anywhere else", WATER: "Sea and river", UNDERGROUND: "Underground"}
CREATURE_HEADINGS = {"name": ("name", "creature", "monster"), "plural": ("plural",), "kind": ("kind",)}
TABLE_HEADINGS = {
    "roll": ("roll", "die", "dice", "die roll", "dice roll"),
    "encounter": ("encounter", "creature", "monster", "result", "name", "what"),
    "number": ("number", "no", "no appearing", "number appearing", "na", "how many", "quantity", "qty"),
    "terrain": ("terrain", "where", "for"),
}
OTHER_TERRAIN_NAMES = {
    "": ("anywhere", "any"),
    "underground": ("dungeon",),
    WATER: ("sea", "ocean", "river"),
    "forest": ("woods",),
    "grassland": ("plains",),
}
_KINDS = Index((word, kind) for kind in CREATURE_KINDS for word in (kind, *KIND_WORDS[Kind(kind)]))
_TABLE_COLUMNS = {
    gist(heading): column for column, headings in TABLE_HEADINGS.items() for heading in headings
}
_DICE = re.compile(r"(?:roll )?\d{0,2}d(?:\d{1,4}|%)(?: roll)?", re.IGNORECASE)
_ROLL = re.compile(r"[0-9]{1,4}(?: ?(?:[-–—−]|to) ?[0-9]{1,4})?\.?")
_IN = "in "  # before a terrain's key, for a column that is that terrain's table


class PastedCreatures(NamedTuple):
    """The creatures in some rows, and what was left out."""

    creatures: list[OwnCreature]
    warnings: list[str]


class PastedTables(NamedTuple):
    """The encounter tables in some rows, and what was left out."""

    texts: dict[str, str]  # by terrain
    warnings: list[str]


def name_key(name: str) -> str:
    """Return a key that is the same for a creature's name in any case, singular or plural."""
    return gist(singular_of(tidy(name)))


def table_terrains(system: System) -> dict[str, str]:
    """Return the label of all that an encounter table can be for, besides a place."""
    return {"": NOT_TERRAINS[""], **system.terrain.names, **NOT_TERRAINS}  # the first stays first


def read_creatures(data: bytes | str, system: System) -> PastedCreatures:
    """Return the creatures in rows of `Name,Speed`, with perhaps `Plural` and `Kind`. Raises Unreadable."""
    columns = ListColumns({"speed": system.meetings.speed}, CREATURE_HEADINGS, system)
    rows, warnings = open_list(data, columns.column_of, "name", ["Name", "Speed"])
    found: dict[str, tuple[int, OwnCreature]] = {}
    for row in named_rows(rows, warnings):
        if (speed := columns.figures(row).get("speed")) is None:
            raise Unreadable(f"Row {row.number}: {quoted(row['name'])} has no speed.")
        kind = row.one_of("kind", _KINDS, [label.lower() for label in CREATURE_KINDS.values()])
        creature = OwnCreature(
            row["name"], speed, row["plural"] if any(row.filled("plural")) else "", kind or ""
        )
        try:
            creature.check_words()
        except Refused as refusal:
            raise row.fault(str(refusal.field), str(refusal)) from None
        number, earlier = found.setdefault(name_key(creature.name), (row.number, creature))
        if earlier.speed != speed:
            raise row.fault("name", f"Row {number} gives it another speed.")
    return PastedCreatures(
        [creature for _, creature in found.values()], shortened([*columns.warnings, *warnings])
    )


def read_encounter_tables(data: bytes | str, terrains: Mapping[str, str], usual: str = "") -> PastedTables:
    """Return the tables in rows of `Roll,Encounter`, which are for the `usual` terrain. Raises Unreadable.

    Several tables come with a column `Terrain`, or with a column for each terrain. `terrains` has the label
    of each that a table can be for.
    """
    names = [(name, key) for key, label in terrains.items() for name in (label, key) if name]
    names += [
        (name, key) for key, others in OTHER_TERRAIN_NAMES.items() if key in terrains for name in others
    ]
    index = Index(names)

    def column_of(heading: str) -> str | None:
        if _DICE.fullmatch(heading):
            return "roll"
        if column := _TABLE_COLUMNS.get(gist(before_brackets(heading))):
            return column
        return None if (terrain := index.find(heading)) is None else _IN + terrain

    rows, warnings = open_list(data, column_of, "roll", ["Roll", "Encounter"])
    lines: dict[str, list[tuple[SpreadsheetRow, str]]] = defaultdict(list)
    for terrain, row, met in _encounters(rows, index, terrains, usual):
        if not _ROLL.fullmatch(row["roll"]):
            raise row.fault(
                "roll", "Give a roll such as 3 or 1-2. In a spreadsheet, format the column as text."
            )
        lines[terrain].append((row, f"{row['roll']} {met}"))
    if not lines:
        raise Unreadable("No row says what is met. Head that column “Encounter”, or with a terrain’s name.")
    return PastedTables({key: _table_text(terrains[key], own) for key, own in lines.items()}, warnings)


def _encounters(
    rows: Sequence[SpreadsheetRow], index: Index[str], terrains: Mapping[str, str], terrain: str
) -> Iterator[tuple[str, SpreadsheetRow, str]]:
    """Yield what each row says is met, and where. A terrain holds until another is named."""
    for row in rows:
        if (named := row.one_of("terrain", index, list(terrains.values()))) is not None:
            terrain = named
        elif len(row.cells) == 1 and not _ROLL.fullmatch(row["roll"]):  # the heading of a section
            terrain = str(row.one_of(next(iter(row.cells)), index, list(terrains.values())) or "")
            continue
        if row["roll"] and row.cells.keys().isdisjoint({"encounter", *(_IN + key for key in terrains)}):
            raise Unreadable(f"Row {row.number} does not say what is met.")
        for column in row.cells:
            if column == "encounter" or column.startswith(_IN):
                met = f"{row['number']} {row[column]}" if any(row.filled("number")) else row[column]
                yield terrain if column == "encounter" else column.removeprefix(_IN), row, met


def _table_text(label: str, lines: Sequence[tuple[SpreadsheetRow, str]]) -> str:
    """Return a table's text, once it is checked with each line at the number of its row."""
    by_number = {row.number: line for row, line in lines}
    if len(by_number) < len(lines):
        raise Unreadable(f"Two columns give a table for {label.lower()}. Remove one of them.")
    by_number[1] = f"Roll {lines[0][0].table.headings['roll']}"  # which may name the dice
    try:
        read_table("\n".join(by_number.get(number, "") for number in range(1, max(by_number) + 1)))
    except Refused as refusal:
        raise Unreadable(f"{label}: {refusal}") from None
    return "\n".join(line for _, line in lines)
