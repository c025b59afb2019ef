"""The ruler gives a line's miles, and its days by the ground under it."""

from fractions import Fraction

import pytest

from rules.loads.group_speed import TravelMode
from rules.maps import ruler
from rules.maps.geometry import read_hex
from rules.maps.hexmap import HexMap
from rules.maps.layout import Layout
from rules.maps.terrain import HalfStep
from rules.maps.travellers import Travellers
from rules.registry import SYSTEMS
from tests.rules.helpers import COMPANY, Game

CLEAR = HalfStep(TravelMode.LAND, "clear")


def walkers(load=0):
    game = Game(SYSTEMS["becmi"])
    party = game.party(game.bearer("Dorn", "human", load))
    return Travellers(game.system, party, COMPANY, Fraction(2), game.system.travel_options())


def measured(terrain, *numbers, is_pointy=False):
    hex_map = HexMap({read_hex(number): kind for number, kind in terrain.items()}, layout=Layout(is_pointy))
    points = [hex_map.layout.centre(read_hex(number)) for number in numbers]
    return ruler.on_hexes(points, hex_map, Fraction(6), walkers(), CLEAR)


@pytest.mark.parametrize(("load", "days"), [(0, 3), (500, 4)])
def test_a_load_lengthens_the_days(load, days):
    line = ruler.on_paper([(0, 0), (300, 400), (300, 620)], Fraction(1, 10), walkers(load), CLEAR)
    assert (line.miles, line.days) == (72, days)


@pytest.mark.parametrize("is_pointy", [False, True])
@pytest.mark.parametrize("end", ["0111", "1106"])
def test_ten_hexes_are_sixty_miles_in_any_direction(end, is_pointy):
    assert measured({}, "0101", end, is_pointy=is_pointy).miles == 60


def test_the_days_follow_the_terrain_and_unknown_ground_is_counted():
    line = measured({"0101": "clear", "0102": "mountain"}, "0101", "0103")
    assert [(part.title, part.miles) for part in line.parts] == [("Clear", 6), ("Mountain", 6)]
    assert (line.days, line.assumed_miles) == (Fraction(3, 4), 3)


def test_walkers_have_no_time_across_water():
    line = measured({"0102": "water"}, "0101", "0103")
    assert (line.miles, line.days) == (12, None)
