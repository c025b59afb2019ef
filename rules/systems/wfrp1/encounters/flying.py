"""Flying in an encounter: taking off, moving through the air, and landing."""

from collections.abc import Iterator
from fractions import Fraction

from rules.encounters.features import FeatureKind
from rules.encounters.options import Option, always, hindered
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.scene import Combatant
from rules.encounters.turn import Turn
from rules.systems.wfrp1.calculators.flight import FLYERS, HEIGHT_STEP, FlightInput, flight
from rules.systems.wfrp1.encounters.state import CombatantState
from rules.systems.wfrp1.encounters.swimming import warning_at
from rules.systems.wfrp1.loads.stat_blocks import CreatureStats
from rules.text.words import count, number, span

MAY_ACT = "May also fight, shoot or cast."


def is_aloft(who: Combatant[CombatantState]) -> bool:
    return who.state.height > 0 and not who.is_craft and who.stats_as(CreatureStats).flyer is not None


def _flyer_kind(who: Combatant[CombatantState]) -> str:
    """Return how a combatant that is aloft flies, as a key of `FLYERS`."""
    kind = who.stats_as(CreatureStats).flyer
    assert kind
    return kind


def top_speed(turn: Turn[CombatantState]) -> int:
    """Return the most yards that a flyer covers in a round of level flight."""
    return turn.scene.ruleset[FLYERS][_flyer_kind(turn.me)].level_most


def taking_off(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the option to take off, if the combatant can fly and is able to move."""
    if turn.me.stats_as(CreatureStats).flyer and turn.me.mover.rate:
        up = f"{count(HEIGHT_STEP, 'yard')} up"
        action_result = turn.action_result(f"Takes off, and is {up}.", height=HEIGHT_STEP, rounds_run=0)
        yield Option(
            "take_off", "Take off", always(action_result), figure=up, note="It takes the whole round."
        )


def landing(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield the option to land, which is barred until the flyer is at its lowest height."""
    if turn.state.height > HEIGHT_STEP:
        yield hindered(
            "land",
            "Land",
            f"{turn.me.mover.name} must first dive to a height of {count(HEIGHT_STEP, 'yard')}.",
        )
    else:
        below = turn.scene.under(turn.me, FeatureKind.WATER) or turn.scene.under(turn.me, FeatureKind.GAP)
        where = f" in {below.called}" if below else ""
        action_result = turn.action_result(f"Lands{where}.", height=0, in_water=None, rounds_under=0)
        note = f"It takes the whole round. {warning_at(turn, turn.me.at)}".strip()
        yield Option("land", f"Land{where}", always(action_result), note=note)


def _changes(turn: Turn[CombatantState]) -> dict[str, int]:
    """Return the yards of height that each flight gains, by its key, with the level one first."""
    flyer = turn.scene.ruleset[FLYERS][_flyer_kind(turn.me)]
    changes = sorted(range(-flyer.most_dive, flyer.most_climb + 1, HEIGHT_STEP), key=abs)
    return {
        f"{'climb' if change > 0 else 'dive'}_{abs(change)}" if change else "level": change
        for change in changes
        if turn.state.height + change >= HEIGHT_STEP
    }


def paces(turn: Turn[CombatantState]) -> Iterator[Pace]:
    """Yield a pace for each change of height. A flyer may fight as it goes."""
    for key, change in _changes(turn).items():
        least, most = turn.scene.ruleset[FLYERS][_flyer_kind(turn.me)].reach(change)
        yield Pace(key, Effort.STRIKE, [Allowance(most, lambda feature: True, least=least)])


def flights(turn: Turn[CombatantState]) -> Iterator[Option]:
    """Yield a flight for each change of height allowed, or a wheel if the flyer faces the other way."""
    if turn.way.turns_around and not turn.scene.board.has_room_to_turn:
        flyer = turn.scene.ruleset[FLYERS][_flyer_kind(turn.me)]
        level = FlightInput(flyer=_flyer_kind(turn.me), horizontal_yards=Fraction(flyer.level_least))
        radius = f"on a radius of {count(flight(level, turn.scene.ruleset).result.turn_radius_yards, 'yard')}"
        action_result = turn.action_result(f"Wheels about, {radius}.")
        yield Option(
            "wheel",
            "Wheel about",
            always(action_result),
            figure="Takes the round",
            note=f"Turns around {radius}, and gains no ground.",
        )
        return
    for pace in paces(turn):
        yield _flight(turn, pace, _changes(turn)[pace.key])


def _flight(turn: Turn[CombatantState], pace: Pace, change: int) -> Option:
    """Return the option to fly as far as possible while gaining `change` yards of height."""
    [allowance], height = pace.allowances, turn.state.height + change
    move = turn.go(allowance)
    label = f"{'Climb' if change > 0 else 'Dive'} {abs(change)} yards" if change else "Fly level"
    flown = FlightInput(
        flyer=_flyer_kind(turn.me),
        horizontal_yards=move.distance,
        climb_yards=max(change, 0),
        dive_yards=max(-change, 0),
    )
    if not (answer := flight(flown, turn.scene.ruleset)).result.legal:
        return hindered(pace.key, label, answer.sentence)
    action_result = turn.action_result(
        move.told("Flies"), f"Now {number(height)} yards up.", to=move.to, height=height
    )
    note = f"This flight must cover {span(allowance.least, allowance.distance)} yards. {MAY_ACT}"
    if turn.scene.board.has_room_to_turn:
        note += f" The turning radius is {count(answer.result.turn_radius_yards, 'yard')}."
    return Option(
        pace.key,
        label,
        always(action_result),
        figure=move.text,
        note=note,
        to=move.to,
        is_deliberate=bool(change),
    )
