"""Move, Disengage, Charge and Run along the track. Water counts as difficult terrain."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Inputs, input_specs
from rules.calculators.rolling import DiceRoller
from rules.encounters import unwritten
from rules.encounters.options import ActionResult, Given, Option, always, barred, hindered, odds
from rules.encounters.track import Cliff, FeatureKind, face_of
from rules.encounters.turn import TrackMove, Turn
from rules.systems.wfrp2.calculators.actions import LABELS
from rules.systems.wfrp2.calculators.fall import FallInput, fall, land
from rules.systems.wfrp2.calculators.move import COMBAT_MOVES, charging_step, yards
from rules.systems.wfrp2.calculators.turn import HALF_ACTIONS_A_TURN
from rules.systems.wfrp2.encounters.acting import as_action, halves_left, without_task
from rules.systems.wfrp2.encounters.state import CombatantState
from rules.systems.wfrp2.loads.stat_blocks import CreatureStats
from rules.text.words import count, listed

VERBS = {"move": "Moves", "disengage": "Disengages", "run": "Runs"}


# The details of a drop or wall.
class Height(Inputs):
    height: Annotated[Fraction, input_specs(FallInput)["yards"]] = Fraction(3)


def _yards(turn: Turn[CombatantState], action: str, difficult: bool = False) -> int:
    return yards(turn.scene.ruleset, int(turn.me.mover.rate), action, difficult)


def _furthest_move(turn: Turn[CombatantState], action: str) -> TrackMove:
    """Return an action's longer move: up to difficult terrain, or into it at the reduced rate."""
    short = turn.go(_yards(turn, action), lambda feature: False)
    into = turn.go(_yards(turn, action, difficult=True), unwritten.slows_movement)
    return max(short, into, key=lambda move: move.distance)


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield each movement action in the turn's direction, and the ways past whatever blocks it."""
    state, idle = turn.state, without_task(turn)
    opponents = listed([enemy.name for enemy in turn.adjacent])
    free_attack = f"A free attack for {opponents}." if opponents else ""
    for action, verb in VERBS.items():
        if action == "disengage" and not opponents:
            continue
        move, price = _furthest_move(turn, action), "" if action == "disengage" else free_attack
        if move.distance:
            play = always(idle.action_result(move.told(verb), price, to=move.to, is_running=action == "run"))
            note = f"{move.note} {price}".strip()
            option = Option(action, LABELS[action], play, figure=move.text, note=note, to=move.to)
            yield as_action(state, action, option)
        elif action == "run" and _furthest_move(turn, "move").distance:
            yield hindered(action, "Nobody can run on difficult terrain.")
    yield from _charge(turn, free_attack)
    if (feature := turn.barrier) and not turn.me.is_craft:
        for option in unwritten.getting_past(idle):
            action = "jump_leap" if feature.kind is FeatureKind.GAP else "use_skill"
            yield as_action(state, action, replace(option, figure=""))
        if (
            (face := face_of(feature, turn.me.at, turn.direction))
            and not face.is_up
            and feature.kind is not FeatureKind.GAP
        ):
            yield as_action(state, "jump_leap", _jump(idle, face))


def _charge(turn: Turn[CombatantState], free_attack: str) -> Iterator[Option]:
    """Yield the option to charge, if an enemy is within a charge's reach."""
    move = replace(turn, limit=None).go(_yards(turn, "charge"), unwritten.slows_movement)
    if not move.distance or not (met := [enemy for _, enemy in turn.enemies if enemy.at == move.to]):
        return
    if move.distance < turn.scene.ruleset[COMBAT_MOVES].least_charge:
        yield barred("charge_attack", charging_step(turn.scene.ruleset).text)
        return
    target = met[0].name
    action_result = without_task(turn).action_result(
        f"Charges {move.text} at {target}.", free_attack, to=move.to
    )
    label = f"Charge {target}"
    option = Option(
        "charge_attack", label, always(action_result), figure=move.text, note=free_attack, to=move.to
    )
    yield as_action(turn.state, "charge_attack", option)


def _jump(turn: Turn[CombatantState], face: Cliff) -> Option:
    """Return the option to jump down, which hurts as a fall does."""
    height, stats = face.feature.details_as(Height).height, turn.me.stats_as(CreatureStats)
    answer = fall(FallInput(yards=height, toughness_bonus=stats.toughness_bonus), turn.scene.ruleset)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        landing = land(turn.scene.ruleset, dice_roller, height, stats.toughness_bonus, stats.agility)
        return turn.action_result(f"Jumps {count(height, 'yard')} {face.text}.", landing, to=face.beyond)

    unhurt = odds(answer.mishap, "unhurt")
    return Option("jump", f"Jump {face.text}", play, figure=answer.figure, odds=unhurt, to=face.beyond)


def speeds(turn: Turn[CombatantState]) -> list[int]:
    """Return the yards left to cover in this turn, then the yards in each later one."""
    move_yards = _yards(turn, "move")
    usual = _yards(turn, "run") if turn.state.is_running else HALF_ACTIONS_A_TURN * move_yards
    return [halves_left(turn.state) * move_yards if turn.state.taken else usual, usual]
