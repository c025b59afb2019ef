"""An empty campaign leads its GM through three steps."""

import re

import pytest

from tests.site.maps.map_table import add_map
from tests.site.table import Table, sign_up, text_of

pytestmark = pytest.mark.django_db
PAGES = ("roster", "today", "journeys", "people")


def next_step(table, page="today"):
    found = re.search(r'<li aria-current="step"><[^>]*>([^<]*)', table.get(page).text)
    return found and found[1]


@pytest.mark.postgres
@pytest.mark.parametrize("add_way", [Table.new_journey, lambda table: add_map(table, "0101 grass")])
def test_each_step_is_ticked_off_on_every_page_and_then_they_go(table, add_way):
    assert {next_step(table, page) for page in PAGES} == {"Paste the party"}
    table.add("Ann")
    assert {next_step(table, page) for page in PAGES} == {"Add a map or a journey"}
    assert "Paste the party : done" in text_of(table.get("roster"))
    add_way(table)
    assert {next_step(table, page) for page in PAGES} == {"Invite the players"}
    table.do("people", role="player", days=7)
    assert {next_step(table, page) for page in PAGES} == {None}


def test_an_undone_step_is_next_again(table):
    table.get("roster")
    table.add("Ann")
    table.new_journey()
    table.undo()
    assert next_step(table) == "Add a map or a journey"


def test_a_gm_with_a_party_can_skip_the_rest(table):
    assert "Skip the rest" not in text_of(table.get("roster"))
    table.add("Ann")
    assert "Skip the rest" in text_of(table.get("roster"))
    table.do("skip_first_steps")
    assert {next_step(table, page) for page in PAGES} == {None}


def test_a_player_sees_no_steps_and_counts_as_invited(table, player):
    assert next_step(player) is None
    assert "Invite the players : done" in text_of(table.get("roster"))


def test_a_campaign_that_was_never_seen_empty_has_no_steps():
    assert next_step(Table.new_campaign(sign_up("gm"), "becmi", sample=True)) is None


def test_the_front_page_shows_today_to_a_newcomer_but_not_over_an_answer(client, table):
    assert "home/today.webp" in client.get("/").text
    assert "home/today.webp" not in client.get("/", {"miles": "5"}).text
    assert "home/today.webp" not in table.client.get("/").text
