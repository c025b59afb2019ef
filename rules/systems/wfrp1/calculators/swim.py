"""Swimming and drowning."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, core, ruling
from rules.calculators.inputs import Flag, Inputs, Whole
from rules.calculators.results import Chance, Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.wfrp1.calculators.pace import YardsPerRound, yards_per_round
from rules.systems.wfrp1.calculators.profile import ArmourPoints, Movement, Swim, Toughness, Wounds
from rules.systems.wfrp1.calculators.risk import failures, pass_chance
from rules.text.words import count, percent, signed

SWIMMING_SPEED = Fraction(2, 3)
HAZARD_MODIFIER = 20
MODIFIER_PER_ARMOUR_POINT = -10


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

    @property
    def tests(self) -> dict[str, int]:
        """The modifier of each Risk test, by its cause."""
        tests = {"The hazard": HAZARD_MODIFIER} if self.hazardous else {}
        if self.armour_points or self.baggage_modifier:
            tests["The weight"] = self.armour_points * MODIFIER_PER_ARMOUR_POINT + self.baggage_modifier
        return tests


# The swimming speed, the chance of staying afloat, and how long drowning takes.
class SwimResult(Result):
    yards_per_round: YardsPerRound
    afloat_chance: Annotated[Fraction, Chance("Staying afloat")]
    grace_rounds: Annotated[int, Figure("Drowning starts after", "rounds")]
    dead_after_rounds: Annotated[int, Figure("Dead after", "rounds")]


def swim(given: SwimInput, ruleset: Ruleset) -> Answer[SwimResult]:
    """Return a swimmer's speed and chance of staying afloat."""
    yards, afloat = Fraction(0), Fraction(0)
    steps = [core("Only the Swim skill lets one swim, at two thirds of cautious pace.")]
    if given.can_swim:
        yards, afloat = yards_per_round(given.movement, "cautious") * SWIMMING_SPEED, Fraction(1)
        for cause, modifier in given.tests.items():
            afloat *= pass_chance(modifier)
            steps.append(
                core(
                    f"{cause} calls for a Risk test at {signed(modifier)}: {percent(pass_chance(modifier))}."
                )
            )
        if len(given.tests) == 2:
            steps.append(ruling("Both tests must pass."))
    dead_after = given.toughness + given.wounds
    steps.append(core(f"Whoever goes under lasts T {given.toughness} rounds, then loses 1 W a round."))

    if afloat == 1:
        sentence = f"You swim {count(yards, 'yard')} a round, with no risk."
    elif given.can_swim:
        sentence = (
            f"You swim {count(yards, 'yard')} a round; fail, and you drown in {count(dead_after, 'round')}."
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
        f"{percent(afloat)} afloat",
        sentence,
        steps,
        mishap=1 - afloat,
    )


def resolve(given: SwimInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a swimmer's Risk tests, stopping at the first failure."""
    if given.can_swim and not any(
        failures(dice_roller, cause, modifier) for cause, modifier in given.tests.items()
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
