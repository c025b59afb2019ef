"""Falling."""

from fractions import Fraction
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, added
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.systems.wfrp1.calculators.risk import MeanWounds, Unhurt, WoundOdds, wounded
from rules.systems.wfrp2.calculators.profile import ToughnessBonus
from rules.text.words import Number, count, rounded, span

DAMAGE_UP_TO_YARDS = {3: 3, 6: 5, 9: 7, 12: 9, 15: 11, 18: 13, 21: 15, 24: 17}
DAMAGE_FROM_HIGHER = 20

ON_A_TEN = "On a 10, the faller must pass an Agility test or take another 1d10."


def damage_from(yards: Number) -> int:
    """Return the Damage that the falling table gives for a height."""
    return next((damage for most, damage in DAMAGE_UP_TO_YARDS.items() if yards <= most), DAMAGE_FROM_HIGHER)


def wounds_from(yards: Number, toughness_bonus: int, rolled: int) -> int:
    """Return the wounds lost in a fall when the dice total `rolled`."""
    return max(damage_from(yards) + rolled - toughness_bonus, 0)


def land(dice_roller: DiceRoller, yards: Number, toughness_bonus: int, agility: int | None) -> Outcome:
    """Roll the wounds from a fall. Without an Agility, the test on a 10 is left to the table."""
    rolled, test = dice_roller.total(f"Added to Damage {damage_from(yards)}", 1, 10), ""
    if rolled == 10:
        if agility is None:
            test = " That was a 10: test Agility, or take another 1d10."
        elif dice_roller.happens("Agility test, passed", Fraction(min(agility, 100), 100), 100):
            test = " That was a 10, but the Agility test was passed."
        else:
            rolled += dice_roller.total("Further damage", 1, 10)
            test = " That includes a second d10, for a 10 and a failed Agility test."
    if not (wounds := wounds_from(yards, toughness_bonus, rolled)):
        return Outcome(f"Lands unhurt.{test}")
    effect = wounded(wounds)
    return Outcome(f"{effect.text}.{test}", failed=True, effects=[effect])


# A drop, and who falls down it.
class FallInput(Inputs):
    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=FURTHEST, example=4)]
    toughness_bonus: ToughnessBonus
    agility: Annotated[
        int | None, Whole("Agility", "Ag", most=1000, example=30, help="Tested only when the fall is rolled.")
    ] = None


# The fall's Damage, and the odds of wounds.
class FallResult(Result):
    damage: Annotated[int, Figure("Damage")]
    wounds: WoundOdds
    mean_wounds: MeanWounds
    unhurt_chance: Unhurt


def fall(given: FallInput, ruleset: Ruleset) -> Answer[FallResult]:
    """Return the odds of being hurt by a fall, leaving out the further die on a 10."""
    damage, height = damage_from(given.yards), count(given.yards, "yard")
    wounds = dice.odds(1, 10, lambda rolled: wounds_from(given.yards, given.toughness_bonus, rolled))
    mean, unhurt = dice.mean(wounds), wounds.get(0, Fraction(0))
    return Answer(
        FallResult(damage=damage, wounds=wounds, mean_wounds=mean, unhurt_chance=unhurt),
        f"{span(min(wounds), max(wounds))} W",
        f"A fall of {height} is a Damage {damage} hit, and costs {rounded(mean)} W on average.",
        [
            added(f"The falling table gives Damage {damage} for {height}."),
            added(
                f"Wounds are {damage} + 1d10 − Toughness Bonus {given.toughness_bonus}, and never below 0. "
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
        dice_roller, given.yards, given.toughness_bonus, given.agility
    ),
    personal=["toughness_bonus", "agility"],
)
