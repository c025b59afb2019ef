from fractions import Fraction

import pytest

from tests.rules.helpers import becmi, origin_of


def day(terrain, **given):
    return becmi.ask("wilderness", feet_per_turn=120, terrain=terrain, **given)


@pytest.mark.parametrize(
    ("terrain", "miles", "lost_in_six", "encounter_in_six"),
    [
        ("clear", 24, 1, 1),
        ("grassland", 24, 1, 1),
        ("other", 24, 2, 2),
        ("forest", 16, 2, 2),
        ("hills", 16, 2, 2),
        ("broken", 16, 2, 2),
        ("desert", 16, 3, 2),
        ("mountain", 12, 2, 3),
        ("jungle", 12, 3, 3),
        ("swamp", 12, 3, 3),
    ],
)
def test_terrain_sets_distance_getting_lost_and_encounters(terrain, miles, lost_in_six, encounter_in_six):
    assert dict(day(terrain)) == {
        "miles_per_day": miles,
        "lost_chance": Fraction(lost_in_six, 6),
        "food_chance": 0,
        "big_game_chance": 0,
        "encounter_chance": Fraction(encounter_in_six, 6),
    }


@pytest.mark.parametrize("terrain", ["clear", "forest", "swamp"])
def test_a_road_is_half_as_fast_again_whatever_it_crosses(terrain):
    result = day(terrain, road=True)
    assert (result.miles_per_day, result.lost_chance) == (36, 0)


def test_a_guide_keeps_the_way_but_adds_no_speed_or_safety():
    result = day("jungle", guide=True)
    assert (result.miles_per_day, result.lost_chance, result.encounter_chance) == (12, 0, Fraction(1, 2))


def test_foraging_takes_a_further_third_off_and_feeds_one_day_in_three():
    result = day("forest", activity="forage")
    assert result.miles_per_day == Fraction(32, 3)
    assert (result.food_chance, result.big_game_chance) == (Fraction(1, 3), 0)
    assert day("forest", activity="forage", road=True).miles_per_day == 24


def test_hunters_go_nowhere_and_always_eat():
    assert dict(day("swamp", activity="hunt")) == {
        "miles_per_day": 0,
        "lost_chance": 0,
        "food_chance": 1,
        "big_game_chance": Fraction(1, 4),
        "encounter_chance": Fraction(1, 2),
    }


@pytest.mark.parametrize(
    ("given", "words", "origin"),
    [
        ({}, "Forest: the party moves", "core"),
        ({}, "chance of getting lost", "core"),
        ({}, "encounter", "added"),
        ({"road": True}, "whatever the terrain", "ruling"),
        ({"guide": True}, "Nobody gets lost", "added"),
        ({"activity": "hunt"}, "do not get lost", "ruling"),
    ],
)
def test_each_step_of_the_day_says_where_it_comes_from(given, words, origin):
    steps = becmi.answer("wilderness", feet_per_turn=120, terrain="forest", **given).steps
    assert origin_of(words, steps) == origin
