"""Fights and chases, round by round."""

from rules.calculators.inputs import Inputs
from rules.encounters.features import FeatureKind
from rules.encounters.turn import TurnRules
from rules.systems.wfrp2.calculators.move import YARDS_PER_SQUARE
from rules.systems.wfrp2.encounters import acting, moving, opening
from rules.systems.wfrp2.encounters.state import CombatantState
from rules.text.units import YARDS

ROUNDS = TurnRules(
    YARDS,
    16,
    CombatantState,
    dict.fromkeys(FeatureKind, Inputs) | dict.fromkeys((FeatureKind.DROP, FeatureKind.WALL), moving.Height),
    cell=YARDS_PER_SQUARE,
    paces=moving.paces,
    moves=moving.moves,
    actions=acting.actions,
    marks=acting.marks,
    speeds=moving.speeds,
    reach=YARDS_PER_SQUARE,
    can_act=acting.can_act,
    precedence=opening.precedence_of,
    awaits_initiative=opening.awaits_initiative,
    first_round=opening.first_round,
    awaited=opening.awaited,
    calls=opening.calls,
)
