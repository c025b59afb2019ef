from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.calculators.calculator import Origin
from tests.rules.helpers import adnd, origin_of

SLOWED = {"class_in_armour": "slowed"}
RATES = {
    15: ["clothing", "bracers"],
    12: ["leather", "elfin_chain"],
    9: ["banded", "chain", "padded", "ring", "studded"],
    6: ["bronze_plate", "field_plate", "full_plate", "plate", "scale", "splint"],
}
every_armour = pytest.mark.parametrize(
    ("armour", "rate"), [(armour, rate) for rate, armours in RATES.items() for armour in armours]
)


@every_armour
def test_armour_sets_the_rate(armour, rate):
    assert adnd.ask("rate", armour=armour).rate == rate


@every_armour
def test_magic_armour_allows_twelve_inches_and_magic_clothing_costs_nothing(armour, rate):
    assert adnd.ask("rate", armour=armour, magic_armour=True).rate == (15 if rate == 15 else 12)


@every_armour
@pytest.mark.parametrize("swift", ["monk", "barbarian"])
def test_monks_and_barbarians_keep_their_speed_unless_the_switch_says_otherwise(swift, armour, rate):
    assert adnd.ask("rate", character_class=swift, armour=armour).rate == 15
    assert adnd.ask("rate", SLOWED, character_class=swift, armour=armour).rate == rate


def test_the_other_reading_is_noted_only_where_it_matters():
    assert "6 inches for “Rate”" in adnd.answer("rate", character_class="monk", armour="plate").notes[-1]
    assert not any("another way" in note for note in adnd.answer("rate", character_class="monk").notes)


@pytest.mark.parametrize(
    ("fields", "rate"),
    [
        ({"moving_silently": True}, 6),
        ({"moving_silently": True, "elven_boots": True}, 9),
        ({"elven_boots": True}, 15),
        ({"moving_silently": True, "elven_boots": True, "armour": "plate"}, 6),
        ({"moving_silently": True, "elven_boots": True, "encumbered": True}, 4),
    ],
)
def test_silence_only_ever_slows_a_thief(fields, rate):
    assert adnd.ask("rate", character_class="thief", **fields).rate == rate


@pytest.mark.parametrize("character_class", ["other", "monk", "barbarian"])
def test_other_classes_ignore_silence_but_not_load(character_class):
    assert adnd.ask("rate", character_class=character_class, moving_silently=True).rate == 15
    assert adnd.ask("rate", character_class=character_class, encumbered=True).rate == 4


def test_an_inch_is_ten_feet_a_minute_a_foot_a_segment_and_a_mile_a_day():
    assert dict(adnd.ask("rate")) == {
        "rate": 15,
        "feet_per_minute": 150,
        "feet_per_segment": 15,
        "miles_per_day": 15,
    }


def test_each_step_says_where_it_comes_from():
    steps = adnd.answer("rate", magic_armour=True, encumbered=True).steps
    assert origin_of("Anyone encumbered", steps) is Origin.CORE
    assert origin_of("round lasts", steps) is Origin.ADDED
    assert origin_of("never raise", steps) is Origin.RULING
    assert origin_of("Magic clothing or bracers", steps) is Origin.RULING


@pytest.mark.parametrize(("hexes", "feet"), [(0, 0), (3, 10), (13, Fraction(130, 3)), (Fraction(15, 2), 25)])
def test_three_hexes_are_ten_feet_either_way(hexes, feet):
    assert dict(adnd.ask("distance", hexes=hexes)) == {"hexes": hexes, "feet": feet}
    assert dict(adnd.ask("distance", feet=feet)) == {"hexes": hexes, "feet": feet}


def test_a_distance_is_answered_in_the_measure_that_was_not_given():
    assert adnd.answer("distance", hexes=13).figure == "43⅓ ft"
    assert adnd.answer("distance", feet=20).figure == "6 hexes"


def test_the_misprint_is_noted_at_thirteen_hexes():
    assert "32⅓" in adnd.answer("distance", hexes=13).notes[0]
    assert not adnd.answer("distance", hexes=12).notes


@pytest.mark.parametrize(("fields", "fault"), [({}, "hexes"), ({"hexes": 0, "feet": 0}, "feet")])
def test_a_distance_takes_exactly_one_measure(fields, fault):
    with pytest.raises(ValidationError) as caught:
        adnd.ask("distance", **fields)
    assert [error["loc"] for error in caught.value.errors()] == [(fault,)]
