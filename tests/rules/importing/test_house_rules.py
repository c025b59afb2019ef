import json
import re
from fractions import Fraction

import pytest

from rules.encounters.own_creatures import OwnCreature
from rules.importing import opening
from rules.importing.gear.reader import GearReader
from rules.importing.house_rules import HouseRules, read_house_rules, write_house_rules
from rules.maps import text_mapper
from rules.registry import SYSTEMS
from rules.text.files import Unreadable
from tests.rules.helpers import Game, becmi

BECMI = becmi.system
BX_TEXT = BECMI.presets["bx"].text
BX = Game(BECMI.under(read_house_rules(BX_TEXT, BECMI).ruleset))


def actor(system, *items):
    document = {
        "name": "Ann",
        "type": "character",
        "system": {"details": {"class": "Fighter"}},
        "items": items,
    }
    return opening.read(opening.open_file(json.dumps(document).encode()), GearReader(system))


def test_a_file_reads_back_the_same_from_any_encoding():
    switch = BECMI.switches[0]
    tables = {"road_speed": "4/3", "mounts": {"camel": None, "ox": {"name": "Bœuf"}}}
    rules = HouseRules(
        "Ours",
        ("Ask the GM.",),
        BECMI.read_ruleset(tables, {switch.id: list(switch.readings)[1]}),
        (OwnCreature("Louse", Fraction(10, 3), "lice", "mount"),),
        {"": "1 bandits", "forest": "1-3 2d6 goblins\n4 an ogre"},
    )
    text = write_house_rules(BECMI, rules)
    assert '    {"name": "Louse", "speed": "10/3", "plural": "lice", "kind": "mount"}' in text.splitlines()
    for data in (text, text.encode("utf-16"), text.replace("\n", "\r\n").encode("utf-8-sig")):
        assert read_house_rules(data, BX.system) == rules


def test_the_preset_is_just_as_a_download_would_be():
    assert write_house_rules(BECMI, read_house_rules(BX_TEXT, BECMI)) == BX_TEXT


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ({"format": "other"}, "not a file of house rules"),
        ({"format": "marching-order-campaign"}, "a whole campaign"),
        ({"version": 2, "weather": 1}, "a later version"),
        ({"version": "1"}, "which version"),
        ({"system": "adnd"}, "for another system, “adnd”. This campaign plays BECMI."),
        ({"table": {}}, "does not know: “table”"),
        ({"notes": "one"}, "“notes” must be a list"),
        ({"switches": {"x": "y"}}, "The switch “x”: BECMI has no such switch."),
        ({"tables": {"x": 1}}, "The table “x”: There is no such table."),
        ({"tables": {"road_speed": 9}}, "Good road: Enter at most 4."),
        ({"tables": {"load_bands": [{"up_to": 1}]}}, "Load bands, row 1, column “feet_per_turn”: Give this"),
        (
            {"tables": {"equipment": {"sword": {"weight": -1}}}},
            "Equipment, row “sword”, column “weight”: Enter",
        ),
        (
            {"creatures": [{"name": "Snark", "speed": 0}]},
            "Creatures, row 1, column “speed”: Enter more than 0.",
        ),
        ({"creatures": [{"name": "Snark", "speed": 1}] * 2}, "Creatures, row 2: Snark is listed twice."),
        ({"encounter_tables": {"moon": ["1 orcs"]}}, "“moon”: There is no such terrain."),
        ({"encounter_tables": {"forest": ["1 orcs", "3 elves"]}}, "“forest”: Line 2: No line covers"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(parts, message):
    with pytest.raises(Unreadable, match=re.escape(message)):
        read_house_rules(json.dumps(json.loads(BX_TEXT) | parts), BECMI)


@pytest.mark.parametrize("read", [text_mapper.read, lambda text: opening.open_file(text.encode())])
def test_another_reader_says_what_the_file_is(read):
    with pytest.raises(Unreadable, match="This is a file of house rules"):
        read(BX_TEXT)


def test_the_preset_has_that_games_bands():
    loads = (400, 401, 600, 601, 800, 801, 1600, 1601)
    assert [BX.ask("speed", load=load).feet_per_turn for load in loads] == [120, 90, 90, 60, 60, 30, 30, 0]


def test_under_the_preset_a_missile_weapons_weight_includes_its_ammunition():
    reader = GearReader(BX.system)
    items = [thing.item for thing in reader.read("short bow, 20 arrows, crossbow, 30 quarrels")]
    assert [(item.weight, item.needs_weight) for item in items] == [
        (30_000, False),
        (0, False),
        (50_000, False),
        (0, False),
    ]
    assert reader.answers.questions == []


def test_under_the_preset_an_actor_with_870_cn_moves_at_30_ft_and_no_warning():
    plate = {"name": "Plate mail", "type": "armor", "system": {"weight": 500}}
    gold = {"name": "GP", "type": "item", "system": {"weight": 1, "quantity": {"value": 370}}}
    arrows = {"name": "Arrows", "type": "item", "system": {"weight": 0, "quantity": {"value": 20}}}
    roster = actor(BX.system, plate, gold, arrows)
    (ann,) = roster.entries
    load = sum(item.weight * item.quantity for item in ann.items) // 1000
    assert (load, BX.loaded(BX.bearer("Ann", ann.type, load)).rate, roster.warnings) == (870, 30, [])


def test_without_the_preset_an_actors_warning_points_to_it():
    assert actor(BECMI).warnings[0].endswith("The B/X preset of house rules has that game’s bands.")


def test_an_actor_has_only_a_type_that_the_campaign_has():
    assert actor(becmi.with_tables(characters={"human": None}).system).entries[0].type == ""
    assert actor(becmi.with_tables(characters={"fighter": {}}).system).entries[0].type == "fighter"


def test_a_file_for_a_known_system_is_refused_by_that_systems_name():
    with pytest.raises(Unreadable, match=re.escape("another system, BECMI. This campaign plays AD&D")):
        read_house_rules(BX_TEXT, SYSTEMS["adnd"], SYSTEMS.values())
