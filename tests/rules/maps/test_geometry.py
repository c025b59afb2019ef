from itertools import pairwise

import pytest

from rules.maps import chunks
from rules.maps.geometry import (
    DIRECTIONS,
    STEPS,
    column_row,
    distance,
    hex_at,
    hex_number,
    neighbours,
    read_hex,
    straight,
    turned,
)
from rules.maps.layout import USUAL_LAYOUT
from tests.rules.maps.hex_worlds import FROM_EVEN, FROM_ODD, field, hexes, numbers, random_map


@pytest.mark.parametrize("x", [-9999, -3, -2, 0, 1, 2, 9999])
@pytest.mark.parametrize("y", [-9999, -1, 0, 7])
def test_even_columns_sit_half_a_hex_lower(x, y):
    steps = FROM_ODD if x % 2 else FROM_EVEN
    assert [*map(column_row, neighbours(hex_at(x, y)))] == [(x + dx, y + dy) for dx, dy in steps]


@pytest.mark.parametrize(
    ("place", "number"),
    [((2, 3), "0203"), ((-1, -1), "-01-01"), ((100, 7), "100.07"), ((5, -120), "05.-120")],
)
def test_a_hex_is_numbered_by_column_then_row(place, number):
    assert hex_number(hex_at(*place)) == number
    assert column_row(read_hex(number)) == place


def test_a_path_and_its_reverse_may_differ():
    assert numbers(USUAL_LAYOUT.through(hexes("0005 0506"))) == "0005 0106 0206 0306 0406 0506"
    assert numbers(USUAL_LAYOUT.through(hexes("0506 0005"))) == "0506 0405 0305 0205 0105 0005"


def test_left_of_north_is_north_west():
    assert turned(DIRECTIONS["north"], -1) == DIRECTIONS["north-west"]
    assert turned(DIRECTIONS["south-west"], 1) == DIRECTIONS["north-west"]


def test_a_straight_line_takes_the_fewest_steps():
    assert distance(*hexes("0101 0501")) == 4
    assert distance(*hexes("0101 0306")) == 6
    for end in random_map(0, 9).terrain:
        line = straight(hex_at(4, 5), end)
        assert len(line) - 1 == distance(hex_at(4, 5), end)
        assert all(b - a in STEPS for a, b in pairwise(line))


def test_chunks_give_the_map_back():
    terrain = {
        place - hex_at(20, 20) + hex_at(0, 0): kind for place, kind in random_map(1, 40).terrain.items()
    }
    unpacked = {}
    for square in chunks.by_square(terrain):
        unpacked |= chunks.unpack(square, chunks.pack(square, terrain))
    assert unpacked == terrain


def test_what_is_not_known_is_cut_away():
    hex_map = field(1, 6, lines='0101-0106 road "Old Way"\n0103 "Lair"\n0104 "Inn"')
    seen = hex_map.only(
        {*hexes("0101 0102 0104 0106")}, {read_hex("0201"): "swamp", read_hex("0101"): "swamp"}
    )
    assert {hex_number(place): kind for place, kind in seen.terrain.items()} == {
        **dict.fromkeys(["0101", "0102", "0104", "0106"], "clear"),
        "0201": "swamp",
    }
    assert list(seen.labels.values()) == ["Inn"]
    assert [numbers(path.hexes) for path in seen.paths] == ["0101 0102"]
