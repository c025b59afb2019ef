"""Whom an introduction is about, going by where it stands in the text, and what it adds to their sheet."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from rules.importing.entry_types import NAME
from rules.importing.names import stems
from rules.importing.text.clues import TACK, Clues
from rules.importing.text.descriptions import class_in_words, has_a_level
from rules.importing.text.introductions import Introduction, introduction_in
from rules.importing.text.labels import MAX_FIELDS, Part
from rules.importing.text.lines import TextLine
from rules.importing.text.mounts import mounts_in
from rules.importing.text.parts import Section, Sheet
from rules.importing.text.seats import Seating
from rules.importing.text.titles import Titles


class Subject(Enum):
    """Whom a line is about."""

    THIS_SHEET = auto()
    ITS_ANIMAL = auto()
    ANOTHER = auto()


@dataclass(frozen=True)
class Surroundings:
    """A line, and what has been read of the sheet that it stands in."""

    line: TextLine
    following: Sequence[TextLine]
    sheet: Sheet
    clues: Clues
    name: str  # of the sheet, from its title or its label
    has_gear: bool  # under a label
    has_a_list: bool  # under a label or not
    is_among_bullets: bool

    def subject_of(self, found: Introduction) -> Subject | None:
        """Return whom the line introduces, or None if it is better read as a title or as gear."""
        if not (found.name or found.classes or found.animal) or self._is_about_this_sheet(found):
            return Subject.THIS_SHEET
        if found.animal and found.name and self._is_among_its_owners_gear(found):
            return Subject.ITS_ANIMAL if found.rest and found.is_a_label else None
        return Subject.ANOTHER if self._is_about_another(found) else None

    def _is_about_this_sheet(self, found: Introduction) -> bool:
        """Return whether it is the line under a name, which says what the bearer of that name is."""
        if self.has_a_list:
            return False
        if found.classes and not found.name:
            return True
        if self.sheet.under(Part.TYPE) or not self.name:
            return False
        if not found.name:
            return found.is_surely_someone or self._is_said_to_be_the_animal(found)
        if found.animal or self.sheet.scores:
            return False
        if self.sheet.under(Part.NAME):
            return True  # so the “Veteran” of “Veteran, fighter 1” is only a rank
        # Under a heading, it may instead be the first of a party.
        below = takewhile(lambda line: not line.heading_level, self.following if self.sheet.level else [])
        others = (introduction_in(line.text, self.clues) for line in below)
        return not (found.rest or any(other and other.name for other in others))

    def _is_said_to_be_the_animal(self, found: Introduction) -> bool:
        """Return whether “Pony” under “Name: Biscuit” is what Biscuit is, and not what Biscuit has."""
        begins_with_tack = not TACK.isdisjoint(stems(found.rest.partition(",")[0]))
        is_only_a_type = not self.line.is_bullet and (begins_with_tack or not found.rest)
        if not is_only_a_type or self.sheet.scores or not self.sheet.under(Part.NAME):
            return False
        options = {"animal": f"{self.name} is the animal", "owner": f"{self.name} owns the animal"}
        about, text = f"{self.name}, {self.line.text}", "Whose name is it?"
        return self.clues.reader.answers.ask("owner", about, text, options).answer == "animal"

    def _is_among_its_owners_gear(self, found: Introduction) -> bool:
        """Return whether someone's gear may go on after such a line as “Bess (mule): tent”."""
        if self.line.starts_block or found.scores or found.seatings:
            return False
        return self.is_among_bullets or (self.has_gear and not self.sheet.is_labelled_list)

    @property
    def _stands_alone(self) -> bool:
        return self.line.starts_block and all(line.starts_block for line in self.following[:1])

    def _is_awaited(self, name: str) -> bool:
        """Return whether the line begins a block with the name that “Rides: Bess” has just given."""
        return self.line.starts_block and any(
            name in seating.others for seating in self.sheet.seatings[-MAX_FIELDS:]
        )

    def _is_said_to_be_a_name(self, name: str) -> bool:
        return Titles(self.clues).is_said_to_be_a_name(replace(self.line, text=name), "name")

    def _is_about_another(self, found: Introduction) -> bool:
        is_apart = self.line.starts_block or self.sheet.is_labelled_list or not self.has_a_list
        is_pulled = any(seating.is_harness and seating.names_a_mount for seating in found.seatings)
        if is_pulled and not found.name and (self.is_among_bullets or not (is_apart or found.is_a_label)):
            return False  # the gear that follows is still its owner's
        if not found.name:
            return bool(found.animal and found.is_surely_someone and (is_apart or found.seatings))
        is_owned = found.animal and found.animal.has_an_owner
        if found.scores or found.seatings or is_owned or any(map(has_a_level, found.classes)):
            return not self.is_among_bullets or bool(found.rest or found.scores)
        if found.animal and self._is_awaited(found.name):
            return True
        if found.animal and not found.rest and self.has_gear and self._stands_alone:
            return self._is_said_to_be_a_name(found.name)
        if not found.rest or self.is_among_bullets or not re.match(NAME, found.name):
            return False
        if not (is_apart or found.is_a_label):
            return False  # “Idol (dwarf), 3 torches”
        if found.animal and found.may_be_a_list and not found.is_a_label:
            return self._is_said_to_be_a_name(found.name)
        return True


def add_details(sheet: Sheet, line: TextLine, found: Introduction, clues: Clues) -> None:
    """Give a sheet the type, the scores and the seats in an introduction. Its remarks are left out."""
    classes = " ".join(class_in_words(text, clues) for text in found.classes)
    scores = ", ".join(found.scores)
    texts = {
        Part.TYPE: found.animal.type_words if found.animal else classes,
        Part.DEFENCE: scores,
        Part.OTHER: ", ".join(found.remarks),
    }
    sheet.sections += [
        Section(part, lines=[replace(line, text=text)]) for part, text in texts.items() if text
    ]
    if scores:
        sheet.scores.append(replace(line, text=scores))
    add_seatings(sheet, line, found.seatings, clues)


def add_seatings(sheet: Sheet, line: TextLine, seatings: Sequence[Seating], clues: Clues) -> None:
    """Give a sheet some seats, and the animals that they bring in, as “rides a mule” does."""
    sheet.seatings += seatings
    for piece, seating in enumerate(seatings, line.piece + MAX_FIELDS):
        if mounts := mounts_in(seating, clues):
            lines = [replace(line, text=", ".join(mounts), piece=piece)]
            sheet.sections.append(Section(Part.SOME_GEAR, "Mounts", lines=lines))
