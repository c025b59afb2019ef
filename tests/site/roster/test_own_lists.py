from io import BytesIO

import pytest

from movement_site.campaigns.changes import commit
from movement_site.roster.models import Item
from movement_site.roster.operations.haul import as_loot
from movement_site.transfer.campaign_file import importing
from rules.loads.loot import worth_of
from rules.text.files import Unreadable
from tests.site.table import text_of


def test_gear_is_added_with_the_campaigns_own_figures(table):
    tables = {"equipment": {"creel": {"weight": 15}, "torch": {"name": "Brand", "weight": 10}}}
    commit(table.seat, lambda change: f"{change.save(change.campaign, tables=tables)} has a list.")
    table.do("new_item", table.add("Ann"), name="2 creels, 6 torches", quantity=1)
    assert list(Item.objects.values_list("quantity", "weight")) == [(2, 15_000), (6, 10_000)]


def test_the_page_for_a_campaigns_file_says_what_house_rules_are(table):
    with pytest.raises(Unreadable, match="This is a file of house rules"):
        importing.prepare(BytesIO(table.campaign.system.presets["bx"].text.encode()), table.user)


def test_copper_is_left_before_torches_that_the_list_prices(table):
    tables = {"equipment": {"torch": {"cost": "1/6"}}}
    commit(table.seat, lambda change: f"{change.save(change.campaign, tables=tables)} has a list.")
    table.do("new_item", table.add("Ann"), name="6 torches, 300 cp", quantity=1)
    assert "Have Ann drop 20 × Copper coins. 20 cn, worth 0.2 gp" in text_of(table.get("advice", table.group))

    table.campaign.refresh_from_db()
    torches, copper = as_loot(table.campaign.system, list(Item.objects.order_by("pk")))
    assert (torches.is_need, copper.is_need, worth_of([torches])) == (True, False, 1)
