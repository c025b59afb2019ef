"""The GM's word on a day that was played: a note, another outcome, or taking it back."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import days_of, load_plan
from movement_site.journeys.models import Day, Told
from movement_site.journeys.operations import meals
from movement_site.maps.models import Step
from movement_site.rolls import operations as roll_operations
from movement_site.rolls.models import Roll
from movement_site.roster.models import Group
from movement_site.today.loading import Situation, as_explored, load_situation
from movement_site.today.models import Delve, Happening, Meeting
from movement_site.today.operations import arrivals, exploring, meetings
from movement_site.today.operations.halts import idle_opening
from movement_site.today.operations.road import store_road_day
from movement_site.today.operations.storing import pause_journey, store_day
from movement_site.today.operations.weather import WeatherInPlay
from rules.calculators.rolling import DiceRoller
from rules.journeys.morning import Morning
from rules.journeys.play import play_day
from rules.journeys.remaining import Mishap
from rules.maps.exploring import ExploredDay, veering
from rules.text import words
from rules.text.refusals import Refused, require

WAY_HAS_CHANGED = "The way has changed since that day. Undo the day, and play it again."


def annotate(change: Change, day: Day, note: str, note_hidden: bool, hidden: bool) -> str:
    day = change.claim(day, as_loaded=True)
    change.is_secret = hidden or day.hidden or (note_hidden and (day.note_hidden or not day.note))
    change.save(day, note=note, note_hidden=note_hidden, hidden=hidden)
    change.mention_only(day.group, day.journey)
    return f"Changed the note on {_named(change, day)}."


def _named(change: Change, day: Day) -> str:
    return change.campaign.calendar.date_in_a_sentence(day.date)


def _groups_of(day: Day) -> list[Group]:
    return [group for group in (day.group, day.borrowed) if group]


def days_from(seat: Seat, day: Day) -> list[Day]:
    """Return a day, and all that its journey and its groups have played since.

    A group that shares one of those days is drawn in from then on, with its own later days.
    """
    days, groups, journey_ids = [day], set(_groups_of(day)), {day.journey_id}
    for later in seat.visible(Day).filter(pk__gt=day.pk).select_related("group", "borrowed"):
        if groups.intersection(_groups_of(later)) or (later.journey_id and later.journey_id in journey_ids):
            days.append(later)
            groups.update(_groups_of(later))
            journey_ids.add(later.journey_id)
    return days


# Overruling


def overrule(
    change: Change,
    day: Day,
    dice_roller: DiceRoller,
    mishaps: Collection[Mishap],
    miles: Fraction | None,
    fed: bool,
) -> str:
    """Play a group's last day again, with the GM's word in place of some of its rolls."""
    day = change.fresh(day)
    require(
        days_from(change.seat, day) == [day],
        "Only the last day can be overruled. Undo the later ones first.",
    )
    if day.group is None:
        raise Refused("Its group has been disbanded.")
    group, clock, was_revealed = day.group, day.group.clock, Mishap.LOST in day.events and not day.is_secret
    has_done_more = (
        Happening.objects.filter(group=group, day__gte=day.date).exclude(minute=day.minute).exists()
    )
    morning, was_met = day.morning.overruled(mishaps, fed), Mishap.ENCOUNTER in day.events
    was_met_at_night = Mishap.NIGHT_ENCOUNTER in day.events
    meals.put_back(change, [day])
    if day.journey_id:
        eve = _replay_on_the_road(change, group, day, morning, miles)
    elif day.done:
        raise Refused("Its plan has been deleted, so it cannot be played again.")
    else:
        eve = _replay_off_the_road(change, group, day, veering(morning, dice_roller), dice_roller)

    day, situation = change.fresh(day), load_situation(change.seat, group)
    if was_revealed:
        change.save(day, is_secret=False, days_astray=0, believed=day.done)
    change.save(day, lines=[*day.lines, ["Overruled.", Told.TO_GM.value]])
    if has_done_more or situation.delve or clock.day > day.date:
        change.save(situation.group, clock=max(clock, situation.group.clock))
    if Mishap.ENCOUNTER not in mishaps:
        change.delete(*day.meetings.filter(is_at_night=False))
    elif not was_met:
        meetings.open_for_day(change, eve, day, dice_roller)
    if Mishap.NIGHT_ENCOUNTER not in mishaps:
        if was_met_at_night:
            change.delete(*day.meetings.filter(is_at_night=True))
    elif not was_met_at_night:
        meetings.open_for_night(change, situation, change.save(day, is_night_due=False), dice_roller)
    change.mention_only(group, day.journey)
    change.is_secret = True  # the players would guess that a day which read well did not go so
    return f"Overruled {_named(change, day)} for {group}."


def _on_the_eve(change: Change, group: Group, day: Day) -> Situation:
    """Delete a day's steps, and return its group's situation as it was when that day began."""
    arrivals.forget(change, day.steps.all())
    change.delete(*day.steps.all())
    situation = load_situation(change.seat, group, str(day.vessel_id or ""))
    situation.last_day = days_of(change.seat, group).exclude(pk=day.pk).last()
    step = group.steps.select_related("day", "map").last()
    situation.step = step if step and step.day == situation.last_day else None
    return situation


def _replay_on_the_road(
    change: Change, group: Group, day: Day, morning: Morning, miles: Fraction | None
) -> Situation:
    """Play a day of a journey again, and return the situation of its morning."""
    assert day.journey
    require(day.journey.is_current and not day.steps.exclude(heading="").exists(), WAY_HAS_CHANGED)
    situation = _on_the_eve(change, group, day)
    situation.plan = plan = replace(load_plan(change.seat, day.journey), last_day=day.previous)
    if not (remaining := situation.remaining):
        raise Refused(WAY_HAS_CHANGED)
    travelled = [key for key, length in day.progress.items() if length != plan.done[key]]
    require(set(travelled) == {leg.key for leg in plan.ahead[: len(travelled)]}, WAY_HAS_CHANGED)
    if not day.activity:
        morning = replace(morning, activity=situation.activities[0])
    result = play_day(situation.system.travel, remaining, morning, miles=miles)
    store_road_day(change, situation, day, result, idle_opening(day))
    return situation


def _replay_in_camp(change: Change, group: Group, day: Day, morning: Morning) -> Situation:
    """Write a day's account and meal again. It moved nobody, so the group stays wherever it now is."""
    situation = load_situation(change.seat, group)
    result = ExploredDay(day.date, morning.found_again(), day.stage, day.marched, day.damaged)
    store_day(change, situation.roster, day, result, situation.own_mess, opening=idle_opening(day))
    return situation


def _replay_off_the_road(
    change: Change, group: Group, day: Day, morning: Morning, dice_roller: DiceRoller
) -> Situation:
    """Play a day of exploring or camp again, and return the situation of its morning."""
    moves = list(day.steps.exclude(heading=""))
    if not moves:
        require(day.activity and not morning.activity.is_on_the_move, WAY_HAS_CHANGED)
        return _replay_in_camp(change, group, day, morning)
    require(day.steps.count() == len(moves) and moves[0].began.day <= day.date, WAY_HAS_CHANGED)
    situation = at_dawn = _on_the_eve(change, group, day)
    require(situation.step, WAY_HAS_CHANGED)
    change.save(day, morning=morning, lines=[])
    earlier = days_of(change.seat, group).exclude(pk=day.pk)
    settled = {other.date: other for other in [*earlier.filter(date__gt=moves[0].began.day), day]}
    eve = earlier.filter(date__lte=moves[0].began.day).last()
    position = replace(situation.position, clock=moves[0].began, last_day=as_explored(eve) if eve else None)
    weather = WeatherInPlay(change, dice_roller)
    for move in moves:
        exploring.take_step(
            change,
            situation,
            position,
            move.heading,
            morning.activity,
            dice_roller,
            weather,
            day.date,
            settled,
        )
        situation, settled = situation.afresh(), {}
        position = situation.position
        if Mishap.WRECK in morning.mishaps or not position.clock.daylight or position.clock.day > day.date:
            break  # the steps that there is no longer time for are not taken
    return at_dawn


# Taking back


@dataclass(frozen=True)
class TakenBack:
    """All that goes when a day is taken back."""

    days: list[Day]
    first_days: dict[Group, Day]  # each group returns to the start of its own
    rolls: list[Roll]
    happenings: list[Happening]
    delves: list[Delve]


def taken_back_with(seat: Seat, day: Day) -> TakenBack:
    """Return what a day's groups have done since it began. The tracker's rolls stay with their encounters."""
    days = days_from(seat, day)
    first_days = {group: shared for shared in reversed(days) for group in _groups_of(shared)}
    gone = TakenBack(days, first_days, [], [], [])
    for group, first in first_days.items():
        rolls = seat.visible(Roll).filter(entry__group=group, day__gte=first.date, steps=None)
        happenings = seat.visible(Happening).filter(group=group, day__gte=first.date)
        delves = seat.visible(Delve).filter(group=group)
        gone.rolls.extend(roll for roll in rolls if roll.clock > first.clock)
        gone.happenings.extend(happening for happening in happenings if happening.clock > first.clock)
        gone.delves.extend(delve for delve in delves if group.clock.after(-delve.minutes) > first.clock)
    return gone


def take_back(change: Change, day: Day, last_shown: int) -> str:
    """Delete a day and all that followed it, and put back the food and the wounds.

    `last_shown` is the id of the last day that the page knew of. A later one stops it.
    """
    day = change.fresh(day)
    gone = taken_back_with(change.seat, day)
    require(
        gone.days[-1].pk <= last_shown,
        "Nothing was undone, because another day has just been played. Look again.",
    )
    groups, journey = list(gone.first_days), day.journey
    meals.put_back(change, gone.days)
    arrivals.forget(change, Step.objects.filter(day__in=gone.days))
    roll_operations.take_back(change, gone.rolls)
    for rows in (gone.happenings, gone.delves, list(Meeting.objects.filter(group__in=groups)), gone.days):
        change.delete(*rows)
    for group, first in gone.first_days.items():
        change.save(change.fresh(group), clock=first.clock)
        # A journey with no legs is only a record of exploring.
        if first.journey and first.journey.group_id == group.pk and first.journey.legs.exists():
            pause_journey(change, group)
            change.save(change.fresh(first.journey), is_current=True)
    change.mention_only(day.group, journey)
    later = f" and {words.count(len(gone.days) - 1, 'day')} after it" if gone.days[1:] else ""
    return f"Undid {_named(change, day)}{later}{f' for {day.group}' if day.group else ''}."
