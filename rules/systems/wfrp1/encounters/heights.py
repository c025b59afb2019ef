"""Leaps, jumps, falls and climbs."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.calculators.rolling import DiceRoller, Outcome
from rules.encounters.features import FeatureKind, is_rough
from rules.encounters.options import ActionResult, Given, Option, hindered, odds
from rules.encounters.places import Place
from rules.encounters.turn import Turn
from rules.encounters.ways import Cliff
from rules.systems.wfrp1.calculators.climb import CLIMB, ClimbInput
from rules.systems.wfrp1.calculators.fall import FALL, LEAP, LEAPING, FallInput, LeapInput, land
from rules.systems.wfrp1.calculators.profile import FURTHEST
from rules.systems.wfrp1.encounters.state import CombatantState, Height, is_obstacle
from rules.systems.wfrp1.encounters.swimming import warning_at
from rules.systems.wfrp1.loads.stat_blocks import CharacterStats
from rules.text.words import count, number, percent

_crossing = partial(Option, is_crossing=True, is_deliberate=True)


def _has_acrobatics(turn: Turn[CombatantState]) -> bool:
    return isinstance(turn.me.stats, CharacterStats) and turn.me.stats.acrobatics


def _scales_sheer_surfaces(turn: Turn[CombatantState]) -> bool:
    return isinstance(turn.me.stats, CharacterStats) and turn.me.stats.scale_sheer_surface


def _cliff_ahead(turn: Turn[CombatantState]) -> Cliff | None:
    cliff = turn.way.cliff
    return cliff if cliff and not is_obstacle(cliff.feature) else None


def _finish(turn: Turn[CombatantState], told: str, outcome: Outcome | None, to: Place) -> ActionResult:
    """Return the result of a leap, jump or climb that is over, for better or worse."""
    fumbled = bool(outcome and outcome.drops_held)
    return turn.action_result(told, outcome, to=to, climbed=Fraction(0), abseiling=False, fumbled=fumbled)


def leaps(turn: Turn[CombatantState], run_up: Fraction) -> Iterator[Option]:
    """Yield the option to leap the next gap, if its edge is no further off than a run-up."""
    ruleset = turn.scene.ruleset
    run_up_needed = ruleset[LEAPING].run_up
    seen = next((seen for seen in turn.way.ahead if not is_rough(seen.feature)), None)
    if not seen or seen.feature.kind is not FeatureKind.GAP or seen.near > run_up_needed or seen.is_around:
        return
    gap = seen.feature
    if not turn.me.mover.rate or turn.scene.under(turn.me, FeatureKind.WATER):
        return
    leap = LeapInput(
        movement=int(turn.me.mover.rate),
        gap_yards=min(seen.width, Fraction(FURTHEST)),
        drop_yards=gap.details_as(Height).height,
        run_up=run_up + seen.near >= run_up_needed,
        acrobatics=_has_acrobatics(turn),
    )
    answer, across, bottom = LEAP.under(ruleset).answer(leap), turn.way.beyond(seen), turn.way.inside(seen)

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        outcome = LEAP.under(ruleset).outcome(leap, None, dice_roller)
        assert outcome
        return _finish(turn, f"Tries to leap {gap.called}.", outcome, bottom if outcome.failed else across)

    note = f"{'With' if leap.run_up else 'Without'} a run-up. {answer.sentence}"
    note = f"{note} {warning_at(turn, across) or warning_at(turn, bottom)}".strip()
    figure = count(seen.width, "yard")
    yield _crossing(
        "leap", f"Leap {gap.called}", play, figure=figure, odds=answer.figure, note=note, to=across
    )


def is_climbing(turn: Turn[CombatantState]) -> bool:
    """Return whether the combatant is part of the way up or down a wall, drop or gap."""
    return bool(turn.state.climbed) and turn.is_at_a_cliff


def climbs(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the ways to start on the cliff ahead: climbing and, if it leads down, abseiling or jumping."""
    if face := _cliff_ahead(turn):
        turn, details = turn.with_state(climbed=Fraction(0)), face.feature.details_as(Height)
        yield _climb(turn.with_state(abseiling=False), face)
        if not face.is_up:
            if details.surface == "rope" or details.has_gear:
                yield _climb(turn.with_state(abseiling=True), face)
            yield _jump(turn, f"Jump {face.text}", details.height, face.beyond)


def climbing_on(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the options in the middle of a climb: to go on, or to jump off."""
    if turn.goes_straight_on and (face := _cliff_ahead(turn)):
        yield _climb(turn, face)
        above = (
            turn.state.climbed if face.is_up else face.feature.details_as(Height).height - turn.state.climbed
        )
        if above > 0:
            yield _jump(turn, "Jump off", above, turn.me.at if face.is_up else face.beyond)


def _climb(turn: Turn[CombatantState], face: Cliff) -> Option:
    """Return the option to climb or abseil for one round.

    The Risk tests come at the top: in the last round going up, and in the first going down.
    """
    details, state = face.feature.details_as(Height), turn.state
    key, verb = ("abseil", "Abseil") if state.abseiling else ("climb", "Climb")
    label = f"{verb} {face.text}"
    if turn.me.is_animal:
        return hindered(key, label, f"{turn.me.mover.name} has no hands to climb with.", is_crossing=True)
    climb = ClimbInput(
        movement=int(turn.me.mover.rate),
        yards=details.height,
        surface="abseil" if state.abseiling else details.surface,
        free_hands=state.free_hands,
        has_gear=details.has_gear,
        scale_sheer_surface=_scales_sheer_surfaces(turn),
        acrobatics=_has_acrobatics(turn),
    )
    answer = CLIMB.under(turn.scene.ruleset).answer(climb)
    if (rate := answer.result.yards_per_round) is None:
        return hindered(key, label, answer.sentence, is_crossing=True)
    done = min(state.climbed + rate, details.height)
    is_last = done == details.height
    is_tested = is_last if face.is_up else not state.climbed
    progress = count(done, "yard") if is_last else f"{number(done)} of {count(details.height, 'yard')}"

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        outcome = CLIMB.under(turn.scene.ruleset).outcome(climb, None, dice_roller) if is_tested else None
        if outcome and outcome.failed:
            return _finish(turn, f"{verb}s {face.text}.", outcome, turn.me.at if face.is_up else face.beyond)
        told = f"{verb}s {face.text}: {progress}."
        return _finish(turn, told, None, face.beyond) if is_last else turn.action_result(told, climbed=done)

    is_past_danger = state.climbed and not face.is_up
    notes = [] if state.climbed else [answer.sentence, *answer.notes]
    return _crossing(
        key,
        label,
        play,
        figure=progress,
        odds="" if is_past_danger else odds(answer.mishap, "safe"),
        note=" ".join([*notes, warning_at(turn, face.beyond)]).strip(),
        to=face.beyond,
    )


def _jump(turn: Turn[CombatantState], label: str, yards: Fraction, to: Place) -> Option:
    ruleset, acrobatics = turn.scene.ruleset, _has_acrobatics(turn)
    answer = FALL.under(ruleset).answer(FallInput(yards=yards, kind="jump", acrobatics=acrobatics))

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        return _finish(
            turn,
            f"Jumps down {count(yards, 'yard')}.",
            land(ruleset, dice_roller, yards, "jump", acrobatics),
            to,
        )

    unhurt = f"{percent(answer.result.unhurt_chance)} unhurt"
    note = f"The landing costs {answer.figure}." if answer.mishap else ""
    note = f"{note} {warning_at(turn, to)}".strip()
    return _crossing("jump", label, play, figure=count(yards, "yard"), odds=unhurt, note=note, to=to)
