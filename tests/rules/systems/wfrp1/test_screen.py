import pytest

from rules.systems.wfrp1.system import WFRP1
from tests.rules.helpers import origin_of

PANELS = {panel.title: panel for panel in WFRP1.screen}

TABLES = {
    "Pace": """
        Cautious | 2 × M | dungeons, buildings and formations
        Standard | 4 × M | open ground and roads
        Running | 16 × M | emergencies""",
    "Encumbrance": """
        Human, elf or halfling | S × 100
        Dwarf | S × 200
        Horse, pony or mule | S × 300""",
    "Miles per hour": """
        1 | ½ | 1 | 3½*
        2 | 1 | 1¾* | 7¼*
        3 | 1¼* | 2¾* | 10¾
        4 | 1¾* | 3½* | 14¼
        5 | 2¼* | 4½* | 18
        6 | 2¾* | 5¼* | 21½
        7 | 3 | 6¼* | 25
        8 | 3½* | 7¼* | 28¾
        9 | 4 | 8 | 32¼
        10 | 4½* | 9 | 35¾
        11 | 5 | 9¾* | 39½
        12 | 5¼* | 10¾ | 43
        13 | 5¾* | 11¾ | 46½
        14 | 6¼* | 12½ | 50
        15 | 6¾* | 13½ | 53¾
        16 | 7¼* | 14¼ | 57¼
        17 | 7¾ | 15¼ | 60¾
        18 | 8 | 16 | 64½
        19 | 8½* | 17 | 68
        20 | 9 | 18 | 71½""",
    "Transport": """
        Pony | 7 | 28 | 6¼
        Mule | 7 | 28 | 6¼
        Riding horse | 8 | 32 | 7¼
        Warhorse | 8 | 32 | 7¼
        Draft horse | 6 | 24 | 5¼
        Cart | 6 | 24 | 5¼
        Wagon | 3 | 12 | 2¾
        Coach | 4 | 16 | 3½
        Rowing boat | 3 | 12 | 2¾
        Small sailing boat | 4 | 16 | 3½
        Barge | 2 | 8 | 1¾
        Sailing ship | 5 | 20 | 4½""",
    "Flight": """
        Swooper (strong) | 20 | 20 | 8–16 | 25–56 | 12–32
        Hoverer (weak) | 10 | 20 | 1–4 | 1–24 | 1–20
        Lander (clumsy) | 10 | 10 | 8 | 28–32 | 8–20""",
}
WEIGHTS = """Leather jerkin 40, Leather jacket 50, Mail shirt 60, Sleeved mail shirt 80, Mail coat 80,
    Sleeved mail coat 100, Mail coif 30, Mail leggings 60, Breastplate 75, Plate leggings 60, Vambraces 30,
    Pot helmet 30, Knight’s helm 40, Shield 50, Buckler 10, Dagger 10, Sword 60, Hand axe 50, Mace 50,
    Spear 50, Quarterstaff 50, Warhammer 75, Halberd 175, Two-handed sword 250, Short bow 75, Bow 80,
    Longbow 90, Crossbow 120, Sling 10, Arrow 2, Bolt 2, Pistol 25, Backpack 20, Sack 7, Saddlebag 5,
    Blanket 10, Tinderbox 5, Torch 5, Lantern 20, Oil (a pint) 5, Cooking pot 20, Crowbar 20,
    Grappling hook 20, Food (a day) 10, Iron rations (a week) 50, Waterskin 1, Rope (a yard) 10"""

RULES = {
    "core": {
        "Pace": [
            *("M is Movement", "10 seconds", "turn is 6 rounds", "inch is 2 yards", "as metres"),
            *("a yard less each round", "traps and ambush", "halves speed", "GM decides", "sewers"),
            *("on top of difficult ground", "under 2 metres", "within 4 yards", "acts separately", "slowest"),
        ],
        "Risk tests": ["at standard or running pace", "runner tests at −10", "A failure wounds", "may waive"],
        "Encumbrance": ["every 50 points over capacity, rounding up", "(S + T) × 100"],
        "Transport": [
            "Cautious pace halves",
            "25%",
            "1½ × its speed at best, and ½ × at worst",
            "Neither affects land",
        ],
        "Falling and leaping": [
            *(
                "on purpose",
                "rounded up, minus D6",
                "accident or from a push",
                "twice",
                "Toughness do not help",
            ),
            *("Half of those", "run-up of 2 yards", "2D6 without", "never under 1 yard"),
            *("does not clear the gap falls", "adds 2 to the die", "2 yards to a leap", "the whole round"),
        ],
        "Climbing": [
            *("half rate, up or down", "pass a Risk test or fall", "Scale Sheer Surface", "one free hand"),
            *("knotted blankets", "20 yards a round", "each full 10 yards"),
        ],
        "Swimming and drowning": [
            *(
                "two thirds of cautious",
                "Calm water",
                "at +20",
                "−10 for each armour point",
                "baggage",
                "After T rounds",
            ),
        ],
        "Flight": [
            *(
                "steps of 10",
                "a note of its height",
                "within the table’s range",
                "both climb and dive",
                "on the spot",
                "radius",
            ),
            *("Taking off or landing", "fight, shoot and cast"),
        ],
    },
    "added": {
        "Risk tests": ["at most 50 plus its modifier", "D3 W; armour does not help"],
        "Miles per hour": ["marked *"],
        "Transport": [
            *("pony S 2, W 5", "mule S 2, W 5", "riding horse S 3, W 5"),
            *("warhorse S 5, W 11", "draft horse S 4, W 5"),
        ],
        "Equipment": ["encumbrance of equipment"],
    },
    "ruling": {
        "Risk tests": ["a test of their own"],
        "Encumbrance": ["also carries that creature’s load", "count as horses", "count as humans"],
        "Miles per hour": ["8 hours", "half of cautious pace"],
        "Transport": ["miles per hour", "no load limit"],
        "Climbing": ["not only a rope or ladder", "a whole climb", "Every surface"],
        "Swimming and drowning": ["both tests"],
        "Flight": ["its own limit", "within the larger", "net change"],
        "Equipment": ["gold crown has an encumbrance of 1"],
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


def test_a_panel_points_only_to_a_calculator_that_exists():
    assert all(WFRP1.calculator(panel.calculator) for panel in WFRP1.screen if panel.calculator)
