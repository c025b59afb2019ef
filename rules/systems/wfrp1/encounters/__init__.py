"""Fights and chases, round by round. Whatever is done takes the whole round."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from rules.calculators.inputs import Inputs
from rules.encounters import dropping, loads, riding
from rules.encounters.features import FeatureKind
from rules.encounters.options import Option, always, hindered
from rules.encounters.paces import Pace
from rules.encounters.turn import Turn, TurnRules
from rules.systems.wfrp1.calculators.speeds import YARDS_PER_INCH
from rules.systems.wfrp1.encounters import flying, heights, running, swimming
from rules.systems.wfrp1.encounters.state import CombatantState, EncounterOptions, Height, Water, start_turn
from rules.systems.wfrp1.loads.stat_blocks import CreatureStats, wound_warnings
from rules.text.units import YARDS
from rules.text.words import Number, count


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield the paces at which the combatant can go: on the ground, in the air or through water."""
    if not turn.is_own:
        return
    if turn.me.is_craft or turn.state.has_mounted:
        yield from running.paces(turn)
    elif flying.is_aloft(turn.me):
        yield from flying.paces(turn)
    elif not (heights.is_climbing(turn) or swimming.is_under(turn)):
        yield from running.paces(turn)
        yield from swimming.paces(turn)


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to move along the turn's way: on foot, in the air, on a climb or in water."""
    if not turn.is_own:
        return
    now = start_turn(turn)
    if turn.me.is_craft or turn.state.has_mounted:
        yield from running.moves(now)
    elif flying.is_aloft(turn.me):
        yield from flying.flights(now)
    elif heights.is_climbing(turn):
        yield from heights.climbing_on(now)
    elif swimming.is_under(turn):
        yield hindered("swim", "Swim", f"{turn.me.mover.name} has gone under.")
    else:
        yield from running.moves(now)
        yield from heights.leaps(now, Fraction(0) if turn.way.turns_around else turn.state.run_up)
        yield from heights.climbs(now)
        yield from swimming.strokes(now)


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options that are not moves, and after a fall the choice of what was dropped."""
    if turn.state.fumbled:
        yield from _what_was_dropped(turn)
    if not turn.is_own:
        return
    now = start_turn(turn)
    if turn.state.has_mounted:
        stays = now.action_result("Stays put.", has_mounted=False)
        yield Option("end", "Stay put", always(stays), is_idle=True)
    else:
        yield from _actions_in_place(now)
    if not (turn.state.has_mounted or heights.is_climbing(turn) or swimming.is_under(turn)):
        note = "Getting on or off slows this round’s move, and above cautious pace calls for a Risk test."
        yield from riding.options(
            now, figure="Counts as an obstacle", note=note, ends=False, has_mounted=True, rounds_run=0
        )
    yield from dropping.while_slowed(turn)  # it takes no time, so a run-up is kept


def _what_was_dropped(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield each thing that may have been in hand, and then nothing."""
    answer = partial(Option, question=f"What did {turn.me.name} drop in the fall?")
    for stack in loads.within_reach(turn, [turn.me.bearer]):
        if stack.load.inside is None and not stack.load.is_worn:
            play = always(loads.dropping(turn, [stack._replace(quantity=1)], fumbled=False))
            yield answer(f"drop-{stack.load.id}", stack.load.name, play)
    nothing = turn.action_result("Had nothing in hand.", ends=False, fumbled=False)
    yield answer("drop-nothing", "Nothing", always(nothing))


def _actions_in_place(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to spend the round without moving."""
    if turn.scene.drives(turn.me) and not turn.me.is_craft:
        if flying.is_aloft(turn.me):
            yield from flying.landing(turn)
            return
        if heights.is_climbing(turn):
            yield Option("end", "Hold on", always(turn.action_result("Holds on.")), is_idle=True)
            return
        if turn.scene.under(turn.me, FeatureKind.WATER):
            yield swimming.staying_in(turn)
            return
        yield from flying.taking_off(turn)
    rested = turn.with_state(rounds_run=0)
    yield Option("fight", "Fight, shoot or cast", always(rested.action_result("Fights, shoots or casts.")))
    yield Option("end", "Stay put", always(rested.action_result("Stays put.")), is_idle=True)


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels that describe a combatant's state, such as "Running for 2 rounds"."""
    me, state = turn.me, turn.state
    yield f"M {me.mover.rate}"
    if state.has_mounted:
        yield "Slowed by getting on or off"
    if me.is_craft:
        return
    if state.rounds_run:
        yield f"Running for {count(state.rounds_run, 'round')}"
    if flying.is_aloft(me):
        yield f"Flying, {count(state.height, 'yard')} up"
    elif heights.is_climbing(turn):
        yield f"Climbing: {count(state.climbed, 'yard')} done"
    elif turn.scene.under(me, FeatureKind.WATER):
        yield swimming.status_text(turn)
    elif gap := turn.scene.under(me, FeatureKind.GAP):
        yield f"At the bottom of {gap.called}"
    stats = me.stats_as(CreatureStats)
    yield from (warning.rstrip(".") for warning in wound_warnings(stats.wounds, stats.wounds_lost))


def speeds(turn: Turn[CombatantState]) -> Sequence[Number]:
    """Return the yards covered in each coming round. The last figure holds from then on."""
    if flying.is_aloft(turn.me):
        return [flying.top_speed(turn)]
    if not turn.me.is_craft and turn.scene.under(turn.me, FeatureKind.WATER):
        return [swimming.speed(turn)]
    return running.speeds(turn)


def can_act(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant has any W left, and is not drowning."""
    stats = turn.me.own.bearer.stats
    has_wounds = not isinstance(stats, CreatureStats) or stats.wounds_lost < stats.wounds
    return has_wounds and (turn.me.is_craft or flying.is_aloft(turn.me) or not swimming.is_under(turn))


ROUNDS = TurnRules(
    YARDS,
    20,
    CombatantState,
    dict.fromkeys(FeatureKind, Inputs)
    | dict.fromkeys((FeatureKind.GAP, FeatureKind.DROP, FeatureKind.WALL), Height)
    | {FeatureKind.WATER: Water},
    cell=YARDS_PER_INCH,
    paces=paces,
    moves=moves,
    actions=actions,
    marks=marks,
    speeds=speeds,
    setting=EncounterOptions,
    can_act=can_act,
    is_aloft=flying.is_aloft,
    may_react=lambda who: who.state.fumbled,
    facts=running.groups,
)
