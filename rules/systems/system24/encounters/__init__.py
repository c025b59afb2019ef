"""Fights and chases, round by round."""

from collections.abc import Iterator

from rules.calculators.inputs import Inputs
from rules.encounters.options import Option
from rules.encounters.track import FeatureKind
from rules.encounters.turn import Turn, TurnRules
from rules.systems.system24.encounters import acting, crossing, moving
from rules.systems.system24.encounters.state import (
    CombatantState,
    EncounterOptions,
    Height,
    Rough,
    Water,
    with_turn_start,
)
from rules.text.units import Unit


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to move in the turn's direction: over the ground, or across a feature."""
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
    moves=with_turn_start(moves),
    actions=with_turn_start(acting.actions),
    marks=acting.marks,
    speeds=moving.speeds,
    setting=EncounterOptions,
    reach=1,
    may_react=lambda who: who.state.held,
)
