"""What a map means in BECMI. Its terrains are the wilderness table's own."""

from fractions import Fraction

from rules.journeys.legs import Leg, LegTiming, TravelConditions
from rules.maps.terrain import ExpectedCost, HalfStep, TerrainRules
from rules.systems.becmi.calculators import wind
from rules.systems.becmi.calculators.sea_tables import GALE
from rules.systems.becmi.calculators.wilderness import off_land_encounter_chance
from rules.systems.becmi.journeys.legs import AirLeg, LandLeg, RiverLeg, SeaLeg
from rules.systems.becmi.journeys.sea_pace import WIND_ODDS, sea_pace
from rules.systems.becmi.loads.vessels import VesselStats

CURRENT = 6  # miles a day


class Wilderness(TerrainRules):
    """Turns hexes into BECMI legs, and costs them for the route search."""

    rulings = (
        "Each terrain has its row of the wilderness table. A trail or river counts as a guide.",
        f"A river’s current is {CURRENT} miles a day.",
        "At sea, the chance of wreck in a gale follows from how many of a hex’s neighbours are land.",
    )
    has_dangers = True

    def by_land(self, miles: Fraction, half_step: HalfStep) -> Leg:
        return LandLeg(miles=miles, terrain=half_step.terrain, road=half_step.road, guide=half_step.guided)

    def by_water(self, miles: Fraction, half_step: HalfStep) -> Leg:
        if half_step.flow:
            return RiverLeg(miles=miles, current=Fraction(CURRENT * half_step.flow))
        return SeaLeg(miles=miles, coast=half_step.coast)

    def by_air(self, miles: Fraction) -> Leg:
        return AirLeg(miles=miles)

    def expected_cost(
        self, leg: Leg, conditions: TravelConditions[VesselStats | None], timing: LegTiming
    ) -> ExpectedCost:
        """Return the expected days, wrecks and encounters of a leg, allowing for lost days and wind."""
        if isinstance(leg, LandLeg):
            day = leg.day(conditions)[0]
            days = timing.days / (1 - day.lost_chance)
            return ExpectedCost(days, encounters=days * day.encounter_chance)
        ruleset = conditions.ruleset
        if isinstance(leg, SeaLeg):
            assert conditions.vessel is not None
            days = leg.miles / sea_pace(conditions.vessel, ruleset).mean
            wrecks = days * WIND_ODDS[GALE] * wind.gale_wreck(conditions.vessel, leg, ruleset)[0]
            return ExpectedCost(days, wrecks, days * off_land_encounter_chance(ruleset))
        return ExpectedCost(timing.days, encounters=timing.days * off_land_encounter_chance(ruleset))


TERRAIN = Wilderness()
