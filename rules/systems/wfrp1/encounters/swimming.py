"""Swimming, and the drowning count. The tests are taken once, in the first round in the water."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.calculators.rolling import DiceRoller, Outcome
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.options import ActionResult, Given, Option, always, hindered, odds
from rules.encounters.paces import Effort, Pace
from rules.encounters.places import Place
from rules.encounters.turn import Turn
from rules.systems.wfrp1.calculators.risk import wounded
from rules.systems.wfrp1.calculators.swim import SWIM, SwimInput
from rules.systems.wfrp1.encounters.state import CombatantState, Water
from rules.systems.wfrp1.loads.stat_blocks import CreatureStats
from rules.text.words import count, number


def _swimmer(turn: Turn[CombatantState], water: Feature) -> SwimInput:
    """Return the swim calculator's input for this combatant in this water."""
    stats = turn.me.stats_as(CreatureStats)
    return SwimInput(
        movement=int(turn.me.mover.rate),
        toughness=stats.toughness,
        wounds=max(stats.wounds - stats.wounds_lost, 0),
        armour_points=stats.armour_points,
        can_swim=stats.can_swim,
        hazardous=water.details_as(Water).hazardous,
        baggage_modifier=turn.state.baggage_modifier,
    )


def is_under(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant is under water, by a failed test or for want of the Swim skill."""
    if not turn.scene.under(turn.me, FeatureKind.WATER):
        return False
    return turn.state.in_water == "under" or not (
        turn.me.stats_as(CreatureStats).can_swim or turn.state.in_water
    )


def speed(turn: Turn[CombatantState]) -> Fraction:
    """Return the yards swum in a round, which is 0 on land or under water."""
    water = turn.scene.under(turn.me, FeatureKind.WATER)
    return (
        SWIM.under(turn.scene.ruleset).answer(_swimmer(turn, water)).result.yards_per_round
        if water and not is_under(turn)
        else Fraction(0)
    )


def _drowning(turn: Turn[CombatantState], water: Feature, told: str, to: Place) -> ActionResult:
    """Return the result of one more round under water.

    After T rounds each one costs a wound, and the combatant drowns when none are left.
    """
    swimmer, rounds = _swimmer(turn, water), turn.state.rounds_under + 1
    loses_wound = rounds > swimmer.toughness and swimmer.wounds > 0
    wounds_left = swimmer.wounds - 1 if loses_wound else swimmer.wounds
    is_dead = rounds >= swimmer.toughness and wounds_left == 0
    loss = Outcome(f"{wounded(1).text}.", effects=[wounded(1)]) if loses_wound else None
    news = Outcome(f"{told} Round {number(rounds)} under water.", failed=True)
    action_result = turn.action_result(
        news, loss, "Drowned." if is_dead else "", to=to, in_water="under", rounds_under=rounds, rounds_run=0
    )
    assert action_result.who
    return replace(action_result, who=replace(action_result.who, is_out=is_dead))


def _afloat(turn: Turn[CombatantState], water: Feature, key: str, label: str, told: str, to: Place) -> Option:
    """Return an option that ends afloat at `to`, unless the tests on entering the water fail."""
    swimmer, is_tested = _swimmer(turn, water), turn.state.in_water == "afloat"
    swim = SWIM.under(turn.scene.ruleset)
    answer = swim.answer(swimmer)
    edge = None if turn.scene.under(turn.me, FeatureKind.WATER) else turn.way.barrier
    sinks_at = turn.way.inside(edge) if edge else turn.me.at

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        if not is_tested and (outcome := swim.outcome(swimmer, None, dice_roller)) and outcome.failed:
            return _drowning(turn, water, outcome.sentence, sinks_at)
        return turn.action_result(told, to=to, in_water="afloat", rounds_under=0, rounds_run=0)

    if is_tested or not answer.mishap:
        return Option(key, label, play, to=to)
    return Option(
        key,
        label,
        play,
        odds=odds(answer.mishap, "to stay afloat"),
        note=answer.sentence,
        to=to,
        mishap=answer.mishap,
    )


def warning_at(turn: Turn[CombatantState], place: Place) -> str:
    """Return a warning if a place is in water and the combatant cannot swim, or else ""."""
    if turn.me.stats_as(CreatureStats).can_swim or not turn.scene.board.under(place, FeatureKind.WATER):
        return ""
    return f"{turn.me.mover.name} cannot swim, and will go under."


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield the pace of a swim, if the combatant can swim and there is any water."""
    water = next(
        (feature for feature in turn.scene.board.features if feature.kind is FeatureKind.WATER), None
    )
    if water and turn.me.stats_as(CreatureStats).can_swim:
        yards = SWIM.under(turn.scene.ruleset).answer(_swimmer(turn, water)).result.yards_per_round
        yield Pace("swim", Effort.MOVE, [turn.swimming(yards)])


def strokes(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the option to swim towards the far bank, or for a non-swimmer to plunge in."""
    around, edge = turn.scene.under(turn.me, FeatureKind.WATER), turn.way.barrier
    water = around or (edge.feature if edge else None)
    if not water or water.kind is not FeatureKind.WATER:
        return
    for pace in paces(turn):
        move = turn.go(*pace.allowances)
        if move.distance:
            option = _afloat(turn, water, pace.key, "Swim", move.told("Swims"), move.to)
            yield replace(option, figure=move.text, is_deliberate=bool(option.mishap and not around))
    if not turn.me.stats_as(CreatureStats).can_swim:
        yield hindered(
            "swim", "Swim", f"{turn.me.mover.name} does not have the Swim skill.", is_crossing=True
        )
        if edge and not around:
            plunge = _afloat(turn, water, "plunge", f"Plunge into {water.called}", "", turn.way.inside(edge))
            note = warning_at(turn, turn.way.inside(edge))
            yield replace(plunge, note=note, is_crossing=True, is_deliberate=True)


def staying_in(turn: Turn[CombatantState]) -> Option:
    """Return the option to stay put in water: treading it, or struggling under it."""
    water = turn.scene.under(turn.me, FeatureKind.WATER)
    assert water
    if not is_under(turn):
        treading = _afloat(turn, water, "end", "Tread water", "Treads water.", turn.me.at)
        return replace(treading, to=None, is_idle=True)
    action_result = _drowning(turn, water, "Is drowning.", turn.me.at)
    note = "For a rescue, the GM taps this name in the order of turns, and sets “In water” to Afloat."
    return Option("end", "Struggle", always(action_result), figure=status_text(turn), note=note, is_idle=True)


def status_text(turn: Turn[CombatantState]) -> str:
    """Return a few words on how the combatant fares in the water, with any rounds left to live."""
    water = turn.scene.under(turn.me, FeatureKind.WATER)
    if not water or not is_under(turn):
        return "Swimming" if turn.state.in_water else "In the water"
    swimmer = _swimmer(turn, water)
    left = max(swimmer.toughness - turn.state.rounds_under, 0) + swimmer.wounds
    return f"Drowning: dead in {count(left, 'round')}" if left else "Drowned"
