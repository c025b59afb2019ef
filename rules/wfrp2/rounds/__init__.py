"""Fights and chases, round by round."""

from rules.inputs import Inputs
from rules.rounds.track import Ground, Unit
from rules.rounds.turn import TurnRules
from rules.wfrp2.move import YARDS_PER_SQUARE
from rules.wfrp2.rounds import acting, moving, opening
from rules.wfrp2.rounds.memory import Memory

ROUNDS = TurnRules(
    Unit("yard", "yards"),
    16,
    Memory,
    dict.fromkeys(Ground, Inputs) | dict.fromkeys((Ground.DROP, Ground.WALL), moving.Height),
    moves=moving.moves,
    actions=acting.actions,
    marks=acting.marks,
    speeds=moving.speeds,
    reach=YARDS_PER_SQUARE,
    precedence=opening.precedence_of,
    first_round=opening.first_round,
    awaited=opening.awaited,
    calls=opening.calls,
)
