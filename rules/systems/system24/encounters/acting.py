"""The actions other than moving, and the labels that describe a combatant's state."""

from collections.abc import Iterator
from dataclasses import replace

from rules.calculators.rolling import DiceRoller
from rules.encounters import riding
from rules.encounters.features import FeatureKind
from rules.encounters.options import ActionResult, Given, Option, always, barred
from rules.encounters.scene import Combatant
from rules.encounters.turn import Turn
from rules.loads.gear import State
from rules.systems.system24.calculators import ranks
from rules.systems.system24.calculators.check import CheckInput
from rules.systems.system24.encounters.crossing import is_climbing
from rules.systems.system24.encounters.moving import leg_figures, points_left, watchful
from rules.systems.system24.encounters.state import CombatantState, lacks_air, start_turn
from rules.systems.system24.loads.stat_blocks import CreatureStats
from rules.text.words import count, listed, number, percent


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options that are not moves. Out of turn, the only one is to defend."""
    me, state = turn.me, turn.state
    if not turn.is_own:
        yield Option(
            "defend",
            "Defend",
            always(turn.action_result("Spends the held Leg action on defence.", held=False)),
        )
        return
    if not me.is_craft and turn.scene.drives(me):
        if leg_figures(turn).provokes and points_left(turn):
            yield from (_breaking_away(turn, enemy) for enemy in watchful(turn))
        if me.mover is me.own:
            yield from _pack_options(turn)
        if turn.scene.under(me, FeatureKind.WATER) and not lacks_air(turn):
            action_result = turn.action_result("Goes under water.", ends=False, submerged=True)
            yield Option(
                "dive",
                "Go under",
                always(action_result),
                note="Each round begun under water costs 1 stamina.",
            )
    if not (state.moved or state.leg_spent or is_climbing(turn)):
        yield from riding.options(turn, figure="Takes the Leg action", ends=False, leg_spent=True)
    yield Option("fight", "Attack or cast", always(turn.action_result("Attacks or casts.", ends=False)))
    holds = not (state.moved or state.leg_spent)
    action_result = turn.action_result(
        "Holds the Leg action." if holds else "Ends the turn.", begun=False, held=holds
    )
    figure = "Holds the Leg action, to defend or move later" if holds else ""
    yield Option("end", "End the turn", always(action_result), figure=figure, is_idle=True)


def _breaking_away(turn: Turn[CombatantState], enemy: Combatant[CombatantState]) -> Option:
    """Return the option to break away from one enemy: a contested check, which may be tried once a turn."""
    key, label, state = f"break_away-{enemy.id}", f"Shove, tumble past or feint {enemy.name}", turn.state
    if enemy.name in state.tried_on:
        return barred(key, label, "It can be tried once a turn on each enemy.")
    defender = enemy.own.bearer.stats
    check = CheckInput(
        rank=turn.me.stats_as(CreatureStats).athletics,
        defender_rank=defender.athletics if isinstance(defender, CreatureStats) else 0,
    )
    dc = check.target(turn.scene.ruleset)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        roll = ranks.roll(dice_roller, "Athletics", check.rank, dc)
        return turn.action_result(
            f"Tries to break away from {enemy.name}.",
            roll.outcome("can now move off freely", "the defender wins", is_a_move=False),
            ends=False,
            tried_on=(*state.tried_on, enemy.name),
            got_past=(*state.got_past, enemy.name) if roll.succeeds else state.got_past,
        )

    chance = f"{percent(ranks.success_chance(check.rank, dc))} to succeed"
    note = f"On a success, {enemy.name} gets no defence action when {turn.me.name} moves this turn."
    return Option(key, label, play, figure=f"DC {dc}", odds=chance, note=note)


def _pack_options(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options to take the pack off and to put it on again.

    A pack that is an item changes its state. Only one that is no item is changed in the stats.
    """
    stats, outfit = turn.me.stats_as(CreatureStats), turn.me.own.bearer.outfit
    off = {pack.id: State.DROPPED for pack in outfit.droppable_packs} if outfit else {}
    on = {pack.id: State.CARRIED for pack in outfit.dropped_packs} if outfit else {}
    dropping, picking_up = (outfit or stats).dropping_pack(), stats.picking_up_pack()
    if stats.pack != "none" and (off or dropping):
        told = f"Takes off the {stats.pack} pack"
        yield _pack_option(turn, "pack_off", "Take off the pack", told, off, dropping)
    if on or picking_up:
        yield _pack_option(turn, "pack_on", "Pick up the pack", "Picks up the pack", on, picking_up)


def _pack_option(
    turn: Turn[CombatantState],
    key: str,
    label: str,
    told: str,
    states: dict[int, State],
    figures: dict[str, object],
) -> Option:
    after = turn.me.own.bearer.with_states(states).stats.model_copy(update=figures)
    mr = f"MR {number(after.mobility([]).bands.best)}"
    action_result = replace(
        turn.action_result(f"{told}: {mr}.", ends=False), stats=figures, gear_states=states
    )
    return Option(
        key, label, always(action_result), figure="A Hand action", note=f"{turn.me.name} then has {mr}."
    )


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels that describe a combatant's state, such as "Can Dodge"."""
    now = start_turn(turn)
    me, state = now.me, now.state
    yield f"MR {number(me.mover.rate)}"
    if not me.is_craft:
        yield f"Stamina {number(me.stats_as(CreatureStats).stamina)}"
    yield "Can Dodge" if state.can_dodge else "Cannot Dodge"
    if state.held:
        yield "Leg action held"
    elif turn.is_own and (state.moved or state.leg_spent):
        yield f"{count(points_left(now), 'point')} of movement left"
    if turn.adjacent:
        yield f"Next to {listed([enemy.name for enemy in turn.adjacent])}"
    if turn.is_own and state.got_past:
        yield f"Free to leave {listed(state.got_past)}"
    if turn.is_own and state.slips_enemies:
        yield "Ignores defence actions"
    if is_climbing(now):
        yield f"Climbing: {count(state.climbed, 'point')} done"
    if lacks_air(now):
        yield f"Without air: round {number(state.airless)}" if state.airless else "Without air"
