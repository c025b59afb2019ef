import re

import pytest

from movement_site.campaigns.changes import commit
from movement_site.encounters import bestiary
from movement_site.encounters.models import Creature, EncounterTable
from rules.text.refusals import Refused
from tests.site.routes.encounters import add_creature, add_table
from tests.site.table import message_beside, sent_by, text_of


def remember(table, name, speed):
    def operation(change):
        bestiary.remember_creature(change, name, speed)
        return "Met something."

    return commit(table.seat, operation)


def test_a_creature_is_found_in_any_case_and_number(table):
    found = [bestiary.find_creature(table.seat, name) for name in ("WOLVES", "zombies", "lizardmen", "snark")]
    assert [creature and creature.name for creature in found] == ["Wolf", "Zombie", "Lizard man", None]


def test_a_made_up_creature_has_both_its_names():
    assert bestiary.made_up("bog men", 60)[:3] == ("Bog man", "bog men", 60)
    assert bestiary.made_up("Black Rider", 60)[:2] == ("Black Rider", "Black Riders")


def test_the_gms_speed_wins_and_the_rest_is_kept(table, player):
    remember(table, "wolves", 200)
    remember(table, "Wolf", 210)
    assert list(Creature.objects.values_list("name", "speed")) == [("Wolf", "210")]
    (wolf,) = [creature for creature in bestiary.known_creatures(table.seat) if creature.name == "Wolf"]
    assert (wolf.speed, wolf.kind) == (210, "mount")
    assert bestiary.find_creature(player.seat, "wolf").speed == 180


def test_a_speed_that_is_known_or_impossible_is_not_remembered(table):
    assert remember(table, "wolves", 180) is None
    with pytest.raises(Refused, match="more than 0"):
        remember(table, "snarks", 0)


def test_the_nearest_table_applies(table):
    cave, inn = table.new_place("Cave"), table.new_place("Inn")

    def met(place, terrain, is_underground):
        found = bestiary.table_for(table.seat, place=place, terrain=terrain, is_underground=is_underground)
        return found and found.names[0]

    add_table(table, "1 elves", "forest")
    add_table(table, "1 bears", f"place-{cave.pk}")
    assert met(inn, "forest", True) is None
    add_table(table, "1 bandits")
    assert [met(cave, "forest", True), met(inn, "forest", False), met(None, "hills", False)] == [
        "bears",
        "elves",
        "bandits",
    ]
    add_table(table, "1 rats", "underground")
    assert met(inn, "forest", True) == "rats"


def test_the_page_says_which_names_have_no_speed(table):
    add_table(table, "1-3 2d6 gnolls\n4 snarks")
    assert "No speed is known for snarks" in text_of(table.get("encounter_tables"))
    add_creature(table, "snarks", 75)
    page = text_of(table.get("encounter_tables"))
    assert "No speed" not in page
    assert "Snark 75 ft a turn" in page


def test_faults_are_shown_beside_their_boxes(table):
    add_table(table, "1 orcs")
    add_creature(table, "Snark")
    assert "Line 2" in message_beside(table.post("new_encounter_table", text="1 orcs\n3 elves"), "text")
    assert "already" in message_beside(table.post("new_encounter_table", text="1 elves"), "where")
    assert "already" in message_beside(table.post("new_creature", name="snarks", speed=3), "name")


def test_a_table_is_edited_removed_and_restored_unseen_by_players(table, player):
    lines_seen = player.seat.events().count()
    row = add_table(table, "1 orcs", "hills")
    table.do(
        "encounter_table", row, **sent_by(table.get("encounter_table", row), "editor") | {"text": "1 elves"}
    )
    table.do("remove_encounter_table", row)
    table.undo()
    table.do("remove_creature", add_creature(table, "Snark"))
    assert list(EncounterTable.objects.values_list("terrain", "text")) == [("hills", "1 elves")]
    assert not player.seat.visible(EncounterTable).exists()
    assert player.seat.events().count() == lines_seen


def test_a_places_table_goes_and_comes_back_with_it_and_hides_no_line(table, player):
    cave = table.new_place("Cave")
    add_table(table, "1 bears", f"place-{cave.pk}")
    table.do("remove_place", cave)
    assert not EncounterTable.objects.exists()
    assert player.seat.events().filter(sentence__startswith="Removed the place Cave").exists()
    table.undo()
    assert list(EncounterTable.objects.values_list("place", "text")) == [(cave.pk, "1 bears")]


def test_a_name_with_no_speed_opens_a_form_that_needs_only_the_speed(table):
    add_table(table, "1 bog men")
    link = re.search(r'href="([^"]+\?name=[^"#]+)', table.get("encounter_tables").text)[1]
    page = table.client.get(link)
    action = re.search(r'id="editor" method="post" action="([^"]+)"', page.text)[1]
    table.client.post(action, sent_by(page, "editor") | {"speed": "75"})
    assert list(Creature.objects.values_list("name", "speed")) == [("Bog man", "75")]
