"""Playing one day. A planned journey, exploring and a GM's overruling all go through `play_day`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby, takewhile

from rules.calculators.rolling import DiceRoller
from rules.journeys.legs import StageKey
from rules.journeys.morning import Activity, Morning
from rules.journeys.night import with_night_check
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.journeys.travel import Travel
from rules.journeys.weather import Weather, roll_weather
from rules.loads.gear import total
from rules.loads.group_speed import TravelMode
from rules.text.words import about

# A lost party cannot believe that it has arrived, so it believes itself this many days short.
ALMOST_THERE = Fraction(1, 4)


@dataclass(frozen=True)
class DayResult:
    """What one day did to a journey."""

    morning: Morning
    before: RemainingJourney
    remaining: RemainingJourney  # when the party stops
    spent: Fraction  # the share of a day that it took
    # The party's state on the stage where it woke, even if that stage is now over.
    marched: int
    damaged: bool

    @property
    def stage(self) -> StageKey:
        return self.before.remaining_legs[0].stage

    @property
    def covered(self) -> list[tuple[RemainingLeg, Fraction]]:
        return covered(self.before, self.remaining)

    @property
    def miles(self) -> Fraction:
        return _miles(self.covered)

    @property
    def is_on_same_stage(self) -> bool:
        return on_same_stage(self.before, self.remaining)

    @property
    def account(self) -> list[str]:
        """What really happened, as short lines in order."""
        morning = self.morning
        lines = [*morning.opening, morning.loss, distance_told(self.covered), *morning.findings]
        return [*filter(None, [*lines, morning.night])]


def play_day(
    travel: Travel,
    journey: RemainingJourney,
    morning: Morning,
    *,
    daylight: Fraction = Fraction(1),
    miles: Fraction | None = None,
) -> DayResult:
    """Return what a day does to a journey, once its morning is settled.

    `daylight` is the share of the day that is left for it. `miles` is the GM's word on the distance covered.
    """
    today, spent = _within_reach(travel, journey, morning, is_by_miles=miles is not None), daylight
    has_day_in_hand = journey.has_day_in_hand
    if miles is not None:
        left = today.after_miles(miles)
    elif morning.makes_way:
        progress, has_day_in_hand = _progress(today, daylight * morning.speed)
        left = today.after_days(progress)
        spent = daylight if left.remaining_legs else min(today.travel_days / morning.speed, daylight)
    else:
        left = today.after_days(daylight)

    ahead = list(journey.remaining_legs[len(today.remaining_legs) - len(left.remaining_legs) :])
    if left.remaining_legs:
        ahead[0] = replace(ahead[0], done=left.remaining_legs[0].done)
    marched, damaged = (
        _marched(journey, morning.activity),
        journey.damaged or Mishap.DAMAGE in morning.mishaps,
    )
    remaining = RemainingJourney(ahead, journey.options, weather=journey.weather.later)
    if has_day_in_hand and remaining.is_staying:
        remaining = replace(remaining, has_day_in_hand=True)
    if on_same_stage(journey, remaining):
        remaining = replace(remaining, marched=marched, damaged=damaged)
    return DayResult(morning, journey, remaining, spent, marched, damaged)


def roll_day(
    travel: Travel,
    journey: RemainingJourney,
    dice_roller: DiceRoller,
    activity: Activity | None = None,
    weather: Weather | None = None,
) -> DayResult:
    """Roll the next day, and play it. With no activity that is on offer, it is as planned.

    Weather that is neither known nor given is rolled on the journey's table, if it would matter.
    """
    offered = travel.activities(journey)
    chosen = activity if activity and activity in offered else offered[0]
    weather = journey.weather.first or weather
    is_exposed = chosen.is_on_the_move and travel.feels_weather(journey.remaining_legs[0].leg)
    if weather is None and journey.weather and is_exposed:
        weather = roll_weather(journey.weather.kinds, dice_roller)
    morning = travel.in_weather(travel.morning(journey, chosen, dice_roller), weather, journey)
    return play_day(travel, journey, with_night_check(morning, journey.ruleset, dice_roller))


def _progress(journey: RemainingJourney, days: Fraction) -> tuple[Fraction, bool]:
    """Return how many usual days a party gets on by when it makes so many, and whether it keeps one in hand.

    Spare progress runs into a stay, and so comes out at its far end. But a whole day of it would cut the
    stay short, so that is kept in hand until the stay is over.
    """
    if days <= 1 and not journey.has_day_in_hand:
        return days, False
    runs = [
        total(remaining_leg.days_left for remaining_leg in run)
        for _, run in groupby(journey.remaining_legs, lambda remaining_leg: not remaining_leg.leg.mode)
    ]
    staying = runs.pop(0) if journey.is_staying else 0
    if days < staying:
        return days, journey.has_day_in_hand
    if staying and journey.has_day_in_hand:
        days += 1
    has_stay_ahead = len(runs) > 1
    return (days - 1, True) if has_stay_ahead and days - staying - runs[0] >= 1 else (days, False)


def _within_reach(
    travel: Travel, journey: RemainingJourney, morning: Morning, *, is_by_miles: bool
) -> RemainingJourney:
    """Return the legs on which this day can make progress. A stay goes by even if the party goes nowhere."""
    if is_by_miles:
        return _while(journey, is_moving=True)
    timed = travel.spent_on(journey.stages()[0] if travel.whole_days else journey, morning.activity)
    return timed if morning.makes_way else _while(timed, is_moving=False)


def _while(journey: RemainingJourney, *, is_moving: bool) -> RemainingJourney:
    """Return the journey up to its first stay, or with `is_moving` false up to its first other leg."""
    legs = takewhile(lambda remaining_leg: bool(remaining_leg.leg.mode) == is_moving, journey.remaining_legs)
    return replace(journey, remaining_legs=list(legs))


def _marched(journey: RemainingJourney, activity: Activity) -> int:
    """Return the days on the move by land since the last rest, this one included."""
    if activity is Activity.REST:
        return 0
    is_marching = activity.is_on_the_move and journey.remaining_legs[0].leg.mode is TravelMode.LAND
    return journey.marched + 1 if is_marching else journey.marched


def covered(before: RemainingJourney, after: RemainingJourney) -> list[tuple[RemainingLeg, Fraction]]:
    """Return each leg on which progress was made between two states of a journey, and how much."""
    left = {remaining_leg.place: remaining_leg.left for remaining_leg in after.remaining_legs}
    return [(leg, made) for leg in before.remaining_legs if (made := leg.left - left.get(leg.place, 0))]


def _miles(made: Sequence[tuple[RemainingLeg, Fraction]]) -> Fraction:
    return total(length for remaining_leg, length in made if remaining_leg.leg.mode)


def distance_told(made: Sequence[tuple[RemainingLeg, Fraction]]) -> str:
    """Return a sentence on the miles covered and the days stayed; empty if there were none."""
    if miles := _miles(made):
        stayed = total(length for remaining_leg, length in made if not remaining_leg.leg.mode)
        stay_clause = f", and {about(stayed, 'day')} spent at a halt" if stayed else ""
        return f"{about(miles, 'mile').capitalize()} covered{stay_clause}."
    return "A day spent here." if made else ""


def on_same_stage(before: RemainingJourney, after: RemainingJourney) -> bool:
    """Return whether `after` is still within the first stage of `before`."""
    return (
        bool(after.remaining_legs)
        and after.remaining_legs[0].place <= before.stages()[0].remaining_legs[-1].place
    )


@dataclass(frozen=True)
class BelievedDay:
    """What a party that has been lost, and does not know it, makes of a day."""

    account: str  # the line on the distance covered
    remaining: RemainingJourney


def believed_day(travel: Travel, day: DayResult, lead: Fraction) -> BelievedDay:
    """Return a day as a party believes it, having woken `lead` miles short of where it thought it was.

    Its belief goes on by the miles that it is told of, but stops short of the end of the stage.
    """
    miles = _believed_miles(travel, day, lead)
    if not (miles or lead):
        return BelievedDay(distance_told(day.covered), day.remaining)
    stage, reached = day.before.stages()[0], lead + miles
    if reached >= stage.miles:
        almost_there = stage.after_days(max(stage.travel_days - ALMOST_THERE, Fraction(0)))
        reached = max(stage.miles - almost_there.miles, day.miles, lead if lead < stage.miles else day.miles)
    account = f"{about(miles, 'mile').capitalize()} covered." if miles else ""
    return BelievedDay(account, day.before.after_miles(reached))


def _believed_miles(travel: Travel, day: DayResult, lead: Fraction) -> Fraction:
    """Return the miles that a party thinks it covered, which suit the country that it woke in.

    A lost day is a full day's march even once they should have arrived, since a short one would tell them.
    """
    morning, here = day.morning.found_again(), day.before.remaining_legs[0]
    if not (day.morning.is_lost and morning.makes_way and here.leg.mode):
        return day.miles
    if lead < here.left:
        unaware = play_day(travel, day.before.after_miles(lead), morning)
        if unaware.is_on_same_stage:
            return unaware.miles
    return travel.spent_on(day.before.stages()[0], morning.activity).remaining_legs[0].daily * morning.speed
