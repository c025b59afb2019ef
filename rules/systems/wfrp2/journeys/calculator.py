"""The journey calculator."""

from fractions import Fraction
from typing import Annotated

from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, Stay, TravelConditions
from rules.journeys.travel import Travel
from rules.systems.wfrp2.calculators.profile import Movement
from rules.systems.wfrp2.journeys.legs import Hours, OverlandLeg

EXAMPLE = [{"miles": 56}, {"miles": 21, "hampered": True}]


# The journey calculator's input: the legs, and one Movement for all of them.
class JourneyInput(Hours, JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(OverlandLeg, Stay, example=EXAMPLE)]
    movement: Movement

    def conditions(self, leg: Leg) -> TravelConditions[None]:
        return TravelConditions(Fraction(self.movement), None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="road hours hampered forced march")
