"""Reading, writing and marking tables, whatever the system."""

from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin, Step
from rules.calculators.keyed_tables import key_for
from rules.calculators.ruleset import BOOK
from rules.registry import SYSTEMS
from rules.text.refusals import Refused
from tests.rules.helpers import becmi

BX = [{"up_to": load, "feet_per_turn": feet} for load, feet in [(400, 120), (600, 90), (800, 60), (1600, 30)]]
GLACIER = {"glacier": {"speed": 0.25, "lost_in_six": 4, "encounter_in_six": 1}}
EVERY_TABLE = [
    pytest.param(system, table, id=f"{system.slug}-{id}")
    for system in SYSTEMS.values()
    for id, table in system.tables.items()
]


@pytest.mark.parametrize(("system", "table"), EVERY_TABLE)
def test_the_books_table_is_within_its_own_bounds_and_is_no_house_rule(system, table):
    assert system.read_ruleset({table.id: table.write(table.book)}) is BOOK


def test_a_system_under_the_book_is_the_system_itself():
    assert becmi.with_tables(road_speed=2).system.under(BOOK) is becmi.system


def test_equal_house_rules_give_one_system():
    assert becmi.with_tables(road_speed=0.5).system is becmi.with_tables(road_speed="1/2").system


def test_only_what_differs_from_the_book_is_written():
    given = {"road_speed": 1.5, "terrains": {"swamp": None, "forest": {"speed": "1/3", "lost_in_six": 2}}}
    assert becmi.with_tables(**given).system.changed_tables == {
        "terrains": {"swamp": None, "forest": {"speed": "1/3"}}
    }


def test_a_new_row_is_a_choice_only_under_its_own_ruleset():
    day = becmi.with_tables(terrains=GLACIER).ask("wilderness", feet_per_turn=120, terrain="glacier")
    assert (day.miles_per_day, day.lost_chance) == (6, Fraction(2, 3))
    with pytest.raises(ValueError, match="Choose one of"):
        becmi.ask("wilderness", feet_per_turn=120, terrain="glacier")


def test_a_step_that_rests_on_a_change_is_marked_with_the_books_figure():
    game = becmi.with_tables(terrains={"forest": {"speed": 0.5}})
    steps = game.answer("wilderness", feet_per_turn=120, terrain="forest").steps
    assert [step.text for step in steps if step.origin is Origin.HOUSE] == [
        "Forest: the party moves at ½ × speed, or 12 miles a day. The book has ⅔ × usual."
    ]


def test_a_step_that_rests_on_another_row_is_not_marked():
    game = becmi.with_tables(terrains={"forest": {"speed": 0.5}})
    given = {"feet_per_turn": 120, "terrain": "hills"}
    assert game.answer("wilderness", **given) == becmi.answer("wilderness", **given)


def test_load_bands_reach_the_roster():
    game = becmi.with_tables(load_bands=BX)
    assert game.loaded(game.bearer("Ann", "human", 870)).rate == 30


@pytest.mark.parametrize(
    ("tables", "field", "reason"),
    [
        ({"roads": 2}, "roads", "no such table"),
        ({"road_speed": 0}, "road_speed", "more than 0"),
        ({"road_speed": "fast"}, "road_speed", "Enter a number"),
        ({"load_bands": []}, "load_bands", "at least one row"),
        ({"load_bands": [BX[1], BX[0]]}, "load_bands.1.up_to", "more than the last"),
        (
            {"load_bands": [BX[1], {"up_to": 900, "feet_per_turn": 91}]},
            "load_bands.1.feet_per_turn",
            "faster",
        ),
        ({"load_bands": [{"up_to": 400}]}, "load_bands.0.feet_per_turn", "Give this figure"),
        ({"terrains": {"forest": {"lost_in_six": 6}}}, "terrains.forest.lost_in_six", "at most 5"),
        ({"terrains": {"forest": {"sped": 1}}}, "terrains.forest.sped", "no such column"),
        ({"terrains": {"Salt Flats": {}}}, "terrains.Salt Flats", "small letters"),
        ({"terrains": {"woods": {"name": "forest"}}}, "terrains.woods.name", "already one"),
        ({"terrains": {"clear": None}}, "terrains.clear", "cannot be removed"),
        ({"terrains": {f"t{count}": {} for count in range(41)}}, "terrains", "room for 40"),
        ({"mounts": {"mule": {"round_share": 1}}}, "mounts.mule.round_share", "no such column"),
        ({"vehicles": {"cart": None, "wagon": None}}, "vehicles", "at least one"),
    ],
)
def test_a_table_that_makes_no_sense_is_refused_at_its_cell(tables, field, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        becmi.with_tables(**tables)
    assert refusal.value.field == field


@pytest.mark.parametrize(("name", "key"), [("Salt Flats", "salt_flats"), ("Forêt d’or!", "foret_dor")])
def test_a_key_is_made_from_a_name(name, key):
    assert key_for(name) == key


def test_an_entrys_working_marks_a_type_that_is_changed():
    game = becmi.with_tables(mounts={"mule": {"capacity": 2000}})
    assert game.loaded(game.equipped("Thistle", "mule")).working()[0] == Step(
        "The mule has the campaign’s own figures. The book has capacity 3,000 cn.", Origin.HOUSE
    )
