"""A meal, and the want of one, belong to the person, whatever group they are in."""

import re

import pytest

from movement_site.journeys.models import Day
from movement_site.maps.loading import load_visible_map
from movement_site.roster.models import Group, Item
from tests.site.journeys.journey_table import ON_COURSE, QUIET, ROAD, planned
from tests.site.maps.map_table import add_map, plan_route, put, rectangle, step
from tests.site.table import text_of
from tests.site.today.groups import set_clock


@pytest.fixture
def isolde(table, ann):
    return table.add("Isolde")


@pytest.fixture
def scouts(table):
    table.do("new_group", name="Scouts")
    return Group.objects.latest("pk")


def move(table, entry, group):
    table.do("entry_position", entry, group=group.pk)


def hunger_in(table, group):
    return re.findall(r"Without food for [^.]*", text_of(table.today(group)))


def test_a_group_that_splits_off_after_its_meal_has_no_day_of_waiting(table, ann, isolde, scouts):
    table.give(ann, "Iron rations (a week)")
    route = plan_route(table, add_map(table, rectangle(2, 6)), start="0101", end="0104")
    table.play(route.journey, ON_COURSE, QUIET)
    move(table, isolde, scouts)
    step(table, "south", ON_COURSE, QUIET, group=scouts)
    assert [day.date for day in scouts.days.all()] == [2]
    assert hunger_in(table, scouts) == ["Without food for 1 day: Isolde"]


def test_nobody_eats_twice_on_one_date(table, ann, isolde, scouts):
    food = table.give(isolde, "Iron rations (a week)")
    table.play(planned(table, ROAD | {"miles": 6}), QUIET)
    table.add("Bo", group=scouts.pk)
    move(table, isolde, scouts)
    table.do("play_day", scouts, activity="rest")
    assert (Day.objects.last().date, Item.objects.get(pk=food.pk).eaten) == (1, 3000)


def test_nobody_goes_hungry_twice_on_one_date(table, isolde, scouts):
    table.play(planned(table, ROAD | {"miles": 6}), QUIET)
    move(table, isolde, scouts)
    table.do("play_day", scouts, activity="rest")
    assert (Day.objects.last().account, hunger_in(table, scouts)) == (
        "A day of rest.",
        ["Without food for 1 day: Isolde"],
    )


def test_hunger_follows_a_person_until_they_eat(table, ann, isolde, scouts):
    move(table, isolde, scouts)
    table.do("play_day", scouts, activity="rest")
    set_clock(table, date="4", is_fed="true")
    move(table, isolde, table.group)
    assert hunger_in(table, table.group) == ["Without food for 1 day: Isolde"]
    assert hunger_in(table, scouts) == []
    table.do("play_day", table.group, activity="rest")
    assert hunger_in(table, table.group) == ["Without food for 2 days: Isolde", "Without food for 1 day: Ann"]
    table.give(ann, "Iron rations (a week)")
    table.do("play_day", table.group, activity="rest")
    assert hunger_in(table, table.group) == []
    table.do("take_back_day", Day.objects.last())
    assert hunger_in(table, table.group)[0] == "Without food for 2 days: Isolde"


def test_a_leg_that_is_fed_ends_hunger(table, ann):
    table.do("play_day", table.group, activity="rest")
    table.play(planned(table, ROAD | {"is_fed": "true"}), QUIET)
    assert hunger_in(table, table.group) == []


def test_a_wait_that_is_fed_ends_hunger(table, ann):
    table.do("play_day", table.group, activity="rest")
    set_clock(table, date="4", is_fed="true")
    assert hunger_in(table, table.group) == []


def test_an_emptied_group_has_no_pin(table, player, isolde, scouts):
    put(table, map := add_map(table, rectangle(2, 2)), "0101")
    move(table, isolde, scouts)
    move(table, isolde, table.group)
    for who in (table, player):
        assert [track.group for track in load_visible_map(who.seat, map).tracks if track.is_here] == [
            table.group
        ]


def test_a_meal_is_remembered_when_its_group_is_disbanded(table, ann, scouts):
    food = table.give(ann, "Iron rations (a week)")
    table.do("play_day", table.group, activity="rest")
    table.do("disband_group", table.group)
    move(table, ann, scouts)
    table.do("play_day", scouts, activity="rest")
    assert (Day.objects.last().date, Item.objects.get(pk=food.pk).eaten) == (1, 1000)
