"""The legs of a journey: overland and by boat."""

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Self

from rules.calculators.calculator import core, ruling
from rules.calculators.inputs import Exact
from rules.journeys.legs import (
    Impassable,
    Leg,
    LegTiming,
    Miles,
    SystemConditions,
    TravelConditions,
    TravelOptions,
)
from rules.loads.group_speed import TravelMode
from rules.systems.adnd.calculators.measures import day_step, inches, mark_miles, miles_per_day
from rules.systems.adnd.loads.transport import CraftStats
from rules.text.words import count, number

MAX_FACTOR = 100

Weather = Annotated[
    Fraction,
    Exact("Weather factor", most=MAX_FACTOR, help="Multiplies the day’s miles: ¾ in heavy rain, say."),
]


def _timing(miles: Fraction, conditions: SystemConditions, factors: Mapping[str, Fraction]) -> LegTiming:
    """Return a leg's timing, with each named factor multiplying the miles a day."""
    rate, ruleset = conditions.rate, conditions.ruleset
    daily = miles_per_day(rate, ruleset)
    outdoors = core(f"Outdoors, {inches(rate)} is {count(daily, 'mile')} a day.")
    steps = [mark_miles(outdoors, ruleset), day_step(ruleset)]
    for cause, factor in factors.items():
        if not factor:
            raise Impassable(f"The {cause} factor is 0.")
        if factor != 1:
            steps.append(ruling(f"The {cause} multiplies that by {number(factor)}."))
    return LegTiming.covering(miles, daily * math.prod(factors.values()), steps)


# A leg by land, with the GM's factors for terrain and weather.
class OverlandLeg(Leg):
    slug = "travel"
    title = "Overland"
    mode = TravelMode.LAND

    miles: Miles
    terrain_factor: Annotated[
        Fraction,
        Exact("Terrain factor", most=MAX_FACTOR, help="Multiplies the day’s miles: ½ in a marsh, say."),
    ] = Fraction(1)
    weather_factor: Weather = Fraction(1)

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        return _timing(
            self.miles, conditions, {"terrain": self.terrain_factor, "weather": self.weather_factor}
        )


# A leg by water, with the GM's factors for current and weather.
class BoatLeg(Leg):
    slug = "boat"
    title = "By boat"
    mode = TravelMode.WATER

    miles: Miles
    current_factor: Annotated[
        Fraction,
        Exact("Current factor", most=MAX_FACTOR, help="Multiplies the day’s miles: 1½ downstream, say."),
    ] = Fraction(1)
    weather_factor: Weather = Fraction(1)

    def in_reverse(self) -> Self:
        # What the current added it now takes off, but it never turns the boat back.
        return self.model_copy(update={"current_factor": max(2 - self.current_factor, Fraction(0))})

    def travel(self, conditions: TravelConditions[CraftStats], options: TravelOptions) -> LegTiming:
        return _timing(
            self.miles, conditions, {"current": self.current_factor, "weather": self.weather_factor}
        )
