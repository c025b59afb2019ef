"""The journey calculator."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Whole
from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, Stay, TravelConditions
from rules.journeys.travel import Travel
from rules.systems.system24.calculators.profile import FASTEST
from rules.systems.system24.journeys.legs import DailyMiles, OverlandLeg

EXAMPLE = [{"miles": 60}, {"miles": 18, "terrain_penalty": 2}]


# The journey calculator's input: the legs, and one MR for all of them.
class JourneyInput(DailyMiles, JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(OverlandLeg, Stay, example=EXAMPLE)]
    mr: Annotated[
        int,
        Whole("Movement Rate", "MR", least=1, most=FASTEST, example=5, help="Give the slowest traveller’s."),
    ]

    def conditions(self, leg: Leg) -> TravelConditions[None]:
        return TravelConditions(Fraction(self.mr), None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="road march terrain house rule")
