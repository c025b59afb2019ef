"""Travel with no destination, a hex at a time."""

from collections.abc import Mapping

from movement_site.campaigns.changes import Change
from movement_site.journeys.models import Day, Told
from movement_site.maps.models import Step
from movement_site.today.loading import Situation
from movement_site.today.operations import dropped, meetings
from movement_site.today.operations.days import require_free_to_travel
from movement_site.today.operations.halts import pass_time
from movement_site.today.operations.nights import check_nights
from movement_site.today.operations.storing import (
    dice_since,
    pause_journey,
    store_day,
    store_steps,
)
from movement_site.today.operations.weather import WeatherInPlay
from rules.calculators.rolling import DiceRoller
from rules.dates.clock import Clock
from rules.journeys.legs import Impassable
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import RemainingJourney
from rules.maps import exploring
from rules.maps.exploring import ExploredDay, ExploredMove, Position
from rules.maps.geometry import DIRECTIONS, hex_number
from rules.text.refusals import Refused, require


def explore(
    change: Change,
    situation: Situation,
    dice_roller: DiceRoller,
    heading: str,
    activity: Activity,
    *,
    real_dice: bool = False,
) -> str:
    """Move a group one hex in the direction that it means to go, and play each day that this begins.

    It stops part of the way at the end of a day, or a night, that brings an encounter.
    """
    require_free_to_travel(change, situation)
    if situation.step is None:
        raise Refused("The group is not on a map.")
    map = situation.step.map
    require(change.seat.is_gm or not map.hidden, "Wait for the GM.")
    require(map.has_hexes, "This map has no hexes to explore. Head for one of its places.")
    require(not situation.has_way_ahead, "They are following a route. Leave it first.")
    require(not dropped.holds_them_up(change.seat, situation), dropped.UNSETTLED)
    pause_journey(change, situation.group)
    weather, eve = WeatherInPlay(change, dice_roller, real_dice=real_dice), situation.group.day - 1
    # Players read the log too, so it says nothing of where the party went.
    if check_nights(change, situation, dice_roller, _dates_over(eve, situation.group.clock)):
        change.mention_only(situation.group)
        return f"Played the night for {situation.group}."
    if not situation.has_played_today:
        situation = pass_time(change, situation, situation.group.clock.next_start(has_played_today=False))
    while True:
        before = situation.position
        after = take_step(
            change, situation, before, heading, activity, dice_roller, weather, before.clock.day
        )
        over = range(eve, after.clock.day + 1) if after.part_way else _dates_over(eve, after.clock)
        check_nights(change, situation, dice_roller, over)
        if not after.part_way or (situation := situation.afresh()).meeting:
            break
    change.mention_only(situation.group, map)
    return f"{situation.group} explored {'part of ' if after.part_way else ''}a hex of {map}."


def _dates_over(first: int, now: Clock) -> range:
    """Return the dates, from the first, on which there is no more time to travel."""
    return range(first, now.day if now.daylight else now.day + 1)


def take_step(
    change: Change,
    situation: Situation,
    before: Position,
    heading: str,
    activity: Activity,
    dice_roller: DiceRoller,
    weather: WeatherInPlay,
    last_date: int,
    settled: Mapping[int, Day] = {},
) -> Position:
    """Take a step, or as much as is done by the end of `last_date`. Store it, and return where it ends.

    A date among the `settled` days keeps its morning, and is written again.
    """
    dice: dict[int, str] = {}

    def morning_of(date: int, way: RemainingJourney) -> Morning:
        if date in settled:
            return settled[date].morning
        throw_count = len(dice_roller.throws)
        morning = exploring.roll_morning(situation.travellers, way, activity, dice_roller, weather.on(date))
        dice[date] = dice_since(dice_roller, throw_count)
        return morning

    try:
        move = exploring.take_step(
            situation.hex_map, situation.travellers, before, DIRECTIONS[heading], morning_of, last_date
        )
    except Impassable as cause:
        # The cause names the hex where they really are.
        raise Refused(str(cause) if change.seat.is_gm else "They cannot go that way.") from None

    day, is_night_due = situation.last_day, situation.system.has_night_check
    for explored in move.days:
        day = settled.get(explored.date) or Day(
            date=explored.date, dice=dice[explored.date], is_night_due=is_night_due
        )
        if not (day.pk and day.lines):
            _store_day(change, situation.afresh(), day, explored, before, heading)
            if explored.date not in settled:  # whose encounter has been dealt with already
                meetings.open_for_day(change, situation, day, dice_roller)
    assert day
    _store_move(change, situation, day, before, move, heading)
    return move.position


def _store_day(
    change: Change, situation: Situation, day: Day, explored: ExploredDay, before: Position, heading: str
) -> None:
    assert explored.ground
    if explored.date == before.clock.day:
        day.clock = before.clock
    has_veered = bool(before.progress(DIRECTIONS[heading]).veer)
    day.group, day.number, day.done, day.believed = situation.group, 1, {}, {}
    day.place, day.is_secret = (
        situation.system.terrain.title_of(explored.ground),
        before.place != before.believed or explored.morning.is_lost or has_veered,
    )
    store_day(change, situation.roster, day, explored, situation.mess_while(explored.ground.mode))


def _store_move(
    change: Change, situation: Situation, day: Day, before: Position, move: ExploredMove, heading: str
) -> None:
    """Write where a step has left the group, and add that to the account of the day on which it ended."""
    after, vessel = move.position, situation.travellers.vessel
    assert situation.step
    if after.place != before.place:
        layout = situation.step.map.layout
        moved = [
            [exploring.describe_step(layout, before.place, after.place), Told.TRUTH.value],
            [exploring.describe_step(layout, before.believed, after.believed), Told.BELIEF.value],
        ]
        about_the_way = [at for at, (_, told) in enumerate(day.lines, 1) if told in (Told.TRUTH, Told.BELIEF)]
        at = max(about_the_way, default=len(day.morning.opening))
        lines = [*day.lines[:at], *moved, *day.lines[at:]]
        change.save(day, lines=lines, is_secret=day.is_secret or after.place != after.believed)
    step = Step(
        map_id=situation.step.map_id,
        place=hex_number(after.place),
        believed=hex_number(after.believed),
        vessel_id=vessel.id if vessel and move.is_afloat else None,
        heading=heading,
        began_on=before.clock.day,
        began_at=str(before.clock.minute),
    )
    if after.part_way:
        step.unfinished, step.share, step.veer = heading, str(after.part_way.share), after.part_way.veer
    store_steps(change, situation.group, [step])
    change.save(change.fresh(situation.group), clock=after.clock)
