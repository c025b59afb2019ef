import pytest

from rules.importing import opening
from rules.importing.gear.reader import GearReader
from rules.importing.sheets.template import template
from rules.importing.sheets.writer import as_csv, rows_of
from rules.interface.records import EntryRecord, RosterRecord
from rules.journeys.hiring import hire, land_types, take_up
from rules.loads.gear import Stack
from rules.loads.outfit import Outfit
from rules.loads.own_types import type_from
from rules.loads.stats import Kind
from rules.text.refusals import Refused
from tests.rules.helpers import COMPANY, adnd, becmi, system24, wfrp1, wfrp2

every_game = pytest.mark.parametrize("game", [becmi, wfrp1, wfrp2, adnd, system24], ids=repr)


def saved(game, kind, type, stacks=(), **overrides):
    return type_from(Outfit(game.system.catalogues[kind], type, overrides, stacks))


def with_only_own_types(game):
    tables = {
        catalogue.table.id: dict.fromkeys(catalogue.listings) | {f"odd_{kind}": {"name": f"Snark {kind}"}}
        for kind, catalogue in game.system.catalogues.items()
    }
    return game.with_tables(**tables)


def imported(system, data):
    return opening.read(opening.open_file(data), GearReader(system))


def team_of(game, type):
    return [animal.label for animal in hire(game.system.catalogues, type).team]


def test_a_type_keeps_an_entrys_options_but_not_its_crew():
    row = saved(becmi, Kind.VESSEL, "raft", sections=6, crew=2)
    table = becmi.system.catalogues[Kind.VESSEL].table
    written = table.write(type(table.book)({**table.book.labelled, "ferry": ("Ferry", row)}))
    stats = becmi.with_tables(vessels=written).system.catalogues[Kind.VESSEL].stats("ferry")
    assert (stats.hold, stats.crew) == (60_000, None)


def test_a_type_has_neither_damage_nor_the_armour_that_was_worn():
    plate = Stack(1, 1, None, "worn", 1, 45_000, "plate")
    row = saved(adnd, Kind.CHARACTER, "dwarf", [plate], damage=3, max_hp=20)
    assert (row.armour, row.damage, row.max_hp, row.body) == ("clothing", 0, 20, 150)


def test_a_type_has_picked_up_its_pack():
    row = saved(system24, Kind.CHARACTER, "human", pack="none", dropped_pack="heavy", leg_injuries=1)
    assert (row.pack, row.dropped_pack, row.leg_injuries) == ("heavy", "none", 0)


@every_game
def test_an_entry_with_no_figures_of_its_own_gives_its_types_row(game):
    for kind, catalogue in game.system.catalogues.items():
        assert [saved(game, kind, type) for type in catalogue.listings] == list(catalogue.table.book.values())


@pytest.mark.parametrize("given", [{"canoe": {"crew": 1}}, {"raft": {"home_made": True}}])
def test_what_belongs_to_one_entry_is_not_set_on_the_books_type(given):
    with pytest.raises(Refused, match=r"no such column|Set this on each entry"):
        becmi.with_tables(vessels=given)


def test_an_own_vehicle_is_hired_with_as_many_as_can_pull():
    game = becmi.with_tables(vehicles={"wain": {"small_team": 3}}, mounts={"mule": None})
    assert team_of(game, "wain") == ["draught horse"] * 6


def test_a_team_is_of_another_animal_when_the_books_is_gone():
    assert team_of(wfrp1.with_tables(mounts={"draft_horse": None}), "coach") == ["riding horse"] * 4


def test_a_vehicle_that_moves_by_itself_is_hired_alone():
    game = wfrp1.with_tables(vehicles={"steam_tank": {"self_moving": True}})
    party = game.party(game.bearer("Ann", "human"))
    step = take_up(party, COMPANY, hire(game.system.catalogues, "steam_tank"), 0).step
    assert step.text == "A hired steam tank takes all who are on foot and any extra load."


def test_an_own_mount_does_not_take_the_key_of_the_books_vehicle():
    assert land_types(becmi.with_tables(mounts={"cart": {}}).system.catalogues)["cart"] is Kind.VEHICLE


def test_a_capacity_takes_the_place_of_the_stated_one():
    assert hire(wfrp1.system.catalogues, "cart").stated_capacity
    assert (
        hire(
            wfrp1.with_tables(vehicles={"cart": {"capacity": 9e4}}).system.catalogues, "cart"
        ).stated_capacity
        is None
    )


@every_game
def test_hiring_and_the_template_need_none_of_the_books_types(game):
    game = with_only_own_types(game)
    assert set(team_of(game, "odd_vehicle")) == {"snark mount"}
    entries = imported(game.system, as_csv(template(game.system))).entries
    assert [entry.type for entry in entries] == ["odd_character", "odd_mount", "odd_mount", "odd_vehicle"]


def test_own_types_come_back_from_a_sheet_though_their_names_are_alike():
    system = becmi.with_tables(
        characters={"centaur": {}},
        mounts={"centaur": {}, "mule": {"name": "Hinny"}, "big": {"name": "Mule"}, "two": {"name": "Mules"}},
    ).system
    types = [(Kind.CHARACTER, "centaur"), *((Kind.MOUNT, type) for type in ("centaur", "mule", "big", "two"))]
    roster = RosterRecord([EntryRecord(f"No. {at}", *type) for at, type in enumerate(types)])
    read_back = imported(system, as_csv(rows_of(roster, system)))
    assert (read_back.entries, read_back.warnings) == (roster.entries, [])


def test_own_types_are_found_in_plain_text():
    system = becmi.with_tables(characters={"gnome": {}}, mounts={"giant_lizard": {}}).system
    roster = imported(system, b"Name: Pip\nRace: Gnome\nEquipment: sword, 2 giant lizards")
    assert [entry.type for entry in roster.entries] == ["gnome", "giant_lizard", "giant_lizard"]
