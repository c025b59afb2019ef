"""A GM changes a table on the screen."""

import re

import pytest

from movement_site.roster.models import Entry, Item
from rules.registry import SYSTEMS
from tests.site.house_rules.editing import Editor, stored
from tests.site.table import Table, message_beside, sign_up, text_of


def bands(table):
    return Editor(table, "rule_table", "load_bands")


def terrains(table):
    return Editor(table, "rule_table", "terrains")


def test_the_preview_says_who_changes_speed_and_saves_nothing(table):
    table.add("Ann", load=450)
    table.add("Bo", load=100)
    preview = bands(table).type(0, up_to=500).preview()
    assert "Ann changes speed The party: 24 miles a day, from 18 miles a day." in preview
    assert "Ann 18 miles a day 24 miles a day" in preview
    assert "Bo " not in preview
    assert stored(table) == {}


@pytest.mark.postgres
def test_a_change_reaches_the_roster_is_logged_and_can_be_undone(table):
    table.add("Ann", load=450)
    bands(table).type(0, up_to=500).save()
    assert table.group_speed() == "24 miles a day"
    assert table.campaign.events.first().sentence == (
        "Changed a house rule. Load bands. Row 1: load up to 500 cn, speed 120 ft a turn "
        "(before: load up to 400 cn, speed 120 ft a turn)."
    )
    table.undo()
    assert stored(table) == {}
    assert table.group_speed() == "18 miles a day"


def test_a_band_is_added_moved_and_removed(table):
    editor = bands(table).press("add:").type(5, up_to=2000, feet_per_turn=20)
    editor.press(f"up:{editor.prefix(5)}").press(f"remove:{editor.prefix(0)}").save()
    assert [band["up_to"] for band in stored(table)["load_bands"]] == [800, 1200, 1600, 2000, 2400]


def test_a_row_that_has_just_been_added_is_not_yet_called_wrong(table):
    assert message_beside(bands(table).send(rows="add:"), "up_to") == ""


@pytest.mark.parametrize(
    ("cells", "column", "message"),
    [
        ({"up_to": "300"}, "up_to", "Each load must be more than the last. The row above has 400."),
        (
            {"feet_per_turn": "150"},
            "feet_per_turn",
            "A heavier load cannot be faster. The row above has 120.",
        ),
        ({"up_to": "lots"}, "up_to", "Enter a number, such as 12 or 2.5."),
        ({"up_to": ""}, "up_to", "Enter a number."),
    ],
)
def test_a_table_that_makes_no_sense_is_refused_beside_the_cell(table, cells, column, message):
    editor = bands(table).type(1, **cells)
    page = editor.send(save="yes")
    assert (page.status_code, message_beside(page, f"rows-1-{column}")) == (422, message)
    assert editor.values[f"rows-1-{column}"] == cells[column]
    assert stored(table) == {}


def test_an_emptied_box_takes_the_books_figure(table):
    terrains(table).type("forest", speed="1/2", lost_in_six=5).save()
    terrains(table).type("forest", speed="").save()
    assert stored(table) == {"terrains": {"forest": {"lost_in_six": 5}}}


def test_a_table_is_put_back_to_the_book(table):
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    Editor(table, "reset_rule_table", "road_speed").save()
    assert stored(table) == {}
    assert table.campaign.events.first().sentence == "Good road: back to the book."


def test_a_player_reads_the_house_rules_and_cannot_open_the_editor(table, player):
    terrains(table).type("forest", speed="1/2").save()
    screen = text_of(player.get("campaign_screen"))
    assert "Forest × ½ book: × ⅔" in screen
    assert table.url("rule_table", "terrains") not in player.get("campaign_screen").text
    assert player.get("rule_table", "terrains").status_code == 403


def test_the_public_screen_stays_the_books(table, client):
    terrains(table).type("forest", speed="1/2").save()
    assert "book:" not in text_of(client.get("/rules/becmi/"))


def test_a_new_terrain_can_be_travelled_and_its_name_stays_text(table):
    editor = terrains(table).press("add:")
    editor.type(-1, name="<b>Ice</b> field", speed="1/4").save()
    page = table.get("group_calculator", "wilderness", feet_per_turn=120, terrain="b_ice_b_field")
    assert "6 miles a day" in text_of(page)
    assert "<b>Ice" not in page.text + table.get("campaign_screen").text


def test_a_name_that_is_taken_is_refused(table):
    editor = terrains(table).press("add:").type(-1, name="forest")
    assert message_beside(editor.send(save="yes"), "name") == "There is already one called forest."


def test_two_gms_who_change_different_cells_keep_both(table):
    mine = terrains(table).type("forest", speed="1/2")
    terrains(table).type("hills", speed="1/4").save()
    mine.save()
    assert stored(table) == {"terrains": {"forest": {"speed": 0.5}, "hills": {"speed": 0.25}}}


def test_two_gms_who_change_one_cell_are_shown_both_versions_before_either_is_lost(table):
    mine = terrains(table).type("forest", speed="1/2")
    terrains(table).type("forest", speed="1/4").save()
    mine.send()  # as a refresh does
    assert "Forest, speed ¼ × usual ½ × usual" in text_of(mine.send(save="yes"))
    assert stored(table) == {"terrains": {"forest": {"speed": 0.25}}}
    mine.save()
    assert stored(table) == {"terrains": {"forest": {"speed": 0.5}}}


def test_a_repeated_save_is_done_once(table):
    editor = Editor(table, "add_rule_row", "mounts").type(0, name="Yak")
    editor.save()
    editor.save()
    assert list(stored(table)["mounts"]) == ["yak"]


def test_removing_a_type_that_is_in_use_asks_what_takes_its_place(table):
    mule = table.add("Thistle", "mount", "mule")
    editor = Editor(table, "rule_row", "mounts", "mule").press("remove:rows-0")
    assert message_beside(editor.send(save="yes"), "replace-mounts-mule") == "Choose what takes its place."
    assert "Thistle 24 miles a day 42 miles a day" in editor.preview(**{"replace-mounts-mule": "pony"})
    editor.save(**{"replace-mounts-mule": "pony"})
    assert Entry.objects.get(pk=mule.pk).type == "pony"
    table.undo()
    assert (Entry.objects.get(pk=mule.pk).type, stored(table)) == ("mule", {})


def test_an_entry_is_saved_as_a_type(table):
    yak = table.add("Yak", "mount", "mule", capacity=5000, feet_per_turn=90)
    Editor(table, "add_rule_row", "mounts", entry=yak.pk).save()
    assert table.loaded(table.add("Second", "mount", "yak", load=4900)).rate == 90


def test_pasted_rows_join_the_equipment_list(table):
    Editor(table, "paste_rule_rows", "equipment").save(text="Enc,Item,Cost\n35,Ice axe,12")
    item = table.give(table.add("Ann"), "Ice axe")
    assert (item.weight, item.worth) == (35_000, 12_000)


def test_rows_that_cannot_be_read_are_refused_beside_the_box(table):
    page = Editor(table, "paste_rule_rows", "equipment").send(text="Item,Enc\nIce axe,heavy", save="yes")
    assert "heavy" in message_beside(page, "text")


@pytest.mark.parametrize(("is_ticked", "weight"), [("false", 60), ("true", 500)])
def test_what_is_already_carried_is_updated_only_if_the_gm_says_so(table, is_ticked, weight):
    sword = table.give(table.add("Ann"), "Sword")
    editor = Editor(table, "rule_row", "equipment", "sword").type(0, weight=500)
    assert ("Ann 24 miles a day 18 miles a day" in editor.preview(update_items=is_ticked)) == (weight == 500)
    editor.save(update_items=is_ticked)
    assert Item.objects.get(pk=sword.pk).weight == weight * 1000


def test_a_day_that_is_played_stays_as_it_was(table):
    table.add("Ann")
    table.play(table.new_journey(), 6, 6)
    told = text_of(table.get("chronicle"))
    terrains(table).type("forest", speed="1/4").save()
    table.get("roster")  # which shows the notice
    assert "16 miles covered" in told
    assert text_of(table.get("chronicle")) == told


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_table_that_is_saved_as_it_opens_changes_nothing(db, system):
    table = Table.new_campaign(sign_up("gm"), system)
    rules = SYSTEMS[system]
    for id, rule_table in rules.tables.items():
        is_a_list = rule_table in rules.lists
        address = ("rule_row", id, list(rule_table.book)[-1]) if is_a_list else ("rule_table", id)
        Editor(table, *address).save()
    assert stored(table) == {}


def test_a_house_rule_is_undone_by_itself_though_another_came_after_it(table):
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    first = table.campaign.events.first()
    terrains(table).press("remove:rows-2").save()
    table.undo(first)
    assert stored(table) == {"terrains": {"forest": None}}
    assert "undone already" in table.undo(first)


def test_a_house_rule_that_has_been_changed_again_is_not_undone(table):
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    first = table.campaign.events.first()
    Editor(table, "rule_table", "road_speed").type(0, road_speed=3).save()
    assert "that rule or setting has changed since" in table.undo(first)
    assert stored(table) == {"road_speed": 3}


def test_a_player_reads_a_list_with_the_books_figures_beside_the_changed_ones(table, player):
    Editor(table, "rule_row", "equipment", "sword").type(0, weight=50).save()
    listed = text_of(player.get("rule_table", "equipment"))
    assert re.search(r"Sword house rule Weight 50 cn[^.]*\. The book has weight 60 cn", listed)
