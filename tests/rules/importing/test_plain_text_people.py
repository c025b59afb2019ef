"""Lines that say who someone is along with their scores, their gear or their mount."""

import pytest

from tests.rules.importing.sheets import loads_in, questions, read

STRENGTH = (
    "Strength does not set how much a character can carry, so it was not used. "
    "After saving, open each character on the roster and set Maximum load under Stats."
)


def who(text, system="becmi"):
    """Each entry's type and the names of its items, by its name."""
    entries = read(text, system).entries
    return {entry.name: (entry.type, [item.name for item in entry.items]) for entry in entries}


def seats(text, system="becmi"):
    entries = read(text, system).entries
    return {entry.name: entries[entry.parent].name for entry in entries if entry.parent is not None}


@pytest.mark.parametrize(
    "top",
    [
        "Name: Grimna\nDwarf Thief 4, STR 18/76 DEX 17 CON 16",
        "Name: Grimna\nDwarf F/T 3/3  S 16 I 9 W 10 D 17 C 16 Ch 8",
        "Name: Grimna\nDwarf thief 2 (Str 17, Dex 17, Con 16)",
        "Name: Grimna\nNG female dwarf thief 3; Str: 15; Dex: 17; Con: 16",
        "Name: Grimna, Dwarf Thief 4, STR 9 DEX 17 CON 16",
        "## Grimna (dwarf thief 4) Str 9 Dex 17 Con 16",
        "Grimna - Dwarf Thief 4 - S16 I9 W10 D17 C16 Ch8",
        "Grimna\nDwarf F/T 3/3\nS I W D C Ch\n16 9 10 17 16 8",
    ],
)
@pytest.mark.parametrize("gear", ["Equipment: dagger", "dagger", "- Dagger"])
def test_scores_may_share_a_line_with_a_class(top, gear):
    roster = read(text := f"{top}\n{gear}", "adnd")
    assert who(text, "adnd") == {"Grimna": ("dwarf", ["Dagger"])}
    assert roster.entries[0].overrides == {"character_class": "thief", "dexterity": 17, "constitution": 16}
    assert roster.warnings == [STRENGTH]


@pytest.mark.parametrize(
    ("system", "line", "overrides"),
    [
        ("wfrp1", "Otto, Roadwarden, M4 WS35 S3 T5: sword", {"movement": 4, "strength": 3, "toughness": 5}),
        ("wfrp2", "Otto, Dwarf Shieldbreaker, Ag 24, TB 4: shield", {"agility": 24, "toughness_bonus": 4}),
        ("system24", "Otto, scout, Stamina 12, Athletics 2: bow", {"stamina": 12, "athletics": 2}),
        ("adnd", "Otto (T3) dex 17 dagger", {"character_class": "thief", "dexterity": 17}),
    ],
)
def test_one_line_may_give_a_name_and_scores_and_gear(system, line, overrides):
    [entry] = read(line, system).entries
    assert (entry.name, entry.overrides, len(entry.items)) == ("Otto", overrides, 1)


@pytest.mark.parametrize("text", ["Name: Al\nStr 9\nName: Bo\nStr 17", "Name,Type,Str\nAl,elf,9\nBo,elf,17"])
def test_that_strength_is_not_used_is_said_once(text):
    assert read(text, "adnd").warnings.count(STRENGTH) == 1


@pytest.mark.parametrize("label", ["Maximum load", "Max load"])
def test_nothing_is_said_of_strength_beside_a_maximum_load(label):
    roster = read(f"Name: Al\nStr 9\n{label}: 150", "adnd")
    assert (roster.entries[0].overrides, roster.entries[0].items) == ({"max_load": 150}, [])
    assert roster.warnings == []


@pytest.mark.parametrize("system", ["becmi", "wfrp1"])
def test_nothing_is_said_of_strength_where_there_is_no_figure_to_set(system):
    assert read("Name: Al\nStr 4", system).warnings == []


@pytest.mark.parametrize(
    "line",
    [
        "Mirelle, elf 1: chain mail, long bow",
        "Mirelle, elf 1, chain mail, long bow",
        "Mirelle, Elf 1, AC 5, hp 4: chain mail, long bow",
        "Mirelle - elf 1 - chain mail, long bow",
        "Mirelle | Elf 1 | chain mail, long bow",
        "Mirelle (E1): chain mail, long bow",
        "Mirelle the elf: chain mail, long bow",
        "Mirelle elf 1: chain mail, long bow. Spells: shield",
        "Name: Mirelle\nElf 1: chain mail, long bow",
        "Name: Mirelle, elf 1, chain mail, long bow",
        "Name: Mirelle\nClass: Elf, level 1\nchain mail, long bow",
        "Name: Mirelle\n  Elf 1\n  chain mail, long bow",
        "Name: Mirelle\nElf 1\nEncumbrance: 430\n- chain mail\n- long bow",
    ],
)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_the_next_person_is_not_the_last_ones_gear(line, gap):
    text = f"Pip Underbough (halfling 2): sling{gap}{line}"
    assert who(text) == {
        "Pip Underbough": ("halfling", ["Sling"]),
        "Mirelle": ("elf", ["Chain mail", "Long bow"]),
    }
    assert read(text).warnings == []


def test_a_field_after_one_thing_does_not_take_that_thing():
    assert loads_in("Bo, elf 1: mace. Spells: shield") == {"Bo": 30}


def test_a_person_with_a_class_may_have_the_name_of_a_thing():
    assert loads_in("Bo, elf 1: mace\nLance, fighter 1: dagger") == {"Bo": 30, "Lance": 10}


def test_the_first_of_a_party_is_not_taken_for_its_heading():
    text = "# Tuesday\nBo, elf 1, STR 9\nmace\nAl, dwarf 1, STR 9\ndagger"
    assert loads_in(text) == {"Bo": 30, "Al": 10}


@pytest.mark.parametrize(
    "line",
    ["Scroll (cleric 2), rope", "Idol (dwarf), 3 torches", "Lucky stone, elf ears, rope", "Figurine (mule)"],
)
def test_gear_that_names_a_class_or_a_species_is_still_gear(line):
    assert list(who(f"Name: Ann\nEquipment:\nSword\n{line}\nShield")) == ["Ann"]


@pytest.mark.parametrize(
    "line",
    [
        "Mount: Valiant (heavy warhorse), saddle",
        "Mount: Valiant (heavy warhorse, saddle)",
        "Mount: heavy warhorse (Valiant), saddle",
        'Mount: heavy warhorse "Valiant" (saddle)',
        "Steed: Valiant, a heavy warhorse, saddle",
        "Horse: Valiant (heavy warhorse) with saddle",
        "Valiant (heavy warhorse): saddle",
        "Heavy warhorse called Valiant: saddle",
        "Valiant - Aldous's heavy warhorse, saddle",
        "\nValiant - Aldous's heavy warhorse, saddle",
        "\nValiant the heavy warhorse, saddle",
        "\nAldous's heavy warhorse Valiant: saddle",
        "Mount: Valiant (heavy warhorse)\n\n## Valiant (heavy warhorse)\nsaddle",
    ],
)
def test_a_mount_keeps_its_name(line):
    roster = read(text := f"Name: Aldous\nGear: dagger\n{line}", "adnd")
    assert who(text, "adnd") == {"Aldous": ("human", ["Dagger"]), "Valiant": ("heavy_warhorse", ["Saddle"])}
    assert (len(roster.entries), roster.warnings) == (2, [])


def test_an_owners_gear_goes_on_after_their_animals():
    assert loads_in("Name: Ann\nGear: sword\nBess (mule): tent\nMoney: 30 gp") == {"Ann": 90, "Bess": 200}


@pytest.mark.parametrize("words", ["Star (mule)", "mule (Star)"])
def test_a_word_beside_an_animal_in_a_list_is_its_name_unless_the_user_says_otherwise(words):
    text = f"Name: Ann\nGear: {words}, sword"
    [question] = questions(text)
    assert loads_in(text) == {"Ann": 60, "Star": 0}
    assert "Star" not in loads_in(text, answers={question.name: "thing"})


def test_an_animal_under_a_name_has_that_name_unless_the_user_says_otherwise():
    text = "Name: Biscuit\nPony"
    [question] = questions(text)
    assert who(text) == {"Biscuit": ("pony", [])}
    assert "Biscuit’s pony" in loads_in(text, answers={question.name: "owner"})


@pytest.mark.parametrize(
    "text",
    [
        "Name: Grimna\nGear: sword\n\nName: Biscuit\nPony, ridden by Grimna\nEquipment: saddle",
        "Name: Grimna\nGear: sword\n\nName: Biscuit\nType: pony\nRider: Grimna\nGear: saddle",
        "## Biscuit, pony (ridden by Grimna)\nsaddle\n## Grimna\nsword",
        "Grimna, fighter 3: sword; rides Biscuit\nBiscuit, pony: saddle",
        "Grimna, fighter 3, mounted on the pony: sword\nBiscuit, pony: saddle",
        "Name: Grimna\nGear: sword\nBiscuit (pony): saddle\nRides: Biscuit",
    ],
)
def test_a_rider_is_seated(text):
    assert who(text) == {"Grimna": ("human", ["Sword"]), "Biscuit": ("pony", ["Saddle"])}
    assert seats(text) == {"Grimna": "Biscuit"}
    assert read(text).warnings == []


def test_what_someone_rides_need_not_be_listed_again():
    assert seats("Name: Odo\nGear: mace\nRides a mule named Patience") == {"Odo": "Patience"}


def test_an_animal_is_hitched_to_what_it_pulls():
    assert seats("Dobbin, draught horse, pulls the cart\n\nCart: 2 tents") == {"Dobbin": "Cart"}


@pytest.mark.parametrize("others", ["", "\n\nName: Grimna\nType: mule"])
def test_a_rider_who_cannot_be_found_is_pointed_out(others):
    [warning] = read(f"Name: Biscuit\nPony, ridden by Grimna{others}").warnings
    assert warning.startswith("Biscuit: “ridden by Grimna” was left out")


@pytest.mark.parametrize(
    "ann",
    [
        "Name: Ann\nGear: sword, shield, rides Bess",
        "Name: Ann\nGear: sword; rides Bess; shield",
        "Ann, fighter 1: sword, rides Bess, shield",
    ],
)
def test_a_seat_among_the_gear_is_no_item(ann):
    text = f"{ann}\n\nBess - riding horse, saddle"
    assert who(text) == {"Ann": ("human", ["Sword", "Shield"]), "Bess": ("riding_horse", ["Saddle"])}
    assert seats(text) == {"Ann": "Bess"}


def test_a_mount_may_be_called_by_a_name():
    assert who("Name: Ann\nMount: pony called Biscuit")["Biscuit"] == ("pony", [])


@pytest.mark.parametrize(
    "text",
    [
        "Cart pulled by Old Tom the mule: tent",
        "Cart pulled by Old Tom the mule:\n- tent",
        "## Cart pulled by Old Tom the mule\nCargo: tent",
        "Cart (drawn by a mule called Old Tom): tent",
        "Cart pulled by Old Tom: tent\nOld Tom, mule: nothing",
    ],
)
def test_a_cart_and_what_pulls_it_are_two_entries(text):
    assert who(text) == {"Cart": ("cart", ["Tent"]), "Old Tom": ("mule", [])}
    assert seats(text) == {"Old Tom": "Cart"}
    assert read(text).warnings == []


@pytest.mark.parametrize(
    ("team", "names"),
    [
        ("2 mules", ["Mule 1", "Mule 2"]),
        ("a pair of mules", ["Mule 1", "Mule 2"]),
        ("Tom the mule and Bess the mule", ["Tom", "Bess"]),
    ],
)
def test_a_team_may_be_several_animals(team, names):
    assert seats(f"Wagon drawn by {team}: tent") == dict.fromkeys(names, "Wagon")


def test_each_cart_has_its_own_mule():
    entries = read("Cart pulled by a mule: tent\nCart pulled by a mule: rope").entries
    assert [entry.hitched_to for entry in entries] == [None, 0, None, 2]


@pytest.mark.parametrize("gap", [", ", "\n", "\n- "])
def test_an_owners_gear_goes_on_after_their_cart(gap):
    text = "Name: Ann\nGear:" + gap.lstrip(",") + gap.join(["sword", "cart pulled by a mule", "shield"])
    assert who(text)["Ann"] == ("human", ["Sword", "Shield"])
    assert seats(text) == {"Ann’s mule": "Ann’s cart"}


def test_a_picture_that_is_drawn_by_someone_is_a_thing():
    assert who("Name: Ann\nPortrait drawn by Otto") == {"Ann": ("human", ["Portrait drawn by Otto"])}


@pytest.mark.parametrize(
    "text", ["Cart: tent\nCargo: tent", "Name: Cart\nType: cart\nCargo:\n- tent\n- tent"]
)
def test_cargo_is_a_vehicles_gear(text):
    assert loads_in(text) == {"Cart": 400}
    assert read(text).warnings == []


def test_someones_cargo_is_on_their_cart_unless_the_user_says_otherwise():
    text = "Name: Ann\nGear: sword, mule, cart\nCargo: tent"
    [question] = questions(text)
    assert loads_in(text) == {"Ann": 60, "Ann’s mule": 0, "Ann’s cart": 200}
    assert loads_in(text, answers={question.name: "owner"})["Ann"] == 260


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "horse", ["Dobbin (draft horse), pulls the cart", "Dobbin - draft horse, pulls the cart, bridle"]
)
def test_gear_under_a_cart_is_not_on_the_horse_above(horse, gap):
    text = f"{horse}{gap}Cart\n20 torches"
    assert who(text, "adnd")["Cart"] == ("cart", ["Torch"])
    assert "Torch" not in who(text, "adnd")["Dobbin"][1]
    assert seats(text, "adnd") == {"Dobbin": "Cart"}


@pytest.mark.parametrize(
    "horse",
    [
        "Blitz - light warhorse with saddle and harness",
        "Blitz (light warhorse) with saddle and harness",
        "Blitz the warhorse, wearing saddle and harness",
        "Blitz: light warhorse carrying saddle, harness",
    ],
)
def test_a_named_animal_may_be_said_to_be_with_its_gear(horse):
    text = f"Name: Karl\nTrappings: sword\nMoney: 5 GC\nRides: Blitz\n\n{horse}"
    assert who(text, "wfrp2")["Blitz"] == ("warhorse", ["Saddle", "Harness"])
    assert seats(text, "wfrp2") == {"Karl": "Blitz"}
    assert read(text, "wfrp2").warnings == []


@pytest.mark.parametrize("system", ["adnd", "wfrp1"])
@pytest.mark.parametrize("field", ["Mount: Bess", "Steed: Bess (see below)", "Class: Fighter  Mount: Bess"])
@pytest.mark.parametrize("pony", ["Bess (pony)", "Bess (pony)\nsaddle"])
def test_a_mount_that_is_only_named_seats_its_rider(system, field, pony):
    text = f"Name: Ann\nGear: dagger\n{field}\n\n{pony}"
    assert who(text, system)["Ann"] == ("human", ["Dagger"])
    assert seats(text, system) == {"Ann": "Bess"}


def test_a_mount_that_is_not_in_the_text_is_a_warning_and_no_item():
    roster = read("Name: Ann\nMount: Bess")
    assert roster.entries[0].items == []
    [warning] = roster.warnings
    assert warning.startswith("Ann: “Mount: Bess” was left out")
