"""What a map means in the 2nd edition: what was difficult ground in the 1st hampers."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Flag
from rules.journeys.legs import Leg
from rules.maps.terrain import HalfStep, TerrainRules
from rules.maps.terrain_table import TerrainRow, TerrainTable
from rules.systems.wfrp1 import terrain as first_edition
from rules.systems.wfrp2.journeys.legs import BoatLeg, OverlandLeg
from rules.text.words import listed


class HamperingRow(TerrainRow):
    hampers: Annotated[bool, Flag("Hampers travel")] = False


TERRAINS = TerrainTable(
    HamperingRow, ["hampers"], {key: [row.difficult] for key, row in first_edition.TERRAINS.book.items()}
)


class Hampering(TerrainRules):
    """Turns a route on a map into legs, which are hampered on difficult ground and upriver."""

    table = TERRAINS

    def sentences(self) -> list[str]:
        by_land = "No terrain hampers travel"
        if names := self.names_by_figure("hampers").get(True):
            by_land = f"Off a road, travel is hampered in {listed(names, len(names))}"
        return [by_land, "A boat is hampered going upriver"]

    def by_land(self, miles: Fraction, ground: HalfStep) -> Leg:
        is_hampered = self.ruleset[TERRAINS][ground.terrain].hampers and not ground.road
        return OverlandLeg.under(self.ruleset)(miles=miles, hampered=is_hampered)

    def by_water(self, miles: Fraction, ground: HalfStep) -> Leg:
        return BoatLeg.under(self.ruleset)(miles=miles, hampered=ground.flow < 0)


TERRAIN = Hampering()
