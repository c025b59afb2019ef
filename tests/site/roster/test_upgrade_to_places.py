"""A campaign of the first release, where a stored item only named its place, as a database and as a file."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from movement_site.campaigns.models import Campaign
from movement_site.roster.models import Item, Place
from tests.site.roster.test_upgrade_to_gear import imported_campaign, old_file
from tests.site.table import Table, sign_up

ANN, SPY = 1, 2
ENTRIES = {
    ANN: {"name": "Ann", "kind": "character", "type": "human"},
    SPY: {"name": "Spy", "kind": "character", "type": "human", "hidden": True},
}


def item(name, place=None, bearer=ANN, inside=None, **fields):
    stored = {"state": "carried", "place": ""} if place is None else {"state": "stored", "place": place}
    return {"name": name, "bearer_id": bearer, "inside_id": inside, "is_container": False, **stored, **fields}


ITEMS = {
    1: item("Backpack", "The bank", is_container=True),
    2: item("Torch", inside=1),
    3: item("Letters", "the  BANK", SPY),
    4: item("Poison", "The lair", SPY),
    5: item("Sack", is_container=True),
    6: item("Idol", "", inside=5),
    7: item("Rope"),
}
# Each event's item, before and after.
LOG = [
    (7, item("Rope"), item("Rope", "The inn")),
    (7, item("Rope", "The inn"), item("Rope")),
    (1, item("Backpack", is_container=True), ITEMS[1]),
]


def log_rows(**columns):
    return [
        [{"model": "roster.item", "id": item_id, "before": before | columns, "after": after | columns}]
        for item_id, before, after in LOG
    ]


def from_a_file():
    document = old_file("becmi", "human", {}, [], log=log_rows())
    for label, rows in (("roster.entry", ENTRIES), ("roster.item", ITEMS)):
        document["tables"][label] = [row | {"id": row_id} for row_id, row in rows.items()]
    return imported_campaign(document)


def from_a_database():
    gm = sign_up("gm")
    try:
        models = MigrationExecutor(connection).migrate([("roster", "0003_sharing")]).apps
        campaigns = models.get_model("campaigns.campaign").objects
        campaign = campaigns.create(name="Old", system_slug="becmi", revision=9)
        for label, rows in (("roster.entry", ENTRIES), ("roster.item", ITEMS)):
            for row_id, row in rows.items():
                models.get_model(label).objects.create(campaign=campaign, pk=row_id, **row)
        for revision, rows in enumerate(log_rows(campaign_id=campaign.pk), 1):
            campaign.events.create(revision=revision, request_key=revision, sentence="Old.", rows=rows)
    finally:
        call_command("migrate", verbosity=0)
    table = Table(gm, Campaign.objects.get())
    table.campaign.memberships.create(user=gm, role="gm")
    table.group = None
    return table


def whereabouts(rows):
    return {
        name: (place, owner, container)
        for name, place, owner, container in rows.values_list(
            "name", "place__name", "bearer__name", "inside__name"
        )
    }


@pytest.mark.postgres
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("upgraded", [from_a_file, from_a_database])
def test_stored_items_go_to_places_and_the_old_log_can_still_be_undone(upgraded):
    table = upgraded()
    assert whereabouts(Item.objects) == {
        "Backpack": ("The bank", "Ann", None),
        "Torch": ("The bank", "Ann", "Backpack"),
        "Letters": ("The bank", "Spy", None),
        "Poison": ("The lair", "Spy", None),
        "Sack": (None, "Ann", None),
        "Idol": ("Storage", "Ann", None),
        "Rope": (None, "Ann", None),
    }
    player = table.seat.as_player()
    assert {*map(str, Place.objects.all())} == {"The bank", "Storage", "The lair"}
    assert {*map(str, player.visible(Place))} == {"The bank", "Storage"}
    assert whereabouts(player.visible(Item)).keys() == {"Backpack", "Torch", "Sack", "Idol", "Rope"}

    stored_pack, fetched_rope, stored_rope = table.campaign.events.filter(sentence="Old.")
    assert "Undid: Old." in table.undo(stored_pack)
    assert whereabouts(Item.objects)["Torch"] == (None, "Ann", "Backpack")
    assert "Undid: Old." in table.undo(fetched_rope)
    assert whereabouts(Item.objects)["Rope"] == ("The inn", "Ann", None)
    assert "Undid: Old." in table.undo(stored_rope)
    assert not Place.objects.filter(name="The inn").exists()
