from fractions import Fraction

import pytest

from rules.loads.group_answers import members
from rules.loads.group_speed import TravelMode
from tests.rules.helpers import OTHERS, becmi, id_of, wfrp1

RIDERS = [
    becmi.bearer("Cinder", "riding_horse"),
    becmi.bearer("Ann", "human", 900, on="Cinder"),
    becmi.bearer("Ash", "riding_horse"),
    becmi.bearer("Bo", "human", 900, on="Ash"),
]


def walkers(**loads):
    return [becmi.bearer(name, "human", load) for name, load in loads.items()]


def rooms(group_speed):
    return [(room.rate, room.spare, room.excess) for room in group_speed.rooms()]


def test_riders_go_at_their_horses_speed():
    assert becmi.group_speed(*RIDERS).speed.headline == "48 miles a day"


def test_one_laden_walker_holds_back_the_riders():
    group_speed = becmi.group_speed(*RIDERS, *walkers(Cy=500))
    assert group_speed.speed.headline == "18 miles a day"
    assert group_speed.explanation() == ["Cy is slowest.", "500 cn is 100 cn too much for 24 miles a day."]


def test_a_pegasus_alone_flies():
    group_speed = becmi.group_speed(becmi.bearer("Wing", "pegasus"))
    assert (group_speed.mode, group_speed.speed.headline) == (TravelMode.AIR, "96 miles a day")


def test_a_walker_grounds_a_pegasus():
    group_speed = becmi.group_speed(becmi.bearer("Wing", "pegasus"), *walkers(Ann=0))
    assert (group_speed.mode, group_speed.speed.headline) == (TravelMode.LAND, "24 miles a day")
    assert group_speed.explanation() == [
        "Ann is slowest.",
        "That is full speed, so a lighter load would not help.",
    ]


def test_a_heavy_rider_halves_a_pegasus_in_the_air():
    group_speed = becmi.group_speed(
        becmi.bearer("Wing", "pegasus"), becmi.bearer("Ann", "human", 1501, on="Wing")
    )
    assert (group_speed.mode, group_speed.speed.headline) == (TravelMode.AIR, "48 miles a day")
    assert group_speed.explanation()[1] == "3,001 cn is 1 cn too much for 96 miles a day."


def test_a_group_sails_only_when_nobody_is_ashore():
    aboard = [becmi.bearer("Gull", "small_sailing_ship"), becmi.bearer("Ann", "human", 2401, on="Gull")]
    afloat, split = becmi.group_speed(*aboard), becmi.group_speed(*aboard, *walkers(Bo=0))
    assert (afloat.mode, afloat.speed.headline) == (TravelMode.WATER, "90 miles a day")
    assert (split.mode, split.speed.headline) == (TravelMode.LAND, "24 miles a day")


def test_another_groups_laggard_slows_nobody():
    assert becmi.group_speed(*walkers(Ann=0), becmi.bearer("Bo", "human", 2000, group=OTHERS)).rate == 120


def test_an_empty_group_has_no_march():
    assert becmi.group_speed() is None


def test_nobody_is_blamed_when_all_keep_full_speed():
    group_speed = becmi.group_speed(*walkers(Ann=400, Bo=0))
    assert (group_speed.laggards, group_speed.explanation()[0]) == ([], "Nobody lags.")
    assert becmi.group_speed(*walkers(Ann=0)).explanation()[0] == "Ann sets the pace."


def test_all_who_tie_for_slowest_are_named_with_their_reasons():
    assert becmi.group_speed(*walkers(Ann=401, Bo=0, Cy=800)).explanation() == [
        "Ann and Cy are slowest.",
        "Ann: 401 cn is 1 cn too much for 24 miles a day.",
        "Cy: 800 cn is 400 cn too much for 24 miles a day.",
    ]


def test_a_crowd_of_laggards_is_summed_up():
    lines = becmi.group_speed(*walkers(Ann=500, Bo=500, Cy=500, Di=500, Ed=500)).explanation()
    assert (len(lines), lines[0]) == (4, "Ann, Bo and 3 others are slowest.")
    assert lines[-1] == "3 more are held back too."


def test_the_reason_is_measured_from_the_next_band_up():
    assert (
        becmi.group_speed(*walkers(Ann=1250)).explanation()[1]
        == "1,250 cn is 50 cn too much for 12 miles a day."
    )
    assert (
        becmi.group_speed(*walkers(Ann=2401)).explanation()[1]
        == "2,401 cn is 1 cn too much for 3 miles a day."
    )


def test_an_overloaded_animal_in_harness_is_named():
    group_speed = becmi.group_speed(
        becmi.bearer("Cart", "cart"), becmi.bearer("Tam", "mule", 3001, pulling="Cart")
    )
    assert group_speed.explanation()[1] == "Tam holds it back: 3,001 cn is 1 cn too much for 24 miles a day."


def test_a_wfrp_group_keeps_to_its_lowest_movement():
    group_speed = wfrp1.group_speed(wfrp1.bearer("Ann", "human", 340), wfrp1.bearer("Tam", "mule", 500))
    assert group_speed.speed == ("M 3", "2¾ mph, 12 yd a round")
    assert group_speed.explanation() == ["Ann is slowest.", "340 enc is 40 enc too much for M 4."]


def test_room_is_given_at_every_speed_with_what_must_be_shed_to_reach_it():
    group_speed = becmi.group_speed(*walkers(Ann=340, Bo=520), becmi.bearer("Tam", "mule", 2400))
    assert rooms(group_speed) == [(120, 660, 120), (90, 1340, 0), (60, 5140, 0), (30, 5940, 0), (15, 7540, 0)]


def test_riders_have_only_the_room_that_their_horses_have():
    assert rooms(becmi.group_speed(*RIDERS)) == [(240, 1200, 0), (120, 7200, 0)]


def test_a_ships_room_is_what_is_left_of_its_hold():
    (room,) = becmi.group_speed(becmi.bearer("Gull", "small_sailing_ship", 60_000)).rooms()
    assert (room.speed.headline, room.spare) == ("90 miles a day", 40_000)


def test_a_wfrp_cart_gives_room_without_limit():
    cart = [wfrp1.bearer("Cart", "cart"), *wfrp1.team("Cart", "draft_horse", 1)]
    group_speed = wfrp1.group_speed(*cart, wfrp1.bearer("Ann", "human", 340))
    assert rooms(group_speed) == [(4, None, 40), (3, None, 0)]
    assert group_speed.rate_with(Fraction(10**9)) == 3


@pytest.mark.parametrize(
    ("spare", "kept", "next_down"), [(1340, 90, 60), (5140, 60, 30), (5940, 30, 15), (7540, 15, 0)]
)
def test_exactly_the_spare_room_keeps_a_speed_and_any_more_does_not(spare, kept, next_down):
    group_speed = becmi.group_speed(*walkers(Ann=340, Bo=520), becmi.bearer("Tam", "mule", 2400))
    assert group_speed.rate_with(Fraction(spare)) == kept
    assert group_speed.rate_with(spare + Fraction(1, 1000)) == next_down


def test_a_passenger_evades_with_the_groups_numbers_and_speed_ashore():
    party = becmi.party(
        becmi.bearer("Gull", "small_sailing_ship"),
        becmi.bearer("Ann", "human", 100, on="Gull"),
        becmi.bearer("Bo", "human", 900, on="Gull"),
        becmi.bearer("Tam", "mule", on="Gull"),
    )
    known = members(party, [id_of("Ann")])[0].known
    assert (known["load"], known["feet_per_turn"], known["party_size"]) == (100, 60, 2)


def test_an_animal_is_not_blamed_when_the_cart_could_go_no_faster():
    group_speed = wfrp1.group_speed(
        wfrp1.bearer("Cart", "cart"),
        wfrp1.bearer("Ash", "riding_horse", 1000, pulling="Cart"),
        wfrp1.bearer("Tam", "mule"),
    )
    assert group_speed.explanation() == [
        "Cart is slowest.",
        "That is full speed, so a lighter load would not help.",
    ]
