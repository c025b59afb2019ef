import pytest

from rules.systems.becmi.system import BECMI
from tests.rules.helpers import origin_of

PANELS = {panel.title: panel for panel in BECMI.screen}

TABLES = {
    "On foot": """
        400 | 120 | 40 | 24
        800 | 90 | 30 | 18
        1,200 | 60 | 20 | 12
        1,600 | 30 | 10 | 6
        2,400 | 15 | 5 | 3""",
    "Animals": """
        Camel | 100 | 3,000 | 150 | 50 | 12,000
        Draught horse | 40 | 4,500 | 90 | 30 | 10,000
        Riding horse | 75 | 3,000 | 240 | 80 | 10,000
        War horse | 250 | 4,000 | 120 | 40 | 10,000
        Mule | 30 | 3,000 | 120 | 40 | 8,000
        Pegasus | – | 3,000 | 240 | 80 | 10,000
        Pony | 35 | 2,000 | 210 | 70 | 5,000
        Unicorn | – | 2,000 | 240 | 80 | 10,000""",
    "Wilderness": """
        Clear | × 1 | 1 | 1
        Grassland | × 1 | 1 | 1
        Other terrain | × 1 | 1–2 | 1–2
        Forest | × ⅔ | 1–2 | 1–2
        Hills | × ⅔ | 1–2 | 1–2
        Broken land | × ⅔ | 1–2 | 1–2
        Desert | × ⅔ | 1–3 | 1–2
        Mountain | × ½ | 1–2 | 1–3
        Jungle | × ½ | 1–3 | 1–3
        Swamp | × ½ | 1–3 | 1–3""",
    "Evasion": """
        1–4 | 1: 90% | 2–3: 70% | 4+: 50%
        5–12 | 1–3: 70% | 4–8: 50% | 9+: 35%
        13–24 | 1–6: 50% | 7–16: 35% | 17+: 25%
        25+ | 1–10: 35% | 11–30: 25% | 31+: 10%""",
    "Evasion at sea": """
        up to 0 | 80%
        up to 30 | 50%
        up to 60 | 40%
        up to 90 | 35%
        up to 120 | 25%
        more | 10%""",
    "Wind and gale": """
        2 | Becalmed | × 0
        3 | Extreme light breeze | × ⅓
        4 | Light breeze | × ½
        5 | Moderate breeze | × ⅔
        6 | Normal winds | × 1
        7 | Normal winds | × 1
        8 | Normal winds | × 1
        9 | Strong breeze | × 1⅓
        10 | High winds | × 1½
        11 | Extreme high winds | × 2
        12 | Gale | –""",
    "Vessels": """
        Canoe | 18 / 60 | – | 0 | 0 | 0 | 5–10 | 9 | 50 | 6,000
        Large galley | 18 / 90 | 72 / 120 | 180 | 20 | 50 | 100–120 | 7 | 30,000 | 60,000
        Small galley | 18 / 90 | 90 / 150 | 60 | 10 | 20 | 80–100 | 8 | 10,000 | 40,000
        War galley | 12 / 60 | 72 / 120 | 300 | 30 | 75 | 120–150 | 7 | 60,000 | 80,000
        Lifeboat | 18 / 30 | – | 0 | 0 | 0 | 10–20 | 9 | 1,000 | 15,000
        Longship | 18 / 90 | 90 / 150 | 0 | 75 | 0 | 60–80 | 8 | 15,000 | 30,000
        Raft | 12 / 30 | – | 0 | 0 | 0 | 5 | 9 | 100 | 10,000
        Riverboat | 36 / 60 | – | 8 | 2 | 0 | 20–40 | 8 | 4,000 | 40,000
        Sail boat | – | 72 / 120 | 0 | 1 | 0 | 20–40 | 8 | 2,000 | 20,000
        Large sailing ship | – | 72 / 120 | 0 | 20 | 50 | 120–180 | 7 | 20,000 | 300,000
        Small sailing ship | – | 90 / 150 | 0 | 10 | 25 | 60–90 | 8 | 5,000 | 100,000""",
}
WEIGHTS = """Leather armour 200, Scale mail 300, Chain mail 400, Banded mail 450, Plate armour 500,
    Suit armour 750, Shield 100, Dagger 10, Short sword 30, Sword 60, Two-handed sword 100, Hand axe 30,
    Battle axe 60, Mace 30, War hammer 50, Spear 30, Staff 40, Polearm 150, Lance 180, Short bow 20,
    Long bow 30, Light crossbow 50, Heavy crossbow 80, Sling 20, Coin 1, Iron rations (a week) 70,
    Standard rations (a week) 200, Backpack 20, Rope (50 ft) 50, Torch 20, Lantern 30, Oil 10, Tinderbox 5,
    Waterskin (full) 30, Pole 100, Grappling hook 80, Saddle 300, Saddlebags 100"""

RULES = {
    "core": {
        "On foot": ["in coins", "cannot move", "a third of their feet a turn", "by running", "a turn by 5"],
        "Animals": ["half speed", "pegasus flies 480 ft a turn, 160 a round"],
        "Wilderness": [
            "road, a party moves at 1½",
            "⅔ × its speed for the terrain",
            "1 time in 3",
            "hunts does not travel",
            "1 time in 4",
        ],
        "Evasion": [
            *("wooded country +25", "featureless country −15", "scouts −15"),
            *("evaders twice as fast +25", "pursuers twice as fast −25"),
        ],
        "Wind and gale": [
            *(
                "galley’s tired rowers make ⅓",
                "1 time in 10, and an oared vessel 2 times in 10",
                "⅔ speed, by sail or oar",
            ),
            *("sinks 8 times in 10", "three times its speed", "breaks up 3 times in 4"),
            *("swamps an oared vessel 8 times in 10", "beach 2 times in 6", "always if the shore is open"),
        ],
        "Vessels": [
            *("marines only if it is a warship", "a third to its price and hull", "also row and fight"),
            *("lifeboat takes 5,000", "1,000 cn for one bearer, or 300 each", "10 × 10 ft section, up to 12"),
            *("half the capacity and up to 6", "1–3 days"),
        ],
    },
    "added": {
        "Animals": ["includes its rider’s body"],
        "Carts and wagons": [
            "4,000 cn behind 1 draught horse · 8,000 cn behind 2",
            "15,000 cn behind 2 draught horses · 25,000 cn behind 4",
            *(
                "Two mules pull as much as one",
                "team’s speed",
                "overloaded as",
                "desert, forest, mountain and swamp",
            ),
        ],
        "Wilderness": [
            "On land, use the table",
            "in the air, one comes on 1–2",
            "on a road, or following a guide",
        ],
        "Journeys": ["after every 6 days of travel"],
        "Evasion": ["between 5% and 100%"],
        "Wind and gale": ["the longship count as sailing ships", "even a galley, counts as oared"],
        "Vessels": ["The first is for rowing"],
        "Equipment": ["weights of equipment"],
    },
    "ruling": {
        "Animals": ["cannot move", "human 1,500, dwarf 1,450, elf 1,150, halfling 600", "weights as cargo"],
        "Carts and wagons": ["jungle", "one mule pulls 2,000", "cart 3,000, wagon 8,000"],
        "Wilderness": ["the terrain does not change", "Hunters do not get lost"],
        "Journeys": [
            "whole number of days",
            "wakes",
            "unused miles",
            "no progress",
            "ignore terrain",
            "plus the current",
        ],
        "Wind and gale": [
            *(
                "changes only the sailing speed",
                "longship’s rowers",
                "from the next day",
                "does not slow it further",
                "six directions",
            ),
            *("a coast is in sight", "no progress along its route", "how far it is driven, and which way"),
        ],
        "Vessels": [
            "are rowed",
            "costs nothing",
            "not rounded",
            "a full crew",
            "adds nothing to its load",
            "a warning",
        ],
    },
}


@pytest.mark.parametrize("title", TABLES)
def test_each_table_is_the_books(title):
    (table,) = PANELS[title].tables
    assert sorted(map(" | ".join, table.rows)) == sorted(map(str.strip, TABLES[title].strip().splitlines()))
    assert {len(row) for row in table.rows} == {len(table.columns)}


def test_the_equipment_list_is_there():
    table, _ours = PANELS["Equipment"].tables
    assert set(map(" ".join, table.rows)) >= set(map(str.strip, WEIGHTS.split(",")))


@pytest.mark.parametrize("origin", RULES)
def test_each_rule_is_there_and_says_where_it_comes_from(origin):
    for title, rules in RULES[origin].items():
        for words in rules:
            assert origin_of(words, PANELS[title].rules) == origin, words


def test_each_calculator_has_its_panel():
    assert {panel.calculator for panel in BECMI.screen} - {""} == {
        calculator.slug for calculator in BECMI.calculators
    }
