from fractions import Fraction

import pytest

from tests.rules.helpers import becmi, origin_of

SAILING = ["sail_boat", "small_sailing_ship", "large_sailing_ship", "longship"]
OARED = ["canoe", "lifeboat", "raft", "riverboat", "small_galley", "large_galley", "war_galley"]
PRINTED = {"light_winds": "printed"}


def wind(vessel, roll, readings=None, **given):
    return becmi.ask("wind", readings, vessel=vessel, roll=roll, **given)


def test_the_wind_scales_a_sailing_ships_90_miles():
    miles = [wind("small_sailing_ship", roll).miles for roll in range(2, 13)]
    assert miles == [0, 30, 45, 60, 90, 90, 90, 120, 135, 180, 0]


def test_the_printed_table_swaps_only_the_two_light_winds():
    miles = [wind("small_sailing_ship", roll, PRINTED).miles for roll in range(2, 13)]
    assert miles == [0, 45, 30, 60, 90, 90, 90, 120, 135, 180, 0]


@pytest.mark.parametrize(("roll", "readings", "other"), [(3, None, 45), (4, None, 30), (3, PRINTED, 30)])
def test_a_light_wind_notes_the_other_readings_miles(roll, readings, other):
    (note,) = becmi.answer("wind", readings, vessel="small_sailing_ship", roll=roll).notes
    assert f"would give {other} miles for “Progress today”" in note


@pytest.mark.parametrize(("vessel", "roll"), [("small_sailing_ship", 5), ("canoe", 3)])
def test_there_is_no_note_where_light_winds_do_not_matter(vessel, roll):
    assert becmi.answer("wind", vessel=vessel, roll=roll).notes == []


def test_a_boat_with_no_sail_ignores_the_wind():
    assert {wind("riverboat", roll).miles for roll in range(2, 12)} == {36}


@pytest.mark.parametrize(
    ("vessel", "miles"),
    [("small_galley", 6), ("large_galley", 6), ("war_galley", 4), ("longship", 6), ("canoe", 18)],
)
def test_in_a_calm_only_galleys_and_longships_tire(vessel, miles):
    assert wind(vessel, 2).miles == miles


def test_a_galleys_tired_rowers_are_in_the_source():
    assert origin_of("Tired rowers", becmi.answer("wind", vessel="war_galley", roll=2).steps) == "core"


@pytest.mark.parametrize("vessel", SAILING + OARED)
def test_only_an_11_ships_water_and_oared_vessels_twice_as_often(vessel):
    chance = Fraction(1, 10) if vessel in SAILING else Fraction(1, 5)
    assert [wind(vessel, roll).damage_chance for roll in range(2, 13)] == [*[0] * 9, chance, 0]
    assert {wind(vessel, roll, coast=6).wreck_chance for roll in range(2, 12)} == {0}


def test_shipped_water_takes_a_third_off_sail_and_oar_alike():
    assert wind("small_sailing_ship", 7, damaged=True).miles == 60
    assert wind("canoe", 7, damaged=True).miles == 12
    assert wind("small_galley", 2, damaged=True).miles == 4


def test_a_vessel_ships_water_only_once():
    result = wind("small_sailing_ship", 11, damaged=True)
    assert (result.miles, result.damage_chance) == (120, 0)


@pytest.mark.parametrize("vessel", SAILING)
def test_running_before_a_gale_wrecks_one_time_in_eight_for_each_side_of_land(vessel):
    chances = [wind(vessel, 12, coast=coast, open_shore=True).wreck_chance for coast in range(7)]
    assert chances == [Fraction(eighths, 8) for eighths in range(7)]


@pytest.mark.parametrize("vessel", SAILING)
@pytest.mark.parametrize("coast", [0, 6])
def test_riding_out_a_gale_sinks_eight_ships_in_ten(vessel, coast):
    assert wind(vessel, 12, gale="ride_out", coast=coast).wreck_chance == Fraction(4, 5)


@pytest.mark.parametrize("vessel", OARED)
@pytest.mark.parametrize("gale", ["run", "ride_out"])
def test_an_oared_vessels_hope_in_a_gale_is_the_beach(vessel, gale):
    assert wind(vessel, 12, gale=gale).wreck_chance == Fraction(4, 5)
    assert wind(vessel, 12, gale=gale, open_shore=True).wreck_chance == Fraction(4, 5)
    assert wind(vessel, 12, gale=gale, coast=1).wreck_chance == Fraction(8, 15)
    assert wind(vessel, 12, gale=gale, coast=1, open_shore=True).wreck_chance == 0
    assert wind(vessel, 12, gale=gale).miles == 0


def test_a_longships_tired_rowers_are_a_ruling():
    assert origin_of("Tired rowers", becmi.answer("wind", vessel="longship", roll=2).steps) == "ruling"
