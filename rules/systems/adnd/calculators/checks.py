"""Ability checks, which pass if the dice come to the score or less."""

from fractions import Fraction
from functools import cache
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Step, added
from rules.calculators.inputs import Inputs, Whole
from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.text.words import percent, span

Dexterity = Annotated[int, Whole("Dexterity", most=100, example=14)]
Constitution = Annotated[int, Whole("Constitution", most=100, example=16)]


class CheckDice(Inputs):
    dice: Annotated[int, Whole("Dice rolled", least=1, most=6)] = 4
    sides: Annotated[int, Whole("Sides on each die", least=2, most=20)] = 6

    @property
    def text(self) -> str:
        return f"{self.dice}d{self.sides}"


CHECK_DICE = FigureSet("ability_checks", "The dice of an ability check", CheckDice)


@cache
def totals(check: CheckDice) -> dice.Odds:
    return dice.odds(check.dice, check.sides)


def fail_chance(score: int, ruleset: Ruleset) -> Fraction:
    return dice.chance(totals(ruleset[CHECK_DICE]), lambda total: total > score)


def fails(dice_roller: DiceRoller, label: str, score: int, ruleset: Ruleset) -> bool:
    """Roll a check, and return whether it fails. No dice are rolled if the result is certain."""
    if (chance := fail_chance(score, ruleset)) in (0, 1):
        return chance == 1
    check = ruleset[CHECK_DICE]
    return dice_roller.total(f"{label}, passed on {span(check.dice, score)}", check.dice, check.sides) > score


def mark_dice(step: Step, ruleset: Ruleset) -> Step:
    """Return a step that names the dice of a check, as a house rule if they are not the book's."""
    return CHECK_DICE.mark(step, ruleset, book=CHECK_DICE.book.text)


def check_step(score: int, ruleset: Ruleset) -> Step:
    chance = percent(1 - fail_chance(score, ruleset))
    step = added(
        f"A check passes if {ruleset[CHECK_DICE].text} comes to {score} or less, "
        f"which happens {chance} of the time."
    )
    return mark_dice(step, ruleset)
