"""A stage by land, on which days are lost and days are rested.

A lost day makes no progress, so the number of days of progress is fixed, and only the lost days among them
are random. For each chance of getting lost, those follow a negative binomial distribution. The forecast
convolves these, and then puts in the days of rest. In weather the days of progress are random too, and
`weather_chain` takes the place of the convolution.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, pairwise
from math import ceil, prod

import numpy as np

from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import ByDay, Exposure, Stage, exactly, setbacks, trimmed
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.journeys.weather_chain import DaysOnTheMove, days_in_weather
from rules.systems.becmi.calculators.wilderness import DayRolls, WildernessResult
from rules.systems.becmi.journeys.legs import DAYS_BEFORE_REST, LandLeg, Rests

# `setbacks` grows sixfold with each day at the worst chance of getting lost, and would overflow by 400.
MAX_DAYS_IN_ONE_SUM = 200


def forecast(stage: RemainingJourney) -> Stage:
    """Return the odds for a stage by land, assuming that the party reaches its start."""
    daily_odds = [*map(_daily_odds, stage.remaining_legs)]
    leg_days = [remaining_leg.days_left for remaining_leg in stage.remaining_legs]
    lost_chances = [odds.lost_chance for odds in daily_odds]
    if stage.weather:
        # The weather that is known is wasted on a day of rest.
        weather = stage.weather if activities(stage)[0].is_on_the_move else stage.weather.later
        days, mornings, ever_lost = days_in_weather(leg_days, weather, lost_chances)
    else:
        days, mornings, ever_lost = _days_at_a_steady_pace(leg_days, lost_chances)

    if stage.options.narrowed_to(Rests).rest_days:
        before_rest = _days_before_rest(stage)
        days = _with_rests(days, min(stage.marched, before_rest), before_rest)

    rolls = list(zip(daily_odds, mornings, strict=True))
    return Stage(
        days,
        exposures={Mishap.LOST: Exposure(ever_lost, 1 - ever_lost)},
        encounters=sum(day_count * float(odds.encounter_chance) for odds, day_count in rolls),
        days_fed=sum(day_count * float(odds.food_chance) for odds, day_count in rolls),
    )


def _days_at_a_steady_pace(leg_days: Sequence[Fraction], lost_chances: Sequence[Fraction]) -> DaysOnTheMove:
    """Return the odds for legs with no weather, on which a day is either lost or a usual one."""
    ends = [0, *map(ceil, accumulate(leg_days))]
    # Each leg's chance of getting lost, and how many days of progress begin on it.
    legs = [(chance, end - start) for chance, (start, end) in zip(lost_chances, pairwise(ends), strict=True)]
    by_lost_chance: Counter[Fraction] = Counter()
    for chance, day_count in legs:
        by_lost_chance[chance] += day_count

    days = exactly(by_lost_chance.total())
    for chance, day_count in by_lost_chance.items():
        for done in range(0, day_count, MAX_DAYS_IN_ONE_SUM) if chance else ():
            part = min(day_count - done, MAX_DAYS_IN_ONE_SUM)
            # Far into the tail: twice the mean, and then as long as any one day could go on being lost.
            most = ceil((2 * part + 80) * max(chance / (1 - chance), Fraction(1)))
            days = trimmed(np.convolve(days, setbacks(part, float(chance), most)))
    never_lost = float(prod((1 - chance) ** day_count for chance, day_count in by_lost_chance.items()))
    # A day of progress takes 1 / (1 - chance) mornings on average.
    return DaysOnTheMove(
        days, [float(day_count / (1 - chance)) for chance, day_count in legs], 1 - never_lost
    )


def _daily_odds(remaining_leg: RemainingLeg) -> WildernessResult:
    return _land_leg(remaining_leg).day(remaining_leg.conditions)[0]


def _land_leg(remaining_leg: RemainingLeg) -> LandLeg:
    assert isinstance(remaining_leg.leg, LandLeg)
    return remaining_leg.leg


def _days_before_rest(stage: RemainingJourney) -> int:
    return stage.remaining_legs[0].conditions.ruleset[DAYS_BEFORE_REST]


def _with_rests(on_the_move: ByDay, days_since_rest: int, days_before_rest: int) -> ByDay:
    """Return the distribution of days taken, given that of days on the move.

    `days_since_rest` is how many the party has already spent on the move.
    """
    moving = np.arange(1, len(on_the_move))
    taken = moving + (days_since_rest + moving - 1) // days_before_rest
    days = np.zeros(taken[-1] + 1)
    days[taken] = on_the_move[1:]
    return days


def activities(stage: RemainingJourney) -> list[Activity]:
    """Return what a day by land can be spent on. First is a rest that is due, or what the leg says."""
    planned = _land_leg(stage.remaining_legs[0]).activity
    if stage.options.narrowed_to(Rests).rest_days and stage.marched >= _days_before_rest(stage):
        planned = Activity.REST
    return list(dict.fromkeys([planned, *Activity]))


def spent_on(stage: RemainingJourney, activity: Activity) -> RemainingJourney:
    """Return the stage with every leg foraged or none, unless the plan has this activity for today."""
    if not activity.is_on_the_move or activity is _land_leg(stage.remaining_legs[0]).activity:
        return stage
    legs = []
    for remaining_leg in stage.remaining_legs:
        leg = remaining_leg.leg.model_copy(update={"forage": activity is Activity.FORAGE})
        legs.append(
            replace(remaining_leg, leg=leg, timing=leg.travel(remaining_leg.conditions, stage.options))
        )
    return replace(stage, remaining_legs=legs)


def morning(stage: RemainingJourney, activity: Activity, dice_roller: DiceRoller) -> Morning:
    """Roll one morning by land."""
    first = stage.remaining_legs[0]
    rolls = DayRolls.roll(_land_leg(first).day(first.conditions, activity)[0], dice_roller)
    happened = {Mishap.LOST: rolls.lost, Mishap.ENCOUNTER: rolls.encounter}
    mishaps = frozenset(mishap for mishap, did in happened.items() if did)
    return Morning(activity, mishaps, fed=rolls.food, big_game=rolls.big_game)
