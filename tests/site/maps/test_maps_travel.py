"""Routes, journeys on a map and exploring, for the GM and for a player."""

import re

import pytest

from movement_site.journeys.models import Day, Journey
from movement_site.maps.models import Route
from rules.registry import SYSTEMS
from tests.site.maps.map_table import add_map, draw, explore, plan_route, rectangle, step, terrain_seen
from tests.site.table import Table, everything_stored, message_beside, sent_by, sign_up, text_of
from tests.site.transfer.test_campaign import exported, imported

ON_COURSE, LOST, QUIET, LEFT, RIGHT = 6, 1, 6, 1, 6


@pytest.fixture
def ann(table):
    return table.add("Ann")


def ask(who, map, **asked):
    return text_of(who.get("map", map, **asked))


def all_that_is_shown(player, map, *routes):
    """Less what differs from one request, or one campaign, to the next."""
    pages = [("map", map), ("map_tiles", map), ("export_map", map), ("parties", map), ("log",)]
    pages += [("chronicle",), ("journeys",), *(("party", route) for route in routes)]
    texts = [player.get(*page).text for page in pages]
    texts.append(player.get("map_tiles", map, fog="yes").text)
    texts.append(player.get("map", map, start="0101", end="0103", vessel="canoe").text)
    noise = (
        r'(token|request_key)" value="\w+"|data-(revision|seen)="\d+"|<time.*?</time>|(?<=[/-])\d+(?=[/"])'
    )
    return [re.sub(noise, "", text, flags=re.DOTALL) for text in texts]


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
    assert "See it on the map" in text_of(table.get("play", journey))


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
    assert "At 0105" in text_of(table.get("party", route))
    assert sorted(terrain_seen(player, map)) == ["0101", "0102", "0103", "0104", "0105"]
    assert "At 0105" in (told := text_of(player.get("party", route)))
    assert "0112" not in told

    table.do("follow_party", route)
    assert (terrain_seen(player, map), player.get("party", route).status_code) == ({}, 404)
    table.do("take_back_day", day)
    assert "Not set out" in text_of(table.get("party", route))


def test_a_party_lost_on_a_route_is_shown_no_country_that_it_has_not_seen(table, player, ann):
    map = add_map(table, rectangle(1, 12) + '0103 swamp "Lair"')
    route = plan_route(table, map, start="0101", end="0112")
    table.play(route.journey, LOST, QUIET)
    assert re.search("At 0101 .* think that they are at 0104", text_of(table.get("party", route)))
    assert terrain_seen(player, map) == dict.fromkeys(["0101", "0102", "0103", "0104"], "grassland")
    assert "Lair" not in player.get("party", route).text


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


def test_exploring_takes_time_and_food_and_writes_the_chronicle(table, ann):
    food = table.give(ann, "Iron rations (a week)")
    route = explore(table, add_map(table, rectangle(3, 9, "forest")), "0209")
    assert "North Forest" in text_of(table.get("party", route))
    step(table, route, "north", ON_COURSE, 1)
    step(table, route, "north")
    assert "At 0207 Day 1, with ¼ day of travel left." in text_of(table.get("party", route))
    step(table, route, "north", ON_COURSE, QUIET)
    food.refresh_from_db()
    assert (food.eaten, [day.date for day in Day.objects.all()]) == (2000, [1, 2])
    assert "An encounter! 1 ration eaten; 6 left. North to 0208. North to 0207." in text_of(
        table.get("chronicle")
    )
    assert "Exploring 2 days so far" in text_of(table.get("journeys"))

    table.do("take_back_day", Day.objects.last())
    food.refresh_from_db()
    assert food.eaten == 1000
    assert "At 0207" in text_of(table.get("party", route))
    table.do("camp_party", route, **sent_by(table.get("party", route), "camp"))
    assert "Day 1 is over." in text_of(table.get("party", route))


def test_a_lost_party_is_shown_just_what_it_would_be_if_it_were_not(table, player, ann):
    map = add_map(table, rectangle(5, 9, "forest") + '0204 "Lair"')
    route = explore(table, map, "0305")
    step(table, route, "north", ON_COURSE, QUIET)
    step(table, route, "north")
    on_course = all_that_is_shown(player, map, route)
    for event in list(table.campaign.events.all()[:2]):
        table.undo(event)
    table.campaign.events.filter(revision__gte=event.revision).delete()

    step(table, route, "north", LOST, QUIET, LEFT)
    step(table, route, "north")
    assert re.search("At 0104 .* think that they are at 0303", text_of(table.get("party", route)))
    assert all_that_is_shown(player, map, route) == on_course

    table.do("reveal_party", route)
    assert sorted(terrain_seen(player, map)) == ["0104", "0204", "0305"]
    assert "Lost: they veer left today." in text_of(player.get("party", route))


def test_the_gm_moves_a_lost_party_without_its_noticing(table, player, ann):
    route = explore(table, add_map(table, rectangle(5, 9, "forest")), "0305")
    step(table, route, "north", LOST, QUIET, RIGHT)
    table.do("move_party", route, **sent_by(table.get("party", route), "move") | {"place": "0101"})
    assert "At 0101" in text_of(table.get("party", route))
    assert "At 0304" in text_of(player.get("party", route))
    assert "0101" not in player.get("log").text


@pytest.mark.postgres
def test_a_stale_or_impossible_step_changes_nothing(table, ann):
    map = add_map(table, rectangle(1, 3) + "0103 lake")
    route = explore(table, map, "0101")
    stale = sent_by(table.get("party", route), "step")
    step(table, route, "south", ON_COURSE, QUIET)
    first, before = table.campaign.events.first(), everything_stored()
    for sent, heading, cause in [
        (stale, "north", "has moved since"),
        ({"number": 2}, "south", "cannot enter"),
    ]:
        assert cause in text_of(
            table.client.post(table.url("party", route), {**sent, "go": heading}, follow=True)
        )
    assert everything_stored() == before
    step(table, route, "north")
    assert "cannot be undone" in table.undo(first)


def test_a_journey_with_no_destination_has_working_pages(table, player, ann):
    route = explore(table, add_map(table, rectangle(3, 3)), "0202")
    step(table, route, "north")
    for who in (table, player):
        for page in ("journey", "play"):
            assert "See it on the map" in text_of(who.client.get(who.url(page, route.journey), follow=True))
        assert who.get("compare_journeys", plan=route.journey.pk).status_code == 200
    before = everything_stored()
    assert table.post("overrule_day", Day.objects.get(), miles=3).status_code == 422
    assert everything_stored() == before


@pytest.mark.postgres
def test_a_campaigns_file_brings_its_maps_and_a_lost_party_with_it(table, ann):
    map = add_map(table, rectangle(5, 9, "forest") + '0204 "Lair"\n0101-0109 river')
    step(table, explore(table, map, "0305"), "north", LOST, QUIET, LEFT)
    copy = imported(exported(table))
    route = Route.objects.get(campaign=copy.campaign)
    assert copy.get("export_map", route.map).text == table.get("export_map", map).text
    assert re.search("At Lair .* think that they are at 0304", text_of(copy.get("party", route)))


@pytest.mark.postgres
def test_deleting_a_map_leaves_its_journeys(table, ann):
    map = add_map(table, rectangle(1, 3))
    step(table, explore(table, map, "0101"), "south")
    before = everything_stored()
    table.do("remove_map", map)
    assert (Route.objects.count(), Day.objects.count()) == (0, 1)
    table.undo()
    assert everything_stored() == before


def test_disbanding_a_hidden_group_does_not_show_where_it_went(table, player, ann):
    map = add_map(table, rectangle(5, 5))
    table.do("group", table.group, name="Raiders", members=[ann.pk], hidden="true")
    table.play(plan_route(table, map, start="0101", end="0105").journey, ON_COURSE, QUIET)
    route = explore(table, map, "0303")
    step(table, route, "north", ON_COURSE, QUIET)
    assert "Players see" not in text_of(table.get("party", route))
    table.do("disband_group", table.group)
    assert terrain_seen(player, map) == {}


def test_explorers_who_can_go_nowhere_are_told_why(table, ann):
    route = explore(table, add_map(table, rectangle(3, 3)), "0101")
    assert "no way on" not in text_of(table.get("party", route))
    table.give(ann, "Anvil", weight=3000)
    assert re.search(r"There is no way on\. At 0101: [^.]*Ann", text_of(table.get("party", route)))
