from movement_site.campaigns.changes import commit
from movement_site.encounters import bestiary
from movement_site.encounters.models import Creature, EncounterTable
from movement_site.encounters.sharing import adopt_lists, list_differences, shared_lists
from rules.encounters.own_creatures import OwnCreature
from rules.importing.house_rules import HouseRules
from tests.site.routes.encounters import add_creature, add_table
from tests.site.table import message_beside, text_of


def test_pasted_creatures_are_one_secret_change_that_can_be_undone(table):
    add_creature(table, "Snark", 30)
    table.do("paste_creatures", rows="Name,Speed,Plural,Kind\nsnarks,90\nGiant louse,60,giant lice,animal")
    assert bestiary.find_creature(table.seat, "giant lice")[:4] == ("Giant louse", "giant lice", 60, "mount")
    assert bestiary.find_creature(table.seat, "snark").speed == 90
    event = table.campaign.events.latest("pk")
    assert event.hidden
    table.do("undo", event)
    assert list(Creature.objects.values_list("name", "speed")) == [("Snark", "30")]


def test_pasted_tables_replace_those_of_their_terrains(table):
    add_table(table, "1 elves", "forest")
    table.do("paste_encounter_tables", rows="Roll,Forest,Hills\n1,orcs,wolves")
    assert dict(EncounterTable.objects.values_list("terrain", "text")) == {
        "forest": "1 orcs",
        "hills": "1 wolves",
    }
    assert table.campaign.events.latest("pk").sentence == (
        "Saved 2 encounter tables, for forest and hills. That replaces what there was for forest."
    )


def test_a_bad_row_is_named_beside_the_box_and_nothing_is_saved(table):
    response = table.post("paste_creatures", rows="Name,Speed\nSnark,90\nBoojum,fast")
    assert "Row 3, under Speed: “fast”" in message_beside(response, "rows")
    assert not Creature.objects.exists()


def test_what_was_left_out_is_shown(table):
    response = table.post("paste_creatures", rows="Name,Speed,HD\nSnark,90,3")
    assert "The column “HD” is not known, and was left out." in text_of(response)


def test_a_download_has_no_places_table_and_a_player_gets_nothing(table, player):
    add_creature(table, "Snark", 30)
    add_table(table, "1 elves", "forest")
    add_table(table, "1 bears", f"place-{table.new_place('Cave').pk}")
    assert shared_lists(table.seat) == ([OwnCreature("Snark", 30)], {"forest": "1 elves"})
    assert shared_lists(player.seat) == ([], {})


def test_a_files_lists_are_previewed_and_then_added_with_nothing_removed(table):
    add_creature(table, "Snark", 30)
    add_table(table, "1 elves", "forest")
    add_table(table, "1 bats", "underground")
    rules = HouseRules(
        creatures=[OwnCreature("Wolf", 200), OwnCreature("Boojum", 10)],
        encounter_tables={"forest": "1 orcs\n2 trolls", "": "1 bandits"},
    )
    assert list_differences(table.seat, rules) == [
        ("Creature: Wolf", "180 ft a turn", "200 ft a turn"),
        ("Creature: Boojum", "", "10 ft a turn"),
        ("Encounter table: Forest", "1 elves", "1 orcs; 2 trolls"),
        ("Encounter table: Anywhere else", "", "1 bandits"),
    ]
    commit(table.seat, lambda change: adopt_lists(change, rules) or "Imported house rules.")
    assert list_differences(table.seat, rules) == []
    assert (Creature.objects.count(), EncounterTable.objects.count()) == (3, 3)
