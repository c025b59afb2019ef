"""Changing each of BECMI's tables changes the result that it should."""

import json
from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from rules.calculators.inputs import input_specs
from rules.importing import opening
from rules.importing.gear.reader import GearReader
from rules.journeys.play import roll_day
from rules.text.refusals import Refused
from tests.rules.helpers import becmi, fixed_dice

DAY = {"feet_per_turn": 120, "terrain": "clear"}
CHASE = {"party_size": 6, "pursuers": 8}
GRIFFON = {"griffon": {"feet_per_turn": 120, "flying_feet_per_turn": 360, "capacity": 3500.5}}
COG = {"cog": {"sailing_miles_per_day": 60, "capacity": 200_000}}
ONE_ROW = {
    "party_up_to": 4,
    "few_up_to": 2,
    "some_up_to": 9,
    "against_few": 60,
    "against_some": 18,
    "against_many": 0,
}
AT_SEA = [{"lead_up_to": 0, "percent": 90}, {"lead_up_to": 10, "percent": 20}]
MULE = {"kind": "mule", "load": 7000}
GALE = {"roll": 12, "coast": 3}
FLIGHT = {"legs": [{"kind": "air", "miles": 96, "feet_per_turn": 480}]}
TREK = {"feet_per_turn": 120, "rest_days": True, "legs": [{"miles": 168, "terrain": "clear", "guide": True}]}
CHANGES = [
    ({"food_chances": {"forage": "1/6"}}, "wilderness", DAY | {"activity": "forage"}, "food_chance", "1/6"),
    ({"food_chances": {"hunt": 0.5}}, "wilderness", DAY | {"activity": "hunt"}, "big_game_chance", "1/8"),
    ({"overload": {"most_load": 3, "speed": 0.25}}, "animal", MULE, "feet_per_turn", 30),
    ({"overload": {"most_load": 3, "speed": 1}}, "animal", MULE, "feet_per_turn", 120),
    ({"overload": {"most_load": 1}}, "animal", MULE | {"load": 3001}, "feet_per_turn", 0),
    ({"mounts": {"mule": {"capacity": 4000}}}, "animal", MULE, "feet_per_turn", 60),
    ({"mounts": GRIFFON}, "animal", {"kind": "griffon", "flying": True}, "miles_per_day", 72),
    ({"evasion": [ONE_ROW]}, "evasion", CHASE, "chance", "0.18"),
    ({"evasion_modifiers": {"wooded": 10}}, "evasion", CHASE | {"cover": "wooded"}, "chance", "0.6"),
    ({"evasion_limits": {"most": 40}}, "evasion", CHASE, "chance", "0.4"),
    ({"sea_evasion": AT_SEA}, "sea_evasion", {"pursuer_speed": 150, "evader_speed": 120}, "chance", "0.2"),
    ({"winds": {"9": {"speed": 2}}}, "wind", {"vessel": "sail_boat", "roll": 9}, "miles", 144),
    ({"tired_rowers": 0.5}, "wind", {"vessel": "longship", "roll": 2}, "miles", 9),
    ({"shipping_water": {"oared": 0.5}}, "wind", {"vessel": "canoe", "roll": 11}, "damage_chance", "0.5"),
    ({"shipping_water": {"speed": 0.5}}, "wind", {"vessel": "canoe", "roll": 7, "damaged": True}, "miles", 9),
    ({"gales": {"breaks_up": 0.5}}, "wind", GALE | {"vessel": "sail_boat"}, "wreck_chance", "1/4"),
    ({"gales": {"reaches_beach": 0.75}}, "wind", GALE | {"vessel": "canoe"}, "wreck_chance", "1/5"),
    ({"vessels": COG}, "wind", {"vessel": "cog", "roll": 10}, "miles", 90),
    ({"vessels": COG}, "vessel", {"kind": "cog"}, "capacity", 200_000),
    (
        {"vessels": COG},
        "journey",
        {"legs": [{"kind": "sea", "miles": 120, "vessel": "cog"}]},
        "travel_days",
        2,
    ),
    ({"vessels": {"raft": {"price": 7}}}, "vessel", {"kind": "raft", "sections": 3}, "price", 21),
    ({"days_before_rest": 2}, "journey", TREK, "median_day", 10),
]


def house_rules(steps):
    return [step.text for step in steps if step.origin is Origin.HOUSE]


def screen_rules(game):
    return [step for panel in game.system.screen for step in panel.rules]


@pytest.mark.parametrize(("tables", "slug", "given", "figure", "expected"), CHANGES)
def test_a_changed_table_changes_the_answer_and_marks_its_step(tables, slug, given, figure, expected):
    answer = becmi.with_tables(**tables).answer(slug, **given)
    assert getattr(answer.result, figure) == Fraction(expected)
    assert {text.count("The book has") for text in house_rules(answer.steps)} == {1}


def test_encounters_off_land_follow_their_figure():
    game = becmi.with_tables(off_land_encounter_in_six=5)
    odds = game.rolled_odds("journey", lambda outcome: outcome.sentence, **FLIGHT)
    assert odds["Arrived on day 1: 1 encounter."] == Fraction(5, 6)


def test_the_dice_for_food_give_any_chance_allowed():
    game = becmi.with_tables(food_chances={"hunt": 0.35, "bigger_game": "1/12"})
    found = game.rolled_odds(
        "wilderness",
        lambda outcome: ("Food" in outcome.sentence, "bigger" in outcome.sentence),
        **DAY,
        activity="hunt",
    )
    assert found == {
        (False, False): Fraction(13, 20),
        (True, False): Fraction(77, 240),
        (True, True): Fraction(7, 240),
    }


def test_hunters_on_a_stay_may_go_hungry():
    system = becmi.with_tables(food_chances={"hunt": "1/6"}).system
    given = system.calculator("journey").inputs(legs=[{"kind": "stay", "days": 12, "hunt": True}])
    stay = given.remaining(system.ruleset)
    assert system.travel.forecast(stay).days_fed == 2
    assert [roll_day(system.travel, stay, fixed_dice([face, 4])).morning.fed for face in (1, 2)] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("tables", "path"),
    [
        ({"food_chances": {"forage": "1/7"}}, ("food_chances", "forage")),
        ({"evasion": [ONE_ROW | {"some_up_to": 2}]}, ("evasion", 0, "some_up_to")),
        ({"evasion_limits": {"least": 50, "most": 40}}, ("evasion_limits", "most")),
        ({"sea_evasion": AT_SEA[::-1]}, ("sea_evasion", 1, "lead_up_to")),
        ({"shipping_water": {"speed": 0.1}}, ("shipping_water", "speed")),
        ({"winds": {"7": None}}, ("winds", "7")),
    ],
)
def test_a_table_that_makes_no_sense_is_refused_at_its_cell(tables, path):
    with pytest.raises(Refused) as refusal:
        becmi.with_tables(**tables)
    assert tuple(refusal.value.path) == path


def test_overload_reaches_a_cart_on_the_roster():
    game = becmi.with_tables(overload={"speed": "1/3"})
    cart = game.loaded(game.bearer("Cart", "cart", 5000), *game.team("Cart", "draught_horse", 1))
    assert cart.rate == 30


def test_the_choices_and_labels_of_inputs_follow_the_tables():
    system = becmi.with_tables(mounts=GRIFFON | {"pegasus": None}, days_before_rest=3).system
    assert input_specs(system.calculator("animal").inputs)["flying"].when == {"kind": ["griffon"]}
    assert input_specs(system.travel_options)["rest_days"].label == "Rest one day in four"


def test_the_screen_says_what_the_campaign_does_and_what_the_book_has():
    game = becmi.with_tables(
        foraging_speed=0.5, overload={"most_load": 3}, mounts=GRIFFON, terrains={"jungle": None}
    )
    assert house_rules(screen_rules(game)) == [
        "An animal that carries more than its capacity, up to three times that, goes at half speed. "
        "The book has half speed up to twice the capacity.",
        "With more than three times its capacity, it cannot move. The book has 2 × capacity.",
        "A griffon flies 360 ft a turn, 120 a round. The book has no griffon.",
        "A vehicle needs a road through desert, forest, mountain and swamp. "
        "The book has desert, forest, jungle, mountain and swamp.",
        "A foraging party moves at ½ × its speed for the terrain, and finds the day’s food 1 time in 3. "
        "The book has ⅔ × speed.",
    ]


def without_the_books_types():
    own = {"characters": {"gnome": {}}, "mounts": GRIFFON, "vehicles": {"sledge": {}}, "vessels": COG}
    tables = becmi.system.tables
    return becmi.with_tables(**{id: dict.fromkeys(tables[id].book) | rows for id, rows in own.items()})


def test_the_screen_leaves_out_types_that_are_removed():
    panels = {panel.title: panel for panel in without_the_books_types().system.screen}
    assert [[row[0] for row in panels[title].tables[0].rows] for title in ("Animals", "Vessels")] == [
        ["Griffon"],
        ["Cog"],
    ]
    assert not any("canoe" in step.text for step in panels["Vessels"].rules)


def test_foundry_knows_the_campaigns_types_and_not_those_removed():
    actors = [
        {"name": "Ann", "type": "character", "system": {"details": {"class": "Elf"}}},
        *({"name": name, "type": "monster", "system": {}} for name in ("Mule", "Griffon")),
    ]
    opened = opening.open_file(json.dumps(actors).encode())
    roster = opening.read(opened, GearReader(without_the_books_types().system))
    assert [entry.type for entry in roster.entries] == ["", "", "griffon"]
