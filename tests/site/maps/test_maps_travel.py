"""Routes and journeys on a map, for the GM and for a player."""

import re

import pytest

from movement_site.journeys.models import Journey
from rules.registry import SYSTEMS
from tests.site.journeys.journey_table import LOST, ON_COURSE, QUIET
from tests.site.maps.map_table import (
    add_map,
    all_that_is_shown,
    draw,
    plan_route,
    rectangle,
    terrain_seen,
)
from tests.site.table import Table, message_beside, sign_up, text_of


@pytest.fixture
def ann(table):
    return table.add("Ann")


def ask(who, map, **asked):
    return text_of(who.get("map", map, **asked))


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_route_becomes_a_journey_with_the_same_forecast(db, system):
    table = Table.new_campaign(sign_up("gm"), system)
    table.add("Ann")
    map = add_map(table, rectangle(1, 12, "hills") + '0101 "Tor"\n0112 "Fell"\n0101-0105 road')
    page = table.get("map", map, start="tor", end="Fell (0112)")
    journey = plan_route(table, map, start="Tor", end="Fell").journey
    assert (journey.name, [leg.details["miles"] for leg in journey.legs.all()]) == ("Tor to Fell", [24, 42])
    assert re.search(r"Arrive [^.]*day [^A-Z]*", text_of(page))[0][:30] in text_of(
        table.get("journey", journey)
    )
    assert "See it on the map" in text_of(table.get("journey", journey))


def test_a_routes_forecast_starts_from_its_groups_date(wfrp_table):
    table = wfrp_table
    table.add("Ann")
    table.do("set_clock", table.group, **{"clock-date": 10, "clock-is_fed": "true"})
    table.do("play_day", table.group, activity="rest")
    map = add_map(table, rectangle(1, 2))
    assert "Arrive on day 11 (tomorrow)" in ask(table, map, start="0101", end="0102")


def test_a_voyage_keeps_its_vessel(table, ann):
    map, boat = add_map(table, "0101 hill\n0102 sea\n0103 hill"), table.add("Gull", "vessel", "sail_boat")
    assert "No way through At 0102: Walkers cannot enter water." in ask(table, map, start="0101", end="0103")
    for vessel, expected in [(boat.pk, (boat, "")), ("canoe", (None, "canoe"))]:
        leg = plan_route(table, map, start="0101", end="0103", vessel=vessel).journey.legs.get(kind="sea")
        assert ((leg.vessel, leg.hired_vessel), leg.details["coast"]) == (expected, 2)


@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [
        ("start", "Atlantis", "Give a place on the map"),
        ("end", "0909", "no hex 0909"),
        ("end", "ford", "Several places have that name. Give a number: 0101 and 0102."),
        ("via", "0101," * 9, "at most 8"),
        ("vessel", "12345", "not one of the choices"),
    ],
)
@pytest.mark.postgres
def test_a_place_that_is_not_there_says_so(table, field, text, cause):
    map = add_map(table, '0101 "Ford"\n0102 "Ford"')
    assert cause in message_beside(table.get("map", map, **{field: text}), field)


@pytest.mark.parametrize(
    "via", ["Ash, the Elder, 0104", "ash,the elder; 0104", "Ash, the Elder (0105), 0104,", "0105, Fell"]
)
def test_a_waypoints_name_may_have_a_comma(table, ann, via):
    map = add_map(table, rectangle(1, 5) + '0105 "Ash, the Elder"\n0104 "Fell"')
    journey = plan_route(table, map, start="0101", end="0102", via=via).journey
    assert sum(leg.details["miles"] for leg in journey.legs.all()) == 7 * 6


def test_waypoints_that_could_be_one_place_or_two_are_asked_about(table, ann):
    map = add_map(table, rectangle(1, 5) + '0103 "Ash"\n0104 "Fell"\n0105 "Ash, Fell"')
    page = table.get("map", map, start="0101", end="0102", via="Ash, Fell")
    assert "“Ash, Fell” could be one place or several." in message_beside(page, "via")
    journey = plan_route(table, map, start="0101", end="0102", via="Ash, Fell (0105)").journey
    assert sum(leg.details["miles"] for leg in journey.legs.all()) == 7 * 6


def test_the_safest_route_says_what_it_trades(table, ann):
    mountains = "".join(f"01{row:02} mountain\n" for row in range(2, 25))
    ground = "0101 grass\n0125 grass\n" + "".join(f"02{row:02} grass\n" for row in range(1, 26))
    map = add_map(table, f"{ground}{mountains}0101-0125 road\n0101-0201-0224-0125 trail")
    assert "3 days longer, for ½ encounter fewer." in ask(table, map, start="0101", end="0125")


def test_a_partys_place_follows_from_its_days(table, player, ann):
    map = add_map(table, rectangle(2, 12))
    route = plan_route(table, map, start="0101", end="0112")
    assert route.journey.hidden is True
    assert terrain_seen(player, map) == {}

    day = table.play(route.journey, ON_COURSE, QUIET)
    assert ", in hex 0105" in text_of(table.today())
    assert sorted(terrain_seen(player, map)) == ["0101", "0102", "0103", "0104", "0105"]
    assert ", in hex 0105" in (told := text_of(player.today()))
    assert "0112" not in told

    table.do("follow_route", route)
    assert (terrain_seen(player, map), player.get("party", route).status_code) == ({}, 404)
    assert "0105" not in text_of(player.today())
    table.do("take_back_day", day)
    assert ", in hex 0101" in text_of(table.today())


def test_a_party_lost_on_a_route_is_shown_no_country_that_it_has_not_seen(table, player, ann):
    map = add_map(table, rectangle(1, 12) + '0103 swamp "Lair"')
    route = plan_route(table, map, start="0101", end="0112")
    table.play(route.journey, LOST, QUIET)
    assert re.search(", in hex 0101 .* think that they are at 0104", text_of(table.today()))
    assert terrain_seen(player, map) == dict.fromkeys(["0101", "0102", "0103", "0104"], "grassland")
    assert "Lair" not in player.today().text


def test_a_player_drafts_a_route_over_what_they_know(table, player, ann):
    map = add_map(table, rectangle(2, 3) + "0102 swamp\n0101-0201-0202-0103 road")
    draw(table, map, "reveal", "0101 0102 0103")
    journey = plan_route(player, map, start="0101", end="0103").journey
    assert journey.owner == player.user
    assert journey.hidden is False
    assert [leg.name for leg in journey.legs.all()] == ["Grassland", "Swamp", "Grassland"]
    assert [leg.name for leg in plan_route(table, map, start="0101", end="0103").journey.legs.all()] == [
        "Grassland road"
    ]
    player.do("plan_route", map, group=table.group.pk, start="0101", end="0201")
    assert Journey.objects.count() == 2


def test_nothing_that_a_player_is_shown_depends_on_the_hexes_that_they_have_not_seen(table, player, ann):
    map = add_map(table, "0101 grass\n0102 sea\n0103 grass")
    draw(table, map, "reveal", "0101 0102 0103")
    before = all_that_is_shown(player, map)
    draw(table, map, "mountain", "0201 0202 4040")
    draw(table, map, "name", "0202", name="Lair")
    draw(table, map, "road", "0101 0201 0202 0103", name="Secret way")
    plan_route(table, map, start="0101", end="0103")
    assert all_that_is_shown(player, map) == before
    draw(table, map, "reveal", "0201")
    assert all_that_is_shown(player, map) != before
