"""Jumping down, falling, and leaping across."""

import math
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, Origin, Step, core
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.results import Chance, Distribution, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.wfrp1.calculators.profile import FURTHEST, Acrobatics, Movement, why_immobile
from rules.systems.wfrp1.calculators.risk import MeanWounds, Unhurt, WoundOdds, wounded
from rules.text.words import count, percent, rounded, span

WHOLE_ROUND = core("It takes the whole round.")


# What a jump or fall costs.
class FallingFigures(Inputs):
    fall_factor: Annotated[int, Whole("A fall counts as", "× its height", least=1, most=10)] = 2
    acrobatics: Annotated[int, Whole("Acrobatics adds to the die", most=100)] = 2
    drop_in_six: Annotated[int, Whole("The hurt drop what they hold", "in 6", most=6)] = 3


# How far a leap goes.
class LeapingFigures(Inputs):
    yards_per_movement: Annotated[int, Whole("A leap, before the dice", "× M yards", least=1, most=20)] = 2
    acrobatics: Annotated[int, Whole("Acrobatics adds", "yards", most=100)] = 2
    run_up: Annotated[int, Whole("A run-up needs", "yards", least=1, most=100)] = 2


FALLING = FigureSet("falling", "Falling", FallingFigures)
LEAPING = FigureSet("leaping", "Leaping", LeapingFigures)


def effective_height(ruleset: Ruleset, yards: Fraction, kind: str) -> int:
    """Return the height that counts for wounds: rounded up, and multiplied for a fall."""
    return math.ceil(yards) * (ruleset[FALLING].fall_factor if kind == "fall" else 1)


def _wounds(ruleset: Ruleset, yards: Fraction, kind: str, acrobatics: bool, roll: int) -> int:
    bonus = ruleset[FALLING].acrobatics if acrobatics else 0
    return max(effective_height(ruleset, yards, kind) - roll - bonus, 0)


def wounds_from(ruleset: Ruleset, yards: Fraction, kind: str, acrobatics: bool) -> dice.Odds:
    """Return the chance of each number of wounds from a jump or fall."""
    return dice.odds(1, 6, lambda roll: _wounds(ruleset, yards, kind, acrobatics, roll))


def _drop_chance(ruleset: Ruleset) -> Fraction:
    return Fraction(ruleset[FALLING].drop_in_six, 6)


def dropping_step(ruleset: Ruleset, opening: str = "") -> Step:
    """Return how many of the hurt drop what they hold, after any `opening` sentence."""
    share = "Half" if _drop_chance(ruleset) == Fraction(1, 2) else f"{ruleset[FALLING].drop_in_six} in 6"
    step = core(f"{opening}{share} of those who are hurt drop what they hold.")
    return FALLING.mark(step, ruleset, "drop_in_six")


def land(ruleset: Ruleset, dice_roller: DiceRoller, yards: Fraction, kind: str, acrobatics: bool) -> Outcome:
    """Roll the wounds from a jump or fall and, if there are any, whether what is held is dropped."""
    roll = dice_roller.total(f"Taken off {effective_height(ruleset, yards, kind)}", 1, 6)
    if not (wounds := _wounds(ruleset, yards, kind, acrobatics, roll)):
        return Outcome("Lands unhurt.")
    effect = wounded(wounds)
    drops = dice_roller.happens("Drops what is held", _drop_chance(ruleset), 6)
    grip = "and whatever was held is dropped" if drops else "but nothing is dropped"
    return Outcome(f"{effect.text}, {grip}.", failed=True, effects=[effect], drops_held=drops)


def fall_after(
    ruleset: Ruleset, dice_roller: DiceRoller, slip: str, yards: Fraction, acrobatics: bool
) -> Outcome:
    """Roll the fall that follows a failed climb or leap. `slip` opens the sentence."""
    landing = land(ruleset, dice_roller, yards, "fall", acrobatics)
    return replace(
        landing, sentence=f"{slip}, and falls {count(yards, 'yard')}. {landing.sentence}", failed=True
    )


def _span(odds: dice.Odds) -> str:
    return span(min(odds), max(odds))


# A drop, and whether it is a fall or a deliberate jump.
class FallInput(Inputs):
    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=FURTHEST, example=3)]
    kind: Annotated[
        str, Choice("Kind of drop", {"fall": "Falling, or pushed", "jump": "Jumping on purpose"})
    ] = "fall"
    acrobatics: Acrobatics = False


# The odds of wounds, and of dropping what is held.
class FallResult(Result):
    wounds: WoundOdds
    mean_wounds: MeanWounds
    unhurt_chance: Unhurt
    drop_chance: Annotated[Fraction, Chance("Chance to drop what is held")]


def _wound_steps(given: FallInput, ruleset: Ruleset) -> list[Step]:
    figures, height = ruleset[FALLING], effective_height(ruleset, given.yards, given.kind)
    rounding = core(f"The height, rounded up, counts as {count(height, 'yard')}.")
    if given.kind == "fall":
        multiplied = "doubled" if figures.fall_factor == 2 else f"multiplied by {figures.fall_factor}"
        rounding = core(
            f"The height, rounded up and {multiplied} for a fall, counts as {count(height, 'yard')}."
        )
        rounding = FALLING.mark(rounding, ruleset, "fall_factor")
    die = f"(D6 + {figures.acrobatics} for Acrobatics)" if given.acrobatics else "D6"
    wounds = core(f"The Wounds lost are {height} − {die}. Armour and Toughness do not help.")
    if given.acrobatics:
        wounds = FALLING.mark(wounds, ruleset, "acrobatics", book=f"D6 + {FALLING.book.acrobatics}")
    return [rounding, wounds]


def fall(given: FallInput, ruleset: Ruleset) -> Answer[FallResult]:
    """Return the odds of being hurt by a jump or fall."""
    wounds = wounds_from(ruleset, given.yards, given.kind, given.acrobatics)
    unhurt = wounds.get(0, Fraction(0))
    return Answer(
        FallResult(
            wounds=wounds,
            mean_wounds=dice.mean(wounds),
            unhurt_chance=unhurt,
            drop_chance=(1 - unhurt) * _drop_chance(ruleset),
        ),
        f"{_span(wounds)} W",
        f"A {given.kind} of {count(given.yards, 'yard')} costs {rounded(dice.mean(wounds))} W on average; "
        f"the chance of walking away unhurt is {percent(unhurt)}.",
        [*_wound_steps(given, ruleset), dropping_step(ruleset), WHOLE_ROUND],
        mishap=1 - unhurt,
    )


def _run_up_label(ruleset: Ruleset) -> str:
    return f"A run-up of {count(ruleset[LEAPING].run_up, 'yard')} or more"


# A leaper, and the gap to be cleared.
class LeapInput(Inputs):
    movement: Movement
    gap_yards: Annotated[Fraction, Exact("Gap", "yards", most=FURTHEST, example=4)]
    drop_yards: Annotated[
        Fraction | None,
        Exact(
            "Drop below",
            "yards",
            above=0,
            most=FURTHEST,
            help="Give this to see the Wounds lost by falling short.",
        ),
    ] = None
    run_up: Annotated[
        bool, Flag(_run_up_label(BOOK), follows=lambda ruleset: {"label": _run_up_label(ruleset)})
    ] = True
    acrobatics: Acrobatics = False

    @property
    def dice(self) -> int:
        """The number of D6 taken off the leap."""
        return 1 if self.run_up else 2

    def reach(self, ruleset: Ruleset, roll: int) -> int:
        """Return the yards leapt when the dice total `roll`."""
        figures = ruleset[LEAPING]
        bonus = figures.acrobatics if self.acrobatics else 0
        return max(figures.yards_per_movement * self.movement - roll, 1) + bonus


# The odds of each distance and of clearing the gap, and the wounds from a miss.
class LeapResult(Result):
    yards: Annotated[dice.Odds, Distribution("Yards leapt")]
    min_yards: Annotated[int, Figure("Shortest leap", "yards")]
    max_yards: Annotated[int, Figure("Longest leap", "yards")]
    clear_chance: Annotated[Fraction, Chance("Chance to clear the gap")]
    fall_wounds: Annotated[dice.Odds | None, Distribution("Wounds lost on a miss")]


def leap(given: LeapInput, ruleset: Ruleset) -> Answer[LeapResult]:
    """Return the chance of clearing a gap, and what a miss costs."""
    yards = dice.odds(given.dice, 6, lambda roll: given.reach(ruleset, roll))
    clear = dice.chance(yards, lambda leapt: leapt >= given.gap_yards)
    missed = (
        wounds_from(ruleset, given.drop_yards, "fall", given.acrobatics)
        if given.drop_yards and clear < 1
        else None
    )
    figures = ruleset[LEAPING]
    step = core(
        f"At M {given.movement}, a leap is {figures.yards_per_movement} × {given.movement} − {given.dice}D6 "
        "yards, and never under 1 yard."
    )
    steps = [LEAPING.mark(step, ruleset, "yards_per_movement")]
    if given.acrobatics:
        steps.append(
            LEAPING.mark(core(f"Acrobatics adds {count(figures.acrobatics, 'yard')}."), ruleset, "acrobatics")
        )
    if missed and given.drop_yards:
        miss = FallInput(yards=given.drop_yards, acrobatics=given.acrobatics)
        steps += [step for step in _wound_steps(miss, ruleset) if step.origin is Origin.HOUSE]
    reach = f"{_span(yards)} yards" if len(yards) > 1 else count(min(yards), "yard")
    cost = f" A miss costs {_span(missed)} W." if missed else ""
    return Answer(
        LeapResult(
            yards=yards, min_yards=min(yards), max_yards=max(yards), clear_chance=clear, fall_wounds=missed
        ),
        f"{percent(clear)} to clear",
        f"You leap {reach}, and need {count(given.gap_yards, 'yard')} to clear the gap.{cost}",
        [*steps, core("A leaper who does not clear the gap falls."), WHOLE_ROUND],
        mishap=1 - clear,
    )


def resolve_leap(given: LeapInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a leap, and the fall if it is short and the drop is known."""
    furthest = ruleset[LEAPING].yards_per_movement * given.movement
    yards = given.reach(ruleset, dice_roller.total(f"Taken off {furthest} yards", given.dice, 6))
    leapt = f"Leaps {count(yards, 'yard')}"
    if yards >= given.gap_yards:
        return Outcome(f"{leapt}, and clears it.")
    if given.drop_yards is None:
        return Outcome(f"{leapt}, and falls short.", failed=True)
    return fall_after(ruleset, dice_roller, leapt, given.drop_yards, given.acrobatics)


FALL = Calculator(
    "fall",
    "Fall",
    "How much does this drop hurt?",
    FallInput,
    FallResult,
    fall,
    keywords="jump down pushed height roof wounds damage acrobatics",
    resolve=lambda given, ruleset, dice_roller: land(
        ruleset, dice_roller, given.yards, given.kind, given.acrobatics
    ),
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
    barred=lambda given: why_immobile(given.movement),
)
