"""Terrains as a table that a campaign changes, in every system."""

from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from rules.maps import chunks, text_mapper
from rules.maps.geometry import hex_at
from rules.maps.hexmap import HexMap
from rules.maps.proposals import propose
from rules.maps.terrain import DOWNSTREAM, UPSTREAM
from rules.text.refusals import Refused
from tests.rules.helpers import adnd, becmi, system24, wfrp1, wfrp2
from tests.rules.maps.hex_worlds import travellers

GAMES = [becmi, wfrp1, wfrp2, adnd, system24]
FORTY = {f"land_{number}": {} for number in range(40)}


def terrain_of(game, **terrains):
    return game.with_tables(terrains=terrains).system.terrain


def legs_over(game, *terrains):
    """The legs of the route down a map one hex wide."""
    hex_map = HexMap({hex_at(1, row): terrain for row, terrain in enumerate(terrains, 1)})
    walker = game.bearer("Ann", next(iter(game.system.catalogues["character"].listings)))
    fastest, _ = propose(hex_map, travellers(game, walker), [hex_at(1, 1), hex_at(1, len(terrains))])
    return fastest.itinerary.legs


@pytest.mark.parametrize(
    ("game", "figures", "field", "expected"),
    [
        (becmi, {"speed": 0.25}, "terrain", "glacier"),
        (wfrp1, {"difficult": True}, "difficult_ground", True),
        (wfrp2, {"hampers": True}, "hampered", True),
        (adnd, {"factor": "1/3"}, "terrain_factor", Fraction(1, 3)),
        (system24, {"penalty": 3}, "terrain_penalty", 3),
    ],
)
def test_a_route_over_an_own_terrain_is_a_leg_with_its_figure_and_name(game, figures, field, expected):
    (leg,) = legs_over(game.with_tables(terrains={"glacier": figures}), "glacier", "glacier")
    assert getattr(leg.plan.leg, field) == expected
    assert leg.plan.name == "Glacier"


def test_a_changed_and_renamed_terrain_sets_the_days_and_keeps_its_capitals():
    game = becmi.with_tables(terrains={"forest": {"name": "Old Wood", "speed": 0.25}})
    (leg,) = legs_over(game, "forest", "forest")
    assert (leg.plan.name, leg.timing.days) == ("Old Wood", 1)


@pytest.mark.parametrize(
    ("game", "tables", "field", "down", "up"),
    [
        (becmi, {"map_current": 10}, "current", 10, -10),
        (adnd, {"map_currents": {"downriver": 2, "upriver": 0.25}}, "current_factor", 2, Fraction(1, 4)),
        (system24, {"map_current": 3}, "current", 3, -3),
    ],
)
def test_a_rivers_current_is_a_figure(game, tables, field, down, up):
    terrain = game.with_tables(**tables).system.terrain
    assert [getattr(terrain.leg(Fraction(3), way), field) for way in (DOWNSTREAM, UPSTREAM)] == [down, up]
    assert [step.origin for step in terrain.rulings].count(Origin.HOUSE) == 1


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (adnd, "forest, hills, desert and broken land are ¾ × speed; mountain, swamp and jungle are ½."),
        (system24, "forest, hills, desert and broken land take 1 off MR; mountain, swamp and jungle take 2."),
        (wfrp1, "forest, hills, mountain, swamp, jungle, desert and broken land are difficult ground."),
        (wfrp2, "travel is hampered in forest, hills, mountain, swamp, jungle, desert and broken land."),
    ],
)
def test_the_books_ruling_is_made_from_its_table(game, text):
    first = game.system.terrain.rulings[0]
    assert (first.text, first.origin) == (f"Off a road, {text}", Origin.RULING)


def test_the_screen_shows_an_own_terrain_as_a_house_rule():
    panel = terrain_of(adnd, glacier={"factor": 0.25}).panel
    assert panel.tables[0].rows[-1] == ["Glacier", "¼ × speed"]
    assert "are ½; glacier is ¼. The book has “Off a road, forest" in panel.rules[0].text
    assert panel.rules[0].origin is Origin.HOUSE


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("terrains", "path"),
    [
        ({"water": {"name": "Shallows"}}, "terrains.water.name"),
        ({"forest": {"name": "WATER"}}, "terrains.forest.name"),
        ({"clear": None}, "terrains.clear"),
        ({"ice": {"colour": "red;"}}, "terrains.ice.colour"),
    ],
)
def test_what_makes_no_sense_is_refused_at_its_cell(game, terrains, path):
    with pytest.raises(Refused) as refusal:
        game.with_tables(terrains=terrains)
    assert refusal.value.field == path


@pytest.mark.parametrize("game", GAMES)
def test_with_only_clear_left_a_map_offers_that_and_water(game):
    terrain = terrain_of(game, **dict.fromkeys(game.system.terrain.table.book.keys() - {"clear"}))
    assert terrain.offered == {"clear": "Clear", "water": "Water"}
    assert len(terrain.rulings) == len(game.system.terrain.rulings)


def test_every_new_terrain_gets_a_colour_of_its_own_which_it_then_keeps():
    system = becmi.with_tables(terrains=FORTY).system
    assert len(set(system.terrain.colours.values())) == 51
    stored = system.changed_tables["terrains"]
    del stored["land_0"]
    assert terrain_of(becmi, **stored).colours["land_1"] == system.terrain.colours["land_1"]


def test_a_square_holds_every_terrain_that_a_campaign_can_have():
    hexes = dict(zip(chunks.hexes_of((0, 0)), terrain_of(becmi, **FORTY).names, strict=False))
    packed = chunks.pack((0, 0), hexes)
    assert chunks.is_packed(packed)
    assert chunks.unpack((0, 0), packed) == hexes
    assert chunks.count_hexes(packed) == dict.fromkeys(hexes.values(), 1)


def test_a_square_of_usual_terrains_is_letters_alone():
    assert chunks.pack((0, 0), {hex_at(0, 0): "forest", hex_at(1, 0): "water"}) == "f~" + "-" * 254


@pytest.mark.parametrize(
    "text", ["0" * 256, "1" * 256 + " ice", "0" * 256 + " ice ice", "0" * 256 + " ", "f"]
)
def test_a_square_whose_letters_and_legend_disagree_is_not_one(text):
    assert not chunks.is_packed(text)


OWN = {"salt": {"name": "Salt Flats"}, "sand": {}, "grass": {}, "forest": {"name": "Woods"}, "hills": None}


@pytest.mark.parametrize(
    ("words", "terrain"),
    [
        ("salt", "salt"),
        ("white salt-flats village", "salt"),
        ("Salt Flats", "salt"),
        ("woods", "forest"),
        ("sand", "sand"),
        ("sand mountain", "mountain"),
    ],
)
def test_a_file_gives_a_terrain_by_its_key_or_name(words, terrain):
    imported = text_mapper.read(f"0101 {words}", terrain_of(adnd, **OWN).names)
    assert (imported.hex_map.terrain, imported.warnings) == ({hex_at(1, 1): terrain}, [])


def test_every_terrain_comes_back_from_a_file_as_it_was():
    names = terrain_of(becmi, **OWN).names
    hex_map = HexMap({hex_at(1, row): key for row, key in enumerate(names, 1)})
    assert text_mapper.read(text_mapper.write(hex_map, ""), names).hex_map.terrain == hex_map.terrain


def test_a_file_says_what_took_a_removed_terrains_place():
    imported = text_mapper.read("0101 hill\n0102 hills\n0103 forest-hill", terrain_of(adnd, **OWN).names)
    assert [*imported.hex_map.terrain.values()] == ["clear", "clear", "forest"]
    assert imported.warnings == [
        "This campaign has no hills, so clear took its place in 2 hexes.",
        "This campaign has no hills, so woods took its place in 1 hex.",
    ]
