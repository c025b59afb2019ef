"""Sharing a text's lines out among its character sheets, and among the parts of each."""

from collections.abc import Sequence
from dataclasses import replace

from rules.importing.names import is_absent, stems
from rules.importing.text import tables
from rules.importing.text.body_weight import is_about_looks
from rules.importing.text.clues import Clues
from rules.importing.text.descriptions import animal_in
from rules.importing.text.introductions import Introduction, introduction_in
from rules.importing.text.labels import (
    MAX_FIELDS,
    Part,
    fields_after_gear,
    fields_in,
    part_of,
    place_of_storage,
    split_label,
    whereabouts,
)
from rules.importing.text.lines import BOLD, TextLine
from rules.importing.text.mounts import as_a_field, seatings_by_name, with_mounts_named, with_teams_listed
from rules.importing.text.parts import Section, Sheet
from rules.importing.text.seats import without_seatings
from rules.importing.text.stats import chosen_stat, has_a_stat_among_figures, is_a_line_of_scores, profile
from rules.importing.text.subjects import Subject, Surroundings, add_details, add_seatings
from rules.importing.text.titles import OwnedList, Titles
from rules.importing.text.wrapping import goes_on, goes_on_with_rules

GEAR_PARTS = (Part.GEAR, Part.SOME_GEAR)
NEVER_GEAR = (Part.RULES, Part.SKILLS)
LINES_AHEAD = 30


class SheetSplitter:
    """Goes through the lines once. Each starts a sheet, starts a section, or joins the open section."""

    def __init__(self, lines: Sequence[TextLine], clues: Clues) -> None:
        self.lines, self.clues, self.titles = lines, clues, Titles(clues)
        self.system = clues.reader.system
        self.sheets = [Sheet(0)]
        self.open: Section | None = None
        self.interrupted: Section | None = None  # the list of gear that goes on after a line of money
        self.at = 0
        # Of the last sheet, so that its sections are not searched for every line.
        self.name = ""
        self.gear_level = 0  # of the heading “Equipment”, while the lines are under it
        self.labels: set[tuple[str, ...]] = set()
        self.has_name = self.has_gear = self.has_loose_lines = False

    @property
    def sheet(self) -> Sheet:
        return self.sheets[-1]

    @property
    def following(self) -> Sequence[TextLine]:
        return self.lines[self.at : self.at + LINES_AHEAD]

    @property
    def is_in_gear(self) -> bool:
        return bool(self.open and self.open.part in GEAR_PARTS)

    def split(self) -> list[Sheet]:
        while self.at < len(self.lines):
            line = self.lines[self.at]
            self.at += 1
            self._close_section_before(line)
            if not (self._take_profile(line) or self._take_money(line) or self._take_table(line)):
                self._take(replace(line, text=tables.as_fields(line)) if line.cells else line)
        return self.sheets

    def _close_section_before(self, line: TextLine) -> None:
        if not (self.open and self.open.lines):
            return
        if self.open.part in NEVER_GEAR and goes_on_with_rules(self.open, line, self.clues):
            return
        is_elsewhere = self.open.place or whereabouts(self.open.label)
        lasts = self.open.level or (self.is_in_gear and not is_elsewhere)
        has_ended = self.open.is_one_line and not goes_on(self.open, line, self.clues)
        if has_ended or (line.starts_block and not lasts):
            self.open, self.interrupted = None if line.starts_block else self.interrupted, None

    def _take_profile(self, line: TextLine) -> bool:
        if found := profile(line, self.following):
            self.sheet.scores.append(replace(line, text=found[0]))
            self.at += found[1]
        return bool(found)

    def _take_money(self, header: TextLine) -> bool:
        money = tables.money_under(header, self.following[0], self.clues) if self.following else None
        if money is None:
            return False
        self.at += 1
        self.sheet.sections.append(Section(Part.SOME_GEAR, "Money", lines=[replace(header, text=money)]))
        self.has_gear = True
        return True

    def _take_table(self, header: TextLine) -> bool:
        if not (header.cells and self.following and self.following[0].cells):
            return False
        above = self.open or Section(None)
        if above.part in NEVER_GEAR and (above.level or not above.lines) and "item" not in stems(header.text):
            above.lines += [header, *self._rows()]
        elif tables.lists_gear(header, self.clues):
            is_apart = Part.SOME_GEAR in (above.part, self.clues.part_of(header.cells[0]))
            part, label = Part.SOME_GEAR if is_apart else Part.GEAR, above.label or header.cells[0]
            self._start(Section(part, label, lines=[header, *self._rows()], is_table=True))
            self.open, self.has_gear = None, True
        elif tables.is_a_header_of_fields(header):
            for row in self._rows():
                for piece, text in enumerate(tables.fields_under(header, row), 1):
                    self._take_field(replace(row, text=text, piece=piece))
        elif tables.lists_weapons(header, self.clues):
            names = [replace(row, text=row.cells[0], is_bullet=True) for row in self._rows() if row.cells[0]]
            self._start(Section(Part.SOME_GEAR, above.label or header.cells[0], lines=names))
            self.open, self.has_gear = None, True
        else:
            return False
        return True

    def _rows(self) -> list[TextLine]:
        """Return the rest of a table's rows, and move past them."""
        start = self.at
        while self.following and self.following[0].cells and not self.following[0].starts_block:
            self.at += 1
        return list(self.lines[start : self.at])

    def _take(self, line: TextLine) -> None:
        if not line.is_bullet:
            line = replace(line, text=self.clues.with_colon(line.text))
        line = replace(line, text=with_mounts_named(line.text, self.clues))
        label, value = split_label(line.text)
        part = self._part_of(line, label)
        if owned := self.titles.owned_list(line):
            self._take_owned_list(line, owned)
        elif (label or line.heading_level) and self.clues.holds_spells(label or line.text):
            self._take_spell_book(line, label or line.text, value)
        elif not value and (line.heading_level or part):
            self._take_heading(line, label or line.text, part)
        elif part:
            self._take_fields(line)
        elif place := place_of_storage(label):
            self._start(Section(Part.SOME_GEAR, label, place=place, is_one_line=bool(value)))
            self._add(replace(line, text=value))
        elif not self._take_introduction(line):
            self._take_unlabelled(line, label, value)

    def _take_unlabelled(self, line: TextLine, label: str, value: str) -> None:
        """Take a line whose label, if it has one, is no part of a character sheet."""
        if is_about_looks(line.text) and not (self.is_in_gear and (line.is_bullet or line.indent)):
            self._take_looks(line)
        elif self.clues.is_scores(line) or (chosen_stat(line.text, self.system) and not self.is_in_gear):
            self._take_scores(line)
        elif label and self._begins_a_list(line, label, value):
            self._take_labelled_list(line, label, value)
        elif self._begins_a_sheet(line):
            self._begin(line, line.text)
        elif self.is_in_gear and line.starts_block and self.clues.is_a_sentence(line.text):
            self._start(Section(Part.OTHER, lines=[line]))
        elif not tables.is_a_header_in_words(line):
            self._add(replace(line, text=self.clues.with_animals_gear_in_brackets(line.text)))

    def _part_of(self, line: TextLine, label: str) -> Part | None:
        """Return what a line introduces. In a list, “Fishing gear” and “Hair: a lock of it” are things."""
        part = self.clues.part_of(label or line.text)
        if not part or line.heading_level:
            return part
        if line.is_bullet and self.is_in_gear and (not label or part is Part.OTHER):
            return None
        if not label and part in GEAR_PARTS and self.clues.has_gear_in_brackets(line.text):
            return None
        if not label and self.clues.is_gear_despite_its_words(line.text):
            return None
        if label or self.clues.is_surely_a_label(line.text):
            return part
        is_in_a_list = self.is_in_gear or self.has_loose_lines
        if part in GEAR_PARTS:
            return part if line.starts_block and not is_in_a_list else None
        return part if line.starts_block or not is_in_a_list else None

    def _take_heading(self, line: TextLine, text: str, part: Part | None) -> None:
        level = line.heading_level
        is_in_a_section = bool(self.open and 0 < self.open.level < level)
        is_in_rules = is_in_a_section and self.open is not None and self.open.part in NEVER_GEAR
        is_typed = self.clues.types.among(text) or (not is_in_rules and self.clues.describes_someone(text))
        is_below_title = 0 < self.sheet.level < level or (level == BOLD and not line.starts_block)
        if level <= self.gear_level or not self.gear_level:
            self.gear_level = level if part is Part.GEAR else 0
        if part:
            self._start(Section(part, text, level, is_one_line=part in (Part.NAME, Part.TYPE, Part.LOAD)))
        elif place := place_of_storage(text):
            self._start(Section(Part.SOME_GEAR, text, level, place=place))
        elif not is_typed and (is_in_a_section or self.clues.reader.recognise(text)):
            self._add(replace(line, text=f"{text}:"))
        elif not is_typed and self.gear_level:
            self._start(Section(Part.GEAR, text, level))
        elif not is_typed and is_below_title and (self.has_gear or self.labels or self.sheet.scores):
            self._start(Section(None, text, level))
        else:
            self._begin(line, text).level = level
            if found := introduction_in(text, self.clues):
                self._take_details(line, found)

    def _take_fields(self, line: TextLine) -> None:
        for piece, text in enumerate(fields_in(line.text), line.piece):
            self._take_field(replace(line, text=text, piece=piece))

    def _take_field(self, line: TextLine) -> None:
        if seatings := seatings_by_name(line.text, self.clues):
            self.sheet.seatings += seatings
            return
        label, value = split_label(line.text)
        part = part_of(label) or Part.OTHER
        is_another_name = part is Part.NAME and (self.has_name or self.has_gear or self._has_a_titled_list())
        if is_another_name or (part is Part.TYPE and stems(label) in self.labels):
            self._begin(line, "")
        if part is Part.NAME:
            self.name = value
        is_ranked = part is Part.SKILLS and has_a_stat_among_figures(value, self.system)
        is_scores = any(is_a_line_of_scores(text, self.system) for text in (line.text, value))
        if part is Part.TYPE or is_ranked or is_scores:
            self.sheet.scores.append(line)
        if part is Part.SOME_GEAR and not self.clues.begins_with_gear(value):
            if chosen_stat(line.text, self.system) and not self.clues.reader.recognise(line.text):
                self.sheet.scores.append(line)
                return
            if not is_absent(value) and self.clues.reader.index.find(stems(label)):
                value = line.text  # “Coins: 30”
        is_within_gear = self.is_in_gear and (line.is_bullet or line.indent or part is Part.LOAD)
        outer = self.open if is_within_gear else None
        is_the_main_list = part is Part.GEAR and not whereabouts(label)
        above = self.interrupted or (self.open if self.is_in_gear else None)
        self._start(Section(part, label, is_one_line=bool(value) and not is_the_main_list))
        self._add(replace(line, text=value))
        if part in (Part.NAME, Part.TYPE) and (found := introduction_in(value, self.clues)):
            rest = found.rest if self.clues.count_gear(found.rest) else ""
            self._take_details(line, replace(found, remarks=[], rest=rest))
        if outer and value:
            self._start(replace(outer, lines=[]))
        elif part is Part.SOME_GEAR and above and above.part is Part.GEAR and not whereabouts(above.label):
            self.interrupted = above if value else None

    def _has_a_titled_list(self) -> bool:
        """Return whether the sheet is a title over gear that has no label."""
        loose = self.sheet.lines_under(None) if self.sheet.title else []
        return any(self.clues.begins_with_gear(line.text) for line in loose[:LINES_AHEAD])

    def _take_introduction(self, line: TextLine) -> bool:
        """Take a line that says who someone is, for this sheet or a new one. Return whether it was one."""
        above = self.open.lines if self.open else []
        is_in_rules = self.open and self.open.part in NEVER_GEAR
        is_wrapped = above and above[-1].text.endswith(",") and not line.starts_block
        if is_in_rules or is_wrapped or not (found := introduction_in(line.text, self.clues)):
            return False
        subject = Surroundings(
            line,
            self.following,
            self.sheet,
            self.clues,
            self.name,
            self.has_gear,
            has_a_list=self.has_gear or self.has_loose_lines or self.is_in_gear,
            is_among_bullets=self._is_among_bullets(line),
        ).subject_of(found)
        type_words = found.animal.type_words if found.animal else ""
        if subject is Subject.THIS_SHEET:
            if found.name:  # it is no name after all, but “Veteran” or “Dwarf rat catcher”
                (found.classes if self.clues.describes_someone(found.name) else found.remarks).insert(
                    0, found.name
                )
            self._take_details(line, found)
        elif subject is Subject.ITS_ANIMAL:
            self._take_field(replace(line, text=as_a_field(type_words, found.name, found.rest)))
        elif subject is Subject.ANOTHER:
            self._begin(line, found.name or type_words.capitalize()).is_labelled_list = bool(found.rest)
            self._take_details(line, found)
        return subject is not None

    def _is_among_bullets(self, line: TextLine) -> bool:
        """Return whether it is one more in a list of things, and not the start of a list of its own."""
        above = self.open.lines[-LINES_AHEAD:] if self.open and line.is_bullet else []
        return any(other.depth == line.depth and other.number > self.sheet.number for other in above)

    def _take_details(self, line: TextLine, found: Introduction) -> None:
        add_details(self.sheet, line, found, self.clues)
        if found.rest:
            piece = line.piece + 2 * MAX_FIELDS  # beyond those of the line's fields and mounts
            self._take_rest(replace(line, text=found.rest, is_bullet=False, piece=piece))

    def _take_rest(self, rest: TextLine) -> None:
        """Take what follows an introduction on its line."""
        self.open = self.open if self.is_in_gear else None
        for piece, text in enumerate(fields_after_gear(rest.text), rest.piece):
            field = replace(rest, text=with_mounts_named(text, self.clues), piece=piece)
            if part_of(split_label(field.text)[0]):
                self._take_field(field)
            else:
                self._add(field)

    def _take_scores(self, line: TextLine) -> None:
        scores, gear = self.clues.split_scores(line.text)
        self.sheet.scores.append(replace(line, text=scores))
        self.sheet.sections.append(Section(Part.DEFENCE, lines=[replace(line, text=scores)]))
        if not self.has_gear and scores.lower().startswith(("level", "lvl")):  # “Level 3 dwarf”
            self.sheet.sections.append(Section(Part.TYPE, lines=[replace(line, text=scores)]))
        rest = replace(line, text=gear, piece=line.piece + 1)
        if part_of(split_label(gear)[0]):
            self._take_fields(rest)
        else:
            self._add(rest)

    def _take_looks(self, line: TextLine) -> None:
        looks, gear = self.clues.split_scores(line.text)
        self.sheet.sections.append(Section(Part.OTHER, lines=[replace(line, text=looks)]))
        self.sheet.scores.append(replace(line, text=looks))
        if gear:
            self._take_rest(replace(line, text=gear, piece=line.piece + 1))

    def _take_spell_book(self, line: TextLine, book: str, spells: str) -> None:
        """Take the book as a thing, and what is written in it as spells."""
        outer = self.open if self.is_in_gear else None
        self.open = outer
        self._add(replace(line, text=book))
        self._start(Section(Part.RULES, book, line.heading_level, is_one_line=bool(spells)))
        self._add(replace(line, text=spells))
        if outer and spells:
            self._start(replace(outer, lines=[]))

    def _take_owned_list(self, line: TextLine, owned: OwnedList) -> None:
        is_about_this_sheet = set(stems(owned.owner)) <= set(stems(self.name))
        if not is_about_this_sheet:
            self._begin(line, owned.owner).level = line.heading_level
        self._start(Section(Part.GEAR, owned.owner, line.heading_level))
        self._add(replace(line, text=owned.gear))

    def _take_labelled_list(self, line: TextLine, name: str, value: str) -> None:
        self._begin(line, name).is_labelled_list = True
        rest = replace(line, text=value, is_bullet=False)
        if self.clues.is_scores(rest):
            self._take_scores(rest)
        else:
            self._add(rest)

    def _begins_a_list(self, line: TextLine, label: str, value: str) -> bool:
        """Return whether “Dorn: plate, shield” begins an entry."""
        if not self.clues.may_be_a_name(label):
            return False
        is_a_list = self.titles.labels_a_list(label, value, self.following)
        if self.sheet.is_labelled_list:
            return not line.indent and (is_a_list or self.clues.count_gear(value) > 0)
        is_first = not (self.sheet.sections or self.sheet.title)
        return is_a_list and (is_first or line.starts_block) and not (self.is_in_gear and line.is_bullet)

    def _begins_a_sheet(self, line: TextLine) -> bool:
        """Return whether it is a name. None comes straight after another, or after a label with no lines."""
        is_named = bool(self.sheet.title) or self.has_name
        has_begun = self.has_gear or self.has_loose_lines or bool(self.sheet.scores)
        has_begun |= bool(self.sheet.seatings and line.starts_block and animal_in(line.text, self.clues))
        if (is_named and not has_begun) or (self.open and not self.open.lines):
            return False
        if self._is_among_bullets(line) and not self.clues.describes_someone(line.text):
            return False
        return self._is_above_a_repeated_label(line) or self.titles.is_a_title(
            line, self.following, is_in_gear=self.is_in_gear
        )

    def _is_above_a_repeated_label(self, line: TextLine) -> bool:
        """Return whether a second “Class” or “Equipment” follows, so that even “Pike” is someone's name."""
        if not self.following or line.is_bullet or self.following[0].starts_block or ":" in line.text:
            return False
        label = split_label(self.following[0].text)[0] or self.following[0].text
        is_repeated = stems(label) in self.labels and part_of(label) in (Part.GEAR, Part.TYPE)
        return is_repeated and (line.starts_block or self.clues.may_be_a_name(line.text))

    def _begin(self, line: TextLine, title: str) -> Sheet:
        """Start a sheet. Fields that came before the first name, as front matter does, are part of it."""
        if not title or self.sheet.title or self.has_name or self.has_gear or self.has_loose_lines:
            self.sheets.append(Sheet(line.number))
        self.sheet.number, self.sheet.source, self.sheet.title = line.number, line.source, title
        self.open, self.name, self.labels, self.gear_level = None, title, set(), 0
        self.interrupted = None
        self.has_name = self.has_gear = self.has_loose_lines = False
        return self.sheet

    def _start(self, section: Section) -> None:
        self.sheet.sections.append(section)
        self.labels.add(stems(section.label))
        self.has_name |= section.part is Part.NAME
        self.open, self.interrupted = section, None

    def _add(self, line: TextLine) -> None:
        if self.is_in_gear or not (self.open and self.open.part):
            text, seatings = without_seatings(line.text)
            text, teams = with_teams_listed(text, self.clues)
            add_seatings(self.sheet, line, seatings, self.clues)
            self.sheet.seatings += teams
            line = replace(line, text=text)
        if not line.text:
            return
        is_at_the_top = not (self.open or self.has_loose_lines or self.has_gear)
        if is_at_the_top and self.clues.describes_someone(line.text):
            self.sheet.sections.append(Section(Part.TYPE, lines=[line]))
            return
        if not self.open:
            self.open = Section(None)
            self.sheet.sections.append(self.open)
        self.open.lines.append(line)
        self.has_gear |= self.is_in_gear
        self.has_loose_lines |= self.open.part is None
