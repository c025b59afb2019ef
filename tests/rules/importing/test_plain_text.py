"""Lists, character sheets and whole parties, pasted as text."""

import pytest

from rules.importing import loads
from rules.importing.gear.reader import GearReader
from rules.importing.text.outline import read_list
from rules.registry import SYSTEMS
from tests.rules.importing.sheets import loads_in, questions, read, sample

PARTY = sample("party.txt")


def test_the_sample_party_carries_861_960_and_350_cn():
    assert loads_in(PARTY) == {"Maerwen": 861, "Dorn": 960, "Thistle": 350}


def test_the_sample_party_is_a_human_a_dwarf_and_a_mule():
    assert [entry.type for entry in read(PARTY).entries] == ["human", "dwarf", "mule"]


def test_the_sample_party_raises_one_question_and_no_warning():
    assert [question.about for question in questions(PARTY)] == ["Lucky stone"]
    assert len(read(PARTY).warnings) == 1


def test_the_sample_party_has_food_for_7_0_and_21_days():
    assert [loads.food_days(entry) for entry in read(PARTY).entries] == [7, 0, 21]


def test_a_list_with_no_name_is_one_entry():
    [entry] = read("Sword\nShield\n6 torches").entries
    assert entry.is_named is False
    assert entry.gives_type is False
    assert len(entry.items) == 3


LISTS = {
    "bullets": "- Sword\n* Shield\n• Rope\n+ Torch",
    "numbers": "1. Sword\n2) Shield\n3. Rope\n4. Torch",
    "numbered slots": "1 Sword\n2 Shield\n3 Rope\n4 Torch",
    "Markdown": "- [x] **Sword**\n- [[Gear/Shield|Shield]]\n- _Rope_\n- [Torch](torch.md)",
    "a forum post": "[b]Equipment[/b]\n[list]\n[*]Sword\n[*]Shield\n[*]Rope\n[*]Torch\n[/list]",
    "a callout": "> [!note] Inventory\n> - Sword, shield\n> - Rope, torch\n\n%% buy a tent %%\n#pc #dwarf",
    "a drawn box": "┌─INVENTORY──────┐\n│ Sword │ Shield │\n│ Rope  │ Torch  │\n└────────────────┘",
    "a page's edge": "Equipment: sword, shield, 50'\nrope, torch",
    "a label with no colon": "Equipment sword, shield, rope, torch",
    "places on the body": "Equipment\nRight hand: sword\nOn back: shield, rope\nLeft hand: torch",
    "subheadings": "## Gear\n### On belt\n- Sword\n### Odds\n- Shield\n- Rope\n- Torch",
    "a table of weapons": "| Weapon | Damage |\n|-|-|\n| Sword | 1d8 |\n\nGear: shield, rope, torch",
}


@pytest.mark.parametrize("way", LISTS)
def test_how_a_list_is_set_out_makes_no_difference(way):
    assert list(loads_in(LISTS[way]).values()) == [230]
    assert read(LISTS[way]).warnings == []


def test_what_is_struck_out_is_left_out_with_a_warning():
    text = "- Sword\n- ~~Shield~~"
    assert loads_in(text) == {"Unnamed": 60}
    assert read(text).warnings == ["Line 2: what is struck out was left out."]


@pytest.mark.parametrize("text", ["Backpack\n  rope\n  6 torches", "Backpack:\nrope\n6 torches"])
def test_lines_under_a_container_are_in_it(text):
    items = read_list(text, GearReader(SYSTEMS["becmi"]))
    assert [(item.quantity, item.inside) for item in items] == [(1, None), (1, 0), (6, 0)]


@pytest.mark.parametrize(
    "top",
    [
        "Name: Dorn\nClass: Dwarf",
        "Name: Dorn\nClass: Fighter\nRace: Dwarf",
        "NAME: Dorn    RACE: Dwarf",
        "Name Dorn\nClass Dwarf",
        "Name\tDorn\tRace\tDwarf",
        "Character name\nDorn\nClass\nDwarf",
        "## Dorn, dwarf",
        "**Dorn** (3rd level dwarf)",
        "Dorn\nLevel 3 dwarf",
        "1. Dorn\n\nClass: Dwarf",
        "---\nclass: dwarf\n---\n# Dorn",
        "| Name | Race | Level |\n|-|-|-|\n| Dorn | Dwarf | 3 |\n",
        "┌NAME──┬PLAYER┐\n│ Dorn │ Sam  │\n├──────┴──────┤\n│ Class Dwarf │",
    ],
)
def test_a_name_and_a_type_come_from_labels_or_a_heading(top):
    [entry] = read(f"{top}\nEquipment: sword").entries
    assert (entry.name, entry.type, [item.name for item in entry.items]) == ("Dorn", "dwarf", ["Sword"])


def test_a_race_that_is_not_in_the_catalogue_is_pointed_out():
    assert read("Name: Ss\nRace: Lizardfolk").warnings == [
        "Line 2: “Lizardfolk” is not in the catalogue, so it was taken for “Human”."
    ]


PARTIES = {
    "labels": "Name: Dorn\nGear: plate, shield\nName: Mira\nGear: chain, sword",
    "headings": "# The party\n## Dorn\nplate, shield\n## Mira\nchain, sword",
    "a line each": "Dorn: plate, shield\nMira: chain, sword",
    "no empty lines": "Dorn (Dwarf 3)\nEquipment: plate, shield\nMira (Elf 2)\nEquipment: chain, sword",
    "nested bullets": "- Dorn (dwarf)\n  - Plate\n  - Shield\n- Mira (elf)\n  - Chain\n  - Sword",
    "possessives": "Dorn's gear:\nplate\nshield\n\nMira's equipment:\nchain\nsword",
    "sentences": "Dorn carries plate and shield.\nMira has chain mail and a sword.",
    "stat blocks": "Dorn (D2): AC 2; hp 9; AL L. Plate, shield.\nMira (E1): AC 5; hp 4; ML 9. Chain, sword.",
    "a PDF": "Dorn\nDwarf 2\nSTR 9\nGEAR\nPlate\nShield\nMira\nElf 1\nSTR 8\nGEAR\nChain\nSword",
    "a retainer": "Name: Dorn\nGear: plate, shield\nRetainer: Mira (elf), chain, sword",
    "tables": (
        "## Dorn\n|Item|Qty|\n|-|-|\n|Plate|1|\n|Shield|1|\n## Mira\n|Item|Qty|\n|-|-|\n|Chain|1|\n|Sword|1|"
    ),
}


@pytest.mark.parametrize("way", PARTIES)
def test_each_of_a_party_has_their_own_gear(way):
    assert loads_in(PARTIES[way]) == {"Dorn": 600, "Mira": 460}
    assert read(PARTIES[way]).warnings == []


def test_someone_may_have_the_name_of_a_thing():
    assert loads_in("Bo\nEquipment: mace\n\nPike\nEquipment: dagger") == {"Bo": 30, "Pike": 10}


def test_the_partys_treasure_is_not_given_to_whoever_came_last():
    assert loads_in("## Mira\nGear: chain\n## Party treasure\n500 gp") == {"Mira": 400, "Party": 500}


def test_an_animal_in_a_list_is_an_entry_with_its_own_gear():
    assert loads_in("Name: Ann\nGear: sword, mule (tent)") == {"Ann": 60, "Ann’s mule": 200}


def test_a_saddle_beside_a_horse_is_on_the_horse_unless_the_user_says_otherwise():
    text = "Name: Ann\nGear: riding horse, saddle, sword"
    [question] = questions(text)
    assert loads_in(text) == {"Ann": 60, "Ann’s riding horse": 300}
    assert loads_in(text, answers={question.name: "owner"}) == {"Ann": 360, "Ann’s riding horse": 0}


@pytest.mark.parametrize(
    ("system", "scores", "overrides"),
    [
        ("wfrp1", "M 3  S 4  T 5", {"movement": 3, "strength": 4, "toughness": 5}),
        ("wfrp1", "M WS S T\n3 45 4 5", {"movement": 3, "strength": 4, "toughness": 5}),
        ("wfrp1", "Skills: Dodge Blow, Haggle,\nSwim", {"can_swim": True}),
        ("wfrp2", "WS BS Ag\n30 31 32\n+5 - +10\n35 31 42", {"agility": 42}),
        ("adnd", "STR: 18/76  DEX: 13\nHP: 7/9", {"dexterity": 13, "max_hp": 9}),
        ("system24", "Stamina: 12", {"stamina": 12}),
    ],
)
def test_the_systems_stats_are_read_where_they_are_given(system, scores, overrides):
    assert read(f"Name: Ann\n{scores}", system).entries[0].overrides == overrides


def test_a_sheets_speed_is_taken_for_the_laden_one_and_asked_about():
    text = "Name: Ann\nMove: 60\nGear: sword"
    [question] = questions(text)
    assert read(text).entries[0].overrides == {}
    assert read(text, answers={question.name: "unladen"}).entries[0].overrides == {"feet_per_turn": 60}


@pytest.mark.parametrize("heading", ["Equipment", "Gear:", "## Inventory", "TRAPPINGS", "Equipment list"])
def test_only_what_is_under_the_heading_is_gear(heading):
    assert loads_in(f"Name: Ann\nTall and quiet\n\n{heading}\nSword\nShield") == {"Ann": 160}


@pytest.mark.parametrize(
    "money",
    ["Money: 23 gp, 40 sp", "23 gp, 40 sp", "GP: 23\nSP: 40", "GP\n23\nSP\n40", "PP GP SP\n0 23 40"],
)
def test_a_line_of_money_is_gear_wherever_it_is(money):
    assert loads_in(f"Name: Ann\n{money}\nEquipment: sword") == {"Ann": 123}


@pytest.mark.parametrize(
    "rules",
    [
        "Spells: Shield, Light",
        "Spells\nShield\nLight",
        "Spells:\n1st: Light\n\n2nd: Shield",
        "## Spells\n### First level\n- Shield",
        "## Spells\n| Name | Number |\n|-|-|\n| Shield | 2 |",
        "Saves: Death 12\nWands 13\nRods, staves or spells 16",
        "Skills: Bow, Rope",
        "Weapon proficiencies: lance, mace",
    ],
)
@pytest.mark.parametrize("gear", ["Equipment: sword", "Weapons: sword"])
def test_saves_spells_and_skills_are_never_gear(rules, gear):
    text = f"# Ann\n{rules}\n\n{gear}"
    assert loads_in(text) == {"Ann": 60}
    assert read(text).warnings == []


def test_a_spell_book_is_gear_and_its_spells_are_not():
    [entry] = read("Equipment:\n- Spell book: sleep, shield\n- Dagger").entries
    assert [item.name for item in entry.items] == ["Spell book", "Dagger"]


@pytest.mark.parametrize("thing", ["Fishing gear", "Promissory note", "Ring of spell storing", "Hand weapon"])
def test_a_thing_that_looks_like_a_label_stays_in_its_list(thing):
    assert len(read(f"Equipment\nSword\n{thing}\nShield", "wfrp2").entries[0].items) == 3


@pytest.mark.parametrize(
    ("line", "load"), [("Silver coins (4,000)", 4000), ("Armour (chain mail)", 400), ("Money (23 gp)", 23)]
)
def test_a_label_with_gear_in_its_brackets_is_gear(line, load):
    assert loads_in(line) == {"Unnamed": load}


def test_a_story_after_the_gear_is_not_gear():
    text = "Name: Ann\nGear: sword\n\nAs a child, she was sent away to live with an aunt,\nand ran off."
    assert loads_in(text) == {"Ann": 60}


def test_gear_on_a_line_that_is_left_out_is_pointed_out():
    assert read("Gear: sword\nNotes: also has 500 gp of Bo’s\nHistory: stole a tent from Bo").warnings == [
        "Line 2 names “500 gp”, but is not among the gear, and was left out.",
        "Line 3 names “tent”, but is not among the gear, and was left out.",
    ]


def test_armour_that_only_the_armour_class_names_is_asked_about():
    text = "Name: Ann\nAC 5 (chain mail)\nGear: sword"
    [question] = questions(text)
    assert loads_in(text) == {"Ann": 60}
    assert loads_in(text, answers={question.name: "yes"}) == {"Ann": 460}


@pytest.mark.parametrize("weapons", ["Weapons: sword", "| Weapon | Weight |\n|-|-|\n| Sword | 60 |\n"])
def test_a_weapon_that_is_listed_twice_counts_once_unless_the_user_says_otherwise(weapons):
    text = f"Name: Ann\n{weapons}\nEquipment: sword, shield"
    [question] = questions(text)
    assert loads_in(text) == {"Ann": 160}
    assert loads_in(text, answers={question.name: "twice"}) == {"Ann": 220}


@pytest.mark.parametrize(
    "label", ["At home", "Gear (at home)", "Equipment left at the inn", "Loot (in bank)"]
)
def test_what_is_stored_weighs_nothing(label):
    assert loads_in(f"Name: Ann\nGear: sword\n{label}: plate") == {"Ann": 60}


@pytest.mark.parametrize(
    ("label", "name"),
    [
        ("On the mule", "Ann’s mule"),
        ("Gear on mule", "Ann’s mule"),
        ("Equipment (on the mule)", "Ann’s mule"),
        ("Mule (Bess)", "Bess"),
    ],
)
@pytest.mark.parametrize("gear", ["sword", "sword, mule"])
def test_what_a_label_puts_on_an_animal_is_the_animals(label, name, gear):
    roster = read(text := f"Name: Ann\nGear: {gear}\n{label}: tent, rope")
    assert (loads_in(text), len(roster.entries)) == ({"Ann": 60, name: 250}, 2)


def test_an_animal_may_have_its_name_after_its_type():
    assert read("## Mule (Bess)\ntent").entries[0].type == "mule"


@pytest.mark.parametrize("line", ["Max load: 1600 cn", "Carrying capacity: 400 cn", "Current load: 60 cn"])
def test_a_figure_about_the_load_is_not_part_of_it(line):
    assert loads_in(f"Name: Ann\nGear: sword\n{line}") == {"Ann": 60}


def test_an_accent_reads_the_same_however_it_was_typed():
    assert read("Name: Rene\u0301\nGear: sword").entries[0].name == "René"


def test_a_sheet_with_a_load_and_no_gear_carries_that_load():
    assert loads_in("Name: Ann\nEncumbrance: 560") == {"Ann": 560}


@pytest.mark.parametrize(
    "text",
    [
        PARTY,
        *PARTIES.values(),
        "Name: Ann  Armour: plate  Weapons: sword  Gear: rope  Name: Bo  Gear: 2 mules (tent)",
        "AC 5 (chain mail), sword\nAC 5 (shield)",
    ],
)
def test_every_entry_and_item_has_a_source_of_its_own(text):
    entries = read(text).entries
    items = [item for entry in entries for item in entry.items]
    assert len({entry.source for entry in entries}) == len(entries)
    assert len({item.source for item in items}) == len(items)


@pytest.mark.parametrize("money", ["", "Coins: 400 gp\n"])
@pytest.mark.parametrize("label", ["On the mule", "Mule"])
def test_all_after_an_animal_s_colon_is_the_animal_s(label, money):
    text = f"Name: Tam\nGear: sword\n{money}{label}: 3000 sp, 4 weeks iron rations"
    assert loads_in(text) == {"Tam": 460 if money else 60, "Tam’s mule": 3280}


def test_a_line_of_money_does_not_end_the_gear():
    assert loads_in("Name: Tam\nGear: sword\nLoot: 900 sp\nRations: 7") == {"Tam": 1030}


def test_a_name_after_a_titled_list_begins_another_sheet():
    text = "Wick - thief lvl 2\nleather, 3 daggers\n35gp 12sp\n\nName: Tam\nGear: sword"
    assert loads_in(text) == {"Wick": 277, "Tam": 60}


def test_a_level_and_an_alignment_do_not_hide_the_species():
    assert read("Hilda\nLevel 3 Dwarf, Lawful\nEquipment: sword").entries[0].type == "dwarf"


def test_brackets_after_what_is_struck_out_go_with_it():
    [entry] = read("sword, no shield, ~~pole~~ (lost)").entries
    assert [item.name for item in entry.items] == ["Sword"]


@pytest.mark.parametrize("name", ['"Star"', "“Star”", "called Star"])
def test_an_animal_with_a_name_is_still_an_animal(name):
    horse = read(f"Gear: sword, war horse {name} (barding)").entries[1]
    assert (horse.type, [item.name for item in horse.items]) == ("war_horse", ["Barding"])


def test_a_dash_before_a_count_is_a_bullet_in_a_list():
    items = read_list("-sword\n-3 torches", GearReader(SYSTEMS["becmi"]))
    assert [item.quantity for item in items] == [1, 3]


def test_an_animal_s_colon_may_come_midway_in_a_line():
    text = "Name: Tam\nGear: sword; on the mule: 3000 sp, 4 weeks iron rations"
    assert loads_in(text) == {"Tam": 60, "Tam’s mule": 3280}
