"""A campaign of the first release, where armour and packs were only stats, as a database and as a file."""

import json
from copy import deepcopy
from io import BytesIO
from typing import NamedTuple

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from movement_site.campaigns.models import Campaign, Role
from movement_site.roster.models import Entry, Item
from movement_site.transfer.campaign_file import importing
from rules.text.files import Unreadable
from tests.site.table import Table, sign_up, text_of


class Case(NamedTuple):
    system: str
    type: str
    overrides: dict
    gear: list
    rate: int  # afterwards, like the rest
    kept: dict
    logged: str = ""


def thing(name, state="carried", pounds=1):
    return {"name": name, "state": state, "weight": pounds * 1000, "quantity": 1, "food_days": None}


def worn(name):
    return [thing(name, "worn")]


def pack(pounds, state="carried"):
    return [thing("Backpack", state, pounds)]


MONK, MAGIC = {"character_class": "monk"}, {"armour": "plate", "magic_armour": True}
PUT_DOWN = {"pack": "none", "dropped_pack": "heavy"}
PLATE_MAIL, HARNESS = worn("Plate mail"), worn("Plate harness (heavy armour)")
CASES = {
    "plate at 15 inches": Case(
        "adnd", "human", {}, PLATE_MAIL, 6, {}, "wears plate mail, and so moves at 6″ when unladen, not 15″."
    ),
    "a sheet's own spelling": Case("adnd", "human", {}, worn("chainmail +1"), 12, {}, "wears magic chain"),
    "a repeated armour": Case("adnd", "human", {"armour": "plate"}, PLATE_MAIL, 6, {}),
    "magic armour": Case("adnd", "human", MAGIC, PLATE_MAIL, 12, {}),
    "magic armour with no item": Case("adnd", "human", MAGIC, [], 12, MAGIC),
    "a bonus that was not counted": Case(
        "adnd", "human", {"armour": "plate"}, worn("Plate mail +1"), 6, {"magic_armour": False}
    ),
    "the GM's own armour": Case("adnd", "human", {"armour": "chain"}, PLATE_MAIL, 9, {"armour": "chain"}),
    "plate that is only carried": Case("adnd", "human", {}, [thing("Plate mail")], 15, {}),
    "a monk in plate": Case("adnd", "human", MONK, PLATE_MAIL, 15, MONK),
    "a suit of plate": Case(
        "wfrp2", "elf", {}, worn("Full plate armour"), 4, {}, "M 4 when unladen, not M 5"
    ),
    "a repeated suit": Case("wfrp2", "human", {"plate": True}, worn("Full plate armour"), 3, {}),
    "a breastplate": Case("wfrp2", "human", {}, worn("Breastplate"), 4, {"plate": False}),
    "a swimmer in mail": Case("wfrp1", "human", {}, worn("Mail shirt"), 4, {}, "with 1 armour point, not 0"),
    "repeated points": Case("wfrp1", "human", {"armour_points": 1}, worn("Mail shirt"), 4, {}),
    "other points": Case("wfrp1", "human", {"armour_points": 3}, worn("Mail shirt"), 4, {"armour_points": 3}),
    "a harness at MR 6": Case("system24", "human", {}, HARNESS, 4, {}, "heavy armour, and so has 2 MR less"),
    "a repeated class": Case("system24", "human", {"armour": "heavy"}, HARNESS, 4, {}),
    "a type's heavier armour": Case(
        "system24", "knight", {}, worn("Mail shirt (medium armour)"), 4, {"armour": "heavy"}
    ),
    "a type's lighter armour": Case("system24", "scout", {}, HARNESS, 6, {"armour": "light"}),
    "a full pack with no class": Case("system24", "human", {}, pack(60), 6, {"pack": "none"}),
    "a type's pack": Case("system24", "porter", {}, pack(3), 4, {}),
    "the GM's class of pack": Case("system24", "human", {"pack": "medium"}, pack(60), 5, {}),
    "a pack with no item": Case("system24", "human", {"pack": "heavy"}, [], 4, {"pack": "heavy"}),
    "a stored pack": Case("system24", "porter", {}, pack(3, "stored"), 4, {"pack": "heavy"}),
    "a pack dropped on Mine": Case("system24", "human", PUT_DOWN, pack(3, "dropped"), 6, {}),
    "a pack dropped in the tracker": Case("system24", "human", PUT_DOWN, pack(3), 6, PUT_DOWN),
    "a pack dropped on the roster": Case("system24", "porter", {}, pack(3, "dropped"), 6, {}, "2 MR more"),
}


def old_file(system, type, overrides, gear, *, hidden=False, log=()):
    entry = {
        "id": 1,
        "name": "Ann",
        "kind": "character",
        "type": type,
        "overrides": overrides,
        "hidden": hidden,
    }
    items = [item | {"id": id, "bearer_id": 1} for id, item in enumerate(gear, 1)]
    events = [
        {"id": at, "revision": at + 1, "at": "2026-01-31T20:15:00Z", "sentence": "Old.", "rows": rows}
        for at, rows in enumerate(log, 1)
    ]
    return {
        "format": "marching-order-campaign",
        "version": 1,
        "campaign": {"name": "Old", "system_slug": system, "revision": len(events) + 1},
        "tables": {"roster.entry": [entry], "roster.item": items},
        "log": events,
    }


def imported_campaign(document):
    gm = sign_up("gm")
    importing.confirm(importing.prepare(BytesIO(json.dumps(document).encode()), gm))
    table = Table(gm, gm.memberships.get().campaign)
    table.group = None
    return table


def check(table, case):
    entry = Entry.objects.get(campaign=table.campaign)
    assert (table.loaded(entry).rate, entry.overrides) == (case.rate, case.kept), case
    sentences = [event.sentence for event in table.campaign.events.all()]
    if case.logged:
        (sentence,) = sentences
        assert case.logged in sentence, case
    else:
        assert sentences == [], case


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_files_speeds_change_only_where_they_were_plainly_wrong(db, case):
    check(imported_campaign(old_file(*case[:4])), case)


def test_food_keeps_the_days_that_its_name_or_its_own_figure_gave_it(db):
    rations = thing("Iron rations (a week)")
    imported_campaign(
        old_file("becmi", "human", {}, [rations, rations | {"food_days": 0}, thing("Food (a day)")])
    )
    assert [item.food_days for item in Item.objects.all()] == [7000, 0, 0]


@pytest.mark.parametrize("hidden", [False, True])
def test_the_line_about_a_hidden_entry_is_hidden(db, hidden):
    gm = imported_campaign(old_file("adnd", "human", {}, PLATE_MAIL, hidden=hidden))
    player = gm.seat_player(sign_up("player"))
    assert "Ann" in text_of(gm.get("log"))
    assert ("Ann" in text_of(player.get("log"))) == (not hidden)


def logged(model, before, after):
    return {"model": f"roster.{model}", "id": 1, "before": before, "after": after}


def without_id(row):
    return {name: value for name, value in row.items() if name != "id"}


def test_dropping_a_pack_before_the_upgrade_can_be_undone_after_it(db):
    document = old_file("system24", "human", PUT_DOWN, pack(3, "dropped"), log=[[]])
    entry, item = (without_id(rows[0]) for rows in document["tables"].values())
    document["log"][0]["rows"] = [
        logged("entry", entry | {"overrides": {"pack": "heavy"}}, entry),
        logged("item", item | {"state": "carried"}, item),
    ]
    table = imported_campaign(document)
    assert "Undid: Old." in table.undo()
    assert (table.loaded(Entry.objects.get()).rate, Item.objects.get().counts_as) == (4, "heavy_pack")


def test_an_entry_removed_before_the_upgrade_comes_back_with_its_old_speed(db):
    document = old_file("system24", "porter", {}, pack(3), log=[[]])
    entry, item = (without_id(rows.pop()) for rows in document["tables"].values())
    document["log"][0]["rows"] = [logged("entry", entry, None), logged("item", item, None)]
    table = imported_campaign(document)
    assert "Undid: Old." in table.undo()
    assert table.loaded(Entry.objects.get()).rate == 4


@pytest.mark.parametrize("damage", [{"name": None}, {"bearer_id": []}, {"quantity": "many"}, {"weight": {}}])
def test_a_damaged_old_file_is_refused(db, damage):
    document = old_file("system24", "porter", {}, pack(3))
    document["tables"]["roster.item"][0] |= damage
    with pytest.raises(Unreadable):
        imported_campaign(document)


def store_old(models, case):
    campaign = models.get_model("campaigns", "Campaign").objects.create(name="Old", system_slug=case.system)
    entry = models.get_model("roster", "Entry").objects.create(
        campaign=campaign, name="Ann", kind="character", type=case.type, overrides=deepcopy(case.overrides)
    )
    for item in case.gear:
        entry.items.create(campaign=campaign, **item)
    return campaign, entry


@pytest.mark.django_db(transaction=True)
def test_a_database_is_upgraded_as_a_file_is_and_its_log_can_still_be_undone():
    gm = sign_up("gm")
    try:
        models = MigrationExecutor(connection).migrate([("roster", "0003_sharing")]).apps
        campaigns = [store_old(models, case)[0] for case in CASES.values()]
        eaten, entry = store_old(models, Case("adnd", "human", {}, [thing("Food (a day)")], 15, {}))
        after = entry.items.values().get()
        row = logged("item", after | {"quantity": 5}, after) | {"id": after["id"]}
        eaten.events.create(revision=2, sentence="Old.", rows=[row])
        models.get_model("campaigns", "Campaign").objects.filter(pk=eaten.pk).update(revision=2)
    finally:
        call_command("migrate", verbosity=0)
    for campaign, case in zip(campaigns, CASES.values(), strict=True):
        check(Table(gm, Campaign.objects.get(pk=campaign.pk)), case)

    table = Table(gm, Campaign.objects.get(pk=eaten.pk))
    table.campaign.memberships.create(user=gm, role=Role.GM)
    assert "Undid: Old." in table.undo()
    assert list(Item.objects.filter(campaign=eaten.pk).values_list("quantity", "food_days")) == [(5, 1000)]
