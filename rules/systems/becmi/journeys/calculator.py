"""The journey calculator. Its legs name their own speeds and vessels, where a plan's come from the roster."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from rules.calculators.inputs import Exact, locating_refusals
from rules.journeys.calculator import JourneyInputs, journey_calculator, legs_of
from rules.journeys.legs import Leg, LegTiming, TravelConditions, TravelOptions
from rules.systems.becmi.calculators.sea_tables import WINDS
from rules.systems.becmi.calculators.speed import FASTEST
from rules.systems.becmi.calculators.wind import LIGHT_WINDS
from rules.systems.becmi.journeys.daily_travel import TRAVEL
from rules.systems.becmi.journeys.legs import AirLeg, HuntingStay, LandLeg, Rests, RiverLeg, SeaLeg
from rules.systems.becmi.journeys.sea_pace import sea_pace
from rules.systems.becmi.loads.vessels import ChosenVessel, VesselStats
from rules.text.refusals import Refused


# A leg by land, which may have a speed other than the journey's.
class Land(LandLeg):
    feet_per_turn: Annotated[
        Fraction | None, Exact("Speed on this leg", "ft a turn", most=FASTEST, rare=True)
    ] = None


# A leg by air, with its flying speed.
class Air(AirLeg):
    feet_per_turn: Annotated[Fraction, Exact("Flying speed", "ft a turn", most=FASTEST, example=480)]


# A leg by sea, with its vessel.
class Sea(ChosenVessel, SeaLeg):
    def travel(self, conditions: TravelConditions[VesselStats], options: TravelOptions) -> LegTiming:
        timing = super().travel(conditions, options)
        return replace(timing, steps=[*self.type_steps(), *timing.steps])


# A leg by river, with its vessel.
class River(ChosenVessel, RiverLeg):
    def travel(self, conditions: TravelConditions[VesselStats], options: TravelOptions) -> LegTiming:
        timing = super().travel(conditions, options)
        return replace(timing, steps=[*self.type_steps(), *timing.steps])


# Each stage by sea is followed through all its bad luck. The book's winds never come near this.
MAX_DAYS_OF_BAD_LUCK = 15_000
EXAMPLE = [{"kind": "land", "miles": 60}, {"kind": "sea", "miles": 450, "coast": 3}]


# The legs, and the speed for those by land that give none of their own.
class JourneyInput(Rests, JourneyInputs):
    legs: Annotated[tuple[Leg, ...], legs_of(Land, Sea, River, Air, HuntingStay, example=EXAMPLE)]
    feet_per_turn: Annotated[
        Fraction | None, Exact("Speed on land", "ft a turn", most=FASTEST, example=90)
    ] = None

    @model_validator(mode="after")
    @locating_refusals
    def _can_be_forecast(self) -> Self:
        if not self.ruleset.changes(WINDS):
            return self
        first_legs = [stage.remaining_legs[0].leg for stage in self.remaining(self.ruleset).stages()]
        paces = [sea_pace(leg.stats(), self.ruleset) for leg in first_legs if isinstance(leg, Sea)]
        if sum(pace.days_of_bad_luck for pace in paces) > MAX_DAYS_OF_BAD_LUCK:
            raise Refused("With winds so uneven, these are too many separate voyages to forecast.", "legs")
        return self

    def conditions(self, leg: Leg) -> TravelConditions[VesselStats | None]:
        if isinstance(leg, ChosenVessel):
            vessel = leg.stats()
            return TravelConditions(vessel.mobility([]).bands.best, vessel, 1)
        assert isinstance(leg, Land | Air)
        feet = self.feet_per_turn if leg.feet_per_turn is None else leg.feet_per_turn
        if feet is None:
            raise Refused("A leg by land needs a speed.", "feet_per_turn")
        return TravelConditions(feet, None, 1)


JOURNEY = journey_calculator(JourneyInput, TRAVEL, [LIGHT_WINDS], "voyage sea river lost wreck rest")
