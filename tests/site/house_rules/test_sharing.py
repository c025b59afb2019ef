"""House rules go from one campaign to another as a file."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from movement_site.campaigns.models import Campaign
from movement_site.encounters.models import EncounterTable
from tests.site.house_rules.editing import Editor, stored
from tests.site.routes.encounters import add_table
from tests.site.table import Table, message_beside, sent_by, sign_up, text_of


def upload(table, data):
    return table.post("import_house_rules", upload="yes", file=SimpleUploadedFile("rules.json", data))


@pytest.fixture
def file(other_table):
    Editor(other_table, "rule_table", "terrains").press("add:").type(-1, name="Glacier", speed="1/4").save()
    add_table(other_table, "1-6 2d4 yetis", "glacier")
    return other_table.get("download_house_rules").content


@pytest.mark.postgres
def test_a_file_is_previewed_and_then_taken_up_whole_as_one_change(table, other_table, file):
    page = upload(table, file)
    assert "speed ¼ × usual" in text_of(page)
    assert "Encounter table: Glacier – 1-6 2d4 yetis" in text_of(page)
    assert stored(table) == {}
    table.do("import_house_rules", **sent_by(page, "rules"), save="yes")
    assert stored(table) == stored(other_table)
    assert EncounterTable.objects.get(campaign=table.campaign).terrain == "glacier"
    table.undo()
    assert stored(table) == {}
    assert not EncounterTable.objects.filter(campaign=table.campaign)


def test_the_players_are_told_of_the_rules_but_not_of_the_encounter_tables(table, player, file):
    Editor(table, "import_house_rules").save(text=file.decode())
    log = text_of(player.get("log"))
    assert "Took up the house rules" in log
    assert "yeti" not in log + text_of(player.get("campaign_screen"))


@pytest.mark.parametrize(
    ("existing", "ids"), [("add", {"road_speed", "terrains"}), ("replace", {"terrains"})]
)
def test_the_campaigns_own_house_rules_stay_unless_the_gm_says_otherwise(table, file, existing, ids):
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    Editor(table, "import_house_rules").save(text=file.decode(), existing=existing)
    assert stored(table).keys() == ids


def test_a_file_for_another_system_is_refused_by_name(wfrp_table, file):
    assert "becmi" in message_beside(upload(wfrp_table, file), "text").lower()


def test_a_picture_is_refused(table):
    assert "picture" in message_beside(upload(table, b"\x89PNG\r\n"), "file")


def test_a_file_holds_only_what_differs_from_the_book(table):
    Editor(table, "rule_table", "road_speed").type(0, road_speed=2).save()
    assert json.loads(table.get("download_house_rules").content)["tables"] == {"road_speed": 2}


def start_with_preset(system):
    table = Table(sign_up("gm"))
    table.client.post(reverse("new_campaign"), {"name": "Old school", "system": system, "preset": "bx"})
    table.campaign = Campaign.objects.get()
    return table


def test_the_preset_is_offered_when_a_campaign_is_made(db):
    table = start_with_preset("becmi")
    assert [band["up_to"] for band in stored(table)["load_bands"]] == [400, 600, 800, 1600]


def test_another_system_takes_no_preset(db):
    assert stored(start_with_preset("wfrp1")) == {}


def test_the_preset_is_previewed_in_a_campaign_that_is_under_way(table):
    table.add("Ann", load=870)
    preview = text_of(table.get("import_house_rules", preset="bx"))
    assert "Ann 12 miles a day 6 miles a day" in preview
    assert "80 cn" in preview
