"""Risk tests."""

from fractions import Fraction
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, Step, added
from rules.calculators.inputs import Inputs, Whole
from rules.calculators.results import Chance, Distribution, Mean, Result
from rules.calculators.rolling import DiceRoller, Effect, Outcome
from rules.calculators.ruleset import Ruleset
from rules.text.words import count, number, percent, rounded, signed, span

MAX_TESTS = 100
WOUND_DIE = 3

WoundOdds = Annotated[dice.Odds, Distribution("Wounds lost")]
MeanWounds = Annotated[Fraction, Mean("On average", "W")]
Unhurt = Annotated[Fraction, Chance("Unhurt")]


def pass_percent(modifier: int) -> int:
    """Return the highest d100 roll that passes a Risk test."""
    return min(max(50 + modifier, 0), 100)


def pass_chance(modifier: int = 0) -> Fraction:
    return Fraction(pass_percent(modifier), 100)


def risk_step(modifier: int = 0) -> Step:
    at = f" at {signed(modifier)}" if modifier else ""
    return added(f"A Risk test{at} passes on a d100 roll of {pass_percent(modifier)} or less.")


def failures(dice_roller: DiceRoller, label: str, modifier: int = 0, tests: int = 1) -> int:
    """Roll Risk tests, and return how many fail. No die is thrown if the result is certain."""
    most = pass_percent(modifier)
    if most in (0, 100):
        return 0 if most else tests
    return sum(
        face > most for face in dice_roller.throw(f"{label}, passed on {span(1, most)}", *[100] * tests)
    )


def wounded(wounds: int) -> Effect:
    """Return the effect of losing so many wounds."""
    return Effect("wounds_lost", wounds, f"{number(wounds)} W lost")


def take_tests(dice_roller: DiceRoller, modifier: int, tests: int) -> Outcome | None:
    """Roll Risk tests and the wounds for any failures. Return None if there are no tests."""
    if not tests:
        return None
    if not (failed := failures(dice_roller, "Risk test", modifier, tests)):
        return Outcome("Unhurt.")
    effect = wounded(dice_roller.total("Wounds", failed, WOUND_DIE))
    return Outcome(f"{count(failed, 'test')} failed: {effect.text}.", failed=True, effects=[effect])


# A number of Risk tests, all at one modifier.
class RiskInput(Inputs):
    modifier: Annotated[int, Whole("Modifier", least=-1000, most=1000)] = 0
    tests: Annotated[int, Whole("Tests", most=MAX_TESTS)] = 1


# The odds of passing, and of each number of wounds.
class RiskResult(Result):
    pass_chance: Annotated[Fraction, Chance("Passing one test")]
    unhurt_chance: Unhurt
    wounds: WoundOdds
    mean_wounds: MeanWounds


def risk(given: RiskInput, ruleset: Ruleset) -> Answer[RiskResult]:
    """Return the odds of being hurt over a number of Risk tests."""
    wounds = dice.losses(given.tests, pass_percent(given.modifier), WOUND_DIE)
    unhurt, mean = wounds.get(0, Fraction(0)), dice.mean(wounds)
    return Answer(
        RiskResult(
            pass_chance=pass_chance(given.modifier), unhurt_chance=unhurt, wounds=wounds, mean_wounds=mean
        ),
        f"{percent(unhurt)} unhurt",
        f"Over {count(given.tests, 'Risk test')}, expect to lose {rounded(mean)} W.",
        [risk_step(given.modifier), added("Each failure costs D3 W; armour does not help.")],
        mishap=1 - unhurt,
    )


RISK = Calculator(
    "risk",
    "Risk test",
    "What will these Risk tests cost?",
    RiskInput,
    RiskResult,
    risk,
    keywords="danger hazard wounds hurt trip",
    resolve=lambda given, ruleset, dice_roller: take_tests(dice_roller, given.modifier, given.tests),
    personal=(),
)
