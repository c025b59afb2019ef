"""What a map means in the 1st edition."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Flag
from rules.journeys.legs import Leg
from rules.maps.terrain import HalfStep, TerrainRules
from rules.maps.terrain_table import USUAL_LAND, TerrainRow, TerrainTable
from rules.systems.wfrp1.journeys.legs import BoatLeg, OverlandLeg
from rules.text.words import listed

CURRENTS = {1: "with", 0: "none", -1: "against"}


class GroundRow(TerrainRow):
    difficult: Annotated[bool, Flag("Difficult ground")] = False


TERRAINS = TerrainTable(
    GroundRow, ["difficult"], {key: [key not in ("clear", "grassland")] for key in USUAL_LAND}
)


class DifficultGround(TerrainRules):
    """Turns a route on a map into legs, by its difficult ground and its currents."""

    table = TERRAINS

    def sentences(self) -> list[str]:
        by_land = "No terrain is difficult ground"
        if names := self.names_by_figure("difficult").get(True):
            by_land = (
                f"Off a road, {listed(names, len(names))} {'are' if names[1:] else 'is'} difficult ground"
            )
        return [
            by_land,
            "A route along a river counts the current, with the boat or against it, but not the wind",
        ]

    def by_land(self, miles: Fraction, ground: HalfStep) -> Leg:
        is_difficult = self.ruleset[TERRAINS][ground.terrain].difficult and not ground.road
        return OverlandLeg.under(self.ruleset)(miles=miles, difficult_ground=is_difficult)

    def by_water(self, miles: Fraction, ground: HalfStep) -> Leg:
        return BoatLeg.under(self.ruleset)(miles=miles, current=CURRENTS[ground.flow])


TERRAIN = DifficultGround()
