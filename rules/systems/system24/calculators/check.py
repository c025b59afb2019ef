"""Any check: against a DC, a defender or dangerous terrain."""

from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import model_validator

from rules.calculators.calculator import Answer, Calculator, Step, added, core
from rules.calculators.inputs import Choice, Inputs, Whole, locating_refusals
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.results import Chance, Result
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import SingleFigure
from rules.systems.system24.calculators import ranks
from rules.systems.system24.calculators.profile import HARDEST, RANKS, Dc, DoublePressure, Success
from rules.systems.system24.calculators.ranks import POOLS, Crit
from rules.text.refusals import Refused
from rules.text.words import number, percent

CONTESTED_DC = SingleFigure(
    "contested_dc", Whole("Contested DC, before the defender’s rank", most=HARDEST), 13
)


# A terrain or a surface, with the DC of getting over it.
class Obstacle(Inputs):
    dc: Annotated[int, Whole("DC", most=HARDEST)]


TERRAIN_DCS = KeyedTable(
    "terrain_dcs",
    "DCs of dangerous terrain",
    Obstacle,
    KeyedRows.of(
        Obstacle,
        ["dc"],
        {
            "rubble": ("Rubble", 10),
            "ice_or_mud": ("Ice or mud", 12),
            "collapsing_ground": ("Collapsing ground", 14),
            "moving_hazard": ("A moving hazard", 16),
        },
    ),
    noun="terrain",
)

DANGER_STEP = core(
    "Crossing dangerous terrain takes an Athletics check. A failure means a slip, a fall or worse."
)
DIFFICULT_STEP = core("On terrain that is only difficult, the GM either cuts MR or asks for the same check.")


def obstacle_choice(label: str, table: KeyedTable[Obstacle], **options: Any) -> Choice:
    """Return the input for one of a table's obstacles, each labelled with its DC."""

    def with_dcs(obstacles: KeyedRows[Obstacle]) -> dict[str, str]:
        return {slug: f"{name} (DC {number(row.dc)})" for slug, (name, row) in obstacles.labelled.items()}

    return Choice(
        label, with_dcs(table.book), follows=lambda ruleset: {"options": with_dcs(ruleset[table])}, **options
    )


def obstacle_step(table: KeyedTable[Obstacle], slug: str, ruleset: Ruleset) -> Step:
    name, obstacle = ruleset[table].labelled[slug]
    step = added(f"{name} is DC {number(obstacle.dc)}.")
    return table.mark(step, ruleset, "dc", row=slug, book=f"DC {table.book[slug].dc}")


# A rank, and what sets the DC: a terrain, or else a defender, or else the GM.
class CheckInput(Inputs):
    rank: Annotated[int, Whole("Rank", most=max(POOLS), names=RANKS, example=1)]
    terrain: Annotated[str | None, obstacle_choice("Dangerous terrain", TERRAIN_DCS, blank="Not listed")] = (
        None
    )
    defender_rank: Annotated[
        int | None,
        Whole(
            "Defender’s rank",
            most=max(POOLS),
            when={"terrain": [None]},
            help="Give this only for a contested check.",
        ),
    ] = None
    dc: Annotated[
        int | None,
        Whole(
            "DC",
            most=HARDEST,
            example=12,
            help="The total that the roll must reach.",
            when={"terrain": [None], "defender_rank": [None]},
        ),
    ] = None
    pressure: Annotated[int, Whole("Pressure", most=HARDEST)] = 0
    double_pressure: DoublePressure = False

    @property
    def is_contested(self) -> bool:
        return self.defender_rank is not None and not self.terrain

    def difficulty(self, ruleset: Ruleset) -> tuple[int, list[Step]]:
        """Return the DC before Pressure, and the working that gives it."""
        if self.terrain:
            listed = obstacle_step(TERRAIN_DCS, self.terrain, ruleset)
            return ruleset[TERRAIN_DCS][self.terrain].dc, [DANGER_STEP, listed, ranks.LISTED_DC_STEP]
        if self.defender_rank is not None:
            base = ruleset[CONTESTED_DC]
            dc = base + self.defender_rank
            step = added(
                f"In a contested check, the DC is {number(base)} plus the defender’s rank: {number(dc)}."
            )
            return dc, [CONTESTED_DC.mark(step, ruleset)]
        if self.dc is None:
            raise Refused("Give a DC, a terrain or a defender’s rank.", "dc")
        return self.dc, []

    def target(self, ruleset: Ruleset) -> int:
        """Return the DC to reach, with Pressure."""
        return ranks.under_pressure(self.difficulty(ruleset)[0], self.pressure, self.double_pressure)

    @model_validator(mode="after")
    @locating_refusals
    def _has_a_dc(self) -> Self:
        self.difficulty(self.ruleset)
        return self


# The DC, and the chances of success and of each crit.
class CheckResult(Result):
    dc: Dc
    success_chance: Success
    partial_crit_chance: Annotated[Fraction, Chance("Chance of any crit")]
    double_crit_chance: Annotated[Fraction, Chance("Chance of a Double Crit")]


def check(given: CheckInput, ruleset: Ruleset) -> Answer[CheckResult]:
    """Return the chances of passing a check, and of a crit."""
    dc, steps = given.difficulty(ruleset)
    target = given.target(ruleset)
    success = ranks.success_chance(given.rank, target)
    stakes = " Fail, and you slip, fall or worse." if given.terrain and success < 1 else ""
    return Answer(
        CheckResult(
            dc=target,
            success_chance=success,
            partial_crit_chance=ranks.crit_chance(given.rank, Crit.PARTIAL),
            double_crit_chance=ranks.crit_chance(given.rank, Crit.DOUBLE),
        ),
        f"{percent(success)} to succeed",
        f"Roll {POOLS[given.rank].text}: you need {number(target)} or more.{stakes}",
        [
            *steps,
            *ranks.pressure_steps(dc, given.pressure, given.double_pressure),
            ranks.odds_step(given.rank, target),
            *ranks.CRIT_STEPS,
        ],
        [DIFFICULT_STEP.text] if given.terrain else [],
        mishap=1 - success,
    )


def resolve(given: CheckInput, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome:
    """Roll a check. Unless it is contested, a failure offers the GM a leg injury."""
    rolled = ranks.roll(
        dice_roller, "Athletics" if given.terrain else "Check", given.rank, given.target(ruleset)
    )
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
