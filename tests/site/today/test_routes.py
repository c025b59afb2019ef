"""Leaving a route and taking it up again, and changing a plan that is laid on a map."""

import re

import pytest

from movement_site.journeys.models import Journey
from movement_site.maps.models import Route
from tests.site.journeys.journey_table import (
    ON_COURSE,
    QUIET,
    ROAD,
    planned,
)
from tests.site.maps.map_table import (
    add_map,
    plan_route,
    put,
    rectangle,
    step,
)
from tests.site.table import text_of


@pytest.fixture
def route(table, ann):
    """A route of 66 miles down open country, with 24 of them behind."""
    route = plan_route(table, add_map(table, rectangle(3, 12)), start="0101", end="0112")
    table.play(route.journey, ON_COURSE, QUIET)
    return route


def test_a_party_on_a_route_leaves_it_before_it_wanders(table, route):
    page = table.client.post(table.url("explore", table.group), {"heading": "south"}, follow=True)
    assert "Leave it first." in text_of(page)
    table.do("leave_the_route", table.group)
    assert re.search(", in hex 0105 .*Resume: 0101 to 0112 Explore", text_of(table.today()))


def test_a_route_is_taken_up_where_it_was_left(table, route):
    table.do("leave_the_route", table.group)
    table.do("play_day", table.group, activity="rest")
    assert table.play(route.journey, ON_COURSE, QUIET).date == 3
    assert ", in hex 0109" in text_of(table.today())


def test_a_party_that_has_wandered_makes_for_its_route_and_goes_on_to_the_end(table, route):
    table.do("leave_the_route", table.group)
    step(table, "south-east", ON_COURSE, QUIET)
    page = table.client.post(table.url("set_out_on", route.journey), follow=True)
    assert "They first go 6 miles to join it at 0106." in text_of(page)
    assert ", in hex 0205" in text_of(page)
    assert table.play(route.journey, ON_COURSE, QUIET).account.startswith("24 miles covered.")
    assert ", in hex 0109" in text_of(table.today())
    assert table.play(route.journey, ON_COURSE, QUIET).account.startswith("18 miles covered. Arrived.")
    assert ", in hex 0112" in text_of(table.today())
    Route.objects.get().full_clean()


def test_a_party_that_has_wandered_along_its_route_does_not_walk_that_again(table, route):
    table.do("leave_the_route", table.group)
    step(table, "south", ON_COURSE, QUIET)
    step(table, "south")
    table.do("set_out_on", route.journey)
    assert "30 miles at 24" in text_of(table.get("journey", route.journey))


def test_a_day_from_before_a_route_was_rejoined_can_be_taken_back(table, route):
    second = table.play(route.journey, ON_COURSE, QUIET)
    put(table, route.map, "0309")
    table.do("set_out_on", route.journey)
    table.do("take_back_day", second)
    assert ", in hex 0105" in text_of(table.today())
    for _ in range(2):
        day = table.play(route.journey, ON_COURSE, QUIET)
    assert "Arrived." in day.account
    assert ", in hex 0112" in text_of(table.today())


def test_a_route_whose_plan_has_only_a_stay_left_ends_where_it_is_joined(table, route):
    planned(table, {"kind": "stay", "days": 2}, journey=route.journey)
    put(table, route.map, "0205")
    table.do("set_out_on", route.journey)
    route.refresh_from_db()
    route.full_clean()
    assert route.hexes == "0205 0106"


def test_a_party_heads_for_a_hex_and_comes_back_the_way_it_went(table, route):
    table.do("head_for", table.group, **{"head-place": "0102"})
    table.roll("play_day", table.group, ON_COURSE, QUIET)
    assert ", in hex 0102 (grassland) Arrived" in text_of(table.today())
    table.do("turn_back", table.group)
    table.roll("play_day", table.group, ON_COURSE, QUIET)
    assert ", in hex 0105 (grassland) Arrived" in text_of(table.today())


def test_heading_for_the_hex_that_they_are_in_is_refused(table, route):
    page = table.post("head_for", table.group, **{"head-place": "0105"})
    assert (page.status_code, Journey.objects.count()) == (422, 1)


def test_replacing_a_leg_keeps_the_ground_that_was_covered(table, route):
    planned(table, ROAD | {"miles": 42}, journey=route.journey)
    assert ", in hex 0105" in text_of(table.today())
    table.play(route.journey, QUIET)
    assert ", in hex 0111" in text_of(table.today())


def test_a_copy_has_the_route(table, route):
    table.do("copy_journey", route.journey)
    twin = Route.objects.get(journey=Journey.objects.latest("pk"))
    assert (twin.hexes, twin.legs, twin.steps.count()) == (route.hexes, route.legs, 0)


def test_deleting_a_plan_leaves_the_party_where_it_is(table, player, route):
    table.do("remove_journey", route.journey)
    for who in (table, player):
        assert re.search(", in hex 0105 .* 24 miles covered", text_of(who.today()))


def test_the_old_addresses_lead_to_today(table, player, route):
    today = table.url("today")
    assert table.get("play", route.journey).url == f"{today}?group={table.group.pk}"
    assert player.get("party", route).url == f"{today}?group={table.group.pk}"
    assert table.get("parties", route.map).url == f"{today}?map={route.map.pk}"
    for who in (table, player):
        assert ", in hex 0105" in text_of(who.client.get(who.url("parties", route.map), follow=True))


def test_the_old_address_of_a_journey_that_is_over_leads_to_its_days(table, ann):
    table.play(journey := planned(table, ROAD | {"miles": 18}), QUIET)
    table.do("play_day", table.group, activity="rest")
    page = text_of(table.client.get(table.url("play", journey), follow=True))
    assert "18 miles covered. Arrived." in page
    assert "A day of rest" not in page


@pytest.mark.parametrize("days_on_the_route", [0, 1])
def test_a_party_that_rejoined_its_route_goes_back_to_where_the_journey_began(table, ann, days_on_the_route):
    journey = plan_route(table, add_map(table, rectangle(3, 8)), start="0101", end="0108").journey
    table.do("set_out_on", journey)
    for _ in range(days_on_the_route):
        table.play(journey, ON_COURSE, QUIET)
    table.do("leave_the_route", table.group)
    step(table, "south-east", ON_COURSE, QUIET)
    while "Arrived" not in table.play(journey, ON_COURSE, QUIET).account:
        pass
    assert "Go back the way they came" in text_of(table.today())
    table.do("turn_back", table.group)
    for _ in range(2):
        table.roll("play_day", table.group, ON_COURSE, QUIET)
    assert ", in hex 0101 (grassland) Arrived" in text_of(table.today())
