"""What is guessed and suggested for gear that is nearly in the catalogue."""

import pytest

from tests.rules.importing.sheets import loads_in, questions, read


def test_a_tapestry_is_not_a_mistyped_taper():
    [question] = questions("Gear: tapestry", "adnd")
    assert list(question.options) == ["own", "skip"]


@pytest.mark.parametrize("words", ["sheild", "lantren", "lucky rope stone", "sword belt"])
def test_our_guess_at_a_thing_is_the_first_option(words):
    [question] = questions(f"Gear: {words}", "adnd")
    assert question.answer == next(iter(question.options))


@pytest.mark.parametrize("words", ["2-handed axe", "2 handed axe", "2h axe", "axe (2-handed)"])
def test_a_two_handed_weapon_may_be_written_with_a_figure(words):
    assert loads_in(f"Gear: {words}", "wfrp1") == {"Unnamed": 75}


def test_an_unlisted_two_handed_weapon_is_not_guessed_to_be_the_one_handed_one():
    [question] = questions("Gear: 2-handed flail", "wfrp2")
    assert question.answer == "Great weapon"


def test_the_figure_in_a_describing_word_is_no_count():
    [item] = read("Gear: 3-legged stool").entries[0].items
    assert (item.name, item.quantity) == ("3-legged stool", 1)


@pytest.mark.parametrize(
    "words", ["12 sacks of wool", "sack of flour", "barrel of ale", "barrel full of ale", "chest of silk"]
)
def test_a_full_container_does_not_weigh_as_an_empty_one(words):
    [question] = questions(f"Gear: {words}")
    assert question.text == "The catalogue has the weight of an empty one only. What is it?"
    assert question.answer == "own"


@pytest.mark.parametrize("words", ["large sack (wool)", "chest (silver)"])
def test_goods_in_a_containers_brackets_are_asked_about(words):
    [question] = questions(f"Gear: {words}")
    assert question.text == "The catalogue has the weight of an empty one only. What is it?"


@pytest.mark.parametrize(
    ("words", "load"),
    [
        ("waterskin filled with water", 30),
        ("wineskin with wine", 30),
        ("2 flasks full of oil", 20),
        ("backpack (leather)", 20),
    ],
)
def test_what_fills_a_skin_or_a_flask_is_weighed_once(words, load):
    assert (loads_in(f"Gear: {words}"), questions(f"Gear: {words}")) == ({"Unnamed": load}, [])


def test_a_full_container_may_be_given_its_weight():
    assert loads_in("Gear: 12 sacks of wool (200 cn each)") == {"Unnamed": 2400}


def test_a_barrel_of_ale_is_not_a_mistyped_quarrel_case():
    [question] = questions("Gear: 4 barrels of ale", "wfrp1")
    assert "Bolt case" not in question.options


def test_a_full_container_is_enough_to_begin_someones_list():
    assert list(loads_in("Ann: sword, shield\nCy: sack of wool")) == ["Ann", "Cy"]


@pytest.mark.parametrize(
    "words", ["2 gems (50gp, 500gp)", "gems (50 gp and 500 gp)", "2 gems worth 50gp and 500gp"]
)
def test_things_may_have_a_price_each(words):
    items = read(f"Gear: {words}").entries[0].items
    assert [(item.quantity, item.worth) for item in items] == [(1, 50_000), (1, 500_000)]


def test_prices_that_do_not_match_the_count_are_guessed_to_be_a_total():
    [warning] = read("Gear: 5 gems (50gp, 500gp)").warnings
    assert warning.endswith("Taken as: 50gp + 500gp in all.")


@pytest.mark.parametrize(("before", "guess"), [("", "Its worth"), ("sword, shield, ", "Coins as well")])
def test_money_that_ends_a_list_is_guessed_to_be_coins(before, guess):
    [question] = questions(f"Trappings: {before}keg of Bugman's (Enc 30), 5 GC 10/6", "wfrp2")
    assert question.options[question.answer] == guess


@pytest.mark.parametrize("system", ["becmi", "adnd"])
@pytest.mark.parametrize("gear", ["dagger, spell book (200 cn), lantern", "dagger, lantern, spell book"])
def test_a_list_with_a_labels_word_in_it_is_gear(system, gear):
    assert len(read(f"Name: Mirabel\n{gear}", system).entries[0].items) == 3


@pytest.mark.parametrize(
    ("lines", "names"),
    [
        ("Spells: sleep, web\ndagger, lantern", ["Dagger", "Lantern"]),
        ("Skills: Haggle\n- Dagger\n- Lantern", ["Dagger", "Lantern"]),
        ("Spells: sleep, web\nshield", []),
        ("Weapon proficiencies: mace, staff\ndagger", []),
    ],
)
def test_things_straight_after_spells_or_skills_are_a_question(lines, names):
    roster = read(f"Name: Mirabel\n{lines}")
    assert [item.name for item in roster.entries[0].items] == names
    [warning] = roster.warnings
    assert "Is it gear, or more of" in warning


def test_a_spell_that_is_named_after_a_thing_is_no_question():
    roster = read("Name: Mirabel\nSpells: sleep, web\nmirror image, wizard lock")
    assert (roster.entries[0].items, roster.warnings) == ([], [])


def test_spell_components_are_no_heading_over_spells():
    assert len(read("Name: Mirabel\nSpell components\ndagger\nlantern").entries[0].items) == 3
