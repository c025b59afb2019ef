"""Fights and chases, round by round."""

from rules.becmi.rounds import evading, moving
from rules.rounds import unwritten
from rules.rounds.track import Unit
from rules.rounds.turn import TurnRules

ROUNDS = TurnRules(
    Unit("ft", "ft"),
    90,
    moving.Memory,
    unwritten.FEATURES,
    moves=moving.moves,
    actions=moving.actions,
    marks=moving.marks,
    speeds=moving.speeds,
    setting=evading.Setting,
    calls=evading.calls,
    facts=evading.facts,
)
