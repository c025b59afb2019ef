"""Climbing."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, Step, added, core
from rules.calculators.inputs import Exact, Flag, Inputs, Whole
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.results import Figure, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.systems.system24.calculators import profile, ranks, rate
from rules.systems.system24.calculators.check import Obstacle, obstacle_choice, obstacle_step
from rules.text.words import number, percent

CLIMBING_DCS = KeyedTable(
    "climbing_dcs",
    "DCs of climbing",
    Obstacle,
    KeyedRows.of(
        Obstacle,
        ["dc"],
        {
            "rope": ("A rope", 8),
            "rough_wall": ("A rough wall", 12),
            "slick": ("A slick surface", 16),
            "overhang": ("An overhang", 18),
        },
    ),
    noun="surface",
)
CLIMBING_SPEED = SingleFigure(
    "climbing_speed", Exact("Climbing without fixed gear", "× MR", above=0, most=1), Fraction(1, 2)
)


def speed_step(ruleset: Ruleset) -> Step:
    factor = ruleset[CLIMBING_SPEED]
    share = "half" if factor == Fraction(1, 2) else f"{number(factor)} ×"
    step = added(f"A climber moves at {share} MR, without rounding, or at full MR on fixed gear.")
    return CLIMBING_SPEED.mark(step, ruleset)


def climbing_rate(mr: int, fixed_gear: bool, ruleset: Ruleset) -> Fraction:
    """Return the points climbed in one Leg action."""
    return Fraction(mr) if fixed_gear else mr * ruleset[CLIMBING_SPEED]


# A climber, and the surface to be climbed.
class ClimbInput(Inputs):
    mr: Annotated[
        int,
        Whole(
            "Movement Rate", "MR", most=profile.FASTEST, example=6, help="After armour, pack and injuries."
        ),
    ]
    rank: profile.Athletics
    surface: Annotated[str, obstacle_choice("Surface", CLIMBING_DCS)] = "rope"
    fixed_gear: Annotated[bool, Flag("Fixed gear")] = False
    dc: profile.OwnDc = None

    def target(self, ruleset: Ruleset) -> int:
        """Return the DC to reach: the GM's own, or else the surface's."""
        return ruleset[CLIMBING_DCS][self.surface].dc if self.dc is None else self.dc


# The distance climbed in one Leg action, and the check that it takes.
class ClimbResult(Result):
    distance: Annotated[Fraction, Figure("Distance", "points")]
    dc: profile.Dc
    success_chance: profile.Success


def climb(given: ClimbInput, ruleset: Ruleset) -> Answer[ClimbResult]:
    """Return the speed of a climb, and the chance of passing its check."""
    distance, dc = climbing_rate(given.mr, given.fixed_gear, ruleset), given.target(ruleset)
    success = ranks.success_chance(given.rank, dc) if given.mr else Fraction(0)
    result = ClimbResult(distance=distance, dc=dc, success_chance=success)
    if not given.mr:
        return Answer(result, "Cannot climb", rate.IMMOBILIZED, [core(rate.IMMOBILIZED)], mishap=1 - success)
    pace = rate.points_and_feet(distance, ruleset)
    listed = [obstacle_step(CLIMBING_DCS, given.surface, ruleset), ranks.LISTED_DC_STEP]
    return Answer(
        result,
        f"{percent(success)} to climb",
        f"Roll Athletics against DC {number(dc)} to climb {pace} with each Leg action.",
        [
            speed_step(ruleset),
            *(listed if given.dc is None else [ranks.own_dc_step(dc)]),
            ranks.odds_step(given.rank, dc),
            rate.feet_step(ruleset),
        ],
        mishap=1 - success,
    )


def resolve(given: ClimbInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll one Leg action of climbing. A failure offers the GM a leg injury."""
    if not given.mr:
        return Outcome(rate.IMMOBILIZED, failed=True)
    distance = rate.points_and_feet(climbing_rate(given.mr, given.fixed_gear, ruleset), ruleset)
    rolled = ranks.roll(dice_roller, "Athletics", given.rank, given.target(ruleset))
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
