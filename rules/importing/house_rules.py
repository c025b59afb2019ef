"""A campaign's house rules as one small file of JSON, which a person can read and another campaign import."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

from rules.calculators.keyed_tables import KeyedTable
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import SingleFigure, as_written, refusing_at
from rules.encounters.own_creatures import MAX_OWN_CREATURES, OwnCreature
from rules.encounters.tables import read_table
from rules.importing.lists.encounters import name_key, table_terrains
from rules.importing.names import quoted, tidy, visible
from rules.interface.system import System
from rules.text.files import CAMPAIGN_FORMAT, HOUSE_RULES_FORMAT, Unreadable, as_bytes, decode, json_documents
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import Refused, require
from rules.text.typed import read_number
from rules.text.words import number

PartT = TypeVar("PartT")

VERSION = 1
PARTS = (
    "format",
    "version",
    "system",
    "title",
    "notes",
    "switches",
    "tables",
    "creatures",
    "encounter_tables",
)
ANYWHERE = "anywhere else"  # the file's key for the table with no terrain. No terrain's key has a space
MAX_NOTES = 50
LONGEST_NOTE = 1000
LONGEST_LINE = 200  # of a row that is written on one line
NOT_HOUSE_RULES = "This is not a file of house rules. One is downloaded from a campaign’s house rules."
_SHAPES: Mapping[type, str] = {str: "text", list: "a list", dict: "an object"}


@dataclass(frozen=True)
class HouseRules:
    """All that one file of house rules holds."""

    title: str = ""
    notes: Sequence[str] = ()
    ruleset: Ruleset = BOOK
    creatures: Sequence[OwnCreature] = ()
    encounter_tables: Mapping[str, str] = field(default_factory=dict)  # the text of each, by terrain


def write_house_rules(system: System, rules: HouseRules) -> str:
    """Return the text of the file. It has only what differs from the book."""
    ruled = system.under(rules.ruleset)
    document = {
        "format": HOUSE_RULES_FORMAT,
        "version": VERSION,
        "system": system.slug,
        "title": rules.title,
        "notes": list(rules.notes),
        "switches": {
            switch.id: rules.ruleset[switch] for switch in ruled.switches if rules.ruleset.changes(switch)
        },
        "tables": ruled.changed_tables,
        "creatures": [
            {name: as_written(value) for name, value in creature._asdict().items() if value != ""}
            for creature in rules.creatures
        ],
        "encounter_tables": {
            terrain or ANYWHERE: text.splitlines() for terrain, text in rules.encounter_tables.items()
        },
    }
    return f"{_laid_out(document)}\n"


def _laid_out(value: object, depth: int = 0) -> str:
    """Return JSON in which a short row has one line, and anything else a line for each part."""
    flat, indent = json.dumps(value, ensure_ascii=False), "  " * depth
    if isinstance(value, dict) and value:
        is_row = depth > 1 and not any(isinstance(part, dict | list) for part in value.values())
        if is_row and len(flat) <= LONGEST_LINE:
            return flat
        parts = [f"{_laid_out(key)}: {_laid_out(part, depth + 1)}" for key, part in value.items()]
    elif isinstance(value, list) and value:
        parts = [_laid_out(part, depth + 1) for part in value]
    else:
        return flat
    lines = ",\n".join(f"{indent}  {part}" for part in parts)
    return f"{flat[0]}\n{lines}\n{indent}{flat[-1]}"


def read_house_rules(data: bytes | str, system: System, known: Iterable[System] = ()) -> HouseRules:
    """Return the house rules in a file for this system, or raise Unreadable.

    A file for another of the `known` systems is refused by that system's name.
    """
    document = _document(data)
    _check_heading(document, system, known)
    ruleset = _ruleset(document, system.book)
    ruled = system.under(ruleset)
    with _locating("The title"):
        title = _line(_part(document, "title", str), LONGEST_NAME)
    with _locating("The notes"):
        notes = tuple(_line(note, LONGEST_NOTE) for note in _part(document, "notes", list))
        require(len(notes) <= MAX_NOTES, f"Give at most {MAX_NOTES}.")
    return HouseRules(
        title,
        notes,
        ruleset,
        _creatures(_part(document, "creatures", list), ruled),
        _encounter_tables(_part(document, "encounter_tables", dict), ruled),
    )


def _document(data: bytes | str) -> dict[str, Any]:
    text = decode(as_bytes(data))
    documents = json_documents(text) if text.lstrip().startswith("{") else []
    if len(documents) == 1 and isinstance(document := documents[0], dict):
        if document.get("format") == HOUSE_RULES_FORMAT:
            return document
        if document.get("format") == CAMPAIGN_FORMAT:
            raise Unreadable("This is a whole campaign. Import it from the page for a new campaign.")
    raise Unreadable(NOT_HOUSE_RULES)


def _check_heading(document: Mapping[str, object], system: System, known: Iterable[System]) -> None:
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise Unreadable("The file does not say which version it is.")
    if version > VERSION:
        raise Unreadable("The file is from a later version of Marching Order. Update this site to read it.")
    if not (slug := _part(document, "system", str)):
        raise Unreadable("The file does not say which rule system it is for.")
    if slug != system.slug:
        name = next((other.short_name for other in known if other.slug == slug), _shown(slug))
        raise Unreadable(
            f"These house rules are for another system, {name}. This campaign plays {system.short_name}."
        )
    if unknown := document.keys() - set(PARTS):
        raise Unreadable(f"The file has a part that this site does not know: {_shown(min(unknown))}.")


def _part(document: Mapping[str, object], name: str, shape: type[PartT]) -> PartT:
    """Return one part of the file, which is empty if it is left out."""
    if (part := document.get(name)) is None:
        return shape()
    if not isinstance(part, shape):
        raise Unreadable(f"The file’s “{name}” must be {_SHAPES[shape]}.")
    return part


def _shown(key: object) -> str:
    return quoted(tidy(str(key)))


def _line(text: object, longest: int) -> str:
    if not isinstance(text, str):
        raise Refused("Give text.")
    require(len(text) <= longest, f"Use at most {number(longest)} characters.")
    return tidy(text)


@contextmanager
def _locating(where: str) -> Iterator[None]:
    """Turn a ValueError within the block into Unreadable, and say where in the file it arose."""
    try:
        yield
    except ValueError as error:
        raise Unreadable(f"{where}: {error}") from None


def _ruleset(document: Mapping[str, object], system: System) -> Ruleset:
    readings, switches = _part(document, "switches", dict), {switch.id: switch for switch in system.switches}
    for id, reading in readings.items():
        with _locating(f"The switch {_shown(id)}"):
            require(id in switches, f"{system.short_name} has no such switch.")
            offered = switches[id].readings
            require(isinstance(reading, str) and reading in offered, f"Choose one of: {', '.join(offered)}.")
    try:
        return system.read_ruleset(_part(document, "tables", dict), readings)
    except Refused as refusal:
        raise Unreadable(tidy(f"{_cell_at(refusal.path, system)}: {refusal}")) from None


def _cell_at(path: Sequence[str | int], system: System) -> str:
    """Return a cell's place in words: its table, row and column."""
    if not (path and (table := system.tables.get(str(path[0])))):
        return f"The table {_shown(path[0])}" if path else "The tables"
    where, rest = [table.title], [] if isinstance(table, SingleFigure) else list(path[1:])
    if rest and isinstance(rest[0], int):
        where.append(f"row {int(rest.pop(0)) + 1}")
    elif rest and isinstance(table, KeyedTable):
        where.append(f"row {_shown(rest.pop(0))}")
    return ", ".join([*where, *(f"column {_shown(column)}" for column in rest[:1])])


def _creatures(rows: Sequence[object], system: System) -> tuple[OwnCreature, ...]:
    if len(rows) > MAX_OWN_CREATURES:
        raise Unreadable(f"The file has more than {MAX_OWN_CREATURES} creatures.")
    found: dict[str, OwnCreature] = {}
    for at, row in enumerate(rows, 1):
        try:
            creature = _creature(row, system)
            require(name_key(creature.name) not in found, f"{creature.name} is listed twice.")
        except Refused as refusal:
            column = f", column {_shown(refusal.field)}" if refusal.field else ""
            raise Unreadable(f"Creatures, row {at}{column}: {refusal}") from None
        found[name_key(creature.name)] = creature
    return tuple(found.values())


def _creature(row: object, system: System) -> OwnCreature:
    if not isinstance(row, dict):
        raise Refused("Give an object.")
    if unknown := row.keys() - set(OwnCreature._fields):
        raise Refused(
            f"There is no such column. Choose from: {', '.join(OwnCreature._fields)}.", min(unknown)
        )
    with refusing_at("speed"):
        given = row.get("speed")
        speed = Fraction(system.meetings.speed.check(read_number(given) if isinstance(given, str) else given))
    texts = {}
    for column in ("name", "plural", "kind"):
        with refusing_at(column):
            texts[column] = _line(row.get(column, ""), LONGEST_NAME)
    creature = OwnCreature(speed=speed, **texts)
    creature.check_words()
    return creature


def _encounter_tables(given: Mapping[str, object], system: System) -> dict[str, str]:
    terrains, texts = {key or ANYWHERE: key for key in table_terrains(system)}, {}
    for key, lines in given.items():
        with _locating(f"The encounter table {_shown(key)}"):
            require(key in terrains, f"There is no such terrain. Choose from: {', '.join(terrains)}.")
            if not (isinstance(lines, list) and all(isinstance(line, str) for line in lines)):
                raise Refused("Give a list of its lines.")
            text = "\n".join(map(visible, lines))
            read_table(text)
        texts[terrains[key]] = text.strip()
    return texts
