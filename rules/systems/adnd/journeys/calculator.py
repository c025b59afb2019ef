"""The journey calculator. With no roster behind it, it must ask whether the rate can be kept up."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Exact, Flag
from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, LegTiming, Stay, TravelConditions, TravelOptions
from rules.journeys.travel import Travel
from rules.systems.adnd.calculators.measures import FASTEST, HOURS_PER_DAY
from rules.systems.adnd.calculators.stamina import STEADY_STEP, steady_rate
from rules.systems.adnd.journeys.legs import OverlandLeg

EXAMPLE = [{"miles": 27}, {"miles": 9, "terrain_factor": 0.5}]


# An overland leg that holds the rate to a steady pace, as the roster does for a plan.
class TravelLeg(OverlandLeg):
    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        rate = steady_rate(conditions.rate, options.narrowed_to(JourneyInput).sustained)
        timing = super().travel(replace(conditions, rate=rate), options)
        return replace(timing, steps=[STEADY_STEP, *timing.steps]) if rate < conditions.rate else timing


# The legs, and one rate for them all.
class JourneyInput(JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(TravelLeg, Stay, example=EXAMPLE)]
    rate: Annotated[Fraction, Exact("Movement rate", "inches", most=FASTEST, example=9)]
    sustained: Annotated[
        bool, Flag("Keeps it up all day", help=f"A mount, or a barbarian with {HOURS_PER_DAY} safe hours.")
    ] = False

    def conditions(self, leg: Leg) -> TravelConditions[None]:
        return TravelConditions(self.rate, None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="terrain march mounted")
