"""Move, Disengage, Charge and Run. Water counts as difficult terrain."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Choice, Inputs, input_specs
from rules.calculators.rolling import DiceRoller
from rules.encounters import unwritten
from rules.encounters.features import FeatureKind
from rules.encounters.options import ActionResult, Given, Option, always, barred, hindered, odds
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.turn import Move, Turn
from rules.encounters.ways import Cliff
from rules.systems.wfrp2.calculators.actions import LABELS
from rules.systems.wfrp2.calculators.fall import FallInput, fall, land
from rules.systems.wfrp2.calculators.move import COMBAT_MOVES, charging_step, yards
from rules.systems.wfrp2.calculators.turn import HALF_ACTIONS_A_TURN
from rules.systems.wfrp2.encounters.acting import as_action, halves_left, without_task
from rules.systems.wfrp2.encounters.state import CombatantState
from rules.systems.wfrp2.loads.stat_blocks import CreatureStats
from rules.text.words import count, listed

TWICE = "move_twice"
VERBS = {"move": "Moves", TWICE: "Moves twice,", "disengage": "Disengages", "run": "Runs"}


# The details of a drop or wall.
class Height(Inputs):
    height: Annotated[Fraction, input_specs(FallInput)["yards"]] = Fraction(3)


def _yards(turn: Turn[CombatantState], action: str, difficult: bool = False) -> int:
    return yards(turn.scene.ruleset, int(turn.me.mover.rate), action, difficult)


def _allowances(turn: Turn[CombatantState], action: str, times: int = 1) -> list[Allowance]:
    """Return an action's two moves: up to difficult terrain, and into it at the reduced rate."""
    return [
        Allowance(times * _yards(turn, action), lambda feature: False),
        Allowance(times * _yards(turn, action, difficult=True), unwritten.slows_movement),
    ]


def _all_paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield every pace, even those for which the turn has no time left."""
    yield Pace("move", Effort.MOVE if turn.state.taken else Effort.STRIKE, _allowances(turn, "move"))
    yield Pace(TWICE, Effort.MOVE, _allowances(turn, "move", HALF_ACTIONS_A_TURN))
    if turn.adjacent:
        yield Pace("disengage", Effort.MOVE, _allowances(turn, "disengage"))
    yield Pace("run", Effort.RUN, _allowances(turn, "run"))
    straight = turn.scene.ruleset[COMBAT_MOVES].least_charge
    charge = Allowance(_yards(turn, "charge"), unwritten.slows_movement, charge=straight)
    yield Pace("charge_attack", Effort.STRIKE, [charge])


def paces(turn: Turn[CombatantState]) -> list[Pace]:
    """Return the paces that fit in what is left of the turn."""
    return [pace for pace in _all_paces(turn) if pace.key == "move" or not turn.state.taken]


def _free_attack(turn: Turn[CombatantState], move: Move) -> str:
    opponents = listed([enemy.name for enemy in turn.left_behind(move)])
    return f"Leaving melee gives {opponents} a free attack." if opponents else ""


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield each movement action along the turn's way, and the ways past whatever blocks it."""
    state, idle = turn.state, without_task(turn)
    found = {pace.key: turn.go(*pace.allowances) for pace in _all_paces(turn)}
    for action, verb in VERBS.items():
        if (move := found.get(action)) is None:
            continue
        if action == "run" and not move.distance and found["move"].distance:
            yield hindered(action, LABELS[action], "Nobody can run on difficult terrain.")
        price = _free_attack(turn, move)
        is_pointless = {TWICE: move.distance <= found["move"].distance, "disengage": not price}.get(action)
        if is_pointless or not move.distance:
            continue
        price = "" if action == "disengage" else price
        play = always(idle.action_result(move.told(verb), price, to=move.to, is_running=action == "run"))
        label, note = "Move twice" if action == TWICE else LABELS[action], f"{move.note} {price}".strip()
        option = Option(action, label, play, figure=move.text, note=note, to=move.to)
        # Two Moves take the whole turn, as a Run does.
        yield as_action(state, "run" if action == TWICE else action, option)
    yield from _charge(turn, found["charge_attack"])
    if seen := turn.way.barrier:
        is_gap = seen.feature.kind is FeatureKind.GAP
        for option in unwritten.getting_past(idle):
            yield as_action(state, "jump_leap" if is_gap else "use_skill", replace(option, figure=""))
        if (face := turn.way.cliff) and not (face.is_up or is_gap or turn.me.is_craft):
            yield as_action(state, "jump_leap", _jump(idle, face))


def _charge(turn: Turn[CombatantState], move: Move) -> Iterator[Option]:
    """Yield the option to charge, if that ends in melee with someone new. Of several, it asks which."""
    engaged = {enemy.id for enemy in turn.adjacent}
    targets = {
        str(enemy.id): enemy.name for enemy in turn.enemies_next_to(move.to) if enemy.id not in engaged
    }
    if not targets:
        return
    if turn.way.straight_before(move.distance) < turn.scene.ruleset[COMBAT_MOVES].least_charge:
        yield barred("charge_attack", LABELS["charge_attack"], charging_step(turn.scene.ruleset).text)
        return
    first, free_attack = next(iter(targets)), _free_attack(turn, move)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        told = f"Charges {move.text} at {targets[given.get('target', first)]}."
        return without_task(turn).action_result(told, free_attack, to=move.to)

    option = Option(
        "charge_attack", f"Charge {targets[first]}", play, figure=move.text, note=free_attack, to=move.to
    )
    if len(targets) > 1:
        option = replace(option, label="Charge", input_specs={"target": Choice("At", targets, example=first)})
    yield as_action(turn.state, "charge_attack", option)


def _jump(turn: Turn[CombatantState], face: Cliff) -> Option:
    """Return the option to jump down, which hurts as a fall does."""
    height, stats = face.feature.details_as(Height).height, turn.me.stats_as(CreatureStats)
    answer = fall(FallInput(yards=height, toughness_bonus=stats.toughness_bonus), turn.scene.ruleset)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        landing = land(turn.scene.ruleset, dice_roller, height, stats.toughness_bonus, stats.agility)
        return turn.action_result(f"Jumps {count(height, 'yard')} {face.text}.", landing, to=face.beyond)

    unhurt = odds(answer.mishap, "unhurt")
    option = Option("jump", f"Jump {face.text}", play, figure=answer.figure, odds=unhurt, to=face.beyond)
    return replace(option, is_crossing=True, is_deliberate=True)


def speeds(turn: Turn[CombatantState]) -> list[int]:
    """Return the yards left to cover in this turn, then the yards in each later one."""
    move_yards = _yards(turn, "move")
    usual = _yards(turn, "run") if turn.state.is_running else HALF_ACTIONS_A_TURN * move_yards
    return [halves_left(turn.state) * move_yards if turn.state.taken else usual, usual]
