"""Following a route of five steps: 12 miles of road over two, and then 18 of forest over three."""

from fractions import Fraction

from rules.maps.following import LegAhead, footfalls, hex_index, joined_at, laid_out, nearest_ahead, reached
from rules.maps.geometry import read_hex
from tests.rules.maps.hex_worlds import hexes

DRAWN, START = [("road", 4), ("forest", 6)], Fraction(0)


def ahead(**miles):
    return [LegAhead(key, Fraction(length)) for key, length in miles.items()]


def test_at_the_very_edge_of_a_hex_the_party_is_in_the_next():
    assert [hex_index(Fraction(along)) for along in ("0", "0.99", "1", "2.99", "3")] == [0, 0, 1, 1, 2]


def test_miles_are_turned_into_half_steps():
    assert reached(DRAWN, ahead(road=12, forest=18), START, {"road": 12, "forest": 3}) == 5


def test_a_leg_that_was_made_longer_still_ends_where_it_did():
    assert laid_out(DRAWN, ahead(road=24, forest=18), START) == {"road": (0, 4), "forest": (4, 10)}


def test_legs_that_replace_another_share_what_was_left_of_it():
    spans = laid_out(DRAWN, ahead(track=2, ford=4, forest=18), Fraction(1))
    assert spans == {"track": (1, 2), "ford": (2, 4), "forest": (4, 10)}


def test_the_ground_covered_stays_when_the_leg_is_replaced():
    assert reached(DRAWN, ahead(swamp=9), Fraction(7), {}) == 7
    assert reached(DRAWN, ahead(swamp=9), Fraction(7), {"swamp": 3}) == 8


def test_the_last_leg_ends_the_route_even_if_one_was_removed():
    assert reached(DRAWN, ahead(road=12), START, {"road": 12}) == 10


def test_a_route_is_joined_at_the_nearest_hex_that_is_not_behind():
    route = hexes("0101 0102 0103 0104 0105 0106")
    assert nearest_ahead(route, START, read_hex("0202")) == 2  # as near as 0102, and further on
    assert nearest_ahead(route, Fraction(8), read_hex("0202")) == 4


def test_joining_leaves_what_is_beyond_that_hex():
    spans = laid_out(DRAWN, ahead(road=12, forest=18), START)
    assert joined_at(spans, 1) == {"road": (Fraction(1, 2), 2), "forest": (1, 6)}
    assert joined_at(spans, 4) == {"forest": (Fraction(1, 3), 2)}
    assert joined_at(spans, 5) == {}


def test_a_day_leaves_a_step_in_each_hex_entered_and_one_even_if_there_is_none():
    assert footfalls(START, Fraction(11, 2), 0, 3) == [(2, 1), (4, 2), (Fraction(11, 2), 3)]
    assert footfalls(Fraction(2), Fraction(2), 1, 1) == [(2, 1)]


def test_a_lost_party_goes_on_only_in_its_belief():
    assert footfalls(Fraction(2), Fraction(2), 1, 3) == [(2, 2), (2, 3)]
