"""What a map means in BECMI. Its terrains are the wilderness table's own."""

from fractions import Fraction

from rules.calculators.inputs import Exact
from rules.calculators.tables import SingleFigure
from rules.journeys.legs import Leg, LegTiming, TravelConditions
from rules.maps.terrain import ExpectedCost, HalfStep, TerrainRules
from rules.systems.becmi.calculators import wind
from rules.systems.becmi.calculators.sea_tables import GALE
from rules.systems.becmi.calculators.wilderness import TERRAINS, off_land_encounter_chance
from rules.systems.becmi.journeys.legs import AirLeg, LandLeg, RiverLeg, SeaLeg
from rules.systems.becmi.journeys.sea_pace import WIND_ODDS, sea_pace
from rules.systems.becmi.loads.vessels import VesselStats
from rules.text.words import count

CURRENT = SingleFigure(
    "map_current", Exact("A river’s current on a map", "miles a day", most=100), Fraction(6)
)


class Wilderness(TerrainRules):
    """Turns hexes into BECMI legs, and costs them for the route search."""

    table = TERRAINS
    more_tables = (CURRENT,)
    is_table_on_its_panel = False
    has_dangers = True

    def sentences(self) -> list[str]:
        return [
            "A hex uses its terrain’s row of the wilderness table. Nobody gets lost along a trail or river",
            f"A river’s current is {count(self.ruleset[CURRENT], 'mile')} a day",
            "At sea, the chance of wreck in a gale follows from how many of a hex’s neighbours are land",
        ]

    def by_land(self, miles: Fraction, half_step: HalfStep) -> Leg:
        return LandLeg.under(self.ruleset)(
            miles=miles, terrain=half_step.terrain, road=half_step.road, guide=half_step.guided
        )

    def by_water(self, miles: Fraction, half_step: HalfStep) -> Leg:
        if half_step.flow:
            return RiverLeg(miles=miles, current=self.ruleset[CURRENT] * half_step.flow)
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
