"""What a map means in the playtest. Like all its overland travel, this is a house rule."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Whole
from rules.calculators.tables import SingleFigure
from rules.journeys.legs import Leg
from rules.maps.terrain import HalfStep, TerrainRules
from rules.maps.terrain_table import TerrainRow, TerrainTable
from rules.systems.system24.journeys.legs import AirLeg, BoatLeg, OverlandLeg
from rules.text.words import listed

MAX_CHANGE = 100  # to MR


class PenaltyRow(TerrainRow):
    penalty: Annotated[int, Whole("Penalty", "MR", most=MAX_CHANGE)] = 0


TERRAINS = TerrainTable(
    PenaltyRow,
    ["penalty"],
    {
        **dict.fromkeys(["clear", "grassland"], (0,)),
        **dict.fromkeys(["forest", "hills", "desert", "broken"], (1,)),
        **dict.fromkeys(["mountain", "swamp", "jungle"], (2,)),
    },
)
CURRENT = SingleFigure("map_current", Whole("A river’s current on a map", "MR", most=MAX_CHANGE), 1)


class Penalties(TerrainRules):
    """Turns a route on a map into legs, with terrain and rivers as changes to MR."""

    table = TERRAINS
    more_tables = (CURRENT,)

    def sentences(self) -> list[str]:
        clauses = [
            f"{listed(names, len(names))} {'take' if names[1:] else 'takes'} {penalty}"
            for penalty, names in sorted(self.names_by_figure("penalty").items())
            if penalty
        ]
        by_land = "No terrain takes anything off MR"
        if clauses:
            by_land = "; ".join([f"Off a road, {clauses[0]} off MR", *clauses[1:]])
        current = self.ruleset[CURRENT]
        return [
            by_land,
            f"A river adds {current} to a boat’s MR downriver, and takes {current} off upriver",
        ]

    def by_land(self, miles: Fraction, ground: HalfStep) -> Leg:
        penalty = 0 if ground.road else self.ruleset[TERRAINS][ground.terrain].penalty
        return OverlandLeg.under(self.ruleset)(miles=miles, terrain_penalty=penalty)

    def by_water(self, miles: Fraction, ground: HalfStep) -> Leg:
        return BoatLeg.under(self.ruleset)(miles=miles, current=ground.flow * self.ruleset[CURRENT])

    def by_air(self, miles: Fraction) -> Leg:
        return AirLeg(miles=miles)


TERRAIN = Penalties()
