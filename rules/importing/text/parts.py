"""A character sheet as a text gives it: a title, and lines under labels."""

from dataclasses import dataclass, field

from rules.importing.text.labels import Part
from rules.importing.text.lines import TextLine
from rules.importing.text.seats import Seating


@dataclass
class Section:
    """The lines under one label."""

    part: Part | None  # None where there is no label
    label: str = ""
    level: int = 0  # of its heading, if it has one
    lines: list[TextLine] = field(default_factory=list)
    is_table: bool = False
    is_one_line: bool = False  # “Spells: sleep, shield” does not take in the lines that follow
    place: str = ""  # where its things are stored, if they are not carried


@dataclass
class Sheet:
    """What a text says of one entry."""

    number: int  # of its first line
    source: str = "0"
    title: str = ""  # its name, perhaps with its type
    level: int = 0  # of its heading, if it has one
    is_labelled_list: bool = False  # “Dorn: plate, shield”
    sections: list[Section] = field(default_factory=list)
    scores: list[TextLine] = field(default_factory=list)
    seatings: list[Seating] = field(default_factory=list)

    def under(self, *parts: Part | None) -> list[Section]:
        return [section for section in self.sections if section.part in parts]

    def lines_under(self, *parts: Part | None) -> list[TextLine]:
        return [line for section in self.under(*parts) for line in section.lines]
