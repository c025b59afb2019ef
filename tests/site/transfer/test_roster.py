import json
import subprocess
import sys
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from movement_site.roster.models import Entry, Group, Item
from movement_site.transfer.loading import as_seen_by
from movement_site.transfer.models import Upload
from movement_site.transfer.preview import preview
from rules.interface import records
from rules.registry import SYSTEMS
from rules.text.files import Unreadable
from tests.rules.importing.sheets import SAMPLES, read, sample
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of

BECMI = sample("roster-becmi.csv")
SAVE = {"save": "yes"}


def upload(table, data):
    return table.post(
        "import_roster", file=SimpleUploadedFile("any.name", data.encode() if isinstance(data, str) else data)
    )


def import_roster(table, data, **answers):
    address = upload(table, data).url
    sent = sent_by(table.client.get(address), "save") | answers | SAVE
    return table.client.post(address, sent, follow=True)


@pytest.mark.postgres
def test_an_import_shows_what_it_read_then_saves_as_one_change_that_undo_takes_back(table):
    before = everything_stored()
    page = text_of(table.client.get(upload(table, BECMI + "Bo,,orc").url))
    assert "7 entries, 11 items" in page
    assert "Cinder Riding horse 48 miles a day 2,670 cn" in page
    assert "“orc” is no type of character in BECMI" in page
    assert everything_stored() == before

    assert "Imported 6 entries with 11 items." in text_of(import_roster(table, BECMI))
    assert table.order() == ["Ysolde", "Durgan", "Cinder", "Old Tam", "Grey Gull"]
    assert table.loaded(Entry.objects.get(name="Cinder")).load == 2670
    table.undo()
    assert everything_stored() == before


def test_pasted_rows_may_begin_with_an_empty_cell_and_a_second_press_adds_nothing(table):
    address = table.do("import_roster", pasted="\tName\tEnc\r\n\tAnn\t401").url
    sent = sent_by(table.client.get(address), "save") | SAVE
    for key in ("one", "one", "another"):
        assert table.client.post(address, sent | {"request_key": key}).url == table.url("roster")
    assert (table.order(), table.group_speed()) == (["Ann"], "18 miles a day")


def test_a_name_that_exists_asks_whether_to_replace_or_add(table):
    table.add("brannoc", load=5)
    asked = import_roster(table, BECMI)
    assert "brannoc is on the roster already" in text_of(asked)
    assert message_beside(asked, "existing") == "Choose whether to replace or add."
    assert Entry.objects.count() == 1
    import_roster(table, BECMI, existing="add")
    assert Entry.objects.filter(name__iexact="brannoc").count() == 2


def test_replacing_keeps_the_owner_the_secrecy_and_the_seat_that_the_file_says_nothing_of(table, player):
    maerwen, horse = player.add("Maerwen", load=5), table.add("Horse", "mount", "riding_horse")
    table.seat_on(maerwen, horse)
    Entry.objects.filter(pk=maerwen.pk).update(hidden=True)
    before = everything_stored()
    import_roster(table, sample("ose-character.json"), existing="replace")
    maerwen.refresh_from_db()
    assert maerwen.owner == player.user
    assert maerwen.hidden is True
    assert maerwen.carried_by == horse
    assert table.loaded(maerwen).load == 870
    table.undo()
    assert everything_stored() == before


def test_a_rider_follows_a_replaced_mount_into_its_new_group(table):
    ann, horse = table.add("Ann"), table.add("Horse", "mount", "pony")
    table.seat_on(ann, horse)
    import_roster(table, "name,type,group\nHorse,mule,Scouts", existing="replace")
    assert Entry.objects.get(pk=ann.pk).group.name == "Scouts"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "The file is empty."),
        (b"x" * 6_000_000, "The file is larger than 5 MB."),
        (BECMI.replace("310", "lots"), "Row 4, under quantity: “lots”. Enter a number, such as 12 or 2.5."),
    ],
    ids=range(3),
)
@pytest.mark.postgres
def test_a_bad_file_gets_its_cause_and_changes_nothing(table, data, cause):
    before = everything_stored()
    assert message_beside(upload(table, data), "file") == cause
    assert (everything_stored(), Upload.objects.count()) == (before, 0)


@pytest.mark.postgres
def test_an_import_that_would_overfill_the_campaign_saves_none_of_it(table, monkeypatch):
    monkeypatch.setattr(Group, "max_per_campaign", 1)
    before = everything_stored()
    assert "A campaign holds at most 1 groups." in text_of(import_roster(table, "name,group\nAnn,Scouts"))
    assert everything_stored() == before
    assert Upload.objects.get().data


@pytest.mark.postgres
def test_an_upload_is_its_senders_alone_and_does_not_wait_for_ever(table, other_table):
    query = upload(table, BECMI).url.partition("?")[2]
    theirs = other_table.client.post(f"{other_table.url('check_roster_import')}?{query}", follow=True)
    assert "no longer waiting" in text_of(theirs)
    assert Entry.objects.count() == 0
    Upload.objects.update(at=timezone.now() - timedelta(days=2))
    for _ in range(6):
        upload(other_table, BECMI)
    assert [upload.user for upload in Upload.objects.all()] == [other_table.user] * 5


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_samples_roster_comes_back_the_same_in_another_campaign(db, system, suffix):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    Entry.objects.filter(kind="mount").update(name="=1+1", hidden=True)
    Item.objects.filter(is_container=False).update(food_days=1500, eaten=250)
    other = Table.new_campaign(sign_up("other"), system)
    other.group.delete()
    import_roster(other, table.get("export_roster", suffix).content)
    assert as_seen_by(other.seat) == as_seen_by(table.seat)
    assert other.get("roster").status_code == 200


def test_a_sheet_has_a_column_for_all_that_an_entry_an_item_or_a_group_stores():
    implied = {"id", "campaign", "version", "owner", "position", "bearer"}
    implied |= {"day", "minute", "players_may_move"}  # of a campaign's play, and no part of a roster
    for model, record in [
        (Entry, records.EntryRecord),
        (Item, records.ItemRecord),
        (Group, records.GroupRecord),
    ]:
        assert {
            field.name for field in model._meta.concrete_fields
        } - implied <= record.__annotations__.keys()


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_players_export_holds_only_what_they_may_see(table, player, suffix):
    rows = "Cult,group,,,yes\nSpy,,Cult,,\nAnn,,The party,Wolf,\nWolf,mount,The party,,yes"
    import_roster(table, f"name,kind,group,rides,hidden\n{rows}")
    theirs = read(player.get("export_roster", suffix).content)
    assert theirs.entries == [records.EntryRecord("Ann", group=0)]
    assert theirs.groups == [records.GroupRecord("The party")]


def test_checking_and_exporting_cost_the_same_queries_however_long_the_roster(table):
    counts = []
    for _ in range(2):
        import_roster(table, BECMI, existing="add")
        address = upload(table, BECMI).url
        with CaptureQueriesContext(connection) as queries:
            for url in (address, table.url("export_roster", "csv"), table.url("export_campaign")):
                assert table.client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_preview_gives_the_documented_shape_and_says_when_it_guessed_the_system(tmp_path):
    (path := tmp_path / "sheet").write_text("name,item,qty,weight\nAnn,arrows,20,0.5")
    ann = {"name": "Ann", "kind": "character", "load": 10, "miles_per_day": 24, "food_days": 0}
    entries = [ann | {"items": [{"name": "arrows", "quantity": 20, "weight": 0.5}]}]
    assert preview(path, "becmi") == {"entries": entries, "warnings": []}
    assert preview(path, None)["entries"] == entries
    assert "was read as BECMI" in preview(path, None)["warnings"][0]
    with pytest.raises(Unreadable, match="cannot be read"):
        preview(tmp_path / "missing", None)


def test_preview_needs_no_django():
    script = (
        "import json, pathlib, sys; from movement_site.transfer.preview import preview; "
        "print(json.dumps([preview(pathlib.Path(sys.argv[1]), None), 'django' in sys.modules]))"
    )
    output = subprocess.check_output([sys.executable, "-c", script, SAMPLES / "roster-wfrp1.csv"])
    shown, has_django = json.loads(output)
    assert [entry["load"] for entry in shown["entries"]] == [350, 601, 20, 950]
    assert has_django is False
