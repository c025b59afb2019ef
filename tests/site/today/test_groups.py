"""Each group has one position and one clock."""

import re

import pytest

from movement_site.journeys.models import Day, Journey
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Step
from movement_site.roster.models import Item
from tests.site.journeys.journey_table import (
    FOREST,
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
)
from tests.site.table import HTMX, sent_by, text_of
from tests.site.today.groups import hand_to, new_group, set_clock, time_of


@pytest.mark.postgres
def test_two_groups_may_travel_on_one_day(table, ann):
    scouts = new_group(table, "Scouts", "Bo")
    table.play(planned(table, ROAD), QUIET)
    journey = planned(table, ROAD, group=scouts.pk)
    assert [table.play(journey, QUIET).date for _ in range(2)] == [1, 2]


def test_each_group_has_its_own_date_and_its_players_see_that(table, player, ann):
    scouts = new_group(table, "Scouts", "Bo")
    hand_to(table, scouts.entries.get(), player)
    journey = planned(table, ROAD)
    table.play(journey, QUIET)
    table.play(journey, QUIET)
    assert "Day 2 18:00 The party" in text_of(table.today())
    assert "Day 1 8:00 Scouts" in text_of(table.today(scouts))
    assert "Day 1 8:00 Scouts" in text_of(player.get("today"))


def test_a_forecast_starts_from_its_groups_date(wfrp_table):
    wfrp_table.add("Ann")
    set_clock(wfrp_table, date="10", is_fed="true")
    wfrp_table.do("set_out_on", planned(wfrp_table, {"kind": "travel", "miles": 84}))
    assert "Arrive on day 12:" in text_of(wfrp_table.today())


@pytest.mark.parametrize(("is_fed", "eaten"), [("", 3000), ("true", 0)])
def test_a_group_that_waits_eats_on_each_day_unless_it_is_fed(table, ann, is_fed, eaten):
    food = table.give(ann, "Iron rations (a week)")
    set_clock(table, date="4", time="noon", is_fed=is_fed)
    assert (time_of(table.group), Item.objects.get(pk=food.pk).eaten) == ((4, "12:00"), eaten)


def test_a_time_alone_is_the_next_such_time(table, ann):
    set_clock(table, time="2 pm")
    assert time_of(table.group) == (1, "14:00")
    set_clock(table, time="dawn")
    assert time_of(table.group) == (2, "6:00")


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({}, "Give a date, a time"),
        ({"clock-time": "25:00"}, "no such hour"),
        ({"clock-date": "500"}, "at most 100"),
    ],
)
def test_a_time_that_cannot_be_kept_says_why(table, ann, sent, cause):
    assert cause in text_of(table.post("set_clock", table.group, **sent))
    assert time_of(table.group) == (1, "8:00")


def test_a_clock_that_is_put_back_plays_on_from_there(table, ann):
    journey = planned(table, ROAD | {"miles": 360})
    for _ in range(3):
        table.play(journey, QUIET)
    set_clock(table, date="2")
    assert "Play day 2" in text_of(table.today())
    table.play(journey, QUIET)
    assert [day.date for day in Day.objects.all()] == [1, 2, 3, 2]


def test_waiting_on_a_route_keeps_the_group_on_it(table, ann):
    route = plan_route(table, add_map(table, rectangle(1, 12)), start="0101", end="0112")
    table.play(route.journey, ON_COURSE, QUIET)
    set_clock(table, date="4")
    assert re.search("Day 4 8:00 The party , in hex 0105 .* Play day 4", text_of(table.today()))


def test_a_group_is_in_one_hex_of_one_map(table, ann):
    first, second = add_map(table, rectangle(1, 12)), add_map(table, rectangle(2, 2), name="Isle")
    table.play(plan_route(table, first, start="0101", end="0112").journey, ON_COURSE, QUIET)
    put(table, second, "0202")
    assert "Day 1 18:00 The party , in hex 0202" in text_of(table.today())
    assert [
        track.is_here for map in (first, second) for track in load_visible_map(table.seat, map).tracks
    ] == [False, True]
    assert Journey.objects.get().is_current is False


def test_a_journey_with_no_map_takes_a_group_off_the_map(table, ann):
    put(table, add_map(table, rectangle(2, 2)), "0202")
    table.play(planned(table, ROAD), QUIET)
    assert "The party , on “Trip”" in text_of(table.today())


def test_a_hex_that_is_not_on_the_map_is_refused(table, ann):
    page = table.post("put_at", table.group, add_map(table, rectangle(2, 2)), **{"put-place": "0909"})
    assert (page.status_code, Step.objects.count()) == (422, 0)


def test_setting_out_on_a_second_journey_pauses_the_first(table, ann):
    table.play(first := planned(table, ROAD), QUIET)
    assert table.play(second := planned(table, FOREST, name="Detour"), ON_COURSE, QUIET).date == 2
    assert Journey.objects.get(is_current=True) == second
    day = table.play(first, QUIET)
    assert (day.date, day.number, day.progress) == (3, 2, {"road": 72})
    assert Journey.objects.get(is_current=True) == first


# A leg that borrows another group


@pytest.fixture
def guides(table, ann):
    return new_group(table, "Guides", "Bo")


def test_a_leg_that_borrows_a_group_moves_it_too(table, guides):
    table.do("set_out_on", planned(table, ROAD, name="Their own", group=guides.pk))
    journey = plan_route(table, add_map(table, rectangle(1, 12)), start="0101", end="0112").journey
    borrowing = sent_by(table.get("journey", journey), "plan") | {"legs-0-group": guides.pk}
    table.do("journey", journey, **borrowing, save="yes")
    table.play(journey, ON_COURSE, QUIET)
    assert "Day 1 18:00 Guides , in hex 0105" in text_of(table.today(guides))
    assert Journey.objects.get(is_current=True) == journey


def test_a_group_waits_for_one_that_it_borrows_and_does_not_feed_it_meanwhile(table, guides):
    food = table.give(guides.entries.get(), "Iron rations (a week)")
    set_clock(table, guides, date="3", is_fed="true")
    day = table.play(planned(table, ROAD | {"group": guides.pk}), QUIET)
    assert (day.date, time_of(table.group), time_of(guides)) == (3, (3, "18:00"), (3, "18:00"))
    assert Item.objects.get(pk=food.pk).eaten == 2000  # by the two of them, on day 3
    assert list(guides.days_borrowed.all()) == [day]


def test_a_group_that_has_been_borrowed_waits_with_its_borrower(table, guides):
    table.play(planned(table, ROAD | {"group": guides.pk}), QUIET)
    set_clock(table, date="3")
    assert time_of(guides) == (2, "18:00")


def test_taking_days_back_turns_back_a_group_that_was_borrowed_later(table, guides):
    journey = planned(table, ROAD | {"miles": 36}, ROAD | {"key": "guided", "group": guides.pk})
    first = table.play(journey, QUIET)
    table.play(journey, QUIET)
    table.do("play_day", guides, activity="rest")
    table.do("take_back_day", first, **sent_by(table.get("take_back_day", first), "take-back"))
    assert (Day.objects.count(), time_of(table.group), time_of(guides)) == (0, (1, "8:00"), (2, "8:00"))


def test_a_players_today_follows_their_character_into_another_group(table, player, ann):
    hand_to(table, ann, player)
    scouts = new_group(table, "Scouts", "Bob")
    refreshed = player.client.get(f"{player.url('today')}?group={table.group.pk}", headers=HTMX)
    table.do("entry_position", ann, goes="", group=scouts.pk)
    assert player.client.get(refreshed["HX-Replace-Url"]).context["group"] == scouts
