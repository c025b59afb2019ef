"""The Leg action over the ground. It can be split around other actions, or held."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.calculators.inputs import Choice, Whole
from rules.calculators.rolling import DiceRoller, Outcome
from rules.encounters.features import Feature, FeatureKind, is_rough
from rules.encounters.options import ActionResult, Given, Option, barred, hindered, odds
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.places import Place
from rules.encounters.scene import Combatant
from rules.encounters.turn import Move, Turn
from rules.systems.system24.calculators import profile, ranks, rate
from rules.systems.system24.calculators.check import CheckInput
from rules.systems.system24.calculators.move import (
    SPRINTING,
    TECHNIQUES,
    MoveInput,
    MoveResult,
    objections,
    stamina_spent,
    work_out,
)
from rules.systems.system24.calculators.ranks import CheckRoll, Crit
from rules.systems.system24.calculators.swim import SWIMMING
from rules.systems.system24.encounters.state import CombatantState, Rough, start_turn
from rules.systems.system24.loads.stat_blocks import CreatureStats
from rules.text.words import Number, listed, percent

CHECKED_TECHNIQUES = ("tumble", "navigate", "stealth")


def watchful(turn: Turn[CombatantState]) -> list[Combatant[CombatantState]]:
    """Return the adjacent enemies whom the combatant has not shoved, tumbled past or feinted this turn."""
    return [enemy for enemy in turn.adjacent if enemy.name not in turn.state.got_past]


def leg_action(turn: Turn[CombatantState], *techniques: str, penalty: int = 0) -> MoveInput:
    """Return the move calculator's input for this combatant's Leg action."""
    me = turn.me
    # Figures by name, of which pydantic checks those that the calculator takes.
    own: dict[str, Any] = (
        {"base_mr": max(int(me.mover.rate), 1), "immobilized": not me.mover.rate}
        if me.is_craft
        else dict(me.stats)
    )
    return MoveInput(
        **{name: figure for name, figure in own.items() if name in MoveInput.model_fields},
        terrain_penalty=penalty,
        techniques=techniques,
        own_turn=turn.is_own,
        adjacent_enemy=bool(watchful(turn)),
        disengaged=turn.state.slips_enemies,
    )


def leg_figures(turn: Turn[CombatantState], *techniques: str, penalty: int = 0) -> MoveResult:
    """Return how far this combatant's whole Leg action goes, and what it costs."""
    return work_out(leg_action(turn, *techniques, penalty=penalty), turn.scene.ruleset)


def points_left(turn: Turn[CombatantState], *techniques: str, penalty: int = 0) -> Fraction:
    """Return the points of movement left in this turn's Leg action.

    The move stays cut by the worst ground that any part of it has entered.
    """
    if turn.state.leg_spent:
        return Fraction(0)
    whole = leg_figures(turn, *techniques, penalty=max(penalty, turn.state.penalty)).distance
    if turn.state.sprinted:
        whole += turn.scene.ruleset[SPRINTING].bonus
    return max(whole - turn.state.moved, Fraction(0))


def provocation(turn: Turn[CombatantState]) -> str:
    """Return a sentence naming the enemies who may react to a move, or "" if none may."""
    names = listed([enemy.name for enemy in watchful(turn)])
    return f"Moving lets {names} spend a defence action." if leg_figures(turn).provokes else ""


def move_result(
    turn: Turn[CombatantState],
    *told: Outcome | str | None,
    to: Place,
    rolls: list[CheckRoll],
    **state: bool | int | Fraction,
) -> ActionResult:
    """Return the result of using part of a Leg action, with any checks that it took.

    A Leg action that was held is spent all at once.
    """
    if any(roll.crit is not Crit.NONE for roll in rolls):
        turn = turn.with_state(slips_enemies=True)
    turn = turn.with_state(moved=turn.state.moved + turn.way.distance_to(to), held=False)
    return turn.action_result(*told, provocation(turn), to=to, ends=False, **state)


def _penalty(feature: Feature) -> int:
    """Return the MR that a piece of rough ground costs."""
    return feature.details_as(Rough).penalty


def _athletics(turn: Turn[CombatantState]) -> int:
    return turn.me.stats_as(CreatureStats).athletics


def _dc(turn: Turn[CombatantState], feature: Feature) -> int | None:
    """Return the DC of crossing dangerous terrain, or None if the feature calls for no check."""
    if turn.me.is_craft or not is_rough(feature):
        return None
    details = feature.details_as(Rough)
    if details.terrain is None and details.dc is None:
        return None
    return CheckInput(rank=0, terrain=details.terrain, dc=details.dc).target(turn.scene.ruleset)


def _allowances(turn: Turn[CombatantState], *techniques: str) -> list[Allowance]:
    """Return an allowance for each penalty on the board, since the worst ground entered cuts the whole move.

    A move crosses at most one dangerous feature.
    """

    def at_penalty(penalty: int) -> Allowance:
        return Allowance(
            points_left(turn, *techniques, penalty=penalty),
            lambda feature: is_rough(feature) and _penalty(feature) <= penalty,
            only_one=lambda feature: _dc(turn, feature) is not None,
        )

    return [*map(at_penalty, sorted({0, *map(_penalty, filter(is_rough, turn.scene.board.features))}))]


def ground_paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield the paces of a move and of a sprint, if the combatant may make them."""
    if not leg_action(turn).objections:
        yield Pace("move", Effort.STRIKE, _allowances(turn))
        if not (turn.me.is_craft or turn.state.sprinted or leg_action(turn, "sprint").objections):
            yield Pace("sprint", Effort.RUN, _allowances(turn, "sprint"))


def ground_moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options to move, to sprint, and to move with a checked technique."""
    if reasons := leg_action(turn).objections:
        yield hindered("move", "Move", " ".join(reasons))
        return
    found = {pace.key: turn.go(*pace.allowances) for pace in ground_paces(turn)}
    plain = found["move"]
    if plain.distance:
        yield _move(turn, "move", "Move", plain)
    if turn.me.is_craft:
        return
    if reasons := leg_action(turn, "sprint").objections:
        yield barred("sprint", "Sprint", " ".join(reasons))
    elif (longer := found.get("sprint", plain)).distance > plain.distance:
        yield _move(turn, "sprint", "Sprint", longer)
    if plain.distance:
        allowed = {
            technique: TECHNIQUES[technique]
            for technique in CHECKED_TECHNIQUES
            if not objections([technique], turn.me.stats_as(CreatureStats).pack, False)
        }
        input_specs = {
            "technique": Choice("Technique", allowed, example=next(iter(allowed))),
            "dc": Whole("DC", most=profile.HARDEST, example=12),
        }
        crit = f"{percent(ranks.crit_chance(_athletics(turn), Crit.PARTIAL))} to crit"
        checked = _move(turn, "technique", "Move with a check", plain)
        yield replace(checked, input_specs=input_specs, odds=crit, fold="Techniques", is_deliberate=True)


def _move(turn: Turn[CombatantState], key: str, label: str, move: Move) -> Option:
    """Return the option to make a move, with its stamina cost and any checks along it."""
    sprints = key == "sprint"
    result = leg_figures(turn, "sprint") if sprints else leg_figures(turn)
    danger, dc = next(
        ((feature, dc) for feature in move.crossed if (dc := _dc(turn, feature)) is not None), (None, 0)
    )
    cost = stamina_spent(result.stamina_cost)
    dodge = "" if result.can_dodge else ", and no Dodge until the next turn"
    price = f"{cost.text}{dodge}." if sprints else ""
    turn = turn.with_state(
        sprinted=turn.state.sprinted or sprints,
        sprints=turn.state.sprinted or sprints,
        can_dodge=turn.state.can_dodge and result.can_dodge,
    )

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        made, rolls, checks = move, [], []
        if given:
            rolls.append(
                ranks.roll(dice_roller, TECHNIQUES[given["technique"]], _athletics(turn), given["dc"])
            )
            checks.append(
                rolls[-1].outcome(f"the {given['technique']} check passes", "the GM says what follows")
            )
        if danger:
            rolls.append(ranks.roll(dice_roller, "Athletics", _athletics(turn), dc))
            checks.append(
                rolls[-1].outcome(
                    f"keeps a footing on {danger.called}", "slips, and the GM decides on any injury"
                )
            )
        if slipped := bool(danger and not rolls[-1].succeeds):
            made = turn.go(
                Allowance(move.distance, lambda feature: is_rough(feature) and feature is not danger)
            )
        paid = Outcome(price, effects=[cost]) if sprints else None
        told = made.told("Sprints" if sprints else "Moves") if made.distance else ""
        worst = max([turn.state.penalty, *(_penalty(feature) for feature in made.crossed)])
        return move_result(
            turn, told, paid, *checks, to=made.to, rolls=rolls, leg_spent=slipped, penalty=worst
        )

    slip = 1 - ranks.success_chance(_athletics(turn), dc) if danger else Fraction(0)
    note = " ".join(filter(None, [price, provocation(turn), move.note]))
    figure = rate.points_and_feet(move.distance, turn.scene.ruleset)
    return Option(
        key, label, play, figure=figure, odds=odds(slip, "not to slip"), note=note, to=move.to, mishap=slip
    )


def speeds(turn: Turn[CombatantState]) -> list[Number]:
    """Return the points left to cover in this turn, then the points in each later one."""
    if not turn.me.is_craft and turn.scene.under(turn.me, FeatureKind.WATER):
        return [turn.scene.ruleset[SWIMMING].mr if turn.me.mover.rate else 0]
    techniques = ["sprint"] if turn.state.sprints and not turn.me.is_craft else []
    now = start_turn(turn)
    this_turn = points_left(now) if now.state.sprinted else points_left(now, *techniques)
    return [this_turn, leg_figures(turn, *techniques).distance]
