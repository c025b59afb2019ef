from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from rules.importing.gear.reader import GearReader, is_ordinary_gear, listed_as
from rules.importing.sheets.template import template
from rules.loads.equipment import Equipment, Light
from rules.loads.equipment_table import figures_of
from rules.loads.money import Currency
from rules.loads.worth import exact_worth
from rules.text.refusals import Refused
from tests.rules.helpers import adnd, becmi, origin_of, system24, wfrp1, wfrp2

every_game = pytest.mark.parametrize("game", [becmi, wfrp1, wfrp2, adnd, system24], ids=repr)


def read(system, line, remembered=()):
    reader = GearReader(system, remembered=remembered)
    things = reader.read(line)
    assert reader.answers.questions == []
    return [thing.item for thing in things]


def everything(things):
    return [inner for thing in things for inner in (thing.item, *everything(thing.contents))]


@every_game
def test_the_table_has_a_row_for_each_thing_and_comes_first(game):
    table = game.system.lists[0]
    assert (table.id, list(table.book.labels.values())) == (
        "equipment",
        [thing.name for thing in game.system.equipment],
    )
    assert ("counts_as" in table.columns) == bool(game.system.gear_roles)


@every_game
def test_every_kit_outlives_the_renaming_of_everything(game):
    things = [thing for thing in game.system.equipment if not thing.is_coin]
    names = {
        thing.key: {"name": f"Zz{chr(97 + at // 26)}{chr(97 + at % 26)}q"} for at, thing in enumerate(things)
    }
    system = game.with_tables(equipment=names).system
    assert [figures_of(thing) for thing in system.equipment] == [*map(figures_of, game.system.equipment)]
    assert [listed_as(system, thing.name).key for thing in things] == [*names]
    for kit in system.kits:
        before, after = (everything(GearReader(one).read(kit)) for one in (game.system, system))
        assert [(item.quantity, item.weight) for item in after] == [
            (item.quantity, item.weight) for item in before
        ]


def test_a_changed_weight_reaches_a_line_of_gear_by_either_name():
    system = becmi.with_tables(
        equipment={"rope_50_ft": {"name": "Hemp line", "weight": 75, "cost": 1}}
    ).system
    for line in ("100' rope", "2 hemp lines"):
        assert [(item.quantity, item.weight, item.worth) for item in read(system, line)] == [
            (2, 75_000, 1000)
        ]


def test_a_thing_of_its_own_has_all_that_its_row_says():
    own = {
        "creel": {"weight": "2/3", "capacity": 30},
        "lamellar": {"weight": 33, "is_worn": True, "counts_as": "scale"},
        "glow_stick": {"weight": 1, "light": "torch", "is_supply": True},
    }
    system = adnd.with_tables(equipment=own).system
    creel, lamellar = read(system, "creel, lamellar")
    assert (creel.weight, creel.is_container, creel.capacity) == (667, True, 30_000)
    assert (lamellar.state, lamellar.counts_as) == ("worn", "scale")
    assert listed_as(system, "glow sticks").light is Light.TORCH


@pytest.mark.parametrize(
    "name", ["Sword +1", "Silk rope (50 ft)", "Ruby", "Bow & arrows", "Épée", "Pot, iron"]
)
def test_a_thing_of_its_own_is_found_by_its_very_name(name):
    system = becmi.with_tables(equipment={"own": {"name": name, "weight": 7}}).system
    assert [(item.name, item.weight) for item in read(system, name)] == [(name, 7000)]


def test_the_list_wins_over_what_is_remembered():
    system = becmi.with_tables(equipment={"jade_idol": {"weight": 500}}).system
    assert [item.weight for item in read(system, "idol jade", [Equipment("Idol, jade", 900)])] == [500_000]


def test_a_coin_may_be_lighter_and_is_worth_the_same():
    system = wfrp1.with_tables(
        equipment={"brass_pennies": {"weight": 0.1}, "gold_crowns": {"weight": 0}}
    ).system
    assert system.coin.weight == 0
    assert Currency(system.equipment).kinds[Fraction(1, 240)].weight == Fraction(1, 10)
    assert (
        origin_of(
            "A gold crown has an encumbrance of 0", [rule for panel in system.screen for rule in panel.rules]
        )
        is Origin.HOUSE
    )


@pytest.mark.parametrize(
    ("given", "path"),
    [
        ({"gold_coins": {"cost": 2}}, ("gold_coins", "cost")),
        ({"gold_coins": {"name": "Ducats"}}, ("gold_coins", "name")),
        ({"torch": None}, ("torch",)),
        ({"own": {"name": "12"}}, ("own", "name")),
        ({"own": {"counts_as": "plate"}}, ("own", "counts_as")),
        (
            {"iron_rations_a_week": {"food_days": 0}, "standard_rations_a_week": {"food_days": 0.0001}},
            ("iron_rations_a_week", "food_days"),
        ),
    ],
)
def test_what_would_break_money_kits_or_food_is_refused_at_its_cell(given, path):
    with pytest.raises(Refused) as refusal:
        becmi.with_tables(equipment=given)
    assert refusal.value.path == ("equipment", *path)


@every_game
def test_own_things_are_on_the_screen_in_as_many_tables(game):
    book, ours = (
        next(panel.tables for panel in system.screen if panel.title == "Equipment")
        for system in (game.system, game.with_tables(equipment={"creel": {"weight": 3}}).system)
    )
    assert len(ours) == len(book)
    assert ["Creel", "3"] in ours[-1].rows


@pytest.mark.parametrize(
    ("game", "given", "said"),
    [
        (
            adnd,
            {"gold_pieces": {"weight": 0.02}},
            "with 50 coins to the pound. The book has 10 to the pound.",
        ),
        (becmi, {"hat": {"weightless_when_worn": True}}, "Belt and Hat. The book has clothes"),
    ],
)
def test_the_screens_sentences_follow_the_list(game, given, said):
    screen = game.with_tables(equipment=given).system.screen
    assert origin_of(said, [rule for panel in screen for rule in panel.rules]) is Origin.HOUSE


def test_a_template_needs_no_container_to_be_left():
    emptied = {"is_container": False, "capacity": 0, "has_weightless_contents": False}
    given = {thing.key: emptied for thing in becmi.system.equipment if thing.is_container}
    assert "Backpack" in template(becmi.with_tables(equipment=given).system)[2]


@pytest.mark.parametrize(
    ("game", "cost", "text"),
    [
        (becmi, "1/6", "16⅔ cp"),
        (becmi, "1/12", "8⅓ cp"),
        (becmi, "2.5", "2 gp 5 sp"),
        (becmi, "0", "0 gp"),
        (adnd, "1/4", "5 sp"),
        (wfrp1, "3/10", "6s"),
        (wfrp1, "1/8", "2s 6p"),
        (wfrp2, "1/240", "1p"),
        (wfrp1, "1/480", "½p"),
    ],
)
def test_a_cost_is_shown_in_coins(game, cost, text):
    assert game.system.equipment_table.cell_text("cost", Fraction(cost)) == text


@pytest.mark.parametrize(("stored", "count", "worth"), [(167, 6, 1), (333, 30, 10), (4, 240, 1), (5, 200, 1)])
def test_a_bundle_is_worth_what_it_cost(stored, count, worth):
    assert exact_worth(stored, count) == worth


@pytest.mark.parametrize(
    ("name", "worth", "is_ordinary"),
    [
        ("Rope (50 ft)", 1000, True),
        ("Rope (60 ft)", 1200, True),
        ("Rope (50 ft)", 90_000, False),
        ("Sword", 1000, False),
        ("Gem", 1000, False),
        ("Gold coins", 1000, False),
        ("Creel", 1000, True),
        ("Idol", 1000, False),
    ],
)
def test_gear_that_only_the_list_prices_is_ordinary(name, worth, is_ordinary):
    priced = {key: {"cost": 1} for key in ("rope_50_ft", "gem", "creel")}
    game = becmi.with_tables(equipment=priced | {"idol": {"cost": 1, "is_treasure": True}})
    assert is_ordinary_gear(game.system, name, worth) == is_ordinary
