"""Fights and chases, round by round."""

from collections.abc import Iterator

from rules.calculators.inputs import Inputs
from rules.encounters.features import FeatureKind
from rules.encounters.options import Option
from rules.encounters.paces import Pace
from rules.encounters.turn import Turn, TurnRules
from rules.systems.system24.encounters import acting, crossing, moving
from rules.systems.system24.encounters.state import (
    CombatantState,
    EncounterOptions,
    Height,
    Rough,
    Water,
    start_turn,
    with_turn_start,
)
from rules.text.units import Unit

DANGEROUS_DC = 12  # until the GM gives that ground a kind or a DC of its own


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield the paces at which the combatant can go, over the ground or through water."""
    now = start_turn(turn)
    if now.me.is_craft:
        yield from moving.ground_paces(now)
    elif not crossing.is_climbing(now):
        yield from moving.ground_paces(now)
        yield from crossing.swimming_paces(now)


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to move along the turn's way: over the ground, or across a feature."""
    if turn.me.is_craft or not crossing.is_climbing(turn):
        yield from moving.ground_moves(turn)
    if not turn.me.is_craft:
        yield from crossing.crossings(turn)


ROUNDS = TurnRules(
    Unit("point", "points"),
    8,
    CombatantState,
    dict.fromkeys((FeatureKind.GAP, FeatureKind.DROP, FeatureKind.WALL), Height)
    | {
        FeatureKind.ROUGH: Rough,
        FeatureKind.DOOR: Inputs,
        FeatureKind.WATER: Water,
        FeatureKind.SOLID: Inputs,
    },
    cell=1,
    paces=paces,
    moves=with_turn_start(moves),
    actions=with_turn_start(acting.actions),
    marks=acting.marks,
    speeds=moving.speeds,
    setting=EncounterOptions,
    reach=1,
    dangerous_ground={"penalty": 0, "dc": DANGEROUS_DC},
    may_react=lambda who: who.state.held,
)
