"""A stage by land, on which days are lost and days are rested.

A lost day makes no progress, so the number of days of progress is fixed, and only the lost days among them
are random. For each chance of getting lost, those follow a negative binomial distribution. The forecast
convolves these, and then puts in the days of rest.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil, prod

import numpy as np

from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import ByDay, Exposure, Stage, exactly, setbacks, trimmed
from rules.journeys.morning import Activity, Morning
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.systems.becmi.calculators.wilderness import DayRolls, WildernessResult
from rules.systems.becmi.journeys.legs import DAYS_BEFORE_REST, LandLeg, Rests


def forecast(stage: RemainingJourney) -> Stage:
    """Return the odds for a stage by land, assuming that the party reaches its start."""
    mornings = list(_mornings(stage))
    by_lost_chance: Counter[Fraction] = Counter()
    for odds, day_count in mornings:
        by_lost_chance[odds.lost_chance] += day_count

    days = exactly(by_lost_chance.total())
    for chance, day_count in by_lost_chance.items():
        if chance and day_count:
            # Far into the tail, as the chance is never over a half.
            days = trimmed(np.convolve(days, setbacks(day_count, float(chance), most=2 * day_count + 80)))
    if stage.options.narrowed_to(Rests).rest_days:
        before_rest = _days_before_rest(stage)
        days = _with_rests(days, min(stage.marched, before_rest), before_rest)

    never_lost = float(prod((1 - chance) ** day_count for chance, day_count in by_lost_chance.items()))
    # A day of progress takes 1 / (1 - lost_chance) mornings on average, and every morning has its rolls.
    rolls = [(odds, day_count / (1 - odds.lost_chance)) for odds, day_count in mornings]
    return Stage(
        days,
        exposures={Mishap.LOST: Exposure(1 - never_lost, never_lost)},
        encounters=float(sum(day_count * odds.encounter_chance for odds, day_count in rolls)),
        days_fed=float(sum(day_count * odds.food_chance for odds, day_count in rolls)),
    )


def _mornings(stage: RemainingJourney) -> Iterator[tuple[WildernessResult, int]]:
    """Yield each leg's daily odds, and how many days of progress begin on it."""
    elapsed = Fraction(0)
    for remaining_leg in stage.remaining_legs:
        yield _daily_odds(remaining_leg), ceil(elapsed + remaining_leg.days_left) - ceil(elapsed)
        elapsed += remaining_leg.days_left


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
