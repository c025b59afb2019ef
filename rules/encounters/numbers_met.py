"""What is met and how many, as a GM types it: "2d6 gnolls", "a dozen gnolls" or "an ogre"."""

import re
from typing import NamedTuple

from rules.calculators.rolling import DiceRoller
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import require
from rules.text.spelt_numbers import leading_count
from rules.text.words import number

MAX_COUNT = 100_000
MAX_DICE = 100
MAX_SIDES = 1000
LONGEST_TEXT = 2 * LONGEST_NAME

_ARTICLES = ("a", "an", "the")
_DICE = r"(?P<dice>[0-9]*)d(?P<sides>[0-9]+)(?: ?(?P<plus>[-+] ?[0-9]+))?"
_AMOUNT = rf"(?:{_DICE}|(?P<count>[1-9][0-9]{{0,2}}(?:,[0-9]{{3}})+|[0-9]+))"
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT}(?: ?[x×])?[ ,]+(?P<name>.*)", re.IGNORECASE)
# It must be set apart from the name, or "Guard 2" would be two guards.
_AMOUNT_LAST = re.compile(rf"(?P<name>.*?)(?: ?, ?| ?\(| (?=[0-9]*d[0-9])){_AMOUNT}\)?", re.IGNORECASE)
_STRAY_NUMBER = re.compile(
    r"\d(?!\d|st\b|nd\b|rd\b|th\b)|\bd%|[½¼¾]"
    r"|^(?:dozens?|hundreds?|thousands?|score|pair|couple|half a|\w+teen"
    r"|(?:or|to|and|few|several|some|many|handful)(?= )"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)\b",
    re.IGNORECASE,
)
_SEVERAL_KINDS = re.compile(r"\w(?:,? (?:and|plus|with|led by|[&+]) |[,;] )\w", re.IGNORECASE)
ONE_KIND_AT_A_TIME = "One kind of creature is met at a time. Name one, and add the others on the tracker."


class Met(NamedTuple):
    """So many of one creature."""

    count: int  # type: ignore[assignment]  # it hides `tuple.count`, which nothing needs here
    name: str  # as it was typed


class Amount(NamedTuple):
    """A number of creatures: the sum of some dice, or of none, and a fixed part."""

    dice: int = 0
    sides: int = 0
    plus: int = 0

    def roll(self, dice_roller: DiceRoller) -> int:
        return dice_roller.total("How many", self.dice, self.sides) + self.plus


def _amount(found: re.Match[str]) -> Amount:
    if found["count"]:
        return Amount(plus=int(found["count"].replace(",", "")))
    amount = Amount(
        int(found["dice"] or 1), int(found["sides"]), int((found["plus"] or "0").replace(" ", ""))
    )
    require(1 <= amount.dice <= MAX_DICE, f"Roll from 1 to {MAX_DICE} dice.")
    require(2 <= amount.sides <= MAX_SIDES, f"A die has from 2 to {number(MAX_SIDES)} sides.")
    return amount


def may_be_several_kinds(name: str) -> bool:
    """Whether a name reads like a list, as "mutants and a beastman" does."""
    return bool(_SEVERAL_KINDS.search(name))


def read_met(text: str) -> tuple[Amount, str]:
    """Return how many there are, and their name without its article. With no number, there is one."""
    text = " ".join(re.sub(r"\s*\t\s*", ", ", text.strip()).replace("−", "-").split()).strip(" ,")
    require(len(text) <= LONGEST_TEXT, f"Use at most {LONGEST_NAME} characters for the name.")
    first, _, rest = text.partition(" ")
    if spelt_out := leading_count(rest if first.casefold() == "the" else text):
        amount, name = Amount(plus=spelt_out[0]), spelt_out[1]
    elif found := _AMOUNT_FIRST.fullmatch(text) or _AMOUNT_LAST.fullmatch(text):
        amount, name = _amount(found), re.sub(r"(?i)^(?:an?|the) ", "", found["name"])
    elif first.casefold().rstrip(",") in _ARTICLES:
        amount, name = Amount(plus=1), rest
    else:
        amount, name = Amount(plus=1), text
    require(
        re.search(r"[^\W\d_]", name) and not re.fullmatch(_DICE, name, re.IGNORECASE),
        "Say what is met, such as “2d6 gnolls”.",
    )
    require(not (_STRAY_NUMBER.search(name) and may_be_several_kinds(name)), ONE_KIND_AT_A_TIME)
    require(
        not _STRAY_NUMBER.search(name) and not (spelt_out and leading_count(name)),
        "Give one number, or dice such as 2d6+1, and then a name with no number in it.",
    )
    require(len(name) <= LONGEST_NAME, f"Use at most {LONGEST_NAME} characters for the name.")
    require(
        amount.dice + amount.plus >= 1 and amount.dice * amount.sides + amount.plus <= MAX_COUNT,
        f"The number met must always be from 1 to {number(MAX_COUNT)}.",
    )
    return amount, name


def roll_met(text: str, dice_roller: DiceRoller) -> Met:
    """Return what a GM has typed, with any dice in it rolled."""
    amount, name = read_met(text)
    return Met(amount.roll(dice_roller), name)
