"""A map's own way up and numbering."""

from itertools import product

import pytest

from rules.maps.geometry import neighbours
from rules.maps.layout import Layout
from rules.pictures.placement import Placement

LAYOUTS = [Layout(*parts) for parts in product([False, True], [False, True], [0, 3], [0, -2])]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("number", ["0101", "0203", "-01-02", "120.07"])
def test_a_number_and_a_centre_lead_back_to_their_hex(layout, number):
    place = layout.read(number)
    assert layout.number(place) == number
    assert layout.hex_under(layout.centre(place)) == place


@pytest.mark.parametrize(
    ("layout", "beside"),
    [
        (Layout(), "0102 0103 0201 0203 0302 0303"),
        (Layout(is_swapped=True), "0101 0102 0201 0203 0301 0302"),
        (Layout(is_pointy=True), "0102 0201 0203 0301 0302 0303"),
    ],
)
def test_the_neighbours_of_0202_follow_the_layout(layout, beside):
    assert sorted(map(layout.number, neighbours(layout.read("0202")))) == beside.split()


def test_a_point_goes_on_to_the_picture_and_back():
    placement = Placement(0.5, 0.1, -0.1, 0.6, 20, -30)
    assert placement.on_picture(placement.on_map((300, 200))) == pytest.approx((300, 200))
