"""The six directions in which a party that is exploring can go."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.journeys.legs import Impassable
from rules.maps.exploring import Position, crossing, way_over
from rules.maps.geometry import DIRECTIONS, Hex
from rules.maps.hexmap import HexMap
from rules.maps.travellers import Travellers
from rules.text import words

OFF_THE_MAP = "Off the map"
AS_LAID_OUT = ("north-west", "north", "north-east", "south-west", "south", "south-east")
AS_LAID_OUT_IF_POINTY = ("north-west", "south-west", "north", "south", "north-east", "south-east")


class Bearing(NamedTuple):
    """The next hex in one direction, and the time to reach it or why that cannot be done."""

    heading: str  # as it is stored
    direction: str  # as the map shows it
    number: str  # of the hex in that direction
    ground: str
    time: str = ""  # empty if it cannot be entered
    obstacle: str = ""


def compass(hex_map: HexMap, travellers: Travellers, here: Hex, position: Position) -> list[Bearing]:
    """Return the six bearings from a hex, in the order in which the page lays them out.

    `here` may be where the party only believes itself. Its `position` gives its vessel's berth and damage.
    """
    bearings, terrain, layout = [], travellers.system.terrain, hex_map.layout
    for heading in AS_LAID_OUT_IF_POINTY if layout.is_pointy else AS_LAID_OUT:
        there = here + DIRECTIONS[heading]
        ground = terrain.names.get(hex_map.terrain.get(there, ""), OFF_THE_MAP)
        bearing = Bearing(heading, layout.direction(DIRECTIONS[heading]), layout.number(there), ground)
        try:
            halves = crossing(hex_map, travellers, here, DIRECTIONS[heading], position.berth)
        except Impassable as cause:
            bearings.append(bearing._replace(obstacle=str(cause)))
        else:
            way = way_over(travellers, halves, position.last_day)
            done = position.progress(DIRECTIONS[heading]).share
            time = words.about(way.after_miles(done * way.miles).travel_days, "day") + (
                " more" if done else ""
            )
            bearings.append(bearing._replace(ground=terrain.title_of(halves[1]), time=time))
    return bearings


def as_far_as_known(bearings: Sequence[Bearing]) -> list[Bearing]:
    """Return bearings that were taken on a player's map, where a blank may be country not yet seen."""
    unknown = {"ground": "Unknown", "time": "?", "obstacle": ""}
    return [bearing._replace(**unknown) if bearing.ground == OFF_THE_MAP else bearing for bearing in bearings]


def why_stuck(bearings: Sequence[Bearing]) -> str:
    """Return why the party cannot move at all, or "" if it can."""
    if any(bearing.time for bearing in bearings):
        return ""
    return min(bearings, key=lambda bearing: bearing.ground == OFF_THE_MAP).obstacle
