"""Doors, leaps, climbs and water."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.calculators.rolling import DiceRoller
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.options import ActionResult, Given, Option, always, hindered, odds
from rules.encounters.paces import Effort, Pace
from rules.encounters.places import Place
from rules.encounters.turn import Turn
from rules.encounters.unwritten import GM_SAYS
from rules.encounters.ways import Cliff, Sighting
from rules.systems.system24.calculators import ranks, rate
from rules.systems.system24.calculators.climb import ClimbInput, climb
from rules.systems.system24.calculators.leap import leap_dc, too_far_step
from rules.systems.system24.calculators.move import work_out
from rules.systems.system24.calculators.swim import SWIMMING, SwimInput, swim
from rules.systems.system24.encounters.moving import leg_action, move_result, points_left, provocation
from rules.systems.system24.encounters.state import CombatantState, EncounterOptions, Height, Water
from rules.systems.system24.loads.stat_blocks import CreatureStats
from rules.text.words import count, number, percent

WHOLE_LEG = "This takes a whole Leg action, so it cannot follow a move in the same turn."

_crossing = partial(Option, is_crossing=True, is_deliberate=True)


def is_climbing(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant is part of the way up or down a wall, drop or gap."""
    return bool(turn.state.climbed) and turn.is_at_a_cliff


def swimming_paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield the pace of a swim, which takes a whole Leg action, if there is any water."""
    has_water = any(feature.kind is FeatureKind.WATER for feature in turn.scene.board.features)
    if has_water and not turn.state.moved and points_left(turn):
        yield Pace("swim", Effort.MOVE, [turn.swimming(turn.scene.ruleset[SWIMMING].mr)])


def crossings(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways across the feature that the combatant is up against, or is in.

    A climb or a swim takes a whole Leg action; the rest use what is left of one.
    """
    seen, is_fresh, is_up_a_wall = turn.way.barrier, not turn.state.moved, is_climbing(turn)
    water = turn.scene.under(turn.me, FeatureKind.WATER)
    if seen and seen.feature.kind is FeatureKind.WATER:
        water = water or seen.feature
    if not (seen or water) or not points_left(turn) or (is_up_a_wall and not turn.goes_straight_on):
        return
    if water and not is_up_a_wall:
        yield from (
            _swims(turn, water) if is_fresh else [hindered("swim", "Swim", WHOLE_LEG, is_crossing=True)]
        )
    if seen and seen.feature.kind is FeatureKind.DOOR:
        door, to = seen.feature.called, turn.way.beyond(seen)
        play = always(move_result(turn, f"Goes through {door}.", to=to, rolls=[]))
        note = provocation(turn)
        yield Option(
            "pass", f"Go through {door}", play, figure="A Hand action", note=note, to=to, is_crossing=True
        )
    if seen and seen.feature.kind is FeatureKind.GAP and not (seen.is_around or water or is_up_a_wall):
        yield _leap(turn, seen)
    if face := turn.way.cliff:
        yield _climb(turn if is_up_a_wall else turn.with_state(climbed=Fraction(0)), face)
        if not face.is_up:
            action_result = move_result(
                turn, f"Jumps {face.text}.", to=face.beyond, rolls=[], climbed=Fraction(0)
            )
            yield _crossing("jump", f"Jump {face.text}", always(action_result), note=GM_SAYS, to=face.beyond)


def _leap(turn: Turn[CombatantState], seen: Sighting) -> Option:
    """Return the option to leap a gap, which is barred if the gap is too wide or the leaper unable."""
    gap, action, across = seen.feature, leg_action(turn, "leap"), turn.way.beyond(seen)
    label = f"Leap {gap.called}"
    rank, ruleset = turn.me.stats_as(CreatureStats).athletics, turn.scene.ruleset
    if action.objections or (dc := leap_dc(seen.width * ruleset[rate.FEET_PER_POINT], ruleset)) is None:
        return hindered(
            "leap", label, " ".join(action.objections) or too_far_step(ruleset).text, is_crossing=True
        )
    if seen.far > (left := points_left(turn)):
        reason = (
            f"The leap takes {count(seen.far, 'point')} of movement, and the turn has {number(left)} left."
        )
        return hindered("leap", label, reason, is_crossing=True)
    can_dodge = turn.state.can_dodge and work_out(action, ruleset).can_dodge

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        roll = ranks.roll(dice_roller, "Athletics", rank, dc)
        outcome = roll.outcome("clears it", "falls short, and the GM decides on any injury")
        to, told = across if roll.succeeds else turn.way.inside(seen), f"Leaps {gap.called}."
        return move_result(
            turn, told, outcome, to=to, rolls=[roll], can_dodge=can_dodge, leg_spent=not roll.succeeds
        )

    dodge = "" if can_dodge else "No Dodge until the next turn. "
    note = f"Athletics against DC {dc}. {dodge}{provocation(turn)}".strip()
    chance = f"{percent(ranks.success_chance(rank, dc))} to clear"
    figure = rate.points_and_feet(seen.width, ruleset)
    return _crossing("leap", label, play, figure=figure, odds=chance, note=note, to=across)


def _climb(turn: Turn[CombatantState], face: Cliff) -> Option:
    """Return the option to climb for one Leg action. A failure ends at the foot of the climb."""
    label = f"Climb {face.text}"
    if turn.me.is_animal or turn.state.moved:
        reason = f"{turn.me.mover.name} has no hands to climb with." if turn.me.is_animal else WHOLE_LEG
        return hindered("climb", label, reason, is_crossing=True)
    details, stats = face.feature.details_as(Height), turn.me.stats_as(CreatureStats)
    given = ClimbInput(
        mr=stats.mr, rank=stats.athletics, surface=details.surface, fixed_gear=details.fixed_gear
    )
    answer = climb(given, turn.scene.ruleset)
    done = min(turn.state.climbed + answer.result.distance, details.height)
    progress = f"{number(done)} of {count(details.height, 'point')}"

    def play(dice_roller: DiceRoller, _: Given) -> ActionResult:
        roll = ranks.roll(dice_roller, "Athletics", stats.athletics, given.target(turn.scene.ruleset))
        outcome = roll.outcome(progress, "falls to the foot of it, and the GM decides on any injury")
        is_over = done == details.height if roll.succeeds else not face.is_up
        climbed = done if roll.succeeds and not is_over else Fraction(0)
        to = face.beyond if is_over else turn.me.at
        return move_result(
            turn, f"Climbs {face.text}.", outcome, to=to, rolls=[roll], climbed=climbed, leg_spent=True
        )

    return _crossing("climb", label, play, figure=progress, odds=answer.figure, to=face.beyond)


def _swims(turn: Turn[CombatantState], water: Feature) -> Iterator[Option]:
    """Yield the options to swim on and, from under water, to come up for air."""
    for pace in swimming_paces(turn):
        if (move := turn.go(*pace.allowances)).distance:
            yield _swim(turn, water, pace.key, "Swim", move.told("Swims"), move.to, turn.state.submerged)
    if turn.state.submerged and not water.details_as(Water).no_air and turn.goes_straight_on:
        yield _swim(turn, water, "surface", "Come up for air", "Comes up for air.", turn.me.at, False)


def _swim(
    turn: Turn[CombatantState], water: Feature, key: str, label: str, told: str, to: Place, submerged: bool
) -> Option:
    """Return an option to swim to `to`, with an Athletics check if one is needed."""
    stats, state, ruleset = turn.me.stats_as(CreatureStats), turn.state, turn.scene.ruleset
    details = water.details_as(Water)
    given = SwimInput.under(ruleset)(
        rank=stats.athletics,
        stamina=stats.stamina,
        armour=stats.armour,
        pack=stats.pack,
        # This round's stamina is paid already, so all that is left of having no air is the roll.
        under_pressure=details.under_pressure or state.airless > 0,
        carrying=state.carrying,
        dc=details.dc,
        double_pressure=turn.scene.setting_as(EncounterOptions).double_pressure,
    )
    dc = given.target(ruleset)

    def play(dice_roller: DiceRoller, _: Given) -> ActionResult:
        rolls = [ranks.roll(dice_roller, "Athletics", given.rank, dc)] if given.check_needed else []
        checks = [roll.outcome("swims on", "no headway, and the GM says what else follows") for roll in rolls]
        if all(roll.succeeds for roll in rolls):
            return move_result(turn, told, *checks, to=to, rolls=rolls, leg_spent=True, submerged=submerged)
        return move_result(turn, "Tries to swim.", *checks, to=turn.me.at, rolls=rolls, leg_spent=True)

    figure = (
        rate.points_and_feet(turn.way.distance_to(to), ruleset)
        if to != turn.me.at
        else "Takes the Leg action"
    )
    note = f"Athletics against DC {number(dc)}." if given.check_needed else ""
    return Option(
        key,
        label,
        play,
        figure=figure,
        odds=odds(swim(given, ruleset).mishap, "to swim"),
        note=note,
        to=to,
    )
