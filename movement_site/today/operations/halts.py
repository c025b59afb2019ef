"""Days on which a group stays where it is, and time that goes by without travel."""

from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import Day
from movement_site.journeys.operations.meals import have_had_their_meal
from movement_site.today.loading import Situation
from movement_site.today.operations.road import store_road_day
from movement_site.today.operations.storing import staying_at, store_day, store_steps
from rules.dates.clock import Clock
from rules.journeys.legs import StageKey
from rules.journeys.morning import Activity, Morning
from rules.journeys.play import play_day
from rules.maps.exploring import ExploredDay
from rules.text.refusals import require

MAX_DAYS_OF_WAITING = 100
IN_CAMP = "In camp"
# How the account of a day with no travel begins. The second is followed by the name of a place.
WAITING, INSIDE = "A day of waiting.", "A day in "


def store_halt(change: Change, situation: Situation, day: Day, morning: Morning, opening: str = "") -> None:
    """Write a day that a group spends where it is, off any journey."""
    last, step = situation.last_day, situation.step
    mess = situation.own_mess if _is_yet_to_borrow(situation) else situation.mess
    if situation.way and not situation.has_way_ahead and morning.activity is not Activity.REST:
        played = play_day(situation.system.travel, situation.way, morning)
        result = ExploredDay(day.date, morning, played.stage, played.marched, played.damaged)
    else:
        result = ExploredDay(
            day.date, morning, last.stage if last else StageKey(""), 0, bool(last and last.damaged)
        )
    day.group, day.number, day.done, day.believed = situation.group, 1, {}, {}
    day.place = situation.delve.name if situation.delve else IN_CAMP
    day.is_secret = step is not None and (step.is_astray or bool(step.unknown_veer))
    store_day(change, situation.roster, day, result, mess, opening=opening)
    if step:
        store_steps(change, situation.group, [staying_at(step)])
    change.save(situation.group, clock=day.clock.after_travel(day.clock.daylight))


def pass_time(change: Change, situation: Situation, until: Clock) -> Situation:
    """Move a group's clock on, and return its situation. A date that ends unplayed still has its meal."""
    require(
        until.day - situation.group.day <= MAX_DAYS_OF_WAITING,
        f"A group can wait and eat for at most {MAX_DAYS_OF_WAITING} days at a time.",
    )
    while (group := situation.group).day < until.day:
        if not (situation.has_played_today or have_had_their_meal(situation.own_mess.eaters, group.day)):
            _idle(change, situation)
            situation = situation.afresh()
        change.save(situation.group, clock=Clock(group.day + 1))
    if situation.group.clock != until:
        change.save(situation.group, clock=until)
    return situation


def _is_yet_to_borrow(situation: Situation) -> bool:
    """Return whether a group's next leg names another group, which is not with it today."""
    lent = situation.plan.ahead[0].group if situation.plan and situation.has_way_ahead else None
    if lent is None or lent == situation.group:
        return False
    shared = situation.last_day
    is_together = shared and shared.borrowed == lent and shared == days_of(situation.seat, lent).last()
    return not is_together or lent.day > situation.group.day


def _idle(change: Change, situation: Situation) -> None:
    """Write a day with no travel. On a journey it counts as that journey's, and as a rest."""
    day = Day.beginning(situation.group.clock)
    weather = None if situation.delve else situation.weather.on(day.date)
    morning = situation.system.travel.in_weather(Morning(Activity.REST), weather, None)
    opening = f"{INSIDE}{situation.delve}." if situation.delve else WAITING
    if (remaining := situation.remaining) and not _is_yet_to_borrow(situation):
        store_road_day(change, situation, day, play_day(situation.system.travel, remaining, morning), opening)
    else:
        store_halt(change, situation, day, morning, opening)


def idle_opening(day: Day) -> str:
    """Return the first line of a day that passed unplayed, or "" for a day that was played."""
    first: str = day.lines[0][0] if day.lines else ""
    return first if day.activity == Activity.REST and first.startswith((WAITING, INSIDE)) else ""
