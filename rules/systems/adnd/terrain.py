"""What a map means under the house rules, which leave the country to the GM."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Exact, Inputs
from rules.calculators.tables import FigureSet
from rules.journeys.legs import Leg
from rules.maps.terrain import HalfStep, TerrainRules
from rules.maps.terrain_table import TerrainRow, TerrainTable
from rules.systems.adnd.journeys.legs import BoatLeg, OverlandLeg
from rules.text.words import listed, number

MAX_FACTOR = 4


class FactorRow(TerrainRow):
    factor: Annotated[
        Fraction, Exact("Terrain factor", "× speed", most=MAX_FACTOR, help="At 0, only a road crosses it.")
    ] = Fraction(1)


class Currents(Inputs):
    downriver: Annotated[Fraction, Exact("Downriver", "× speed", most=MAX_FACTOR)] = Fraction(3, 2)
    upriver: Annotated[Fraction, Exact("Upriver", "× speed", most=MAX_FACTOR)] = Fraction(1, 2)


TERRAINS = TerrainTable(
    FactorRow,
    ["factor"],
    {
        **dict.fromkeys(["clear", "grassland"], (1,)),
        **dict.fromkeys(["forest", "hills", "desert", "broken"], (Fraction(3, 4),)),
        **dict.fromkeys(["mountain", "swamp", "jungle"], (Fraction(1, 2),)),
    },
)
CURRENTS = FigureSet("map_currents", "A river’s current on a map", Currents)


class Factors(TerrainRules):
    """Turns hexes into AD&D legs, with a factor for each terrain and current."""

    table = TERRAINS
    more_tables = (CURRENTS,)

    def sentences(self) -> list[str]:
        clauses = [
            f"{listed(names, len(names))} {'are' if names[1:] else 'is'} {number(factor)}"
            for factor, names in sorted(self.names_by_figure("factor").items(), reverse=True)
            if factor != 1
        ]
        by_land = "No terrain changes a party’s speed"
        if clauses:
            by_land = "; ".join([f"Off a road, {clauses[0]} × speed", *clauses[1:]])
        down, up = self.ruleset[CURRENTS].downriver, self.ruleset[CURRENTS].upriver
        return [by_land, f"A boat makes {number(down)} × its speed downriver, and {number(up)} upriver"]

    def by_land(self, miles: Fraction, half_step: HalfStep) -> Leg:
        factor = Fraction(1) if half_step.road else self.ruleset[TERRAINS][half_step.terrain].factor
        return OverlandLeg.under(self.ruleset)(miles=miles, terrain_factor=factor)

    def by_water(self, miles: Fraction, half_step: HalfStep) -> Leg:
        currents = self.ruleset[CURRENTS]
        factor = {1: currents.downriver, 0: Fraction(1), -1: currents.upriver}[half_step.flow]
        return BoatLeg.under(self.ruleset)(miles=miles, current_factor=factor)


TERRAIN = Factors()
