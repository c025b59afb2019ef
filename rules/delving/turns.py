"""A turn underground: how far it takes a group, when a rest is due, and whether anything comes."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from rules.calculators.calculator import Step
from rules.calculators.rolling import DiceRoller
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.calculators.tables import FigureSet, RuleTable, SingleFigure
from rules.dates.clock import duration
from rules.delving.tables import CHECK_DIE, NO_CHECKS, NO_RESTS, WanderingChecks
from rules.text.refusals import require
from rules.text.units import Unit
from rules.text.words import Number, count

MINUTES_IN_A_TURN = 10


def in_turns(minutes: int) -> str:
    """Return a time as whole turns, if it is some, and otherwise as a clock would have it."""
    turns, odd = divmod(minutes, MINUTES_IN_A_TURN)
    return duration(minutes) if odd else count(turns, "turn")


class TurnAction(StrEnum):
    """What a group spends a turn on."""

    ADVANCE = "advance"
    RETURN = "return"  # towards the way out
    SEARCH = "search"
    REST = "rest"
    FIGHT = "fight"


class Pace(NamedTuple):
    """One way of moving underground."""

    label: str
    per_turn: Number  # the distance in a turn, for each point of rate
    note: str = ""  # what it risks


class Movement(NamedTuple):
    """The ways of moving underground, and the rule that they come from."""

    paces: Mapping[str, Pace]  # the first is the usual one; with none, only time is kept
    step: Step


@dataclass(frozen=True, eq=False)
class DelveRules(FollowsRuleset):
    """A system's figures for time underground and indoors."""

    unit: Unit
    movement: Callable[[Ruleset], Movement]
    _: KW_ONLY
    counts_minutes: bool = False  # time can also go a minute at a time
    move_table: RuleTable[Any] | None = None  # the one that `movement` reads
    rests: SingleFigure[int] = NO_RESTS
    checks: FigureSet[WanderingChecks] = NO_CHECKS
    rate_input: str = ""  # what its `delve` calculator calls a rate, if it has one

    @cached_property
    def paces(self) -> Mapping[str, Pace]:
        return self.movement(self.ruleset).paces

    @property
    def move_step(self) -> Step:
        return self.movement(self.ruleset).step

    @property
    def turns_before_rest(self) -> int:
        """The turns after which a rest is due, or 0 if nobody need rest."""
        return self.ruleset[self.rests]

    @property
    def turns_between_checks(self) -> int:
        """The turns from one wandering check to the next, or 0 if there are none."""
        return self.ruleset[self.checks].turns_between

    @property
    def met_in_six(self) -> int:
        return self.ruleset[self.checks].met_in_six

    @property
    def check_chance(self) -> Fraction:
        """The chance that one wandering check brings something."""
        return Fraction(self.met_in_six, CHECK_DIE)

    def distance(self, rate: Number, pace: str = "", minutes: int = MINUTES_IN_A_TURN) -> Fraction:
        """Return the distance covered in some minutes. An empty pace is the usual one."""
        if not self.paces:
            return Fraction(0)
        require(not pace or pace in self.paces, "That is not one of this system’s paces.")
        per_turn = self.paces[pace or next(iter(self.paces))].per_turn
        return Fraction(rate * per_turn * minutes, MINUTES_IN_A_TURN)

    def pace_name(self, pace: str = "") -> str:
        """Return a pace as it stands in a sentence: "running pace". Empty if there is no choice of pace."""
        if len(self.paces) < 2:
            return ""
        return f"{self.paces[pace or next(iter(self.paces))].label.lower()} pace"

    def is_rest_due(self, turns_since_rest: int) -> bool:
        return 0 < self.turns_before_rest <= turns_since_rest

    def checks_in(self, turns: int) -> int:
        """Return how many wandering checks fall in the first so many turns."""
        return turns // self.turns_between_checks if self.turns_between_checks else 0


class DelveState(NamedTuple):
    """How a delve stands between turns."""

    minutes: int = 0  # underground so far
    distance: Fraction = Fraction(0)  # to the way out
    turns_since_rest: int = 0

    @property
    def turns(self) -> int:
        """The whole turns that have passed."""
        return self.minutes // MINUTES_IN_A_TURN


class TurnResult(NamedTuple):
    """What came of a turn."""

    state: DelveState
    moved: Fraction  # in either direction
    is_met: bool


def play_turn(
    rules: DelveRules,
    state: DelveState,
    action: TurnAction,
    rate: Number,
    dice_roller: DiceRoller,
    *,
    pace: str = "",
    minutes: int = MINUTES_IN_A_TURN,
) -> TurnResult:
    """Return what comes of spending a turn, or some minutes where the system counts them."""
    require(minutes > 0, "Spend at least a minute.")
    require(
        rules.counts_minutes or minutes == MINUTES_IN_A_TURN,
        f"In this system, time goes in turns of {MINUTES_IN_A_TURN} minutes.",
    )
    change = Fraction(0)
    if action == TurnAction.ADVANCE:
        change = rules.distance(rate, pace, minutes)
    elif action == TurnAction.RETURN:
        change = -min(rules.distance(rate, pace, minutes), Fraction(state.distance))

    after = DelveState(state.minutes + minutes, state.distance + change)
    if action != TurnAction.REST:
        after = after._replace(turns_since_rest=state.turns_since_rest + after.turns - state.turns)
    checks = rules.checks_in(after.turns) - rules.checks_in(state.turns)
    is_met = any(dice_roller.happens("An encounter", rules.check_chance, CHECK_DIE) for _ in range(checks))
    return TurnResult(after, abs(change), is_met)
