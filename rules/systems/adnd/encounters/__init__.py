"""Fights, round by round. The hexes that a combatant moves decide whether it can also strike."""

import math
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Annotated

from rules.calculators.inputs import Choice, Flag, Inputs, Whole
from rules.calculators.rolling import DiceRoller
from rules.encounters import dropping, riding, unwritten
from rules.encounters.cells import CellShape
from rules.encounters.options import ActionResult, Given, Option, always, barred, odds
from rules.encounters.paces import Effort, Pace
from rules.encounters.turn import Move, Turn, TurnRules
from rules.systems.adnd.calculators.combat_move import (
    MAX_HEXES,
    TURNING_HEXES,
    CombatMoveInput,
    Reach,
    combat_move,
    reach_at,
    resolve,
)
from rules.systems.adnd.calculators.distance import in_feet
from rules.systems.adnd.loads.characters import CharacterStats
from rules.systems.adnd.loads.transport import MountStats
from rules.text.units import Unit

PACES = {"acting": "Move, and strike or shoot", "moving": "Move only", "running": "Run"}
EFFORTS = {"acting": Effort.STRIKE, "moving": Effort.MOVE, "running": Effort.RUN}


class CombatantState(Inputs):
    """What is kept about a combatant during a turn, and between turns."""

    spent: Annotated[int, Whole("Moved this turn", "hexes", most=MAX_HEXES)] = 0
    acted: Annotated[bool, Flag("Has struck or shot this turn")] = False
    fallen: Annotated[bool, Flag("Has fallen")] = False
    pace: Annotated[str, Choice("Pace in a chase", PACES)] = "running"


def _reach(turn: Turn[CombatantState]) -> Reach:
    """Return the hexes that the combatant has for each pace. A craft has no Dexterity, so cannot run."""
    reach = reach_at(rate, turn.scene.ruleset) if (rate := turn.me.mover.rate) else Reach(0, 0, 0)
    return reach._replace(running=reach.moving) if turn.me.is_craft else reach


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield each pace that is left this turn. After a blow, that is only the slowest."""
    state, turning, slower = turn.state, turn.scene.ruleset[TURNING_HEXES], 0
    if state.fallen or not turn.me.mover.rate:
        return
    for key, hexes in _reach(turn)._asdict().items():
        if hexes > slower and (key == "acting" or not state.acted):
            allowance = replace(unwritten.allowance(hexes - state.spent), turning=turning, is_whole=True)
            yield Pace(key, Effort.MOVE if state.acted else EFFORTS[key], [allowance])
        slower = hexes


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield an option for each pace that gets further than the last, and for turning around."""
    state, best = turn.state, 0
    if state.fallen or not turn.me.mover.rate:
        return
    for pace in paces(turn):
        move = turn.go(*pace.allowances)
        if move.distance and (used := math.ceil(move.spent)) > best:
            best = used
            yield _move_option(turn, pace.key, move, state.spent + used)
    most = _reach(turn).acting if state.acted else _reach(turn).moving
    if state.acted:
        for key in ("moving", "running"):
            yield barred(
                key, PACES[key], f"Whoever strikes or shoots can move only {turn.text(most)} in that round."
            )
    turning = turn.scene.ruleset[TURNING_HEXES]
    if turn.way.turns_around and (spent := state.spent + turning) <= most:
        action_result = _spend_hexes(turn, spent, "Turns around.")
        yield Option("turn", "Turn around", always(action_result), figure=turn.text(turning))
    if not (state.spent or state.acted):
        yield from unwritten.getting_past(turn)


def _spend_hexes(turn: Turn[CombatantState], spent: int, told: str, move: Move | None = None) -> ActionResult:
    """Return the result of having used `spent` hexes in all this turn.

    The turn goes on while a blow, or a hex of the move that goes with one, is left.
    """
    acting, to = _reach(turn).acting, move.to if move else None
    if spent < acting or (spent == acting and not turn.state.acted):
        return turn.action_result(told, to=to, ends=False, spent=spent)
    return turn.action_result(told, to=to, spent=0, acted=False)


def _move_option(turn: Turn[CombatantState], pace: str, move: Move, spent: int) -> Option:
    """Return the option to move at one pace. A run takes a Dexterity check."""
    turn, turns = turn.with_state(pace=pace), turn.way.turns_around
    verb = "Turns around and moves" if turns else "Moves"
    turning = turn.scene.ruleset[TURNING_HEXES]
    notes = (
        f"Turning around uses {turn.text(turning)} of the move. {move.note}".strip()
        if turns and turning
        else move.note
    )
    option = partial(Option, figure=f"{move.text} ({in_feet(move.distance)})", note=notes, to=move.to)
    if pace != "running":
        label = "Move" if turn.state.acted else PACES[pace]
        return option(pace, label, always(_spend_hexes(turn, spent, move.told(verb), move)))
    stats = turn.me.stats
    assert isinstance(stats, CharacterStats | MountStats)  # a craft cannot run
    run = CombatMoveInput(rate=turn.me.mover.rate, hexes=spent, dexterity=stats.dexterity)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        outcome = resolve(run, turn.scene.ruleset, dice_roller)
        assert outcome
        told = move.told("Turns around and runs" if turns else "Runs")
        check = "Fails the Dexterity check, and falls." if outcome.failed else "Passes the Dexterity check."
        return turn.action_result(
            replace(outcome, sentence=f"{told} {check}"), to=move.to, fallen=outcome.failed, spent=0
        )

    mishap = combat_move(run, turn.scene.ruleset).mishap or Fraction(0)
    return option(pace, PACES[pace], play, odds=odds(mishap, "not to fall"), mishap=mishap)


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield what the combatant can do besides moving."""
    state = turn.state
    if state.fallen:
        action_result = turn.action_result("Gets up.", fallen=False, spent=0, acted=False)
        yield Option("stand", "Get up", always(action_result), figure="Takes the turn", is_idle=True)
        yield from dropping.while_slowed(turn)
        return
    if state.acted or state.spent > _reach(turn).acting:
        most = turn.text(_reach(turn).acting)
        why = "has already done so" if state.acted else f"has moved more than {most}"
        yield barred("strike", "Strike, shoot or cast", f"{turn.me.name} {why} this round.")
    else:
        told = "Strikes, shoots or casts."
        goes_on = state.spent < _reach(turn).acting and turn.scene.drives(turn.me)
        action_result = (
            turn.action_result(told, ends=False, acted=True) if goes_on else turn.action_result(told, spent=0)
        )
        yield Option("strike", "Strike, shoot or cast", always(action_result))
    if not (state.spent or state.acted):
        yield from riding.options(turn, figure="Takes the turn")
    ended = turn.action_result("Ends the turn.", spent=0, acted=False)
    yield Option("end", "End the turn", always(ended), is_idle=True)
    yield from dropping.while_slowed(turn)


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels shown beside a combatant."""
    if turn.state.fallen:
        yield "Fallen"
    if turn.state.spent:
        yield f"{turn.text(turn.state.spent)} of the move used"
    if turn.state.acted:
        yield "Has struck or shot"


def speeds(turn: Turn[CombatantState]) -> list[int]:
    """Return the hexes left in this round of a chase, and then those of every later round."""
    state, reach = turn.state, _reach(turn)
    usual = getattr(reach, state.pace)
    return [0 if state.fallen else max((reach.acting if state.acted else usual) - state.spent, 0), usual]


def can_act(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant has any hit points left."""
    stats = turn.me.own.bearer.stats
    return not isinstance(stats, CharacterStats) or stats.damage < stats.max_hp


ROUNDS = TurnRules(
    Unit("hex", "hexes"),
    9,
    CombatantState,
    unwritten.FEATURES,
    cell=1,
    paces=paces,
    moves=moves,
    actions=actions,
    marks=marks,
    speeds=speeds,
    reach=1,
    cell_shapes=(CellShape.HEX_ROWS, CellShape.HEX_COLUMNS, CellShape.SQUARES),
    unit_on_squares=Unit("square", "squares"),
    has_facing=True,
    can_act=can_act,
)
