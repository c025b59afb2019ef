"""The night check: one roll for an encounter at the end of each day, in any system."""

from dataclasses import replace
from fractions import Fraction

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Whole
from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.journeys.morning import Morning
from rules.journeys.remaining import Mishap
from rules.text.words import count

NIGHT_DIE = 6
NIGHT_CHECK = SingleFigure(
    "night_check", Whole("An encounter at night", f"in {NIGHT_DIE}", most=NIGHT_DIE), 0
)


def night_chance(ruleset: Ruleset) -> Fraction:
    return Fraction(ruleset[NIGHT_CHECK], NIGHT_DIE)


def night_step(ruleset: Ruleset) -> Step:
    if not (in_six := ruleset[NIGHT_CHECK]):
        return ruling("Nothing is rolled for the night. A campaign can add a check for an encounter.")
    step = ruling(
        f"At the end of each day, days of rest included, an encounter comes {count(in_six, 'time')} "
        f"in {NIGHT_DIE}."
    )
    return NIGHT_CHECK.mark(step, ruleset, book="no check at night")


def with_night_check(morning: Morning, ruleset: Ruleset, dice_roller: DiceRoller) -> Morning:
    """Roll for the night that ends a day, and return the day's rolls with it. None follows a wreck."""
    if Mishap.WRECK in morning.mishaps:
        return morning
    if not dice_roller.happens("An encounter at night", night_chance(ruleset), NIGHT_DIE):
        return morning
    return replace(morning, mishaps=morning.mishaps | {Mishap.NIGHT_ENCOUNTER})
