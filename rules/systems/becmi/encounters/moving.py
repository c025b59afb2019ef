"""Encounter and running speeds, and what else can be done with a turn."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Choice, Inputs
from rules.encounters import dropping, riding, unwritten
from rules.encounters.options import Option, always, hindered
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.scene import Combatant
from rules.encounters.turn import Turn
from rules.systems.becmi.calculators.speed import feet_per_round
from rules.systems.becmi.loads.stat_blocks import LandStats
from rules.systems.becmi.loads.vessels import VesselStats
from rules.text.words import number

PACES = {
    "encounter": "Encounter speed",
    "running": "Run",
    "flying": "Fly",
    "sailing": "Sail",
    "rowing": "Row",
}
VERBS = {"encounter": "Moves", "running": "Runs", "flying": "Flies", "sailing": "Sails", "rowing": "Rows"}
EFFORTS = {"encounter": Effort.STRIKE, "running": Effort.RUN}
AFTER_A_DROP = dropping.Wording(
    speed=lambda mover, rate: f"{number(rate)} ft",
    promise="Then runs {} a round",
    result="Running speed is now {} a round.",
    no_gain="Not enough to run faster",
)


class CombatantState(Inputs):
    """What is kept about a combatant between turns: the pace that it last chose."""

    pace: Annotated[str | None, Choice("Pace in a chase", PACES, blank="Flat out")] = None


def feet_by_pace(combatant: Combatant[CombatantState]) -> dict[str, Fraction]:
    """Return the feet a round for each pace that the combatant has."""
    mover, stats = combatant.mover, combatant.stats
    if isinstance(stats, VesselStats):
        speeds = {"sailing": stats.sailing_feet_per_round, "rowing": stats.rowing_feet_per_round}
    else:
        assert isinstance(stats, LandStats)
        speeds = {"encounter": stats.encounter_speed(mover.rate), "running": mover.rate}
    if flying := mover.mobility.flying:
        speeds["flying"] = feet_per_round(flying.at(mover.load))
    return {pace: feet for pace, feet in speeds.items() if feet}


def top_speed(combatant: Combatant[CombatantState]) -> Fraction:
    return max(feet_by_pace(combatant).values(), default=Fraction(0))


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield each pace that the combatant has. A flight passes over whatever is on the ground."""
    for key, feet in feet_by_pace(turn.me).items():
        allowance = Allowance(feet, lambda feature: True) if key == "flying" else unwritten.allowance(feet)
        yield Pace(key, EFFORTS.get(key, Effort.MOVE), [allowance])


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield an option for each pace at which the combatant can move."""
    if not feet_by_pace(turn.me):
        yield hindered("encounter", "Move", f"{turn.me.name} has a speed of 0, and cannot move.")
    for key, effort, allowances in paces(turn):
        move = turn.go(*allowances)
        if move.distance:
            action_result = turn.action_result(move.told(VERBS[key]), to=move.to, pace=key)
            note = (
                f"{move.note} Can still attack this round.".strip() if effort is Effort.STRIKE else move.note
            )
            yield Option(key, PACES[key], always(action_result), figure=move.text, note=note, to=move.to)
    yield from unwritten.getting_past(turn)


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield what the combatant can do besides moving."""
    yield Option("fight", "Fight, shoot or cast", always(turn.action_result("Fights, shoots or casts.")))
    yield Option("end", "Stay put", always(turn.action_result("Stays put.")), is_idle=True)
    yield from riding.options(turn, figure="Takes the turn")
    yield from dropping.options(turn, AFTER_A_DROP)


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels shown beside a combatant: its speeds and its load."""
    if speeds := " or ".join(map(number, feet_by_pace(turn.me).values())):
        yield f"{speeds} ft a round"
    if load := turn.me.mover.load:
        yield f"Carrying {turn.me.mover.weighed(load)}"


def speeds(turn: Turn[CombatantState]) -> list[Fraction]:
    """Return the feet covered in each round of a chase, which in BECMI never changes."""
    return [feet_by_pace(turn.me).get(turn.state.pace or "") or top_speed(turn.me)]
