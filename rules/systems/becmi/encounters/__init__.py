"""Fights and chases, round by round."""

from rules.encounters import unwritten
from rules.encounters.turn import TurnRules
from rules.systems.becmi.encounters import evading, moving
from rules.text.units import FEET

ROUNDS = TurnRules(
    FEET,
    90,
    moving.CombatantState,
    unwritten.FEATURES,
    cell=5,
    paces=moving.paces,
    moves=moving.moves,
    actions=moving.actions,
    marks=moving.marks,
    speeds=moving.speeds,
    setting=evading.EncounterOptions,
    calls=evading.calls,
    facts=evading.facts,
    switch_notes=evading.switch_notes,
)
