"""A system's rules for the days of a journey: what is rolled each morning, and the odds that follow."""

from dataclasses import replace
from fractions import Fraction
from math import ceil
from typing import ClassVar

import numpy as np

from rules.calculators.calculator import Step, ruling
from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import Forecast, Stage, exactly
from rules.journeys.legs import Leg
from rules.journeys.morning import Activity, Morning
from rules.journeys.night import night_chance
from rules.journeys.remaining import RemainingJourney
from rules.journeys.weather import Weather
from rules.journeys.weather_chain import days_in_weather
from rules.loads.gear import total


class Travel:
    """The rules of a system that has no daily dice. One that has them overrides these methods."""

    whole_days: ClassVar[bool] = False  # whether each stage starts on a new morning
    has_dice: ClassVar[bool] = False
    weather_step: ClassVar[Step] = ruling(
        "Each day’s weather sets how far the party gets, and it arrives once those days add up to the "
        "whole way. A stay takes just as long in any weather."
    )

    def stages(self, journey: RemainingJourney) -> list[Stage]:
        """Return the odds for each stage that is still ahead."""
        in_hand = 1 if journey.has_day_in_hand and journey.is_staying else 0
        staying = total(leg.days_left for leg in journey.remaining_legs if not leg.leg.mode)
        # A stay that was begun with progress to spare hands that on to the next leg.
        to_travel = max(journey.travel_days - ceil(staying) - in_hand, Fraction(0))
        if not (journey.weather and to_travel):
            return [Stage(exactly(ceil(staying) + ceil(to_travel)))]
        weather = journey.weather.later if journey.is_staying else journey.weather
        return [Stage(np.append(np.zeros(ceil(staying)), days_in_weather([to_travel], weather).days))]

    def forecast(self, journey: RemainingJourney) -> Forecast:
        return Forecast(self.stages(journey), night_chance(journey.ruleset))

    def feels_weather(self, leg: Leg) -> bool:
        """Return whether the weather sets the speed of a day that begins on this leg."""
        return leg.mode is not None

    def in_weather(self, morning: Morning, weather: Weather | None, way: RemainingJourney | None) -> Morning:
        """Return a morning with its weather, which sets its speed if it is spent on a way that feels it."""
        if weather is None:
            return morning
        if way and morning.activity.is_on_the_move and self.feels_weather(way.remaining_legs[0].leg):
            return replace(morning, sky=weather.told(is_felt=True), speed=weather.speed)
        return replace(morning, sky=weather.told(is_felt=False))

    def activities(self, journey: RemainingJourney) -> list[Activity]:
        """Return what the party can do with its next day. The first is what the plan has it do."""
        return [Activity.TRAVEL, Activity.REST]

    def spent_on(self, journey: RemainingJourney, activity: Activity) -> RemainingJourney:
        """Return the journey with its legs timed for a day of this activity."""
        return journey

    def morning(self, journey: RemainingJourney, activity: Activity, dice_roller: DiceRoller) -> Morning:
        """Make the rolls for the next day, which depend on the leg where the party wakes."""
        return Morning(activity)
