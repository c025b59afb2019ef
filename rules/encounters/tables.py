"""A GM's table of encounters, read from lines such as "1-2 2d6 gnolls"."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.calculators.rolling import DiceRoller
from rules.encounters.numbers_met import MAX_SIDES, Amount, Met, read_met, roll_met
from rules.text.refusals import Refused, require
from rules.text.words import number, span

__all__ = ["LONGEST_TABLE", "MAX_LINES", "EncounterTable", "Met", "read_met", "read_table", "roll_met"]

MAX_LINES = 100
LONGEST_TABLE = 20_000
# Only real dice are summed, so that a d6 table which has lost its first line is not taken for 2d3.
SUMMED_SIDES = (4, 6, 8, 10, 12, 20)
MAX_SUMMED = 5

_LINE = re.compile(
    r"(?P<low>[0-9]{1,4})(?: *(?:[-–—−]|to) *(?P<high>[0-9]{1,4}))?"
    r"(?:\.(?![0-9]+ )|[\s,;:)]|$)"  # the point of "1.5 orcs" does not end a roll
    r"[\s,;:]*(?:[-–—] +)?(?P<met>.*)"
)
_HEADING_DICE = re.compile(r"\b([0-9]{0,4})d([0-9]{1,4}\b|%)", re.IGNORECASE)


class TableLine(NamedTuple):
    """The rolls on which one thing is met."""

    low: int
    high: int
    amount: Amount
    name: str
    line_number: int  # in the text


class EncounterTable(NamedTuple):
    """Lines that between them cover every roll of some dice, once each."""

    dice: int
    sides: int
    lines: Sequence[TableLine]

    @property
    def dice_text(self) -> str:
        """Its dice as they are written: d8, or 2d6."""
        return f"d{self.sides}" if self.dice == 1 else f"{self.dice}d{self.sides}"

    @property
    def names(self) -> list[str]:
        """What can be met, once each."""
        return list(dict.fromkeys(line.name for line in self.lines))

    def roll(self, dice_roller: DiceRoller) -> Met:
        line = self.lines[0]
        if len(self.lines) > 1:
            total = dice_roller.total("What is met", self.dice, self.sides)
            line = next(line for line in self.lines if total <= line.high)
        return Met(line.amount.roll(dice_roller), line.name)


def read_table(text: str) -> EncounterTable:
    """Return the table that a text gives, or refuse and name the line at fault. It may have a heading."""
    require(len(text) <= LONGEST_TABLE, f"A table has at most {number(LONGEST_TABLE)} characters.")
    # A spreadsheet quotes its cells, and Markdown puts bars between them and a rule under the heading.
    bare = (line.replace("|", "\t").replace('"', "").strip() for line in text.splitlines())
    typed = [(line_number, line) for line_number, line in enumerate(bare, 1) if line.strip("-=:,\t ")]
    heading = typed.pop(0) if typed and not _LINE.fullmatch(typed[0][1]) else None
    require(typed, "Type a line for each roll, such as “1-2 2d6 gnolls”.")
    require(len(typed) <= MAX_LINES, f"A table has at most {MAX_LINES} lines.")
    lines = sorted(_read_line(line_number, line) for line_number, line in typed)
    _check_coverage(lines)
    table = EncounterTable(*_dice_for(lines), lines)
    if heading:
        _check_heading(table, *heading)
    return table


def _roll(digits: str) -> int:
    return 100 if digits == "00" else int(digits)


def _read_line(line_number: int, line: str) -> TableLine:
    try:
        if not (found := _LINE.fullmatch(line)):
            raise Refused("Start with the roll, such as “3” or “1-2”, and then say what is met.")
        low, high = _roll(found["low"]), _roll(found["high"] or found["low"])
        require(low <= high, "Put the lower roll first.")
        require(low >= 1 and high <= MAX_SIDES, f"A roll is from 1 to {number(MAX_SIDES)}.")
        return TableLine(low, high, *read_met(found["met"]), line_number)
    except Refused as refusal:
        raise Refused(f"Line {line_number}: {refusal}") from None


def _check_coverage(lines: Sequence[TableLine]) -> None:
    for before, line in pairwise(lines):
        require(
            line.low > before.high,
            f"Line {line.line_number}: A roll of {line.low} is on line {before.line_number} too.",
        )
        require(
            line.low == before.high + 1,
            f"Line {line.line_number}: No line covers a roll of {span(before.high + 1, line.low - 1)}.",
        )


def _dice_for(lines: Sequence[TableLine]) -> tuple[int, int]:
    """Return the number and the sides of the dice whose rolls are just those that the lines cover."""
    lowest, highest = lines[0].low, lines[-1].high
    sides, left_over = divmod(highest, lowest)
    require(
        lowest == 1 or (lowest <= MAX_SUMMED and not left_over and sides in SUMMED_SIDES),
        f"Line {lines[0].line_number}: The rolls cover {span(lowest, highest)}. "
        "Start at 1, or cover a sum of like dice, such as 2–12.",
    )
    return lowest, sides


def _check_heading(table: EncounterTable, line_number: int, heading: str) -> None:
    """Refuse a heading that names other dice than the lines cover."""
    named = [
        (int(dice or 1), 100 if sides == "%" else _roll(sides))
        for dice, sides in _HEADING_DICE.findall(heading)
    ]
    require(
        named in ([], [(table.dice, table.sides)]),
        f"Line {line_number}: The lines below are for {table.dice_text}, but this heading names other dice.",
    )
