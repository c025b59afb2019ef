"""Falling."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, added
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import OrderedTable, SingleFigure, require_rising
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.systems.wfrp1.calculators.risk import MeanWounds, Unhurt, WoundOdds, wounded
from rules.systems.wfrp2.calculators.profile import ToughnessBonus
from rules.text.refusals import Refused
from rules.text.words import Number, count, rounded, span

MAX_DAMAGE = 1000
ON_A_TEN = "If the d10 shows a 10, the faller must pass an Agility test or take another 1d10."


# One row of the falling table.
class FallBand(Inputs):
    up_to: Annotated[Fraction, Exact("Height up to", "yards", above=0, most=FURTHEST)]
    damage: Annotated[int, Whole("Damage", most=MAX_DAMAGE)]


def _check_bands(bands: Sequence[FallBand]) -> None:
    require_rising(bands, "up_to", "Each height must be more than the last.")
    for index, (above, band) in enumerate(pairwise(bands), 1):
        if band.damage < above.damage:
            raise Refused(
                f"A longer fall cannot hurt less. The row above has {above.damage}.", index, "damage"
            )


FALLING_DAMAGE = OrderedTable(
    "falling_damage",
    "Falling damage",
    FallBand,
    [(3, 3), (6, 5), (9, 7), (12, 9), (15, 11), (18, 13), (21, 15), (24, 17)],
    most=30,
    check=_check_bands,
)
HIGHEST_FALL_DAMAGE = SingleFigure(
    "highest_fall_damage",
    Whole("Damage from any higher fall", most=MAX_DAMAGE, help="It is never less than the table’s last row."),
    20,
)


def damage_from_higher(ruleset: Ruleset) -> int:
    """Return the Damage of a fall from higher than the table goes, which is at least that of its last row."""
    return max(ruleset[HIGHEST_FALL_DAMAGE], ruleset[FALLING_DAMAGE][-1].damage)


def damage_from(ruleset: Ruleset, yards: Number) -> int:
    """Return the Damage that the falling table gives for a height."""
    bands = ruleset[FALLING_DAMAGE]
    return next((band.damage for band in bands if yards <= band.up_to), damage_from_higher(ruleset))


def wounds_from(damage: int, toughness_bonus: int, rolled: int) -> int:
    """Return the wounds lost in a fall when the dice total `rolled`."""
    return max(damage + rolled - toughness_bonus, 0)


def land(
    ruleset: Ruleset, dice_roller: DiceRoller, yards: Number, toughness_bonus: int, agility: int | None
) -> Outcome:
    """Roll the wounds from a fall. Without an Agility, the test on a 10 is left to the table."""
    damage = damage_from(ruleset, yards)
    rolled, test = dice_roller.total(f"Added to Damage {damage}", 1, 10), ""
    if rolled == 10:
        if agility is None:
            test = " That was a 10: test Agility, or take another 1d10."
        elif dice_roller.happens("Agility test, passed", Fraction(min(agility, 100), 100), 100):
            test = " That was a 10, but the Agility test was passed."
        else:
            rolled += dice_roller.total("Further damage", 1, 10)
            test = " That includes a second d10, for a 10 and a failed Agility test."
    if not (wounds := wounds_from(damage, toughness_bonus, rolled)):
        return Outcome(f"Lands unhurt.{test}")
    effect = wounded(wounds)
    return Outcome(f"{effect.text}.{test}", failed=True, effects=[effect])


# A drop, and who falls down it.
class FallInput(Inputs):
    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=FURTHEST, example=4)]
    toughness_bonus: ToughnessBonus
    agility: Annotated[
        int | None,
        Whole(
            "Agility",
            "Ag",
            most=1000,
            example=30,
            help="Used only if you roll the fall and the d10 shows a 10.",
        ),
    ] = None


# The fall's Damage, and the odds of wounds.
class FallResult(Result):
    damage: Annotated[int, Figure("Damage")]
    wounds: WoundOdds
    mean_wounds: MeanWounds
    unhurt_chance: Unhurt


def fall(given: FallInput, ruleset: Ruleset) -> Answer[FallResult]:
    """Return the odds of being hurt by a fall, leaving out the further die on a 10."""
    damage, height = damage_from(ruleset, given.yards), count(given.yards, "yard")
    wounds = dice.odds(1, 10, lambda rolled: wounds_from(damage, given.toughness_bonus, rolled))
    mean, unhurt = dice.mean(wounds), wounds.get(0, Fraction(0))
    step = added(f"The falling table gives Damage {damage} for {height}.")
    if (by_the_book := damage_from(BOOK, given.yards)) != damage:
        changed = FALLING_DAMAGE if ruleset.changes(FALLING_DAMAGE) else HIGHEST_FALL_DAMAGE
        step = changed.mark(step, ruleset, book=f"Damage {by_the_book}")
    return Answer(
        FallResult(damage=damage, wounds=wounds, mean_wounds=mean, unhurt_chance=unhurt),
        f"{span(min(wounds), max(wounds))} W",
        f"A fall of {height} is a Damage {damage} hit, and costs {rounded(mean)} W on average.",
        [
            step,
            added(
                f"The Wounds lost are Damage {damage} + 1d10 − Toughness Bonus {given.toughness_bonus}, "
                "but never fewer than 0. "
                "Armour does not help."
            ),
        ],
        [f"{ON_A_TEN} These odds leave that out."],
        mishap=1 - unhurt,
    )


FALL = Calculator(
    "fall",
    "Fall",
    "How much does this fall hurt?",
    FallInput,
    FallResult,
    fall,
    keywords="drop height roof cliff pit wounds damage toughness",
    resolve=lambda given, ruleset, dice_roller: land(
        ruleset, dice_roller, given.yards, given.toughness_bonus, given.agility
    ),
    personal=["toughness_bonus", "agility"],
)
