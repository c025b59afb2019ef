import json
from datetime import timedelta
from functools import reduce
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from movement_site.campaigns.models import (
    Campaign,
    DeletedSecret,
    Event,
    Invite,
    Membership,
    Subject,
    Tracked,
)
from movement_site.journeys.models import Day, Journey
from movement_site.pictures.models import Picture, Tile
from movement_site.roster.models import Entry, Group
from movement_site.transfer.campaign_file import archive, importing, layout, parsing, saving
from movement_site.transfer.models import Upload
from movement_site.transfer.views import campaign as campaign_views
from rules.registry import SYSTEMS
from tests.site.table import Table, everything_stored, message_beside, sign_up, text_of
from tests.site.test_access import make_rows
from tests.site.test_secrets import hide_secrets


def played(system, days=3):
    table = Table.new_campaign(sign_up("gm"), system, sample=True)
    journey = Journey.objects.order_by("pk").first()
    table.do("set_out_on", journey)
    for _ in range(days):
        table.do("play_day", table.group)
        table.pass_by()
    assert journey.days.exists()
    return table


def go_underground(table):
    """Leave the group in a place, with a light, a timer and an encounter in hand."""
    group, bearer = table.group, table.add("Linkboy")
    table.do("enter_place", group, **{"enter-name": "The crypt"})
    table.do("light_up", group, table.give(bearer, "Torch"))
    table.do("add_timer", group, **{"timer-name": "Haste", "timer-length": 30, "timer-unit": "turns"})
    table.do("next_turn", group, action="advance")
    table.pass_by()
    table.do("call_for_meeting", group)


def stored_in(table):
    return {
        name: [row for row in rows if row["campaign_id"] == table.campaign.pk]
        for name, rows in everything_stored().items()
    }


def exported(table):
    return json.loads(table.get("export_campaign").content)


def upload(table, document):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return table.client.post(reverse("import_campaign"), {"file": SimpleUploadedFile("any", data)})


def imported(document):
    table = Table(sign_up(f"importer-{Campaign.objects.count()}"))
    checking = upload(table, document)
    assert checking.status_code == 302, message_beside(checking, "file")
    table.warnings = table.client.get(checking.url).context["warnings"]
    table.client.post(checking.url)
    table.campaign = Campaign.objects.get(memberships__user=table.user)
    return table


@pytest.mark.postgres
def test_no_model_or_field_is_missing_from_the_file(table, player):
    make_rows(table, player)
    with ZipFile(BytesIO(table.get("export_campaign").getvalue())) as zipped:
        document, names = json.loads(zipped.read(archive.DOCUMENT_NAME)), zipped.namelist()
    assert {Path(name).stem for name in names[1:]} == {picture.key for picture in Picture.objects.all()}
    written = {
        "campaigns.campaign": [document["campaign"]],
        "campaigns.event": document["log"],
        **document["tables"],
    }
    of_accounts = {Membership, Invite, Upload}
    assert (
        sum(len(ids) for line in document["log"] for ids in line.pop("about").values())
        == Subject.objects.count()
    )
    assert document["deleted_secrets"] == {}
    for model in apps.get_models():
        is_ours = model.__module__.startswith("movement_site") and model._meta.app_label != "accounts"
        if (
            is_ours
            and model not in {*of_accounts, Subject, DeletedSecret, Picture, Tile}
            and not model._meta.proxy
        ):
            assert not model._meta.many_to_many
            kept = {
                field.attname
                for field in model._meta.concrete_fields
                if field.name not in ("id", "campaign", "owner", "actor", "request_key")
            }
            rows = written[model._meta.label_lower]
            assert len(rows) == model.objects.count()
            assert all(row.keys() - {"id"} == kept for row in rows), model


def test_every_model_with_json_checks_it():
    for model in [Campaign, *layout.tables().values()]:
        if any(field.get_internal_type() == "JSONField" for field in model._meta.concrete_fields):
            assert model.clean is not Tracked.clean, model


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.postgres
def test_a_played_sample_comes_back_with_nothing_lost(db, system):
    table = played(system)
    hide_secrets(table, table.seat_player(sign_up("player")))
    document, before = exported(table), stored_in(table)
    copy = imported(document)
    assert (exported(copy), copy.warnings) == (document, [])
    chronicles = [source.get("download_chronicle").content for source in (table, copy)]
    assert chronicles[0] == chronicles[1]
    assert not Entry.objects.filter(campaign=copy.campaign).exclude(owner=None).exists()
    assert "player," in text_of(copy.get("log"))

    assert "Undid" in copy.undo()
    assert stored_in(table) == before


@pytest.mark.postgres
def test_an_evening_comes_back_just_where_it_was_left(table):
    table.add("Ann")
    table.play(table.new_journey(), 6, 6)  # with nothing to eat
    go_underground(table)
    table.do("let_players_move", table.group, yes="yes")
    document = exported(table)
    for name in ("happening", "delve", "light", "timer", "meeting"):
        assert document["tables"][f"today.{name}"], name
    assert document["tables"]["journeys.hunger"]

    copy = imported(document)
    assert (exported(copy), copy.warnings) == (document, [])
    was, now = (Group.objects.get(campaign=source.campaign) for source in (table, copy))
    assert (now.clock, now.players_may_move) == (was.clock, True)
    assert now.clock.minute > 480
    assert all(words in text_of(copy.today(now)) for words in ("The crypt", "Haste"))
    for event in list(copy.campaign.events.all()):
        assert "Undid" in copy.undo(event), event
    assert not any(stored_in(copy).values())


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_imported_log_can_be_undone_to_the_very_start(db, system):
    table = played(system)
    table.do("take_back_day", Day.objects.last())
    table.do("remove_entry", Entry.objects.first())
    copy = imported(exported(table))
    for event in list(copy.campaign.events.all()):
        assert "Undid" in copy.undo(event), event
    assert not any(stored_in(copy).values())


@pytest.mark.postgres
def test_a_row_deleted_before_the_export_can_be_brought_back_after_later_ones_are_made(table):
    table.do("remove_entry", table.add("Ann", load=900))
    copy = imported(exported(table))
    bo = table.add("Bo", load=1)
    copy.undo()
    assert copy.loaded(Entry.objects.get(campaign=copy.campaign, name="Ann")).load == 900
    assert table.loaded(bo).load == 1


@pytest.mark.postgres
def test_it_shows_what_it_read_first_and_a_second_press_makes_no_second_campaign(table):
    table.add("Ann")
    address = upload(table, exported(table)).url
    assert "gm’s game BECMI Groups 1 Characters, mounts, vehicles and vessels 1" in text_of(
        table.client.get(address)
    )
    assert Membership.objects.count() == 1
    ends = {table.client.post(address, follow=True).request["PATH_INFO"] for _ in range(2)}
    assert (ends, Campaign.objects.count()) == ({Campaign.objects.latest("pk").get_absolute_url()}, 2)


def test_a_file_too_large_to_upload_is_zipped_and_read_so(table, monkeypatch):
    document = exported(table)
    with monkeypatch.context() as patch:
        patch.setattr(campaign_views, "MAX_BYTES", 10)
        response = table.get("export_campaign")
    assert ".zip" in response["Content-Disposition"]
    assert exported(imported(response.getvalue())) == document


def test_an_older_file_is_upgraded_and_a_missing_column_takes_its_default(table, monkeypatch):
    document = exported(table)
    del document["tables"]["roster.group"][0]["day"]
    monkeypatch.setattr(layout, "VERSION", layout.VERSION + 1)
    monkeypatch.setitem(
        layout.UPGRADES, document["version"], lambda old: old["campaign"].update(name="Upgraded")
    )
    copy = imported(document).campaign
    assert (copy.name, Group.objects.get(campaign=copy).day) == ("Upgraded", 1)


def edited(document, path, value):
    *steps, last = (int(step) if step.lstrip("-").isdigit() else step for step in path.split("/"))
    copy = json.loads(json.dumps(document))
    reduce(lambda found, step: found[step], steps, copy)[last] = value
    return copy


EDITS = [
    ("format", "other", "This is not a campaign’s file."),
    ("version", 99, "from a later release"),
    ("tables/accounts.user", [], "a table that this site does not know"),
    ("campaign/system_slug", "gurps", "does not have its rule system"),
    ("campaign/switches", {"mule_round_rate": "backwards"}, "in a way that its system does not offer"),
    ("campaign/name", "x" * 101, "at most 100 characters"),
    ("campaign/name", "a\x00", "null character"),
    ("campaign/name", "\ud800", "neither text nor a number"),
    ("tables/roster.group/0/day", 2**40, "“day” must be a whole number"),
    ("tables/roster.group/0/day", 0, "Group 1: "),
    ("tables/roster.group/0/minute", "1440", "Its time cannot be read."),
    ("tables/today.happening/0/minute", "1/0", "Its time cannot be read."),
    ("tables/today.delve/0/distance", "far", "Its distance cannot be read."),
    ("tables/today.light/0/kind", "candle", "“kind” is wrong"),
    ("tables/today.meeting/0/count", 0, "not of the right form"),
    ("tables/maps.step/0/along", "-1", "Its progress cannot be read."),
    ("campaign/revision", 1, "none may pass the campaign’s"),
    ("tables/roster.entry/0/campaign_id", 1, "“campaign_id” is not one of its fields"),
    ("tables/roster.entry/0/owner_id", 1, "“owner_id” is not one of its fields"),
    ("tables/roster.entry/0/id", 2, "Entry 2: Another has the same id."),
    ("tables/roster.entry/0/hidden", "no", "must be true or false"),
    ("tables/roster.entry/0/kind", "dragon", "“kind” is wrong"),
    ("tables/roster.entry/0/type", "dragon", "Entry 1: Its type is not in the catalogue."),
    ("tables/roster.entry/0/overrides", {"body": -1}, "“body” is wrong. Enter 0 or more."),
    ("tables/roster.entry/0/overrides", [], "not of the right form"),
    ("tables/roster.entry/0/carried_by_id", 1, "would end up carrying itself"),
    ("tables/roster.item/0/bearer_id", 999, "Entry 999 is not in the file."),
    ("tables/roster.item/0/inside_id", 1, "would end up inside itself"),
    ("tables/roster.item/0/quantity", 10**8, "too many"),
    ("tables/journeys.journey/0/options", {"flying": True}, "“flying” is wrong"),
    ("tables/journeys.leg/0/details/miles", float("inf"), "neither text nor a number"),
    ("tables/journeys.leg/0/vessel_id", 1, "is not a vessel"),
    ("tables/journeys.day/0/done", {"a": "1/0"}, "not a fraction"),
    ("tables/journeys.day/0/previous_id", 2, "does not follow the day before"),
    ("tables/journeys.day/0/lines", [["Hello"]], "not of the right form"),
    ("tables/journeys.meal/0/food_days", 0, "is not food"),
    ("tables/encounters.encounter/0/setting", {"weather": 1}, "“weather” is wrong"),
    ("tables/encounters.combatant/0/at", "1/0", "not on the board"),
    ("tables/encounters.combatant/0/entry_id", None, "It needs an entry"),
    ("tables/maps.chunk/0/terrain", "short", "cannot be read"),
    ("log/0/undoes_id", 1, "not earlier in the log"),
    ("log/0/at", "yesterday", "must be a time"),
    ("log/0/rows/0/model", "accounts.user", "of no table"),
    ("log/0/rows/0", {"model": "campaigns.campaign", "id": 2, "before": {}, "after": {}}, "from 1 to 1"),
]


@pytest.mark.postgres
def test_a_hand_edited_file_is_refused_with_the_cause_and_changes_nothing(db):
    table = played("becmi")
    go_underground(table)
    table.do("encounters", gap=30, party=table.group.pk, foes="")
    document, before = exported(table), everything_stored()
    for path, value, cause in EDITS:
        assert cause in message_beside(upload(table, edited(document, path, value)), "file"), path
    assert "broken or cut short" in message_beside(upload(table, json.dumps(document)[:999].encode()), "file")
    assert (everything_stored(), Campaign.objects.count(), Upload.objects.count()) == (before, 1, 0)


@pytest.mark.parametrize(("name", "value"), [("type", "dragon"), ("kind", "mount")])
@pytest.mark.postgres
def test_an_undo_that_would_write_something_unsound_is_taken_out_of_the_log(table, name, value):
    table.do("entry_stats", table.add("Ann", type="made-up"), name="Bo", type="made-up")
    copy = imported(edited(exported(table), f"log/-1/rows/0/before/{name}", value))
    assert "Event 3 of the log cannot be undone." in copy.warnings[0]
    assert Event.objects.filter(campaign=copy.campaign).first().rows == []


def test_the_preview_counts_only_what_a_gm_would(table):
    table = Table.new_campaign(table.user, "becmi", sample=True)
    shown = text_of(table.client.get(upload(table, exported(table)).url))
    assert "Maps 1" in shown
    assert [word for word in ("Parts of maps", "Steps", "Markers", "Legs") if word in shown] == []


@pytest.mark.postgres
def test_a_file_comes_back_whole_in_the_smallest_pieces_and_batches(transactional_db, monkeypatch):
    table = played("becmi")
    table.undo()
    document = exported(table)
    monkeypatch.setattr(parsing, "PIECE", 3)
    monkeypatch.setattr(saving, "ROWS_A_WRITE", 1)
    monkeypatch.setattr(archive, "MAX_BYTES", 10)
    assert exported(imported(json.dumps(document, sort_keys=True).encode())) == document

    before = everything_stored()
    upload(table, document)
    Upload.objects.all().delete()
    importing.sweep()
    assert (everything_stored(), Campaign.objects.count()) == (before, 2)


def broken_copies(table):
    """Yield a campaign's file with a fault at many places, each with the error that says where."""
    text = table.get("export_campaign").content.decode()
    for cut in range(1, len(text) - 1, 97):
        for broken in (text[:cut], f'{text[:cut]}"\n?{text[cut:]}'):
            with pytest.raises(json.JSONDecodeError) as fault:
                json.loads(broken)
            yield broken.encode(), fault.value


def test_broken_json_is_refused_at_its_line_and_column(table):
    for broken, fault in broken_copies(table):
        assert f"line {fault.lineno}, column {fault.colno}." in message_beside(upload(table, broken), "file")


@pytest.fixture
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(archive, "MAX_BYTES", 0)


@pytest.mark.parametrize("piece", [7, parsing.PIECE])
def test_a_large_broken_file_is_refused_at_its_line(table, monkeypatch, every_file_is_large, piece):
    monkeypatch.setattr(parsing, "PIECE", piece)
    for broken, fault in broken_copies(table):
        assert f"cut short at line {fault.lineno}." in message_beside(upload(table, broken), "file")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[]", "not a campaign’s file"),
        (b"{}\n{}", "broken or cut short at line 2."),
        (b'{"log":\n[' + b"9" * 5000 + b"]}", "A number at line 2 is too large."),
        (b'{"log": ' + b"[" * 100_000, "nested too deep"),
        (b'{"tables": {' + b'"a": [], ' * 1001, "not a campaign’s file"),
        ('{"format": "é"}'.encode("cp1252"), "not text in UTF-8"),
        (b'{"format": "marching-order-campaign", "version": 1, "tables": 3}', "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_large_file_is_refused_with_the_cause(table, every_file_is_large, data, cause):
    assert cause in message_beside(upload(table, data), "file")


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ("MAX_ROWS", "more than 1 rows"),
        ("MAX_READ_AT_ONCE", "is larger than"),
        ("MAX_UNPACKED", "unpacks to"),
    ],
)
def test_a_file_past_a_limit_is_refused(table, monkeypatch, every_file_is_large, limit, cause):
    monkeypatch.setattr(campaign_views, "MAX_BYTES", 10)
    data = table.get("export_campaign").getvalue()
    monkeypatch.setattr(archive if limit == "MAX_UNPACKED" else layout, limit, 1)
    assert cause in message_beside(upload(table, data), "file")


def test_a_damaged_zip_is_refused(table, monkeypatch):
    monkeypatch.setattr(campaign_views, "MAX_BYTES", 10)
    data = table.get("export_campaign").getvalue()
    assert "damaged" in message_beside(upload(table, data[:60] + bytes(40) + data[100:]), "file")
    assert "cut short" in message_beside(upload(table, data[:-30]), "file")


def test_an_import_whose_process_died_is_seen_by_nobody_and_is_swept_away(table, other_table, monkeypatch):
    table.add("Ann")
    document = exported(table)

    def die(campaign):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(Entry, "check_arrangement", die)
        with pytest.raises(SystemExit):
            importing.prepare(BytesIO(json.dumps(document).encode()), table.user)
    left = Upload.objects.get()
    assert Entry.objects.filter(campaign=left.campaign).exists()
    assert table.client.get(left.campaign.get_absolute_url()).status_code == 404
    confirming = table.client.post(f"{reverse('check_campaign_import')}?upload={left.pk}", follow=True)
    assert "no longer waiting" in text_of(confirming)

    Upload.objects.update(at=timezone.now() - timedelta(days=2))
    upload(other_table, document)
    assert not Campaign.objects.filter(pk=left.campaign_id).exists()
