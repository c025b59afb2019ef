"""A campaign's five places, and what Travel shows."""

import re

import pytest

from tests.site.table import Table


def current_places(response):
    bar = re.search(r'aria-label="Campaign">(.*?)</nav>', response.text, re.DOTALL)[1]
    return re.findall(r"aria-current.*</svg> (\w+)</a>", bar)


@pytest.mark.parametrize(
    ("view", "places"),
    [
        ("today", ["Today"]),
        ("roster", ["Roster"]),
        ("journeys", ["Travel"]),
        ("maps", ["Travel"]),
        ("encounters", ["Encounters"]),
        ("campaign_calculators", ["Rules"]),
        ("campaign_screen", ["Rules"]),
        ("people", []),
    ],
)
def test_only_the_place_that_a_page_is_in_is_marked(table, view, places):
    assert current_places(table.get(view)) == places


def test_a_players_first_place_is_today_and_mine_leads_there(player):
    assert current_places(player.get("today")) == ["Today"]
    assert player.get("mine").url == player.url("today") + "#mine"


def test_a_campaigns_rules_have_no_link_to_the_sites_own(table):
    assert 'href="/rules/' not in table.get("campaign_calculators").text
    assert 'href="/rules/' not in table.get("campaign_screen").text


def test_travel_links_to_both_maps_and_journeys(table):
    page = Table.new_campaign(table.user, "becmi", sample=True).get("journeys").text
    assert re.search(r'href="/campaigns/\d+/maps/\d+/"', page)
    assert re.search(r'href="/campaigns/\d+/journeys/\d+/"', page)
