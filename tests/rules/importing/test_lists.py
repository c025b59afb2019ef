import re
from fractions import Fraction

import pytest

from rules.importing.lists import read_rows
from rules.importing.lists.encounters import read_creatures, read_encounter_tables, table_terrains
from rules.importing.sheets import xlsx
from rules.text.files import Unreadable
from tests.rules.helpers import adnd, becmi, system24, wfrp1, wfrp2


def pasted(data, game=becmi, id="equipment"):
    """What the rows change, as the table's JSON, and the warnings."""
    table = game.system.tables[id]
    found = read_rows(data, table, game.system)
    return table.write(found.value), found.warnings


def refused(message):
    return pytest.raises(Unreadable, match=re.escape(message))


CREEL = {"name": "Creel", "weight": 15, "cost": 0.5, "capacity": 200}


@pytest.mark.parametrize(
    "data",
    [
        "Item,Cost,Enc,Capacity\nCreel,5 sp,15,200\nSword,10 gp,70,—",
        "Our list\n\nCAPACITY (cn)\tWeight\tName\tPrice (sp)\r\n"
        "200 coins\t15 cn\tcreel\t5\r\n\t70\tSword\t10 gp",
        "Item;Cost;Wt.;Holds\nCreel;0,5;15;200\nSword;10;70;",
        "# Gear\n\n| Item | Cost | Enc | Capacity |\n|---|--:|--|--|\n"
        "| **Creel** | 1/2 | 15* | 200 |\n\n"
        "## Arms\n\n| Weapon | Enc | Cost |\n|--|--|--|\n| Sword | 70 | 10gp |\n\nAsk the GM.",
        xlsx.write(
            [["Item", "Cost", "Enc", "Capacity"], ["Creel", "5 sp", 15, 200], ["Sword", 10, 70, ""]], "A"
        ),
    ],
    ids=["csv", "tabs", "semicolons", "markdown", "xlsx"],
)
def test_equipment_is_added_or_changed_from_any_kind_of_sheet(data):
    assert pasted(data) == ({"sword": {"weight": 70, "cost": 10}, "creel": CREEL}, [])


@pytest.mark.parametrize(
    ("cost", "worth"),
    [("2 GC 10s", 2.5), ("10/-", 0.5), ("6d", 0.025), ("1/6", 0.075), ("3", 3), ("free", 0), ("0s", 0)],
)
def test_old_money_is_read(cost, worth):
    assert pasted(f"Item,Cost,Enc\nCreel,{cost},5", wfrp1)[0]["creel"]["cost"] == worth


@pytest.mark.parametrize(
    "row", ["Torches (6),3,60", "6 torches,3,60", "Torch x6,3,60", '"Torches, bundle of 6",3,60']
)
def test_a_bundles_figures_are_shared_out(row):
    changes, (warning,) = pasted(f"Item,Cost,Enc\n{row}")
    assert changes == {"torch": {"weight": 10, "cost": 0.5}}
    assert warning.endswith("is 6, so its figures were shared out.")


@pytest.mark.parametrize(
    ("row", "changes"),
    [
        ("Rope (100'),120", {"rope_50_ft": {"weight": 60}}),
        ("10' pole,90", {"pole": {"weight": 90}}),
        ('"Sack, large",6', {"large_sack": {"weight": 6}}),
        ('"Rations, iron (7 days)",80', {"iron_rations_a_week": {"weight": 80}}),
        ("Oil (1 flask),12", {"oil": {"weight": 12}}),
        ("Gold pieces,1/2", {"gold_coins": {"weight": 0.5}}),
        ("Sword,7 lb", {"sword": {"weight": 70}}),
    ],
)
def test_a_thing_is_known_however_it_is_written(row, changes):
    assert pasted(f"Item,Enc\n{row}")[0] == changes


def test_a_new_thing_is_like_what_its_name_meant_and_does_not_change_that():
    changes, _ = pasted("Item,Weight\nPlate mail +1,40\nTrail rations (3 days),4\nNails (20),1", adnd)
    assert changes.keys() == {"plate_mail_1", "trail_rations_3_days", "nail"}
    assert (
        changes["plate_mail_1"].items() >= {"counts_as": "plate", "is_worn": True, "is_magic": True}.items()
    )
    assert (changes["trail_rations_3_days"]["food_days"], changes["nail"]["weight"]) == (3, 0.05)


def test_whatever_is_guessed_or_left_out_is_said():
    rows = "Item,Cost,Enc,Damage\nWEAPONS\nSword,varies,—,d8\nQuoit,1,,d4\nquoits,2,3\nTorches,,25"
    assert pasted(rows)[1] == [
        "Row 3, under Cost: “varies”. That is no figure, so it was left out.",
        "The column “Damage” is not known, and was left out.",
        "Row 2: “WEAPONS” has no figures, so it was taken for a heading.",
        "Row 3: “Sword” has no figure under Enc, so it keeps what it had.",
        "Row 4: “Quoit” was given Weight 0 cn.",
        "Row 5: “quoits” was left out, since row 4 gives other figures for it.",
        "Row 6: the figures for “Torches” were taken to be for one.",
    ]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Creel,5,15", "No header was found"),
        ("Item,Enc", "no rows below it"),
        ("Item,Enc\nCreel,heavy", "Row 2, under Enc: “heavy”. Enter a number"),
        ("Item,Enc\nCreel,-1", "Row 2, under Enc: “-1”. Enter 0 or more."),
        ("Item,Enc\nCreel,2 slots", "A weight in slots cannot be converted"),
        ("Item,Weight (stone)\nCreel,2", "The column “Weight (stone)”"),
        ("Item,Cost\nCreel,5 groats", "Row 2, under Cost: “5 groats”. Enter an amount of money"),
        ("Item,Cost\nCreel,5-10 gp", "Row 2, under Cost"),
        ("Item,Cost\nCreel,1,200", "Row 2 has more cells than the header"),
        ("Item,Cost\nGold coins,2", "Row 2, under Cost: “2”. Only the weight of a coin"),
        ("Item,Cost,Price\nCreel,2,3", "mean the same"),
        ("Item,Enc\nRope (50),50", "could be a count or a size"),
        ("Item,Enc\nIron rations (7),70", "of days or of weeks"),
        ("Item,Enc\nCreel,5'", "Give a plain number of cn"),
        ("Item,Cost\n,2", "Row 2 has no name"),
        (f"Item,Cost\n{'x' * 61},2", "Use at most 60 characters"),
        (becmi.system.presets["bx"].text, "This is a file of house rules"),
    ],
)
def test_a_bad_row_is_refused_with_its_cause(rows, message):
    with refused(message):
        pasted(rows)


def test_a_number_that_is_no_count_stays_in_the_name():
    changes, warnings = pasted("Item,Enc\n2 person tent,100\nWaterskin,40\nTotal,140")
    assert (changes["2_person_tent"]["weight"], changes["waterskin_full"]) == (100, {"weight": 40})
    assert warnings == [
        "Row 4 was taken for totals, and left out.",
        "Row 3: “Waterskin” was taken for “Waterskin (full)”.",
    ]


def test_pasting_keeps_the_earlier_changes_and_a_renamed_things_key():
    game = becmi.with_tables(equipment={"creel": CREEL | {"name": "Basket"}, "sword": {"name": "Blade"}})
    changes, _ = pasted("Item,Enc\nBasket,1\nCreel,2\nSword,3", game)
    assert {key: (row["name"], row["weight"]) for key, row in changes.items()} == {
        "creel": ("Basket", 1),
        "creel_2": ("Creel", 2),
        "sword": ("Blade", 3),
    }


def test_types_are_read_by_labels_or_short_names():
    changes, _ = pasted("Animal,Move,Capacity,Cost\nOx,60' (20'),\"6,000\",15 gp\nMules,90,,", id="mounts")
    assert changes["mule"] == {"feet_per_turn": 90}
    assert changes["ox"].items() >= {"feet_per_turn": 60, "capacity": 6000, "price": 15}.items()


def test_a_types_key_is_never_a_number():
    (key,) = pasted("Name,Capacity\n747,100", id="vessels")[0]
    assert key.startswith("own_")


def test_terrains_are_read_by_labels_or_field_names():
    changes, _ = pasted(
        "Terrain,Speed,lost_in_six,Encounter\nGlacier,25%,4 in 6,1\nForest,1/2,,", id="terrains"
    )
    assert changes["forest"] == {"speed": 0.5}
    assert changes["glacier"].items() >= {"speed": 0.25, "lost_in_six": 4, "encounter_in_six": 1}.items()


@pytest.mark.parametrize("game", [becmi, wfrp1, wfrp2, adnd, system24], ids=repr)
def test_each_list_pasted_back_under_its_own_headings_changes_nothing(game):
    for table in game.system.lists:
        header = ["Name", *(f"{spec.label} ({getattr(spec, 'unit', '')})" for spec in table.columns.values())]
        lines = [
            [
                row.label,
                *("" if row.figures[name] is None else str(row.figures[name]) for name in table.columns),
            ]
            for row in table.rows(table.book).values()
            if "/" not in str(row.figures.get("cost"))
        ]
        assert pasted("\n".join(map("\t".join, [header, *lines])), game, table.id) == ({}, [])


def test_creatures_are_read_with_any_plural_and_kind():
    creatures, _ = read_creatures(
        "Speed,Monster,Plural,Kind\n60' (20'),Louse,lice,animal\n7½,Snark", becmi.system
    )
    assert creatures == [("Louse", 60, "lice", "mount"), ("Snark", Fraction(15, 2), "", "")]


def tables_in(rows):
    return read_encounter_tables(rows, table_terrains(becmi.system), "swamp").texts


@pytest.mark.parametrize(
    "rows",
    [
        "d4,Woods,Hills\n1-3,2d6 goblins,wolves\n4,an ogre,trolls",
        "Terrain,Roll,No.,Creature\nForest,1-3,2d6,goblins\n,4,,an ogre\nHills,1-3,,wolves\nHills,4,,trolls",
        "Roll,Encounter\nForest\n1-3,2d6 goblins\n4,an ogre\nHills\n1-3,wolves\n4,trolls",
    ],
)
def test_several_terrains_tables_are_read_at_once(rows):
    assert tables_in(rows) == {"forest": "1-3 2d6 goblins\n4 an ogre", "hills": "1-3 wolves\n4 trolls"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("Roll,Encounter\n1,orcs\n\n3,elves", "Swamp: Line 4: No line covers a roll of 2."),
        ("d6,Encounter\n1-4,orcs", "The lines below are for d4"),
        ("Roll,Encounter\n02-Jan,orcs", "Row 2, under Roll: “02-Jan”"),
        ("Roll,Encounter\n1,orcs\n2,", "Row 3 does not say what is met"),
        ("Roll,Encounter,Terrain\n1,orcs,Moon", "Row 2, under Terrain: “Moon”"),
    ],
)
def test_a_bad_encounter_table_is_refused_at_its_row(rows, message):
    with refused(message):
        tables_in(rows)


@pytest.mark.parametrize(
    "rows", ["Encumbrance (gp)\nLong sword,70", "Weight in gp\nLong sword,70", "Enc\nLong sword,70 gp"]
)
def test_a_weight_in_gold_pieces_is_converted(rows):
    assert pasted(f"Item,{rows}", adnd) == (
        {"long_sword": {"weight": 7}},
        ["Weights in gp were converted, at 0.1 lb each."],
    )


@pytest.mark.parametrize(
    ("game", "rows", "message"),
    [
        (adnd, "Long sword,60", "from 6 lb to 60 lb. Head the column “Enc (gp)” if they are in gp, or"),
        (becmi, "Sword,6\nMace,3\nClub,50", "a tenth of the list’s: “Sword” would go from 60 cn to 6 cn."),
    ],
)
def test_plain_weights_that_are_mostly_out_tenfold_are_refused(game, rows, message):
    with refused(message):
        pasted(f"Item,Enc\n{rows}", game)


@pytest.mark.parametrize(
    "rows",
    [
        "Enc (lb)\nLong sword,60",
        "Weight (lb)\nLong sword,60",
        "Enc\nLong sword,60 lb",
        "Enc\nLong sword,60\nDagger,1",
    ],
)
def test_a_tenfold_weight_is_taken_if_its_unit_is_plain(rows):
    assert pasted(f"Item,{rows}", adnd)[0]["long_sword"] == {"weight": 60}


@pytest.mark.parametrize(
    ("name", "key", "cost"),
    [
        ("Plate mail", "plate_armour", 60),
        ("Tinder box (flint & steel)", "tinderbox", 60),
        ("Crossbow bolts (case of 30)", "quarrel", 2),
        ("Backpack (holds 400 cn)", "backpack", 60),
        ("Sword (normal)", "sword", 60),
        ("Wine (2 pints)", "wine", 60),
        ("2 pints of wine", "wine", 60),
    ],
)
def test_another_name_for_a_thing_changes_its_row(name, key, cost):
    changes, warnings = pasted(f"Item,Cost\n{name},60")
    assert changes == {key: {"cost": cost}}
    assert "was taken for" in warnings[0]


@pytest.mark.parametrize(
    ("name", "kin"), [("Scimitar", "Sword"), ("Dagger (silver)", "Dagger"), ("Wine (8 pints)", "Wine")]
)
def test_a_near_kin_is_new(name, kin):
    changes, warnings = pasted(f"Item,Cost,Enc\n{name},8,40")
    assert [(row["name"], row["weight"]) for row in changes.values()] == [(name, 40)]
    assert warnings == [f"Row 2: “{name}” was added as a new thing, like “{kin}”."]


def test_a_list_with_two_names_for_a_thing_means_two_things():
    changes, _ = pasted("Item,Cost\nLong sword,15\nSword,10")
    assert {key: row["cost"] for key, row in changes.items()} == {"long_sword": 15, "sword": 10}


@pytest.mark.parametrize(
    ("game", "cell", "speed", "note"),
    [
        (
            becmi,
            "60' (20') / 180' (60') flying",
            60,
            "Only 60' was read, and “180' (60') flying” was left out.",
        ),
        (becmi, "Fly 180' (60'); 30' (10')", 30, "“Fly 180' (60')” was left out."),
        (becmi, "180' (60') swimming", 180, "no speed on the ground, so 180' was taken for that."),
        (adnd, "12/3", 12, "“3” was left out."),
        (wfrp1, "4 (fly 8)", 4, "“(fly 8)” was left out."),
        (adnd, "6″//12″", 6, "“12″” was left out."),
        (adnd, "3/18 (MC: C)", 3, "“18 (MC: C)” was left out."),
    ],
)
def test_a_creatures_ground_speed_is_read_from_among_several(game, cell, speed, note):
    (creature,), (warning,) = read_creatures(f"Name\tMV\nSnark\t{cell}", game.system)
    assert creature.speed == speed
    assert warning.endswith(note)
