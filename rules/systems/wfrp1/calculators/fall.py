"""Jumping down, falling, and leaping across."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Choice, Exact, Flag, Inputs
from rules.calculators.results import Chance, Distribution, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.profile import FURTHEST, Acrobatics, Movement
from rules.systems.wfrp1.calculators.risk import MeanWounds, Unhurt, WoundOdds, wounded
from rules.text.words import count, percent, rounded, span

ACROBATICS_BONUS = 2
WHOLE_ROUND = core("It takes the whole round.")


def effective_height(yards: Fraction, kind: str) -> int:
    """Return the height that counts for wounds: rounded up, and doubled for a fall."""
    return math.ceil(yards) * (2 if kind == "fall" else 1)


def _wounds(yards: Fraction, kind: str, acrobatics: bool, roll: int) -> int:
    bonus = ACROBATICS_BONUS if acrobatics else 0
    return max(effective_height(yards, kind) - roll - bonus, 0)


def wounds_from(yards: Fraction, kind: str, acrobatics: bool) -> dice.Odds:
    """Return the chance of each number of wounds from a jump or fall."""
    return dice.odds(1, 6, lambda roll: _wounds(yards, kind, acrobatics, roll))


def land(dice_roller: DiceRoller, yards: Fraction, kind: str, acrobatics: bool) -> Outcome:
    """Roll the wounds from a jump or fall and, if there are any, whether what is held is dropped."""
    height = effective_height(yards, kind)
    if not (wounds := _wounds(yards, kind, acrobatics, dice_roller.total(f"Taken off {height}", 1, 6))):
        return Outcome("Lands unhurt.")
    effect = wounded(wounds)
    drops = dice_roller.happens("Drops what is held", Fraction(1, 2), 6)
    grip = "and whatever was held is dropped" if drops else "but nothing is dropped"
    return Outcome(f"{effect.text}, {grip}.", failed=True, effects=[effect], drops_held=drops)


def fall_after(dice_roller: DiceRoller, slip: str, yards: Fraction, acrobatics: bool) -> Outcome:
    """Roll the fall that follows a failed climb or leap. `slip` opens the sentence."""
    landing = land(dice_roller, yards, "fall", acrobatics)
    return replace(
        landing, sentence=f"{slip}, and falls {count(yards, 'yard')}. {landing.sentence}", failed=True
    )


def _span(odds: dice.Odds) -> str:
    return span(min(odds), max(odds))


# A drop, and whether it is a fall or a deliberate jump.
class FallInput(Inputs):
    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=FURTHEST, example=3)]
    kind: Annotated[str, Choice("How", {"fall": "Falling, or pushed", "jump": "Jumping on purpose"})] = "fall"
    acrobatics: Acrobatics = False


# The odds of wounds, and of dropping what is held.
class FallResult(Result):
    wounds: WoundOdds
    mean_wounds: MeanWounds
    unhurt_chance: Unhurt
    drop_chance: Annotated[Fraction, Chance("Dropping what is held")]


def fall(given: FallInput, ruleset: Ruleset) -> Answer[FallResult]:
    """Return the odds of being hurt by a jump or fall."""
    wounds = wounds_from(given.yards, given.kind, given.acrobatics)
    unhurt, height = wounds.get(0, Fraction(0)), effective_height(given.yards, given.kind)
    doubled = ", and doubled for a fall" if given.kind == "fall" else ""
    die = f"D6 + {ACROBATICS_BONUS} for Acrobatics" if given.acrobatics else "D6"
    return Answer(
        FallResult(
            wounds=wounds, mean_wounds=dice.mean(wounds), unhurt_chance=unhurt, drop_chance=(1 - unhurt) / 2
        ),
        f"{_span(wounds)} W",
        f"A {given.kind} of {count(given.yards, 'yard')} costs {rounded(dice.mean(wounds))} W on average; "
        f"the chance of walking away unhurt is {percent(unhurt)}.",
        [
            core(f"The height is rounded up{doubled}: {height}."),
            core(f"Wounds are {height} less a {die}; armour and Toughness do not help."),
            core("Half of those who are hurt drop what they hold."),
            WHOLE_ROUND,
        ],
        mishap=1 - unhurt,
    )


# A leaper, and the gap to be cleared.
class LeapInput(Inputs):
    movement: Movement
    gap_yards: Annotated[Fraction, Exact("Gap", "yards", most=FURTHEST, example=4)]
    drop_yards: Annotated[
        Fraction | None,
        Exact("Drop below", "yards", above=0, most=FURTHEST, help="To see what a miss costs."),
    ] = None
    run_up: Annotated[bool, Flag("A run-up of 2 yards or more")] = True
    acrobatics: Acrobatics = False

    @property
    def dice(self) -> int:
        """The number of D6 taken off the leap."""
        return 1 if self.run_up else 2

    def reach(self, roll: int) -> int:
        """Return the yards leapt when the dice total `roll`."""
        bonus = ACROBATICS_BONUS if self.acrobatics else 0
        return max(2 * self.movement - roll, 1) + bonus


# The odds of each distance and of clearing the gap, and the wounds from a miss.
class LeapResult(Result):
    yards: Annotated[dice.Odds, Distribution("Yards leapt")]
    min_yards: Annotated[int, Figure("At least", "yards")]
    max_yards: Annotated[int, Figure("At most", "yards")]
    clear_chance: Annotated[Fraction, Chance("Clearing the gap")]
    fall_wounds: Annotated[dice.Odds | None, Distribution("Wounds lost on a miss")]


def leap(given: LeapInput, ruleset: Ruleset) -> Answer[LeapResult]:
    """Return the chance of clearing a gap, and what a miss costs."""
    yards = dice.odds(given.dice, 6, given.reach)
    clear = dice.chance(yards, lambda leapt: leapt >= given.gap_yards)
    missed = (
        wounds_from(given.drop_yards, "fall", given.acrobatics) if given.drop_yards and clear < 1 else None
    )
    steps = [core(f"A leap is 2 × M {given.movement} less {given.dice}D6, and never under 1 yard.")]
    if given.acrobatics:
        steps.append(core(f"Acrobatics adds {ACROBATICS_BONUS}."))
    reach = f"{_span(yards)} yards" if len(yards) > 1 else count(min(yards), "yard")
    cost = f" A miss costs {_span(missed)} W." if missed else ""
    return Answer(
        LeapResult(
            yards=yards, min_yards=min(yards), max_yards=max(yards), clear_chance=clear, fall_wounds=missed
        ),
        f"{percent(clear)} to clear",
        f"You leap {reach}, at a gap of {count(given.gap_yards, 'yard')}.{cost}",
        [*steps, core("A leap shorter than the gap is a fall."), WHOLE_ROUND],
        mishap=1 - clear,
    )


def resolve_leap(given: LeapInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a leap, and the fall if it is short and the drop is known."""
    yards = given.reach(dice_roller.total(f"Taken off {2 * given.movement} yards", given.dice, 6))
    leapt = f"Leaps {count(yards, 'yard')}"
    if yards >= given.gap_yards:
        return Outcome(f"{leapt}, and clears it.")
    if given.drop_yards is None:
        return Outcome(f"{leapt}, and falls short.", failed=True)
    return fall_after(dice_roller, leapt, given.drop_yards, given.acrobatics)


FALL = Calculator(
    "fall",
    "Fall",
    "How much does this drop hurt?",
    FallInput,
    FallResult,
    fall,
    keywords="jump down pushed height roof wounds damage acrobatics",
    resolve=lambda given, ruleset, dice_roller: land(dice_roller, given.yards, given.kind, given.acrobatics),
    personal=["acrobatics"],
)
LEAP = Calculator(
    "leap",
    "Leap",
    "Do I clear the gap?",
    LeapInput,
    LeapResult,
    leap,
    keywords="jump across chasm rooftop acrobatics",
    resolve=resolve_leap,
    personal=["movement", "acrobatics"],
)
