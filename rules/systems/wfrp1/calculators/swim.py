"""Swimming and drowning."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, core, ruling
from rules.calculators.inputs import Exact, Flag, Inputs, Whole
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.systems.wfrp1.calculators.pace import YardsPerRound
from rules.systems.wfrp1.calculators.profile import ArmourPoints, Movement, Swim, Toughness, Wounds
from rules.systems.wfrp1.calculators.risk import RISK_TEST, failures, pass_chance
from rules.systems.wfrp1.calculators.speeds import (
    changed_pace_steps,
    yards_per_round,
)
from rules.text.words import count, number, percent, signed


# The speed of a swimmer, and the modifiers of their Risk tests.
class SwimmingFigures(Inputs):
    speed: Annotated[Fraction, Exact("Swimming speed", "× cautious pace", above=0, most=4)] = Fraction(2, 3)
    hazard_modifier: Annotated[int, Whole("Modifier for rough water or tied hands", least=-100, most=100)] = (
        20
    )
    armour_modifier: Annotated[int, Whole("Modifier for each point of armour", least=-100, most=0)] = -10


SWIMMING = FigureSet("swimming", "Swimming", SwimmingFigures)


def speed_step(ruleset: Ruleset) -> Step:
    speed = ruleset[SWIMMING].speed
    share = "two thirds of" if speed == Fraction(2, 3) else f"{number(speed)} ×"
    step = core(f"Only those with the Swim skill can swim. They move at {share} cautious pace.")
    return SWIMMING.mark(step, ruleset, "speed")


# A swimmer, and the state of the water.
class SwimInput(Inputs):
    movement: Movement
    toughness: Toughness
    wounds: Wounds
    armour_points: ArmourPoints = 0
    can_swim: Swim = True
    hazardous: Annotated[bool, Flag("Rough water, or tied hands", example=True)] = False
    baggage_modifier: Annotated[
        int,
        Whole(
            "Modifier for baggage", least=-1000, most=1000, rare=True, help="Added to the test for armour."
        ),
    ] = 0

    def tests(self, ruleset: Ruleset) -> dict[str, int]:
        """Return the modifier of each Risk test, by its cause."""
        figures = ruleset[SWIMMING]
        tests = {"The hazard": figures.hazard_modifier} if self.hazardous else {}
        if self.armour_points or self.baggage_modifier:
            tests["The weight"] = self.armour_points * figures.armour_modifier + self.baggage_modifier
        return tests


# The swimming speed, the chance of staying afloat, and how long drowning takes.
class SwimResult(Result):
    yards_per_round: YardsPerRound
    afloat_chance: Annotated[Fraction, Chance("Chance to stay afloat")]
    grace_rounds: Annotated[int, Figure("Drowning starts after", "rounds")]
    dead_after_rounds: Annotated[int, Figure("Dead after", "rounds")]


def _test_step(ruleset: Ruleset, cause: str, modifier: int, book_modifier: int) -> Step:
    step = core(
        f"{cause} calls for a Risk test at {signed(modifier)}, "
        f"with {percent(pass_chance(ruleset, modifier))} to pass."
    )
    book = percent(pass_chance(BOOK, book_modifier))
    if modifier != book_modifier:
        return SWIMMING.mark(step, ruleset, book=f"{signed(book_modifier)}: {book}")
    return RISK_TEST.mark(step, ruleset, "base", book=book)


def swim(given: SwimInput, ruleset: Ruleset) -> Answer[SwimResult]:
    """Return a swimmer's speed and chance of staying afloat."""
    yards, afloat = Fraction(0), Fraction(0)
    steps = [speed_step(ruleset)]
    if given.can_swim:
        cautious, tests = yards_per_round(ruleset, given.movement, "cautious"), given.tests(ruleset)
        yards, afloat = cautious * ruleset[SWIMMING].speed, Fraction(1)
        steps += changed_pace_steps(ruleset, "cautious")
        for cause, modifier in tests.items():
            afloat *= pass_chance(ruleset, modifier)
            steps.append(_test_step(ruleset, cause, modifier, given.tests(BOOK)[cause]))
        if len(tests) == 2:
            steps.append(ruling("Both tests must pass."))
    dead_after = given.toughness + given.wounds
    steps.append(
        core(
            f"Whoever goes under lasts {count(given.toughness, 'round')} (their Toughness), "
            "then loses 1 W a round."
        )
    )

    if afloat == 1:
        sentence = f"You swim {count(yards, 'yard')} a round, with no risk."
    elif given.can_swim:
        sentence = (
            f"You swim {count(yards, 'yard')} a round. If you fail a Risk test, "
            f"you drown in {count(dead_after, 'round')}."
        )
    else:
        sentence = f"You cannot swim, and drown in {count(dead_after, 'round')}."
    return Answer(
        SwimResult(
            yards_per_round=yards,
            afloat_chance=afloat,
            grace_rounds=given.toughness,
            dead_after_rounds=dead_after,
        ),
        f"{percent(afloat)} to stay afloat",
        sentence,
        steps,
        mishap=1 - afloat,
    )


def resolve(given: SwimInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a swimmer's Risk tests, stopping at the first failure."""
    if given.can_swim and not any(
        failures(ruleset, dice_roller, cause, modifier) for cause, modifier in given.tests(ruleset).items()
    ):
        return Outcome("Stays afloat.")
    return Outcome(
        f"Goes under: lasts {count(given.toughness, 'round')}, then loses 1 W a round, "
        f"and is dead after {count(given.toughness + given.wounds, 'round')} unless saved.",
        failed=True,
    )


SWIM = Calculator(
    "swim",
    "Swim",
    "Do I swim, or drown?",
    SwimInput,
    SwimResult,
    swim,
    keywords="water river sink armour afloat",
    resolve=resolve,
    personal=["movement", "toughness", "wounds", "armour_points", "can_swim"],
)
