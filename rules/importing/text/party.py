"""From plain text to a roster: an entry for each character sheet, and for each animal that one lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import Any

from rules.importing.entry_types import FoundType, type_finder
from rules.importing.gear.item_names import fitted
from rules.importing.gear.packing import as_items
from rules.importing.gear.reader import GearReader
from rules.importing.gear.things import Thing
from rules.importing.loads import loaded_bearers
from rules.importing.names import gist, quoted, stems, word_set
from rules.importing.strength import note_unused_strength
from rules.importing.text.belongings import Belongings
from rules.importing.text.body_weight import add_body_weight
from rules.importing.text.clues import CLASSES, TACK, Clues
from rules.importing.text.labels import Part
from rules.importing.text.lines import TextLine, lines_of
from rules.importing.text.parts import Sheet
from rules.importing.text.seats import Seating, seat
from rules.importing.text.sheets import SheetSplitter
from rules.importing.text.stats import choices_in, gives_strength, scores_in, stats_mentioned
from rules.importing.text.titles import split_title
from rules.interface.records import UNNAMED, EntryRecord, RosterRecord, numbered
from rules.loads.stats import Kind
from rules.text import words
from rules.text.files import Unreadable
from rules.text.limits import MAX_ENTRIES

NOTHING_FOUND = "No gear and no character was found in this text."
SPEEDS = ("feet_per_turn", "rate", "base_mr")  # unladen here, though a sheet gives the laden one
_RACES = word_set("race specie ancestry kin type")


def read(text: str, reader: GearReader) -> RosterRecord:
    """Return the roster that a text gives."""
    roster, clues = RosterRecord(), Clues(reader)
    sheets = SheetSplitter(lines_of(text, roster.warnings), clues).split()
    reader.finds_type = clues.types.beast_or_craft
    seatings: list[tuple[list[EntryRecord], Seating]] = []  # each with the entries of its sheet
    for sheet in sheets:
        entries = _entries(sheet, clues, roster)
        roster.entries += entries
        seatings += [(entries, seating) for seating in sheet.seatings]
        if len(roster.entries) > MAX_ENTRIES:
            raise Unreadable(f"The text has more than {words.number(MAX_ENTRIES)} entries.")
    if not (roster.entries or reader.answers.asked):
        raise Unreadable(NOTHING_FOUND)
    roster.entries = _without_mentions(roster.entries, {sheet.source for sheet in sheets})
    places = {id(entry): at for at, entry in enumerate(roster.entries)}
    for entries, seating in seatings[:MAX_ENTRIES]:
        if own := [places[id(entry)] for entry in entries if id(entry) in places]:
            seat(own, seating, roster, reader.system)
    roster.left_out.sort()
    return roster


def _without_mentions(entries: list[EntryRecord], sheet_sources: set[str]) -> list[EntryRecord]:
    """Return the entries without the horse of “Mount: Star (horse)”, if Star has a sheet of its own."""
    with_sheets = {(entry.kind, entry.name) for entry in entries if entry.source in sheet_sources}
    return [
        entry
        for entry in entries
        if entry.source in sheet_sources or entry.items or (entry.kind, entry.name) not in with_sheets
    ]


def _entries(sheet: Sheet, clues: Clues, roster: RosterRecord) -> list[EntryRecord]:
    """Return whoever a sheet is about, if anyone, and then their animals."""
    reader = clues.reader
    entry = _entry(sheet, reader, roster.warnings)
    add_body_weight(entry, sheet, reader, roster.warnings)
    belongings = Belongings(sheet, clues, roster)
    if entry.kind is Kind.MOUNT:
        belongings.cargo += _after_a_vehicle(belongings.things)
    animals = _without_repeats(_take_animals(belongings.things), reader)
    if mount := next((animal for animal in animals if not _is_a_craft(animal)), None):
        _saddle(mount, belongings.things, reader)
    if animals and belongings.cargo and entry.kind in (Kind.CHARACTER, Kind.MOUNT):
        _load_cargo(animals, belongings, f"{entry.name}’s cargo" if entry.is_named else "Cargo")
    entry.items = as_items(belongings.things, reader.answers)
    entry.items += belongings.table_items(len(entry.items))
    given = _add_stats(entry, sheet, reader, roster.warnings)
    roster.warnings += _stats_left_out(entry, given, belongings)
    entries = [entry] if _is_someone(entry, sheet) else []
    if sheet.title and not entries:
        roster.left_out.append((sheet.number, sheet.title))
    owner = entry.name if entry.is_named and entries and entry.kind is Kind.CHARACTER else ""
    for animal in animals:
        entries += _animal_entries(animal, owner, reader)
    return entries


def _is_someone(entry: EntryRecord, sheet: Sheet) -> bool:
    """Return False for a title, such as “The party”, with nothing under it."""
    if entry.items or entry.gives_type or any(not seating.vehicle for seating in sheet.seatings):
        return True
    if entry.is_named:
        return bool(sheet.scores or sheet.under(Part.NAME, Part.TYPE, Part.GEAR))
    return bool(entry.overrides)


def _animal_entries(animal: Thing, owner: str, reader: GearReader) -> list[EntryRecord]:
    assert animal.entry_type
    name = f"{owner}’s {animal.item.name.lower()}" if owner else animal.item.name
    items = as_items(animal.contents, reader.answers)
    entry = EntryRecord(
        fitted(animal.entry_name or name), *animal.entry_type, items=items, source=animal.item.source
    )
    return numbered(entry, animal.item.quantity)


def _without_repeats(animals: Iterable[Thing], reader: GearReader) -> list[Thing]:
    """Return one mule for “Gear: mule” and “On the mule: tent”, unless the user says that there are two."""
    options = {"once": "The same one", "twice": "Another"}
    kept: list[Thing] = []
    unladen: dict[object, Thing] = {}  # by type
    for animal in animals:
        first = unladen.get(animal.entry_type) if animal.item.quantity == 1 and animal.contents else None
        text = "It is named twice. Is it the same one?"
        if first and first.entry_name and animal.entry_name not in ("", first.entry_name):
            first = None
        if first and reader.answers.ask("animal", animal.item.name, text, options).answer == "once":
            first.contents += animal.contents
            first.entry_name = first.entry_name or animal.entry_name
            continue
        kept.append(animal)
        if animal.item.quantity == 1 and not animal.contents:
            unladen[animal.entry_type] = animal
    return kept


def _saddle(animal: Thing, things: list[Thing], reader: GearReader) -> None:
    """Move the tack in “riding horse, saddle, sword” to the horse, unless the user says otherwise."""
    options = {"animal": f"The {animal.item.name.lower()}", "owner": "Its owner"}
    kept = []
    for thing in things:
        if (
            _is_tack(thing)
            and reader.answers.ask("tack", thing.item.name, "Who carries it?", options).answer == "animal"
        ):
            animal.contents.append(thing)
        else:
            kept.append(thing)
    things[:] = kept


def _is_a_craft(thing: Thing) -> bool:
    return thing.entry_type is not None and thing.entry_type[0] is not Kind.MOUNT


def _is_tack(thing: Thing) -> bool:
    return thing.listed is not None and not TACK.isdisjoint(stems(thing.listed.name))


def _after_a_vehicle(things: Sequence[Thing]) -> list[Thing]:
    """Return the gear that follows an empty cart in a list, and so may be in it."""
    following = dropwhile(lambda thing: thing.contents or not _is_a_craft(thing), things)
    return [thing for thing in following if not (thing.entry_type or _is_tack(thing))]


def _load_cargo(animals: Sequence[Thing], belongings: Belongings, about: str) -> None:
    """Move what is under “Cargo” to a sheet's cart, or else its animal, unless the user says otherwise."""
    carrier = next(filter(_is_a_craft, animals), animals[0])
    options = {"animal": f"The {carrier.item.name.lower()}", "owner": "Its owner"}
    if belongings.reader.answers.ask("cargo", about, "Who carries it?", options).answer == "animal":
        cargo = set(map(id, belongings.cargo))
        carrier.contents += [thing for thing in belongings.things if id(thing) in cargo]
        belongings.things[:] = [thing for thing in belongings.things if id(thing) not in cargo]


def _take_animals(things: list[Thing]) -> Iterator[Thing]:
    """Remove the mules and carts from a list of things, at any depth, and yield them."""
    lists = [things]
    for listed in lists:  # grows as it goes
        lists += [thing.contents for thing in listed]
        yield from [thing for thing in listed if thing.entry_type]
        listed[:] = [thing for thing in listed if not thing.entry_type]


def _entry(sheet: Sheet, reader: GearReader, warnings: list[str]) -> EntryRecord:
    """Return an entry with its name and its type. With no word of its type, it is the first species."""
    title = next((line.text for line in sheet.lines_under(Part.NAME)), sheet.title)
    name, rest = split_title(title)
    name = fitted(name or title)
    found = _type(sheet, name, rest, reader)
    if found and not found.is_exact and found.kind is not Kind.CHARACTER:
        warnings.append(f"Line {sheet.number}: {name or UNNAMED} was taken for a {found.label.lower()}.")
    people = reader.system.catalogues[Kind.CHARACTER].labels
    usual = next(iter(people))
    for section in sheet.under(Part.TYPE):
        if not found and section.lines and gist(section.label) in _RACES:
            race = quoted(section.lines[0].text)
            warnings.append(
                f"Line {section.lines[0].number}: {race} is not in the catalogue, "
                f"so it was taken for “{people[usual]}”."
            )
    kind, slug = found[:2] if found else (Kind.CHARACTER, usual)
    return EntryRecord(
        name or UNNAMED, kind, slug, source=sheet.source, is_named=bool(name), gives_type=bool(found)
    )


def _type(sheet: Sheet, name: str, after_name: str, reader: GearReader) -> FoundType | None:
    """Return the type that a sheet's race gives, or else its class, or else its title."""
    types = type_finder(reader.system)
    races_first = sorted(sheet.under(Part.TYPE), key=lambda section: gist(section.label) not in _RACES)
    for text in (*(line.text for section in races_first for line in section.lines), after_name):
        # A mule skinner or a boatman is a person.
        found = types.among(text)
        if found and (found.kind is Kind.CHARACTER or types.named(re.sub(r"[\d)]", "", text))):
            return found
    found = types.among(f"{name} {sheet.title}")
    if found and found.kind is Kind.CHARACTER:
        return found
    is_a_person = sheet.lines_under(Part.TYPE) or not CLASSES.isdisjoint(stems(after_name))
    return None if is_a_person else types.named(name.split(" the ")[-1])


def _add_stats(entry: EntryRecord, sheet: Sheet, reader: GearReader, warnings: list[str]) -> set[str]:
    """Give an entry the stats that its sheet does, and return their fields."""
    system = reader.system
    type_words = " ".join([sheet.title, *(line.text for line in sheet.lines_under(Part.TYPE, Part.NAME))])
    skills = "\n".join(line.text for line in sheet.lines_under(Part.SKILLS))
    entry.overrides |= choices_in(type_words, skills, system, entry.kind)
    speeds: dict[str, tuple[Any, str]] = {}
    for name, value, written in scores_in(sheet.scores, system, entry.kind, warnings):
        if name in SPEEDS:
            speeds.setdefault(name, (value, written))
        else:
            entry.overrides.setdefault(name, value)
    if gives_strength(sheet.scores):
        note_unused_strength(entry, system, warnings)
    for name, (value, written) in speeds.items():
        if _is_unladen(entry, name, value, written, reader):
            entry.overrides[name] = value
    return {*entry.overrides, *speeds}


def _stats_left_out(entry: EntryRecord, given: set[str], belongings: Belongings) -> Iterator[str]:
    """Yield a warning for each line that seems to give a stat which the entry has not been given."""
    sheet, system = belongings.sheet, belongings.reader.system
    top = [TextLine(sheet.number, sheet.title), *sheet.lines_under(Part.NAME, Part.TYPE)]
    for line, part in [*((line, None) for line in top), *belongings.unread_lines()]:
        by_initials = part not in (Part.SKILLS, Part.RULES)  # the S of “Swim S 35” says what to roll against
        mentioned = stats_mentioned(line.text, system, entry.kind, by_initials=by_initials)
        if labels := [label for name, label in mentioned.items() if name not in given]:
            yield (
                f"Line {line.number} seems to give {words.listed(labels)}, which could not be read there. "
                f"After saving, open {entry.name} on the roster and look under Stats."
            )
            given.update(mentioned)


def _is_unladen(entry: EntryRecord, name: str, value: Any, written: str, reader: GearReader) -> bool:
    """Return whether a sheet's speed is a new full speed. If it is the one that we work out, it is not."""
    [loaded] = loaded_bearers(RosterRecord([replace(entry)]), reader.system)
    usual = getattr(loaded.bearer.stats, name)
    if value in (loaded.rate, usual):
        return False
    options = {
        "laden": f"The speed under load, so work it out from the gear: {loaded.speed.detail}",
        "unladen": "The speed with no load and no armour",
    }
    guess = "laden" if entry.kind is Kind.CHARACTER and value <= max(usual or 0, loaded.rate) else "unladen"
    question = reader.answers.ask(
        "speed", f"{entry.name}, {written}", "Which speed is that?", options, guess=guess
    )
    return question.answer == "unladen"
