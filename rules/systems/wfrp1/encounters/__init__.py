"""Fights and chases, round by round. Whatever is done takes the whole round."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.calculators.inputs import Inputs
from rules.encounters import loads
from rules.encounters.options import Option, always
from rules.encounters.track import FeatureKind
from rules.encounters.turn import Turn, TurnRules
from rules.systems.wfrp1.encounters import flying, heights, running, swimming
from rules.systems.wfrp1.encounters.state import CombatantState, EncounterOptions, Height, Water, start_turn
from rules.systems.wfrp1.loads.stat_blocks import CreatureStats, wound_warnings
from rules.text.units import YARDS
from rules.text.words import Number, count


def moves(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to move in the turn's direction: on foot, in the air, on a climb or in water."""
    if not turn.is_own:
        return
    now = start_turn(turn)
    if turn.me.is_craft:
        yield from running.paces(now)
    elif flying.is_aloft(turn.me):
        yield from flying.flights(now)
    elif heights.is_climbing(turn):
        yield from heights.climbing_on(now)
    elif not swimming.is_under(turn):
        yield from running.paces(now)
        run_up = turn.state.run_up if turn.direction == turn.me.heading else Fraction(0)
        yield from heights.leaps(now, run_up)
        yield from heights.climbs(now)
        yield from swimming.strokes(now)


def actions(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options that are not moves, and after a fall the choice of what was dropped."""
    if turn.is_own:
        yield from _actions_in_place(start_turn(turn))
    if turn.state.fumbled:
        for stack in loads.within_reach(turn, [turn.me.bearer])[: loads.MAX_OFFERED]:
            drop = stack._replace(quantity=1)
            play = always(loads.dropping(turn, [drop], fumbled=False))
            yield Option(f"drop-{drop.load.id}", drop.load.name, play, fold="What was dropped in the fall?")


def _actions_in_place(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to spend the round without moving along the track."""
    if turn.scene.drives(turn.me) and not turn.me.is_craft:
        if flying.is_aloft(turn.me):
            yield from flying.landing(turn)
            return
        if heights.is_climbing(turn):
            yield Option("end", "Hold on", always(turn.action_result("Holds on.")))
            return
        if turn.scene.under(turn.me, FeatureKind.WATER):
            yield swimming.staying_in(turn)
            return
        yield from flying.taking_off(turn)
    rested = turn.with_state(rounds_run=0)
    yield Option("fight", "Fight, shoot or cast", always(rested.action_result("Fights, shoots or casts.")))
    yield Option("end", "Stay put", always(rested.action_result("Stays put.")))


def marks(turn: Turn[CombatantState]) -> Iterator[str]:
    """Yield the short labels that describe a combatant's state, such as "Running for 2 rounds"."""
    me, state = turn.me, turn.state
    yield f"M {me.mover.rate}"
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


ROUNDS = TurnRules(
    YARDS,
    20,
    CombatantState,
    dict.fromkeys(FeatureKind, Inputs)
    | dict.fromkeys((FeatureKind.GAP, FeatureKind.DROP, FeatureKind.WALL), Height)
    | {FeatureKind.WATER: Water},
    moves=moves,
    actions=actions,
    marks=marks,
    speeds=speeds,
    setting=EncounterOptions,
    is_aloft=flying.is_aloft,
    may_react=lambda who: who.state.fumbled,
    facts=running.groups,
)
