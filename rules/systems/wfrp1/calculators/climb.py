"""Climbing and abseiling."""

import math
from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, Switch, core, ruling
from rules.calculators.inputs import Choice, Exact, Flag, Inputs, Whole
from rules.calculators.results import Chance, Figure, Result, YesNo
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.wfrp1.calculators.fall import fall_after
from rules.systems.wfrp1.calculators.profile import FURTHEST, Acrobatics, Movement, ScaleSheerSurface
from rules.systems.wfrp1.calculators.risk import failures, pass_chance, risk_step
from rules.systems.wfrp1.calculators.speeds import changed_pace_steps, yards_per_round
from rules.text.words import count, percent

SURFACES = {
    "ordinary": "An ordinary surface",
    "sheer": "A sheer surface",
    "rope": "A rope or loose ladder",
    "fixed_ladder": "A fixed ladder",
    "abseil": "Abseiling",
}


# The speed and risk of abseiling.
class AbseilingFigures(Inputs):
    yards_per_round: Annotated[int, Whole("Descent", "yards a round", least=1, most=1000)] = 20
    # Any fewer, and the exact odds of the highest descent would have too many digits to write.
    yards_per_test: Annotated[int, Whole("One more Risk test for each", "yards", least=5, most=FURTHEST)] = 10


ABSEILING = FigureSet("abseiling", "Abseiling", AbseilingFigures)

CLIMB_RATE = Switch(
    "climb_rate",
    "Climbing at “half rate”",
    {
        "half_cautious": "half of cautious pace, M yards a round",
        "half_score": "half of the M score, in yards a round",
    },
    "The source says that a climber moves at half rate, but not which rate is halved.",
)


# A climber, and the surface to be climbed.
class ClimbInput(Inputs):
    movement: Movement
    yards: Annotated[Fraction, Exact("Height", "yards", above=0, most=FURTHEST, example=10)]
    surface: Annotated[str, Choice("Surface", SURFACES)] = "ordinary"
    free_hands: Annotated[int, Whole("Free hands", most=100)] = 2
    has_gear: Annotated[bool, Flag("Ropes or grapples", when={"surface": ["sheer"]})] = False
    scale_sheer_surface: ScaleSheerSurface = False
    acrobatics: Acrobatics = False
    fall_yards: Annotated[
        Fraction | None,
        Exact(
            "Height of a fall",
            "yards",
            above=0,
            most=FURTHEST,
            rare=True,
            help="Leave it empty for the whole height of the climb.",
        ),
    ] = None


# The time and risk of a climb. Only `possible` is set if it cannot be made.
class ClimbResult(Result):
    possible: Annotated[bool, YesNo("Possible")]
    yards_per_round: Annotated[Fraction | None, Figure("Distance in a round", "yards")] = None
    rounds: Annotated[int | None, Figure("Rounds")] = None
    risk_tests: Annotated[int | None, Figure("Risk tests")] = None
    safe_chance: Annotated[Fraction | None, Chance("Chance of no fall")] = None


def abseiling_step(ruleset: Ruleset) -> Step:
    figures = ruleset[ABSEILING]
    step = core(
        f"Abseiling descends {count(figures.yards_per_round, 'yard')} a round, "
        f"with an extra Risk test for each full {count(figures.yards_per_test, 'yard')}."
    )
    return ABSEILING.mark(step, ruleset)


def _obstacle(given: ClimbInput) -> Step | None:
    """Return the rule that makes this climb impossible, or None if it can be made."""
    if given.surface == "fixed_ladder" and given.free_hands < 1:
        return core("A fixed ladder needs one free hand.")
    if given.surface != "fixed_ladder" and given.free_hands < 2:
        return (core if given.surface == "rope" else ruling)("This climb needs two free hands.")
    if given.surface == "sheer" and not (given.has_gear or given.scale_sheer_surface):
        return core("A sheer surface needs ropes, grapples or the Scale Sheer Surface skill.")
    if given.surface != "abseil" and not given.movement:
        return ruling("Nobody climbs at M 0.")
    return None


def climb(given: ClimbInput, ruleset: Ruleset) -> Answer[ClimbResult]:
    """Return how long a climb takes, and the chance of making it without a fall."""
    if obstacle := _obstacle(given):
        return Answer(
            ClimbResult(possible=False), "Not possible", obstacle.text, [obstacle], mishap=Fraction(1)
        )
    if given.surface == "abseil":
        figures = ruleset[ABSEILING]
        rate, tests = Fraction(figures.yards_per_round), 1 + given.yards // figures.yards_per_test
        steps = [abseiling_step(ruleset)]
    else:
        rate, tests, steps = Fraction(given.movement, 2), 1, []
        if ruleset[CLIMB_RATE] == "half_cautious":
            rate = yards_per_round(ruleset, given.movement, "cautious") / 2
            steps = changed_pace_steps(ruleset, "cautious")
        steps.append(core(f"Climbing goes at half rate: {count(rate, 'yard')} a round."))
    rounds, safe = math.ceil(given.yards / rate), pass_chance(ruleset) ** tests
    return Answer(
        ClimbResult(possible=True, yards_per_round=rate, rounds=rounds, risk_tests=tests, safe_chance=safe),
        f"{percent(safe)} safe",
        f"The climb takes {count(rounds, 'round')} and {count(tests, 'Risk test')}. If you fail a test, "
        "you fall.",
        [*steps, ruling("The climb itself takes one Risk test, however long it is."), risk_step(ruleset)],
        mishap=1 - safe,
    )


def resolve(given: ClimbInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a climb's Risk tests, and the fall if one of them fails."""
    result = climb(given, ruleset).result
    if result.risk_tests is None or result.rounds is None:
        return Outcome("Cannot make this climb.", failed=True)
    if any(failures(ruleset, dice_roller, "Risk test") for _ in range(result.risk_tests)):
        return fall_after(ruleset, dice_roller, "Slips", given.fall_yards or given.yards, given.acrobatics)
    return Outcome(f"Makes it, in {count(result.rounds, 'round')}.")


CLIMB = Calculator(
    "climb",
    "Climb",
    "Can I climb it, and how safely?",
    ClimbInput,
    ClimbResult,
    climb,
    [CLIMB_RATE],
    keywords="wall cliff rope ladder abseil sheer scale grapple",
    resolve=resolve,
    personal=["movement", "scale_sheer_surface", "acrobatics"],
)
