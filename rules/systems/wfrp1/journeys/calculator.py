"""The journey calculator. One kind of leg serves for land and water, where a plan has two."""

from fractions import Fraction
from typing import Annotated, Any

from rules.calculators.inputs import Choice, Flag, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, LegTiming, Miles, Stay, SystemConditions, TravelConditions, TravelOptions
from rules.journeys.travel import Travel
from rules.loads.group_speed import TravelMode
from rules.loads.stats import StatBlock
from rules.systems.wfrp1.calculators.pace import SteadyPace
from rules.systems.wfrp1.calculators.transport import DIRECTIONS, has_sail
from rules.systems.wfrp1.journeys.legs import BoatLeg, Hours, OverlandLeg
from rules.systems.wfrp1.loads.stat_blocks import BOATS
from rules.text.refusals import Refused

ON_FOOT = {"transport": [None]}


def _by_boat(ruleset: Ruleset) -> dict[str, Any]:
    return {"when": {"transport": list(BOATS.under(ruleset).listings)}}


def _under_sail(ruleset: Ruleset) -> dict[str, Any]:
    boats = BOATS.under(ruleset).listings
    return {"when": {"transport": [type for type, boat in boats.items() if has_sail(boat.stats)]}}


# A leg by land or by boat, which hands its timing to `OverlandLeg` or `BoatLeg`.
class TravelLeg(Leg):
    slug = "travel"
    title = "Travel"
    mode = TravelMode.LAND

    miles: Miles
    pace: SteadyPace = "standard"
    transport: Annotated[str | None, BOATS.table.choice("Boat", blank="None: by land")] = None
    current: Annotated[str, Choice("Current", DIRECTIONS, follows=_by_boat, **_by_boat(BOOK))] = "none"
    wind: Annotated[str, Choice("Wind", DIRECTIONS, follows=_under_sail, **_under_sail(BOOK))] = "none"
    difficult_ground: Annotated[bool, Flag("Difficult ground", when=ON_FOOT)] = False
    waive_risk: Annotated[
        bool, Flag("Waive the Risk tests for difficult ground", when={**ON_FOOT, "difficult_ground": [True]})
    ] = False

    def travel(self, conditions: SystemConditions, options: TravelOptions) -> LegTiming:
        kind = BoatLeg if self.transport else OverlandLeg
        return kind(**{name: value for name, value in self if name in kind.model_fields}).travel(
            conditions, options
        )


EXAMPLE = [{"miles": 56}, {"miles": 7, "difficult_ground": True}]


# The journey calculator's input: the legs, and one Movement for all of those on land.
class JourneyInput(Hours, JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(TravelLeg, Stay, example=EXAMPLE)]
    movement: Annotated[int | None, Whole("Movement", "M", most=20, example=4)] = None

    def conditions(self, leg: Leg) -> TravelConditions[StatBlock | None]:
        assert isinstance(leg, TravelLeg)
        if leg.transport:
            boat = BOATS.under(self.ruleset).stats(leg.transport)
            return TravelConditions(boat.mobility([]).bands.best, boat, 1)
        if self.movement is None:
            raise Refused("A leg by land needs a Movement.", "movement")
        return TravelConditions(Fraction(self.movement), None, 1)


JOURNEY = journey_calculator(JourneyInput, Travel(), keywords="road river boat hours")
