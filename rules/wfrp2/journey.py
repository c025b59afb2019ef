"""The journey calculator."""

from fractions import Fraction
from typing import Annotated, Any

from rules.forecast import Travel
from rules.journey import JourneyInputs, journey_calculator, legs_of
from rules.legs import Going, Stay
from rules.wfrp2.legs import Hours, OverlandLeg
from rules.wfrp2.profile import Movement

EXAMPLE = [{"miles": 56}, {"miles": 21, "hampered": True}]


class JourneyInput(Hours, JourneyInputs):
    legs: Annotated[tuple[Any, ...], legs_of(OverlandLeg, Stay, example=EXAMPLE)]
    movement: Movement

    def going(self, leg: OverlandLeg) -> Going[None]:
        return Going(Fraction(self.movement), None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="road hours hampered forced march")
