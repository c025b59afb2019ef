"""Risk tests."""

from fractions import Fraction
from typing import Annotated

from rules.calculators import dice
from rules.calculators.calculator import Answer, Calculator, Step, added
from rules.calculators.inputs import Inputs, Whole
from rules.calculators.results import Chance, Distribution, Mean, Result
from rules.calculators.rolling import DiceRoller, Effect, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.text.words import count, number, percent, rounded, signed, span

MAX_TESTS = 100


# The figures of a Risk test.
class RiskFigures(Inputs):
    base: Annotated[int, Whole("Chance to pass", "in 100", most=100)] = 50
    running_modifier: Annotated[int, Whole("Modifier when running", least=-100, most=100)] = -10
    wound_die: Annotated[int, Whole("Die for wounds", "sides", least=2, most=10)] = 3


RISK_TEST = FigureSet("risk_test", "Risk tests", RiskFigures)

WoundOdds = Annotated[dice.Odds, Distribution("Wounds lost")]
MeanWounds = Annotated[Fraction, Mean("Average loss", "W")]
Unhurt = Annotated[Fraction, Chance("Chance to be unhurt")]


def pace_modifier(ruleset: Ruleset, pace: str) -> int:
    """Return the modifier of a Risk test that is taken at a pace."""
    return ruleset[RISK_TEST].running_modifier if pace == "running" else 0


def pass_percent(ruleset: Ruleset, modifier: int = 0) -> int:
    """Return the highest d100 roll that passes a Risk test."""
    return min(max(ruleset[RISK_TEST].base + modifier, 0), 100)


def pass_chance(ruleset: Ruleset, modifier: int = 0) -> Fraction:
    return Fraction(pass_percent(ruleset, modifier), 100)


def risk_step(ruleset: Ruleset, modifier: int = 0, pace: str = "standard") -> Step:
    """Return what passes a Risk test that has this modifier, on top of any for the pace."""
    total = modifier + pace_modifier(ruleset, pace)
    at = f" at {signed(total)}" if total else ""
    step = added(f"A Risk test{at} passes on a d100 roll of {pass_percent(ruleset, total)} or less.")
    columns = ["base", "running_modifier"] if pace == "running" else ["base"]
    by_the_book = pass_percent(BOOK, modifier + pace_modifier(BOOK, pace))
    return RISK_TEST.mark(step, ruleset, *columns, book=f"{by_the_book} or less")


def wounds_step(ruleset: Ruleset, failure: str) -> Step:
    """Return what a failed Risk test costs. `failure` is what the sentence calls one."""
    step = added(f"Each {failure} costs D{ruleset[RISK_TEST].wound_die} W; armour does not help.")
    return RISK_TEST.mark(step, ruleset, "wound_die", book=f"D{RISK_TEST.book.wound_die}")


def failures(ruleset: Ruleset, dice_roller: DiceRoller, label: str, modifier: int = 0, tests: int = 1) -> int:
    """Roll Risk tests, and return how many fail. No die is thrown if the result is certain."""
    most = pass_percent(ruleset, modifier)
    if most in (0, 100):
        return 0 if most else tests
    return sum(
        face > most for face in dice_roller.throw(f"{label}, passed on {span(1, most)}", *[100] * tests)
    )


def wounded(wounds: int) -> Effect:
    """Return the effect of losing so many wounds."""
    return Effect("wounds_lost", wounds, f"{number(wounds)} W lost")


def take_tests(ruleset: Ruleset, dice_roller: DiceRoller, modifier: int, tests: int) -> Outcome | None:
    """Roll Risk tests and the wounds for any failures. Return None if there are no tests."""
    if not tests:
        return None
    if not (failed := failures(ruleset, dice_roller, "Risk test", modifier, tests)):
        return Outcome("Unhurt.")
    effect = wounded(dice_roller.total("Wounds", failed, ruleset[RISK_TEST].wound_die))
    return Outcome(f"{count(failed, 'test')} failed: {effect.text}.", failed=True, effects=[effect])


# A number of Risk tests, all at one modifier.
class RiskInput(Inputs):
    modifier: Annotated[int, Whole("Modifier to each test", least=-1000, most=1000)] = 0
    tests: Annotated[int, Whole("Number of tests", most=MAX_TESTS)] = 1


# The odds of passing, and of each number of wounds.
class RiskResult(Result):
    pass_chance: Annotated[Fraction, Chance("Chance to pass each test")]
    unhurt_chance: Unhurt
    wounds: WoundOdds
    mean_wounds: MeanWounds


def risk(given: RiskInput, ruleset: Ruleset) -> Answer[RiskResult]:
    """Return the odds of being hurt over a number of Risk tests."""
    wounds = dice.losses(given.tests, pass_percent(ruleset, given.modifier), ruleset[RISK_TEST].wound_die)
    unhurt, mean = wounds.get(0, Fraction(0)), dice.mean(wounds)
    return Answer(
        RiskResult(
            pass_chance=pass_chance(ruleset, given.modifier),
            unhurt_chance=unhurt,
            wounds=wounds,
            mean_wounds=mean,
        ),
        f"{percent(unhurt)} unhurt",
        f"Over {count(given.tests, 'Risk test')}, expect to lose {rounded(mean)} W.",
        [risk_step(ruleset, given.modifier), wounds_step(ruleset, "failure")],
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
    resolve=lambda given, ruleset, dice_roller: take_tests(ruleset, dice_roller, given.modifier, given.tests),
    personal=(),
)
