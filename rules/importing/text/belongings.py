"""Which lines of a character sheet are its gear."""

import re
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import replace

from rules.importing.gear.things import Thing
from rules.importing.gear.vocabulary import CARGO, STATES
from rules.importing.names import gist, quoted, stems
from rules.importing.sheets import grid
from rules.importing.sheets.columns import column_of
from rules.importing.sheets.items import ItemReader
from rules.importing.sheets.table import Spreadsheet
from rules.importing.text.clues import GLANCE, MAX_WORDS_IN_A_THING, Clues
from rules.importing.text.labels import (
    LABEL_WORDS,
    Part,
    is_on_the_body,
    place_of_storage,
    split_label,
    whereabouts,
)
from rules.importing.text.lines import TextLine
from rules.importing.text.outline import things_in
from rules.importing.text.parts import Section, Sheet
from rules.interface.records import ItemRecord, RosterRecord
from rules.loads.gear import State
from rules.loads.stats import Kind

_SETS_A_STATE = ("packed", "stowed", "stored", "dropped")


class Belongings:
    """The gear of one sheet: `things` from its lines, and `tables` of items from its tables."""

    def __init__(self, sheet: Sheet, clues: Clues, roster: RosterRecord) -> None:
        self.sheet, self.clues, self.reader, self.roster = sheet, clues, clues.reader, roster
        self.has_heading = bool(sheet.under(Part.GEAR))
        self.things: list[Thing] = []
        self.cargo: list[Thing] = []  # those of the things that are under “Cargo”
        self.tables: list[list[ItemRecord]] = []
        self._counts: dict[str, int] = {}  # of what has been found, by its name in the catalogue
        self._outside: list[tuple[TextLine, Section]] = []
        self._read()

    def table_items(self, start: int) -> list[ItemRecord]:
        """Return the items of its tables, as they are when they follow `start` others."""
        items: list[ItemRecord] = []
        for table in self.tables:
            offset = start + len(items)
            items += [
                replace(item, inside=None if item.inside is None else item.inside + offset) for item in table
            ]
        return items

    def unread_lines(self) -> Iterator[tuple[TextLine, Part | None]]:
        """Yield the lines that are not gear, each with the part of the sheet that it is in."""
        return ((line, section.part) for line, section in self._outside)

    def _read(self) -> None:
        """Read the main list first, since “Weapons” and the other lines may only repeat it."""
        sections = [section for section in self.sheet.sections if section.part not in (Part.NAME, Part.TYPE)]
        for section in sections:
            if not _is_apart(section):
                self._read_section(section, {})
        in_main_list = dict(self._counts)
        for section in filter(_is_apart, sections):
            self._read_section(section, in_main_list)
        for line, section in self._outside:
            self._read_outside(line, section)
        if not (self.things or any(self.tables)):
            self.things = self._stated_load()
        self.things.sort(key=lambda thing: int(thing.item.source.split(".")[0]))

    def _read_section(self, section: Section, in_main_list: Mapping[str, int]) -> None:
        if section.is_table:
            self._read_table(section, in_main_list)
            return
        lines = []
        for line in section.lines:
            if self._is_gear(line, section):
                lines.append(line)
            else:
                self._outside.append((line, section))
        things = self._placed(things_in(lines, self.reader), section)
        self._keep([thing for thing in things if not self._is_repeated(thing, section.label, in_main_list)])

    def _placed(self, things: list[Thing], section: Section) -> list[Thing]:
        """Return the things where their label puts them: “Packed”, “At the inn”, “Gear on the mule”."""
        where = whereabouts(section.label)
        animal = self.clues.types.among(where)
        if things and animal and animal.kind is not Kind.CHARACTER:
            item = ItemRecord(animal.label, source=f"{things[0].item.source}.on")
            return [Thing(item, contents=things, entry_type=(animal.kind, animal.slug))]
        place = section.place or place_of_storage(where)
        label = gist(section.label)
        if label in CARGO and not place:
            self.cargo += things
        for thing in things:
            if place:
                thing.stated_state, thing.item.place = thing.stated_state or State.STORED, place
            elif label in _SETS_A_STATE:
                thing.stated_state = thing.stated_state or STATES[label]
        return things

    def _read_table(self, section: Section, in_main_list: Mapping[str, int]) -> None:
        header, *rows = section.lines
        names_its_items = {"item", "name"} & {*map(column_of, header.cells)}
        headings = header.cells if names_its_items else ["Item", *header.cells[1:]]
        lines = [grid.line_of(row.number, row.cells) for row in rows]
        table = Spreadsheet(grid.Grid(headings, lines), self.reader, is_gear=True)
        items = ItemReader(table, self.reader).read(table.rows)
        self.roster.warnings += table.warnings
        if where := whereabouts(section.label):
            self.roster.warnings.append(
                f"Line {header.number}: the table is under {quoted(where)}, but was taken to be carried."
            )
        things = [replace(self.reader.recognise(item.name) or Thing(item), item=item) for item in items]
        if all(item.inside is None for item in items):  # or else each must keep its place in the list
            things = [thing for thing in things if not self._is_repeated(thing, section.label, in_main_list)]
        self.tables.append([thing.item for thing in things])
        self._count(things)

    def _read_outside(self, line: TextLine, section: Section) -> None:
        """Ask about the gear on a line that is not among the gear, or warn of it, or just list the line."""
        mentioned = [thing for thing in self._mentioned(line, section.part) if self._is_new(thing)]
        if carried := [thing for thing in mentioned if self._is_said_to_be_carried(thing, line)]:
            self._keep(carried)
            return
        if not mentioned and section.part in (None, Part.OTHER) and (name := self._gear_in_prose(line.text)):
            self.roster.warnings.append(
                f"Line {line.number} names {quoted(name)}, but is not among the gear, and was left out."
            )
        if section.part not in (Part.DEFENCE, Part.SKILLS):
            label = f"{section.label}: " if section.is_one_line and line is section.lines[0] else ""
            self.roster.left_out.append((line.number, label + line.text))

    def _keep(self, things: Sequence[Thing]) -> None:
        self.things += things
        self._count(things)

    def _count(self, things: Sequence[Thing]) -> None:
        self._counts |= {thing.listed.name: thing.item.quantity for thing in _all(things) if thing.listed}

    def _is_new(self, thing: Thing) -> bool:
        return thing.listed is not None and thing.listed.name not in self._counts

    def _is_gear(self, line: TextLine, section: Section) -> bool:
        if section.part in (Part.GEAR, Part.SOME_GEAR):
            return line.is_bullet or not self._is_prose(line)
        if section.part is None and not self.has_heading:
            return not self._is_prose(line)
        return section.part is None and self.clues.is_money(line.text)

    def _is_prose(self, line: TextLine) -> bool:
        """Return whether it is a sentence, or a field such as “Homeland: the north”, with no gear in it."""
        _, value = split_label(line.text)
        is_a_field = bool(value) and ":" in line.text and not re.search(r"\d", value)
        is_long = len(stems(re.split("[,(]", line.text, maxsplit=1)[0])) > MAX_WORDS_IN_A_THING
        if not (is_a_field or is_long or self.clues.is_a_sentence(line.text)):
            return False
        things = _all(self.clues.glance_at(line.text)[0])
        is_an_animal = self.clues.types.beast_or_craft
        return not any(thing.listed or is_an_animal(stems(thing.item.name)) for thing in things)

    def _is_repeated(self, thing: Thing, label: str, in_main_list: Mapping[str, int]) -> bool:
        """Return whether something under “Weapons” is the one that is under “Equipment” too."""
        if not thing.listed or thing.contents or thing.listed.name not in in_main_list:
            return False
        if thing.listed.is_coin and in_main_list[thing.listed.name] != thing.item.quantity:
            return False
        options = {"once": "The same, listed twice", "twice": "Another"}
        text = f"It is under “{label}” and among the rest of the gear. Is it the same?"
        return self.reader.answers.ask("twice", thing.item.name, text, options).answer == "once"

    def _stated_load(self) -> list[Thing]:
        """Return a lump of baggage for a sheet that has “Encumbrance: 560” and no gear."""
        for line in self.sheet.lines_under(Part.LOAD):
            if load := re.fullmatch(r"(\d[\d,.]*) ?([a-z]*)", line.text):
                return self.reader.read(f"{load[1]} {load[2] or self.reader.system.weight_unit}", line.source)
        return []

    def _mentioned(self, line: TextLine, part: Part | None) -> list[Thing]:
        """Return the gear that a line outside the list plainly names, as “AC 4 (chain mail)” does."""
        if part is Part.DEFENCE:
            in_brackets = re.findall(r"\(([^()]{1,200})\)", line.text)
            names = in_brackets or re.findall(r"[^\W\d][^,:\d]{0,100}", line.text)
            things, _ = self.clues.glance_at(", ".join(names))
            things = [thing for thing in things if thing.item.state is State.WORN]
        elif part in (None, Part.OTHER) and len(line.text) < GLANCE:
            things, is_sure = self.clues.glance_at(line.text)
            things = things if is_sure else []
        else:
            return []
        things = deepcopy(things)  # another line may have the same words
        for thing in _all(things):
            thing.item.source = f"{line.source}.m{thing.item.source}"
        return things

    def _is_said_to_be_carried(self, thing: Thing, line: TextLine) -> bool:
        options = {"yes": "Yes, add it", "no": "No, leave it out"}
        text = f"Line {line.number} names it, but it is not among the gear. Is it carried?"
        guess = "no" if self.has_heading else "yes"
        question = self.reader.answers.ask(
            f"outside{line.number}", thing.item.name, text, options, guess=guess
        )
        return question.answer == "yes"

    def _gear_in_prose(self, text: str) -> str:
        """Return the first money in a text, or else the first gear that the sheet does not already list."""
        for amount in re.findall(r"\b\d[\d,]{0,9} ?[A-Za-z]{2,12}", text[:GLANCE])[:3]:
            if self.clues.is_money(amount):
                return str(amount)
        words = stems(text)
        if "spell" in words:
            return ""
        runs = (words[start : start + size] for start in range(len(words)) for size in (2, 1))
        named = [
            " ".join(run) for run in runs if not LABEL_WORDS.issuperset(run) and self.reader.index.find(run)
        ]
        listed = {word for name in self._counts for word in stems(name)} if named else set()
        return next((name for name in named if listed.isdisjoint(name.split())), "")


def _is_apart(section: Section) -> bool:
    """Return whether it is such a list as “Weapons”, which may repeat some of the main list."""
    has_a_place = section.place or whereabouts(section.label) or is_on_the_body(section.label)
    return section.part is Part.SOME_GEAR and not has_a_place and gist(section.label) not in CARGO


def _all(things: Sequence[Thing]) -> Iterator[Thing]:
    waiting = list(things)
    for thing in waiting:  # grows as it goes
        waiting += thing.contents
        yield thing
