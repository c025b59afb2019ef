"""The journey calculator. With no roster behind it, it must ask whether the rate can be kept up."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from rules.calculators.inputs import Exact, Flag
from rules.calculators.ruleset import BOOK, Ruleset
from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, LegTiming, Stay, TravelConditions, TravelOptions
from rules.journeys.travel import Travel
from rules.systems.adnd.calculators.measures import FASTEST
from rules.systems.adnd.calculators.stamina import steady_rate, steady_step, who_sustains
from rules.systems.adnd.journeys.legs import OverlandLeg

EXAMPLE = [{"miles": 27}, {"miles": 9, "terrain_factor": 0.5}]


def _sustained_help(ruleset: Ruleset) -> dict[str, Any]:
    return {"help": f"A mount, or {who_sustains(ruleset)}."}


# An overland leg that holds the rate to a steady pace, as the roster does for a plan.
class TravelLeg(OverlandLeg):
    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        rate = steady_rate(conditions.rate, options.narrowed_to(JourneyInput).sustained, conditions.ruleset)
        timing = super().travel(replace(conditions, rate=rate), options)
        if rate == conditions.rate:
            return timing
        return replace(timing, steps=[steady_step(conditions.ruleset), *timing.steps])


# The legs, and one rate for them all.
class JourneyInput(JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(TravelLeg, Stay, example=EXAMPLE)]
    rate: Annotated[Fraction, Exact("Movement rate", "inches", most=FASTEST, example=9)]
    sustained: Annotated[
        bool, Flag("Can keep up this rate all day", follows=_sustained_help, **_sustained_help(BOOK))
    ] = False

    def conditions(self, leg: Leg) -> TravelConditions[None]:
        return TravelConditions(self.rate, None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="terrain march mounted")
