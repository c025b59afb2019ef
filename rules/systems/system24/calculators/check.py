"""Any check: against a DC, a defender or dangerous terrain."""

from fractions import Fraction
from typing import Annotated, NamedTuple, Self

from pydantic import model_validator

from rules.calculators.calculator import Answer, Calculator, Step, added, core
from rules.calculators.inputs import Choice, Inputs, Whole, locating_refusals
from rules.calculators.results import Chance, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.systems.system24.calculators import ranks
from rules.systems.system24.calculators.profile import HARDEST, RANKS, Dc, DoublePressure, Success
from rules.systems.system24.calculators.ranks import POOLS, Crit
from rules.text.refusals import Refused
from rules.text.words import number, percent

CONTESTED_DC = 13


class Obstacle(NamedTuple):
    """A terrain or a surface, with the DC of getting over it."""

    label: str
    dc: int


TERRAINS = {
    "rubble": Obstacle("Rubble", 10),
    "ice_or_mud": Obstacle("Ice or mud", 12),
    "collapsing_ground": Obstacle("Collapsing ground", 14),
    "moving_hazard": Obstacle("A moving hazard", 16),
}

DANGER_STEP = core("Dangerous terrain calls for Athletics. Whoever fails slips, falls or worse.")
DIFFICULT_STEP = core("On terrain that is only difficult, the GM either cuts MR or asks for the same check.")


def with_dcs(obstacles: dict[str, Obstacle]) -> dict[str, str]:
    """Return each obstacle's label with its DC, as the options of a choice."""
    return {slug: f"{obstacle.label} (DC {obstacle.dc})" for slug, obstacle in obstacles.items()}


# A rank, and what sets the DC: a terrain, or else a defender, or else the GM.
class CheckInput(Inputs):
    rank: Annotated[int, Whole("Rank", most=max(POOLS), names=RANKS, example=1)]
    terrain: Annotated[str | None, Choice("Dangerous terrain", with_dcs(TERRAINS), blank="Not listed")] = None
    defender_rank: Annotated[
        int | None,
        Whole("Defender’s rank", most=max(POOLS), when={"terrain": [None]}, help="If it is contested."),
    ] = None
    dc: Annotated[
        int | None,
        Whole(
            "DC",
            most=HARDEST,
            example=12,
            help="Unless terrain or a defender sets it.",
            when={"terrain": [None], "defender_rank": [None]},
        ),
    ] = None
    pressure: Annotated[int, Whole("Pressure", most=HARDEST)] = 0
    double_pressure: DoublePressure = False

    @property
    def is_contested(self) -> bool:
        return self.defender_rank is not None and not self.terrain

    def difficulty(self) -> tuple[int, list[Step]]:
        """Return the DC before Pressure, and the working that gives it."""
        if self.terrain:
            label, dc = TERRAINS[self.terrain]
            return dc, [DANGER_STEP, added(f"{label} is DC {dc}."), ranks.LISTED_DC_STEP]
        if self.defender_rank is not None:
            dc = CONTESTED_DC + self.defender_rank
            return dc, [added(f"Contested, the DC is {CONTESTED_DC} plus the defender’s rank: {dc}.")]
        if self.dc is None:
            raise Refused("Give a DC, a terrain or a defender’s rank.", "dc")
        return self.dc, []

    @property
    def target(self) -> int:
        """The DC to reach, with Pressure."""
        return ranks.under_pressure(self.difficulty()[0], self.pressure, self.double_pressure)

    @model_validator(mode="after")
    @locating_refusals
    def _has_a_dc(self) -> Self:
        self.difficulty()
        return self


# The DC, and the chances of success and of each crit.
class CheckResult(Result):
    dc: Dc
    success_chance: Success
    partial_crit_chance: Annotated[Fraction, Chance("Partial Crit or better")]
    double_crit_chance: Annotated[Fraction, Chance("Double Crit")]


def check(given: CheckInput, ruleset: Ruleset) -> Answer[CheckResult]:
    """Return the chances of passing a check, and of a crit."""
    dc, steps = given.difficulty()
    success = ranks.success_chance(given.rank, given.target)
    stakes = " Fail, and you slip, fall or worse." if given.terrain and success < 1 else ""
    return Answer(
        CheckResult(
            dc=given.target,
            success_chance=success,
            partial_crit_chance=ranks.crit_chance(given.rank, Crit.PARTIAL),
            double_crit_chance=ranks.crit_chance(given.rank, Crit.DOUBLE),
        ),
        f"{percent(success)} to succeed",
        f"Roll {POOLS[given.rank].text}: you need {number(given.target)} or more.{stakes}",
        [
            *steps,
            *ranks.pressure_steps(dc, given.pressure, given.double_pressure),
            ranks.odds_step(given.rank, given.target),
            *ranks.CRIT_STEPS,
        ],
        [DIFFICULT_STEP.text] if given.terrain else [],
        mishap=1 - success,
    )


def resolve(given: CheckInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a check. Unless it is contested, a failure offers the GM a leg injury."""
    rolled = ranks.roll(dice_roller, "Athletics" if given.terrain else "Check", given.rank, given.target)
    if given.is_contested:
        return rolled.outcome("beats the defender", "the defender wins")
    if given.terrain:
        return rolled.outcome("crosses safely", "a slip, a fall or worse", [ranks.LEG_INJURY])
    # A DC of the GM's own may be for terrain too.
    failure = "a failure, which on dangerous terrain is a slip, a fall or worse"
    return rolled.outcome("a success", failure, [ranks.LEG_INJURY])


CHECK = Calculator(
    "check",
    "Terrain or skill check",
    "Do I make the check?",
    CheckInput,
    CheckResult,
    check,
    keywords="dangerous athletics stealth contested rank dc pressure crit rubble ice mud slip hazard",
    resolve=resolve,
    personal=["rank"],
)
