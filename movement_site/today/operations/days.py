"""Playing a group's next day. The roster is read afresh each morning, so a day goes at its present speed."""

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import days_of
from movement_site.journeys.models import Day
from movement_site.roster.models import Entry, Group
from movement_site.today.loading import Situation
from movement_site.today.models import Delve
from movement_site.today.operations import dropped, meetings
from movement_site.today.operations.halts import pass_time, store_halt
from movement_site.today.operations.nights import check_nights
from movement_site.today.operations.road import store_road_day
from movement_site.today.operations.storing import dice_since
from movement_site.today.operations.weather import WeatherInPlay
from rules.calculators.rolling import DiceRoller
from rules.journeys.morning import Activity, Morning
from rules.journeys.night import with_night_check
from rules.journeys.play import roll_day
from rules.text.refusals import Refused, require

MAX_DAYS_AT_ONCE = 60


def require_leave_to_move(seat: Seat, group: Group) -> None:
    """Answer with a 403 unless the seat is a GM's, or has the GM's leave and a character in the group."""
    own = seat.visible(Entry).filter(group=group, owner=seat.user)
    seat.require(seat.is_gm or (group.players_may_move and own.exists()))


def require_free_to_travel(change: Change, situation: Situation) -> None:
    """Refuse unless a group can go on, and this seat may send it."""
    group = situation.group
    if not change.seat.is_gm:
        require_leave_to_move(change.seat, group)
        require(not situation.meeting, "Wait for the GM.")
        change.permit()
    require(not situation.meeting, "Settle the encounter first.")
    require(not situation.delve, f"{group} must leave {situation.delve} first.")


def play(
    change: Change,
    situation: Situation,
    dice_roller: DiceRoller,
    activity: Activity | None = None,
    *,
    until_event: bool = False,
    real_dice: bool = False,
) -> str:
    """Play a group's next day, and with `until_event` more. With no `activity`, each is as planned."""
    require_free_to_travel(change, situation)
    weather, today = WeatherInPlay(change, dice_roller, real_dice=real_dice), situation.group.day
    # A day of exploring that was cut short has its night before the next day begins.
    if check_nights(change, situation, dice_roller, range(today - 1, today + 1)):
        change.mention_only(situation.group)
        return f"Played the night for {situation.group}."
    if not situation.has_way_ahead:
        dates = [_halt(change, situation, dice_roller, activity, weather)]
    else:
        _require_a_way(change, situation)
        dates = []
        while situation.remaining and (situation := _wake(change, situation)).remaining:
            is_leaving = not situation.remaining.is_staying and (not activity or activity.is_on_the_move)
            if is_leaving and dropped.holds_them_up(change.seat, situation):
                require(dates, dropped.UNSETTLED)
                break
            dates.append(situation.group.day)
            is_eventful = _travel(change, situation, dice_roller, activity, weather)
            if is_eventful or not until_event or len(dates) == MAX_DAYS_AT_ONCE:
                break
            situation = situation.afresh()
    # Players read the log too, so it says nothing of what happened.
    change.mention_only(situation.group)
    date = change.campaign.calendar.date_in_a_sentence
    when = " to ".join(date(day) for day in dict.fromkeys([*dates[:1], *dates[-1:]])) or "the day"
    return f"Played {when} for {situation.group}."


def _require_a_way(change: Change, situation: Situation) -> None:
    if situation.itinerary and situation.itinerary.problem:
        raise Refused(situation.itinerary.problem if change.seat.is_gm else "They cannot go on. Ask the GM.")


def _wake(change: Change, situation: Situation) -> Situation:
    """Bring a group to the start of its journey's next day. It waits for any group that the leg borrows."""
    assert situation.plan
    group, groups = situation.group, [situation.group]
    if (lent := situation.plan.ahead[0].group) and (group.hidden or not lent.hidden):
        require(
            not Delve.objects.filter(group=lent).exists(),
            f"{lent} is needed for this leg, but is underground or indoors.",
        )
        groups.append(lent)
    return pass_time(change, situation, situation.plan.next_start(*groups))


def _travel(
    change: Change,
    situation: Situation,
    dice_roller: DiceRoller,
    activity: Activity | None,
    weather: WeatherInPlay,
) -> bool:
    """Roll and store a day of the journey, and return whether anything happened."""
    assert situation.remaining
    throw_count = len(dice_roller.throws)
    todays = weather.on(situation.group.day)
    result = roll_day(situation.system.travel, situation.remaining, dice_roller, activity, todays)
    day = Day.beginning(situation.group.clock, dice_since(dice_roller, throw_count))
    is_eventful = store_road_day(change, situation, day, result)
    meetings.open_for_day(change, situation, day, dice_roller)
    meetings.open_for_night(change, situation, day, dice_roller)
    return is_eventful


def _halt(
    change: Change,
    situation: Situation,
    dice_roller: DiceRoller,
    activity: Activity | None,
    weather: WeatherInPlay,
) -> int:
    """Play a day of rest or hunting off any journey, and return its date."""
    if activity is None or activity.is_on_the_move or activity not in situation.activities:
        raise Refused("There is no journey under way. Choose one, or a direction on the map.")
    start = situation.group.clock.next_start(has_played_today=situation.has_played_today)
    situation = pass_time(change, situation, start)
    way, system, throw_count = situation.way, situation.system, len(dice_roller.throws)
    todays = weather.on(start.day)
    morning = system.travel.morning(way, activity, dice_roller) if way else Morning(activity)
    morning = with_night_check(system.travel.in_weather(morning, todays, way), system.ruleset, dice_roller)
    store_halt(change, situation, day := Day.beginning(start, dice_since(dice_roller, throw_count)), morning)
    meetings.open_for_day(change, situation, day, dice_roller)
    meetings.open_for_night(change, situation, day, dice_roller)
    return start.day


def reveal(change: Change, situation: Situation) -> str:
    """Let the players know the truth of the days on which a group was lost."""
    for day in days_of(change.seat, situation.group).filter(is_secret=True):
        change.save(day, is_secret=False, days_astray=0, believed=day.done)
    change.mention_only(situation.group)
    return f"{situation.group} learnt of being lost."


def let_players_move(change: Change, situation: Situation, may_move: bool) -> str:
    change.save(situation.group, players_may_move=may_move)
    return f"The players may {'now' if may_move else 'no longer'} move {situation.group}."
