"""Climbing."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, added, core
from rules.calculators.inputs import Choice, Flag, Inputs, Whole
from rules.calculators.results import Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.system24.calculators import profile, ranks, rate
from rules.systems.system24.calculators.check import Obstacle, with_dcs
from rules.text.words import number, percent

SURFACES = {
    "rope": Obstacle("A rope", 8),
    "rough_wall": Obstacle("A rough wall", 12),
    "slick": Obstacle("A slick surface", 16),
    "overhang": Obstacle("An overhang", 18),
}

SPEED_STEP = added("A climb goes at half MR, unrounded, or at full MR on fixed gear.")


def climbing_rate(mr: int, fixed_gear: bool) -> Fraction:
    """Return the points climbed in one Leg action."""
    return Fraction(mr, 1 if fixed_gear else 2)


# A climber, and the surface to be climbed.
class ClimbInput(Inputs):
    mr: Annotated[int, Whole("MR", most=profile.FASTEST, example=6, help="After armour, pack and injuries.")]
    rank: profile.Athletics
    surface: Annotated[str, Choice("Surface", with_dcs(SURFACES))] = "rope"
    fixed_gear: Annotated[bool, Flag("Fixed gear")] = False
    dc: profile.OwnDc = None

    @property
    def target(self) -> int:
        """The DC to reach: the GM's own, or else the surface's."""
        return SURFACES[self.surface].dc if self.dc is None else self.dc


# The distance climbed in one Leg action, and the check that it takes.
class ClimbResult(Result):
    distance: Annotated[Fraction, Figure("Distance", "points")]
    dc: profile.Dc
    success_chance: profile.Success


def climb(given: ClimbInput, ruleset: Ruleset) -> Answer[ClimbResult]:
    """Return the speed of a climb, and the chance of passing its check."""
    distance, dc = climbing_rate(given.mr, given.fixed_gear), given.target
    success = ranks.success_chance(given.rank, dc) if given.mr else Fraction(0)
    result = ClimbResult(distance=distance, dc=dc, success_chance=success)
    if not given.mr:
        return Answer(result, "Cannot climb", rate.IMMOBILIZED, [core(rate.IMMOBILIZED)], mishap=1 - success)
    listed = [added(f"{SURFACES[given.surface].label} is DC {dc}."), ranks.LISTED_DC_STEP]
    return Answer(
        result,
        f"{percent(success)} to climb",
        f"Roll Athletics against DC {number(dc)} to climb {rate.points_and_feet(distance)} a Leg action.",
        [
            SPEED_STEP,
            *(listed if given.dc is None else [ranks.own_dc_step(dc)]),
            ranks.odds_step(given.rank, dc),
            rate.FEET_STEP,
        ],
        mishap=1 - success,
    )


def resolve(given: ClimbInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll one Leg action of climbing. A failure offers the GM a leg injury."""
    if not given.mr:
        return Outcome(rate.IMMOBILIZED, failed=True)
    distance = rate.points_and_feet(climbing_rate(given.mr, given.fixed_gear))
    rolled = ranks.roll(dice_roller, "Athletics", given.rank, given.target)
    return rolled.outcome(f"climbs {distance}", "slips or falls, as the GM says", [ranks.LEG_INJURY])


CLIMB = Calculator(
    "climb",
    "Climb",
    "Can I climb it, and how fast?",
    ClimbInput,
    ClimbResult,
    climb,
    keywords="rope wall cliff overhang slick scale fall athletics",
    resolve=resolve,
    personal=["mr", "rank"],
)
