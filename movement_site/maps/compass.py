"""The six ways in which a party that is exploring can go."""

from typing import NamedTuple

from rules import words
from rules.hexes.exploring import crossing, time_for
from rules.hexes.geometry import DIRECTIONS, Hex, hex_number
from rules.hexes.hexmap import TERRAINS, HexMap
from rules.hexes.travellers import Travellers
from rules.legs import Impassable

AS_LAID_OUT = ("north-west", "north", "north-east", "south-west", "south", "south-east")


class Bearing(NamedTuple):
    heading: str
    number: str  # of the hex that lies that way
    ground: str
    time: str = ""  # empty if there is no way


def compass(chart: HexMap, travellers: Travellers, here: Hex) -> list[Bearing]:
    bearings = []
    for heading in AS_LAID_OUT:
        there = here + DIRECTIONS[heading]
        bearing = Bearing(
            heading, hex_number(there), TERRAINS.get(chart.terrain.get(there, ""), "Off the map")
        )
        try:
            halves = crossing(chart, travellers, here, DIRECTIONS[heading])
        except Impassable:
            bearings.append(bearing)
        else:
            time = words.about(time_for(travellers, halves), "day")
            bearings.append(bearing._replace(ground=halves[1].title, time=time))
    return bearings
