"""Which cells of a picture lie wholly within some hexes, against trying points one by one."""

import random
from itertools import product

import pytest

from rules.maps.geometry import hex_at
from rules.maps.layout import Layout
from rules.maps.masks import cells_within
from rules.pictures.placement import Placement


@pytest.mark.parametrize("side", [3, 9, 24])
@pytest.mark.parametrize("layout", [Layout(), Layout(is_pointy=True)])
def test_a_cell_is_within_only_if_all_its_points_are(layout, side):
    dice, placement = random.Random(side), Placement(1.2, 0.3, -0.2, 1.1, -90, -70)
    hexes = {hex_at(*place) for place in product(range(-12, 30), repeat=2) if dice.random() < 0.7}
    within = cells_within(hexes, layout, placement, (2, 1, 32, 26), side)
    wholly = set()
    for across, down in product(range(2, 32), range(1, 26)):
        points = product(*([(start + part / 4) * side for part in range(5)] for start in (across, down)))
        if all(layout.hex_under(placement.on_map(point)) in hexes for point in points):
            wholly.add((down - 1, across - 2))
    found = set(zip(*within.nonzero(), strict=True))
    assert found <= wholly
    assert len(found) > 0.8 * len(wholly)
