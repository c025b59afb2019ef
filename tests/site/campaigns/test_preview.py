"""Look as them: a preview lives in the address, so one client here is a browser with two tabs."""

import re

import pytest

from movement_site.campaigns.preview import with_preview
from tests.site.table import everything_stored, text_of


@pytest.fixture
def as_player(table, player):
    """A function that gives the address of a page as the player sees it."""
    member = table.campaign.memberships.get(user=player.user)
    return lambda view, *arguments: with_preview(table.url(view, *arguments), member)


def addresses_in(page):
    return set(re.findall(r'(?:href|action|hx-get|hx-post)="(/[^"]*campaigns/[^"]*)"', page.text))


def test_a_preview_holds_only_in_its_own_tab(table, as_player):
    table.add("Spy", hidden="true")
    assert as_player("today") in addresses_in(table.get("people"))
    assert "Spy" not in text_of(table.client.get(as_player("roster")))
    assert "Spy" in text_of(table.get("roster"))


def test_every_address_on_a_page_stays_in_its_tab_but_the_way_out(table, player, as_player):
    player.add("Ann")
    before = addresses_in(table.get("roster"))
    previewed = addresses_in(table.client.get(as_player("roster")))
    assert as_player("pulse") in previewed
    assert {address for address in previewed if not address.startswith("/as/")} == {table.url("roster")}
    assert addresses_in(table.get("roster")) == before


def test_a_preview_changes_nothing_and_its_redirect_stays_in_it(table, player, as_player):
    sword = player.give(player.add("Ann"), "Sword")
    before = everything_stored()
    assert "so nothing was changed" in text_of(table.client.post(as_player("remove_entry", sword.bearer)))
    page = table.client.post(as_player("remove_item", sword), follow=True)
    assert "so nothing was changed" in text_of(page)
    assert page.wsgi_request.path.startswith(as_player("roster"))
    assert everything_stored() == before


def test_a_preview_keeps_no_upload_in_the_players_name(table, as_player):
    assert table.client.post(as_player("import_roster"), {"pasted": "Ann\nSword"}).status_code == 403


def test_only_a_gm_may_preview_and_only_their_own_members(table, other_table, player, as_player):
    stranger = other_table.campaign.memberships.get()
    assert player.client.get(as_player("roster")).status_code == 403
    assert player.client.get(with_preview(table.url("roster"), None)).status_code == 403
    assert other_table.client.get(as_player("roster")).status_code == 404
    assert table.client.get(with_preview(table.url("roster"), stranger)).status_code == 404
    assert table.client.get(as_player("campaign_settings")).status_code == 403


@pytest.mark.parametrize(
    ("address", "outside"),
    [("/as/player/", "/"), ("/as/7/rules/?a=1", "/rules/?a=1"), ("/as/7//rules/", "/%2Frules/")],
)
def test_leaving_the_campaign_ends_the_preview(client, address, outside):
    response = client.get(address)
    assert (response.status_code, response.url) == (307, outside)
