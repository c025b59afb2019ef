"""Removing a terrain or a type that stored rows name."""

from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from movement_site.campaigns.changes import Change, commit
from movement_site.campaigns.uses import uses_of
from movement_site.encounters.models import Combatant, EncounterTable
from movement_site.journeys.loading import load_plan
from movement_site.journeys.models import Day
from movement_site.maps.models import Chunk
from movement_site.roster.models import Entry
from movement_site.today.models import Meeting
from movement_site.transfer.campaign_file import importing
from movement_site.ui.rows import as_data
from rules.text.files import Unreadable
from rules.text.refusals import Refused
from tests.site.house_rules_table import set_tables
from tests.site.journeys.journey_table import FOREST, QUIET, SEA, planned
from tests.site.maps.map_table import add_map, draw, put, rectangle, terrain_seen
from tests.site.table import everything_stored, text_of

NO_FOREST = {"replacing": {"terrains": {"forest": "taiga"}}, "terrains": {"forest": None, "taiga": {}}}


def uses(table, id, *keys):
    return uses_of(table.campaign, table.campaign.system.tables[id], keys)


def imported(table):
    upload = importing.prepare(BytesIO(table.get("export_campaign").getvalue()), table.user)
    importing.confirm(upload)
    return upload.answers["warnings"], upload.campaign


@pytest.fixture
def woods(table):
    """A hidden map of forest, with a leg, a table and an encounter there."""
    table.add("Ann")
    map = add_map(table, rectangle(20, 2, "forest"), hidden="true")
    planned(table, FOREST)
    table.do("new_encounter_table", where="forest", text="1-6 an ogre")
    put(table, map, "0101")
    table.do("call_for_meeting", table.group)
    return map


def test_uses_are_counted_in_words(table, woods):
    assert sorted(uses(table, "terrains", "forest", "swamp").pop("forest")) == [
        "1 encounter on Today",
        "1 encounter table (set aside if the replacement has its own)",
        "1 leg of a journey",
        "40 hexes",
    ]
    assert uses(table, "terrains", "swamp") == {}


def test_a_terrain_is_replaced_everywhere(table, woods):
    set_tables(table, **NO_FOREST)
    assert set(terrain_seen(table, woods).values()) == {"taiga"}
    assert len(uses(table, "terrains", "taiga")["taiga"]) == 4
    assert "The terrain is taiga" in text_of(table.today())


def test_a_replacement_can_be_undone(table, woods):
    before = everything_stored()
    set_tables(table, **NO_FOREST)
    table.undo()
    assert everything_stored() == before


def test_players_read_of_the_change_though_it_touched_a_hidden_map(table, player, woods):
    set_tables(table, **NO_FOREST)
    assert "Changed the house rules." in text_of(player.get("log"))


def test_a_second_table_for_one_terrain_is_set_aside_and_can_be_used_again(table, woods):
    table.do("new_encounter_table", where="hills", text="1-6 a troll")
    set_tables(table, {"terrains": {"forest": "hills"}}, terrains={"forest": None})
    ogres, trolls = EncounterTable.objects.all()
    assert (str(ogres), ogres.text, str(trolls)) == ("Set aside", "1-6 an ogre", "Hills")
    assert "Set aside" in text_of(table.get("encounter_table", ogres))
    table.do("encounter_table", ogres, where="swamp", text=ogres.text)
    assert str(EncounterTable.objects.first()) == "Swamp"


def test_types_are_replaced_on_the_roster_and_where_they_are_hired(table):
    table.add("Ann")
    table.add("Ned", "mount", "mule", copies=3)
    journey = planned(table, FOREST | {"hired_transport": "mule"})
    assert sorted(uses(table, "mounts", "mule")["mule"]) == ["1 leg of a journey", "3 mounts on the roster"]
    set_tables(table, {"mounts": {"mule": "yak"}}, mounts={"mule": None, "yak": {}})
    assert Entry.objects.filter(type="yak").count() == 3
    assert journey.legs.get().hired_transport == "yak"


def test_a_voyage_keeps_its_damage_and_its_account_when_its_vessel_is_replaced(table):
    table.add("Ann")
    journey = planned(table, SEA)
    day = table.play(journey, 3, 4, QUIET)
    Day.objects.update(damaged=True)
    set_tables(table, {"vessels": {"small_sailing_ship": "longship"}}, vessels={"small_sailing_ship": None})
    yesterday = load_plan(table.seat, journey).yesterday
    assert (yesterday.hired_vessel, yesterday.damaged, yesterday.lines) == ("longship", True, day.lines)


def test_a_creature_whose_type_is_gone_still_goes_to_the_tracker(table):
    table.add("Ann")
    set_tables(table, vessels={"longship": None})
    table.do("call_for_meeting", table.group)
    Meeting.objects.update(name="Longship")
    table.do("track_meeting", Meeting.objects.get(), quarry="party")
    foe = Combatant.objects.get(entry=None)
    assert (foe.type, foe.stand_in.stats.sailing_miles_per_day) == ("", 90)


def test_what_is_in_use_cannot_be_removed_with_nothing_in_its_place(table, woods):
    with pytest.raises(Refused, match=r"the terrain “Forest”, which is in use: .*40 hexes"):
        set_tables(table, terrains={"forest": None})


def test_adding_a_terrain_cannot_be_undone_once_it_is_painted(table, woods):
    added = set_tables(table, terrains={"glacier": {}})
    draw(table, woods, "glacier", "0101 0102")
    assert "the terrain “Glacier”, which is in use: 2 hexes." in table.undo(added)


def test_a_deleted_entry_cannot_come_back_once_its_type_is_gone(table):
    mule = table.add("Ned", "mount", "mule")
    deleted = commit(table.seat, lambda change: change.delete(mule) or "Removed Ned.")
    set_tables(table, mounts={"mule": None})
    assert "That needs the type “Mule”, which is not in this campaign’s rules." in table.undo(deleted)
    assert not Entry.objects.exists()


def test_forms_that_were_opened_before_a_removal_are_refused(table):
    set_tables(table, mounts={"mule": None}, terrains={"forest": None})
    journey = table.new_journey()
    pages = [
        table.post("new_entry", "mount", name="Ned", type="mule", copies=1, group=table.group.pk),
        table.post("journey", journey, save="yes", name="Trip", **as_data("legs", [FOREST])),
        table.post("new_encounter_table", where="forest", text="1-6 an ogre"),
    ]
    assert ["may have been removed" in text_of(page) for page in pages] == [True] * 3


def test_checking_an_ordinary_change_costs_no_query(table):
    mule, change = table.add("Ned", "mount", "mule"), Change(table.seat, 0)
    change.save(mule, name="Ted")
    with CaptureQueriesContext(connection) as queries:
        change.check()
    assert len(queries) == 0


def test_a_campaign_is_imported_whole_though_its_log_names_what_is_gone(table, woods):
    table.add("Ned", "mount", "mule")
    table.add("Ted", "mount", "mule")
    replacing = {"terrains": {"forest": "taiga"}, "mounts": {"mule": "yak"}}
    set_tables(table, replacing, terrains=NO_FOREST["terrains"], mounts={"mule": None, "yak": {}})
    warnings, copy = imported(table)
    assert warnings == []
    assert uses_of(copy, copy.system.terrain.table, ["taiga"]) == uses(table, "terrains", "taiga")
    table.campaign = copy
    table.undo()
    assert Entry.objects.filter(campaign=copy, type="mule").count() == 2


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Chunk, {"terrain": "0" * 256 + " ice"}),
        (Meeting, {"terrain": "ice"}),
        (EncounterTable, {"terrain": "ice"}),
    ],
)
def test_a_file_whose_rows_name_an_unknown_terrain_is_refused(table, woods, model, values):
    model.objects.update(**values)
    with pytest.raises(Unreadable, match="needs the terrain “ice”"):
        imported(table)
