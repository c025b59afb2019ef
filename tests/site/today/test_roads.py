"""Routes and play on a map of places and roads."""

import re
from types import SimpleNamespace

import pytest
from django.core.exceptions import ValidationError

from movement_site.journeys.models import Day, Journey, Leg
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map, Marker, Road, Route, Step
from movement_site.roster.models import Group, Place
from rules.maps.layout import USUAL_LAYOUT
from rules.text.refusals import Refused
from tests.site.journeys.journey_table import LOST, ON_COURSE, QUIET
from tests.site.maps.map_table import add_map, plan_route, put, rectangle
from tests.site.table import message_beside, sent_by, sign_up, text_of
from tests.site.today.groups import new_group

PLACES = {"Ash": (100, 100), "Birch": (820, 100), "Cedar": (820, 460), "Dock": (100, 1000)}


@pytest.fixture
def world(table, ann):
    """Ash to Birch is two days of road at 36 miles, and Cedar a third. A river runs from Ash to Dock."""
    own = {"campaign": table.campaign}
    map = Map.objects.create(name="Shire", scale=10_000, has_hexes=False, **own)
    at = {
        name: Marker.objects.create(map=map, place=table.new_place(name), spot=f"010{n}", x=x, y=y, **own)
        for n, (name, (x, y)) in enumerate(PLACES.items(), 1)
    }
    roads = [("Ash", "Birch", "road"), ("Birch", "Cedar", "road"), ("Ash", "Dock", "river")]
    roads = [Road.objects.create(map=map, start=at[a], end=at[b], kind=kind, **own) for a, b, kind in roads]
    put(table, map, "Ash")
    return SimpleNamespace(map=map, at=at, roads=roads)


@pytest.fixture
def player(table):
    return table.seat_player(sign_up("pat"))


def head_for(table, place, **by):
    table.do(
        "head_for", table.group, **{f"head-{name}": value for name, value in {"place": place, **by}.items()}
    )
    return Journey.objects.latest("pk")


def play(table, days=1):
    for _ in range(days):
        table.pass_by()
        table.roll("play_day", table.group, QUIET)


def where(table, group=None):
    return re.search(r"</b>(?: <span.*?</span>)?, (.*)", table.today(group).text)[1]


def pin(table):
    return re.search(r'data-pin="party" data-at="(.*?)"', table.today().text)[1]


def check_rows(table):
    for model in (Route, Step):
        for row in model.objects.all():
            row.clean()
        model.check_arrangement(table.campaign)


def test_a_route_by_hired_transport_has_a_leg_for_each_road(table, world):
    page = table.get("map", world.map, end="Cedar (0103)", hire="riding_horse")
    assert "108 miles" in text_of(page)
    assert 'path-fastest" d="M100 100 820 100M820 100 820 460"' in page.text
    route = plan_route(table, world.map, start="Ash", end="Cedar", hire="riding_horse")
    assert route.journey.name == "Ash to Cedar"
    assert [*route.journey.legs.values_list("name", "hired_transport")] == [
        ("Ash to Birch", "riding_horse"),
        ("Birch to Cedar", "riding_horse"),
    ]


def test_transport_is_hired_on_a_hex_map_too(table, ann):
    plan_route(table, add_map(table, rectangle(1, 4)), start="0101", end="0104", hire="riding_horse")
    assert Leg.objects.get().hired_transport == "riding_horse"


def test_a_place_that_is_not_there_is_refused(table, world):
    page = table.post("head_for", table.group, **{"head-place": "0909"})
    assert message_beside(page, "place") == "Give the name of a place on this map."


def test_the_pin_moves_along_the_road_and_comes_back(table, world):
    assert where(table) == "at Ash"
    assert 'id="explore"' not in table.today().text
    head_for(table, "Cedar")
    play(table)
    assert (where(table), pin(table)) == ("on the road from Ash to Birch, 36 miles along", "460 100")
    assert 'path-ahead" d="M460 100 820 100M820 100 820 460"' in table.today().text
    assert 'path-passed" d="M100 100 460 100"' in table.today().text
    play(table, 2)
    assert where(table) == "at Cedar"
    table.do("turn_back", table.group)
    assert [leg.name for leg in Journey.objects.latest("pk").legs.all()] == ["Cedar to Birch", "Birch to Ash"]
    play(table, 2)
    assert where(table) == "on the road from Birch to Ash, 36 miles along"
    check_rows(table)


def test_there_is_no_exploring(table, world):
    page = table.client.post(table.url("explore", table.group), {"heading": "south"}, follow=True)
    assert "This map has no hexes to explore." in text_of(page)


def test_a_party_turns_back_in_mid_road_and_later_takes_up_its_journey(table, world):
    first = head_for(table, "Cedar")
    play(table)
    assert head_for(table, "Ash").legs.get().details["miles"] == 36
    assert pin(table) == "460 100"
    play(table)
    assert where(table) == "at Ash"
    page = table.client.post(table.url("set_out_on", first), follow=True)
    assert "They first go 72 miles to join it at Birch." in text_of(page)
    play(table, 3)
    assert where(table) == "at Cedar"
    check_rows(table)


def test_a_party_halts_in_mid_road_and_goes_on(table, world):
    journey = head_for(table, "Birch")
    play(table)
    table.do("leave_the_route", table.group)
    table.do("play_day", table.group, activity="rest")
    assert pin(table) == "460 100"
    table.do("set_out_on", journey)
    play(table)
    assert where(table) == "at Birch"


def test_an_own_vessel_turns_round_in_midstream_and_is_left_where_they_land(table, world):
    boat = table.add("Gull", "vessel", "canoe")
    put(table, world.map, "Ash")
    head_for(table, "Dock", vessel=boat.pk)
    play(table)
    assert where(table).startswith("on the river from Ash to Dock")
    assert sent_by(table.today(), "head-for")["head-vessel"] == str(boat.pk)
    assert "It needs a vessel." in text_of(table.post("head_for", table.group, **{"head-place": "Birch"}))
    journey = head_for(table, "Birch", vessel=boat.pk)
    assert [leg.kind for leg in journey.legs.all()] == ["river", "land"]
    play(table, 4)
    assert where(table) == "at Birch"
    assert 'data-pin="berth" data-at="100 100"' in table.today().text
    check_rows(table)


def test_a_day_is_overruled_and_then_undone(table, world):
    head_for(table, "Cedar")
    play(table)
    day = Day.objects.get()
    table.do("overrule_day", day, miles=9)
    assert where(table) == "on the road from Ash to Birch, 9 miles along"
    table.do("take_back_day", day, **sent_by(table.get("take_back_day", day), "take-back"))
    assert where(table) == "at Ash"


def test_a_group_that_splits_off_in_mid_road_goes_its_own_way(table, world):
    bob = table.add("Bob")
    head_for(table, "Cedar")
    play(table)
    table.do("new_group", name="Scouts")
    scouts = Group.objects.latest("pk")
    table.do("entry_position", bob, goes="", group=scouts.pk)
    assert where(table, scouts) == where(table) == "on the road from Ash to Birch, 36 miles along"
    table.do("head_for", scouts, **{"head-place": "Ash"})
    table.roll("play_day", scouts, QUIET)
    assert where(table, scouts) == "at Ash"


def test_a_borrowed_group_goes_along_the_road_too(table, world):
    guides, journey = new_group(table, "Guides", "Gil"), head_for(table, "Birch")
    journey.legs.update(group=guides)
    play(table)
    assert where(table, guides) == "on the road from Ash to Birch, 36 miles along"


def test_players_see_only_what_has_been_travelled(table, world, player):
    assert head_for(table, "Cedar").hidden
    play(table)
    assert where(player) == "on the road from Ash, 36 miles along"
    pages = [player.today(), player.get("map", world.map), player.get("map_tiles", world.map)]
    assert not any(re.search("Birch|Cedar|820 100", page.text) for page in pages)
    known = load_visible_map(player.seat, world.map).known
    assert [USUAL_LAYOUT.hex_under((x, 100)) in known for x in (100, 300, 460, 560)] == [True] * 3 + [False]
    assert message_beside(player.get("map", world.map, end="Birch"), "end")
    play(table)
    assert where(player) == "at Birch"


def test_a_hidden_place_on_the_way_is_not_named_or_ringed(table, world, player):
    Place.objects.filter(name="Birch").update(hidden=True)
    Map.objects.update(is_revealed=True)
    assert head_for(table, "Cedar").hidden
    assert "Nothing on the map joins Ash to Cedar." in text_of(player.get("map", world.map, end="Cedar"))
    for _ in range(3):
        play(table)
        assert not any("Birch" in player.get(page).text for page in ("today", "chronicle", "log", "journeys"))


def test_a_lost_party_believes_itself_further_on(table, world, player):
    Map.objects.update(is_revealed=True)
    journey = head_for(table, "Birch")
    Leg.objects.update(details={**journey.legs.get().details, "road": False})
    table.play(journey, LOST, QUIET)
    assert where(player) == "on the road from Ash to Birch, 24 miles along"
    assert where(table) == "at Ash"
    assert "They think that they are on the road from Ash to Birch, 24 miles along." in text_of(table.today())
    table.play(journey, ON_COURSE, QUIET)
    check_rows(table)
    table.do("reveal_loss", table.group)
    assert where(player) == where(table)


@pytest.mark.parametrize(
    "change",
    [
        lambda world: Marker.objects.filter(spot="0102").update(x=100, y=100),
        lambda world: Road.objects.update(bends=[[5, 5], [900, 900]]),
        lambda world: Map.objects.update(scale=1),
        lambda world: world.roads[0].delete(),
        lambda world: world.at["Ash"].delete(),
        lambda world: world.at["Birch"].delete(),
        lambda world: Marker.objects.all().delete(),
    ],
    ids=["moved", "retraced", "rescaled", "no road", "no start", "no middle", "no places"],
)
def test_a_journey_goes_on_when_its_map_is_changed(table, world, player, change):
    journey = head_for(table, "Cedar")
    play(table)
    change(world)
    for _ in range(2):
        for seat in (table, player):
            assert seat.today().status_code == 200
            assert seat.get("map", world.map, journey=journey.pk).status_code == 200
        play(table)
    assert "Arrived." in Day.objects.latest("pk").account
    assert table.post("turn_back", table.group).status_code == 302
    assert table.post("head_for", table.group, **{"head-place": "Dock"}).status_code == 422


@pytest.mark.parametrize(
    ("model", "values"),
    [
        (Route, {"roads": ["a"]}),
        (Route, {"roads": [1, 2]}),
        (Route, {"begins_at": "2"}),
        (Route, {"hexes": "0101 0101 0103"}),
        (Step, {"on_road": ["0101", "0102", "a", "3/2", "0"]}),
        (Step, {"on_road": ["0101", "x", "a", "0", "0"]}),
        (Step, {"on_road": {"a": 1}}),
    ],
)
def test_an_unreadable_route_or_step_is_refused(table, world, model, values):
    head_for(table, "Cedar")
    model.objects.update(**values)
    with pytest.raises((Refused, ValidationError), match="cannot be read"):
        model.objects.first().clean()


def test_a_route_of_roads_is_refused_on_a_hex_map(table, world):
    head_for(table, "Cedar")
    Map.objects.update(has_hexes=True)
    with pytest.raises(Refused, match="wrong kind"):
        Route.check_arrangement(table.campaign)


def test_over_a_picture_there_is_room_for_its_names_beside_a_road_and_round_a_place(table, world, player):
    head_for(table, "Birch")
    play(table)
    beside, by_ash, far = map(USUAL_LAYOUT.hex_under, [(350, 145), (100, 220), (350, 220)])
    assert {beside, by_ash, far} & {*load_visible_map(player.seat, world.map).known} == set()
    world.map.picture = "any"
    assert {beside, by_ash, far} & {*load_visible_map(player.seat, world.map).known} == {beside, by_ash}


def test_a_players_frame_is_of_the_country_that_they_know(table, world, player):
    assert 'data-frame="0 0 2000 1400"' in table.get("map", world.map).text
    for page in (player.get("map", world.map), player.today()):
        assert re.search(r'data-frame="\S+ \S+ (.*?)"', page.text)[1] == "540 380"


def test_players_know_what_they_ride_in_once_they_are_in_it_though_the_plan_is_hidden(table, world, player):
    Map.objects.update(scale=20_000)  # so that a day's ride ends in mid-road
    journey = plan_route(table, world.map, start="Ash", end="Cedar", hire="riding_horse").journey
    table.do("set_out_on", journey)
    assert Journey.objects.get().hidden
    assert "By hired" not in text_of(player.today())
    play(table)
    shown = text_of(player.today())
    assert "Speed Riding Food None Light None By hired riding horse." in shown
    assert "Cedar" not in shown
