"""Which lines begin someone's sheet or list."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.importing.names import gist, stems, word_set
from rules.importing.text.body_weight import is_about_looks
from rules.importing.text.clues import CLASSES, Clues
from rules.importing.text.labels import Part, split_label
from rules.importing.text.lines import TextLine
from rules.importing.text.stats import count_scores, is_a_profile_header
from rules.loads.stats import Kind

MAX_WORDS_IN_A_NAME = 3
FOLLOWERS = word_set("retainer hireling henchman follower torchbearer porter")
PRONOUNS = word_set("he she it they i we also each everyone")
_AFTER_THE_NAME = re.compile(r"[,(\[|\t]|\s[-–—]\s|—|:\s|  | (?=(?:pulled|drawn|ridden) by )")
_OWNED = re.compile(
    r"(?:(.{1,40})['’]s|(?:the )?(party|group|shared|mule|horse|cart|wagon)) "
    r"(?:gear|equipment|inventory|items|possessions|trappings|stuff|load|loot|treasure|supplies|funds?)",
    re.IGNORECASE,
)
_CARRIES = re.compile(r"((?:[A-Z][\w'’-]{0,30} ){1,3})(?:carries|has|wears|is carrying|is wearing):? (.+)")


class OwnedList(NamedTuple):
    """A list of gear that has its owner's name as its label."""

    owner: str
    gear: str  # as much of it as is on the same line


def split_title(title: str) -> tuple[str, str]:
    """Return the name in “Dorn, dwarf”, and the rest."""
    name, *rest = _AFTER_THE_NAME.split(title, maxsplit=1)
    return name.strip(), "".join(rest)


class Titles:
    """Tells the lines that name someone, and so start a character sheet."""

    def __init__(self, clues: Clues) -> None:
        self.clues = clues

    def owned_list(self, line: TextLine) -> OwnedList | None:
        """Return whose gear a line gives: “Dorn’s gear:”, “Dorn carries…”, “Retainer: Tom, …”."""
        label, value = split_label(line.text)
        if line.is_bullet:
            return None
        if (label or line.heading_level or line.starts_block) and (
            owned := _OWNED.fullmatch(label or line.text)
        ):
            owner = owned[1] or owned[2]
            is_a_thing = not CLASSES.isdisjoint(stems(owner)) or self.clues.reader.recognise(owned[0])
            return None if is_a_thing else OwnedList(owner, value)
        if (
            gist(label) in FOLLOWERS
            and self.clues.count_gear(value)
            and not self.clues.begins_with_gear(value)
        ):
            owner, _, gear = value.partition(",")
            return OwnedList(owner, gear.strip()) if gear else None
        if (said := _CARRIES.fullmatch(line.text)) and PRONOUNS.isdisjoint(stems(said[1])):
            is_a_list = self.clues.may_be_a_name(said[1]) and self.clues.begins_with_gear(said[2])
            return OwnedList(said[1].strip(), said[2]) if is_a_list else None
        return None

    def labels_a_list(self, label: str, value: str, following: Sequence[TextLine]) -> bool:
        """Return whether “Dorn: plate, shield” may be a name and its gear, as “Left hand: shield” is not."""
        next_text = following[0].text if following else ""
        count = self.clues.count_gear(value or next_text)
        if count != 1:
            return count > 1 or count_scores(value) > 2
        return bool(not value or split_label(next_text)[0] or self.clues.types.among(label))

    def is_a_title(self, line: TextLine, following: Sequence[TextLine], *, is_in_gear: bool) -> bool:
        """Return whether a line that is no heading is someone's name, asking if it may be a thing."""
        if not following or line.indent or ":" in line.text or not self.clues.may_be_a_name(line.text):
            return False
        after = following[0]
        if (line.starts_block or self._has_name_and_type(line)) and self._opens_a_sheet(after):
            return True
        if line.is_bullet:
            is_over_a_list = after.depth > line.depth and not is_in_gear
            return is_over_a_list and (
                self._has_name_and_type(line) or self.is_said_to_be_a_name(line, "name")
            )
        if not line.starts_block:
            is_over_a_type = self.clues.describes_someone(after.text) and self._is_a_bare_name(line.text)
            return is_over_a_type and any(map(self._opens_a_sheet, following[1:2]))
        if self._has_name_and_type(line):
            return True
        if after.starts_block:
            return False
        is_over_gear = self.clues.begins_with_gear(after.text)
        if after.is_bullet or self.clues.describes_someone(after.text):
            return not self._begins_a_list_of_things(line, after)
        if is_over_gear and self.clues.names_a_type(line.text):
            return not self._begins_a_list_of_things(line, after)
        if not (is_over_gear and self._is_a_bare_name(line.text)):
            return False
        has_more_blocks = line.number > 1 or any(other.starts_block for other in following)
        return self.is_said_to_be_a_name(line, "name" if has_more_blocks or "," in after.text else "thing")

    def _opens_a_sheet(self, line: TextLine) -> bool:
        """Return whether it is what follows a name: scores, or a label such as “Class”."""
        part = self.clues.part_of(split_label(line.text)[0] or line.text)
        is_a_label = part not in (None, Part.SOME_GEAR, Part.LOAD)
        return (
            is_a_label or is_about_looks(line.text) or self.clues.is_scores(line) or is_a_profile_header(line)
        )

    def _has_name_and_type(self, line: TextLine) -> bool:
        name, rest = split_title(line.text)
        return self.clues.describes_someone(rest) and not self.clues.describes_someone(name)

    def _is_a_bare_name(self, text: str) -> bool:
        words = stems(text)
        is_short = len(words) <= MAX_WORDS_IN_A_NAME and gist(text).isalpha() and "," not in text
        return is_short and not any(self.clues.reader.index.parts(words))

    def is_said_to_be_a_name(self, line: TextLine, guess: str) -> bool:
        options = {"name": "Whose gear it is", "thing": "A thing"}
        text = "Is it a name, or a thing?"
        return self.clues.reader.answers.ask("title", line.text, text, options, guess=guess).answer == "name"

    def _begins_a_list_of_things(self, line: TextLine, after: TextLine) -> bool:
        """Return whether it is “Mule” above “Sword”: a list that begins with a mule, not the mule's list."""
        found = self.clues.types.named(line.text)
        if not found or found.kind is Kind.CHARACTER or len(stems(line.text)) > 2 or "(" in line.text:
            return False
        return line.number == 1 and not after.is_bullet and "," not in after.text
