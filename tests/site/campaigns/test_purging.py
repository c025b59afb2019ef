import json
from io import BytesIO
from itertools import pairwise

import pytest
from django.db import connection
from django.urls import reverse

from movement_site.campaigns import purging
from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import commit
from movement_site.campaigns.models import Campaign, Invite, Role
from movement_site.campaigns.operations import campaigns
from movement_site.hosting.storage import bulk
from movement_site.transfer.campaign_file import importing
from rules.text.refusals import Refused
from tests.site.table import everything_stored
from tests.site.test_access import make_rows
from tests.site.transfer.test_campaign import exported


def delete_until_the_first_pause(table, monkeypatch):
    def die(seconds):
        raise SystemExit

    with monkeypatch.context() as patch:
        patch.setattr(purging.time, "sleep", die)
        with pytest.raises(SystemExit):
            campaigns.delete(Seat(table.campaign, table.user, Role.GM))


def row_count():
    return sum(model._base_manager.count() for model in purging._lookups())


def test_a_campaign_goes_a_batch_at_a_time_with_the_lock_free_in_between(
    transactional_db, table, player, other_table, monkeypatch
):
    make_rows(table, player)
    other_table.add("Ann")
    theirs, counts = exported(other_table), []

    def pause(seconds):
        assert not connection.in_atomic_block
        counts.append(row_count())

    monkeypatch.setattr(bulk, "batch_size", lambda model: 2)
    monkeypatch.setattr(purging.time, "sleep", pause)
    table.do("delete_campaign", confirmation=table.campaign.name)
    assert max(before - after for before, after in pairwise(counts)) == 2
    assert list(Campaign.objects.all()) == [other_table.campaign]
    assert exported(other_table) == theirs


@pytest.mark.postgres
def test_a_half_deleted_campaign_is_closed_to_all_and_is_swept_away(table, player, monkeypatch):
    make_rows(table, player)
    delete_until_the_first_pause(table, monkeypatch)
    assert table.get("today").status_code == 404
    assert not Invite.objects.exists()
    with pytest.raises(Refused, match="just been deleted"):
        commit(Seat(table.campaign, table.user, Role.GM), lambda change: campaigns.rename(change, "Back"))

    importing.sweep()
    assert not Campaign.objects.exists()
    assert not any(everything_stored().values())


@pytest.mark.postgres
def test_confirming_its_import_again_does_not_bring_back_a_half_deleted_campaign(table):
    upload = importing.prepare(BytesIO(json.dumps(exported(table)).encode()), table.user)
    importing.confirm(upload)
    upload.campaign.memberships.all().delete()
    Campaign.objects.filter(pk=upload.campaign_id).update(name="")
    table.client.post(f"{reverse('check_campaign_import')}?upload={upload.pk}")
    assert not upload.campaign.memberships.exists()

    importing.sweep()
    assert list(Campaign.objects.all()) == [table.campaign]
