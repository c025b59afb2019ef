"""Travel with no destination, a hex at a time."""

import re

import pytest

from movement_site.journeys.models import Day, Journey
from movement_site.maps.models import Route, Step
from movement_site.roster.models import Group, Item
from tests.site.journeys.journey_table import (
    LEFT,
    LOST,
    MET,
    ON_COURSE,
    QUIET,
    RIGHT,
)
from tests.site.maps.map_table import (
    add_map,
    all_that_is_shown,
    plan_route,
    put,
    rectangle,
    step,
    terrain_seen,
)
from tests.site.table import everything_stored, sent_by, text_of
from tests.site.transfer.test_campaign import exported, imported


def started(table, text, place):
    """Put the group on a new map, and return that."""
    put(table, map := add_map(table, text), place)
    return map


def test_exploring_takes_time_and_food_and_writes_the_chronicle(table, ann):
    food = table.give(ann, "Iron rations (a week)")
    started(table, rectangle(3, 9, "forest"), "0209")
    assert "North Forest" in text_of(table.today())
    step(table, "north", ON_COURSE, MET)
    step(table, "north")
    assert "Day 1 15:30 The party , in hex 0207" in text_of(table.today())  # ¼ day of travel is left
    step(table, "north", ON_COURSE, QUIET)
    food.refresh_from_db()
    assert (food.eaten, [day.date for day in Day.objects.all()]) == (2000, [1, 2])
    told = text_of(table.get("chronicle"))
    assert "North to 0208. North to 0207. An encounter! 1 ration eaten; 6 left." in told
    assert Journey.objects.count() == 0

    table.do("take_back_day", Day.objects.last())
    food.refresh_from_db()
    assert food.eaten == 1000
    assert "Day 2 8:00 The party , in hex 0207" in text_of(table.today())


def test_a_day_of_rest_keeps_the_party_in_its_hex(table, ann):
    started(table, rectangle(3, 9, "forest"), "0209")
    step(table, "north", ON_COURSE, QUIET)
    table.do("play_day", table.group, **sent_by(table.today(), "halt"), activity="rest")
    assert "Day 2 18:00 The party , in hex 0208" in text_of(table.today())
    assert Day.objects.last().account == "A day of rest. There is nothing to eat."


def test_a_lost_party_is_shown_just_what_it_would_be_if_it_were_not(table, player, ann):
    map = started(table, rectangle(5, 9, "forest") + '0204 "Lair"', "0305")
    step(table, "north", ON_COURSE, QUIET)
    step(table, "north")
    on_course = all_that_is_shown(player, map)
    for event in list(table.campaign.events.all()[:2]):
        table.undo(event)
    table.campaign.events.filter(revision__gte=event.revision).delete()

    step(table, "north", LOST, QUIET, LEFT)
    step(table, "north")
    assert re.search(", in hex 0104 .* think that they are at 0303", text_of(table.today()))
    assert all_that_is_shown(player, map) == on_course

    table.do("reveal_loss", table.group)
    assert sorted(terrain_seen(player, map)) == ["0104", "0204", "0305"]
    assert "Lost: they veer left today." in text_of(player.today())


def test_scouts_who_leave_a_lost_party_are_as_mistaken_as_it_is(table, player, ann):
    bob = table.add("Bob")
    map = started(table, rectangle(5, 9, "forest"), "0305")
    step(table, "north", LOST, QUIET, LEFT)
    table.do("new_group", name="Scouts")
    scouts = Group.objects.latest("pk")
    table.do("entry_position", bob, goes="", group=scouts.pk)
    assert "Scouts , in hex 0304" in text_of(player.today(scouts))
    step(table, "north", ON_COURSE, QUIET, group=scouts)
    assert "Scouts , in hex 0203" in text_of(table.today(scouts))
    assert "Scouts , in hex 0303" in text_of(player.today(scouts))
    assert "0204" not in str(all_that_is_shown(player, map))


def test_the_gm_moves_a_lost_party_without_its_noticing(table, player, ann):
    map = started(table, rectangle(5, 9, "forest"), "0305")
    step(table, "north", LOST, QUIET, RIGHT)
    put(table, map, "0101")
    assert ", in hex 0101" in text_of(table.today())
    assert ", in hex 0304" in text_of(player.today())
    assert "0101" not in player.get("log").text


@pytest.mark.postgres
def test_a_stale_or_impossible_step_changes_nothing(table, ann):
    started(table, rectangle(1, 3) + "0103 lake", "0101")
    stale = sent_by(table.today(), "explore")
    step(table, "south", ON_COURSE, QUIET)
    first, before = table.campaign.events.first(), everything_stored()
    for sent, heading, cause in [(stale, "north", "has moved on since"), ({}, "south", "cannot enter")]:
        page = table.client.post(table.url("explore", table.group), {**sent, "heading": heading}, follow=True)
        assert cause in text_of(page)
    assert everything_stored() == before
    step(table, "north")
    assert "cannot be undone" in table.undo(first)


def test_an_explored_day_has_no_miles_to_overrule(table, ann):
    started(table, rectangle(3, 3), "0202")
    step(table, "north", ON_COURSE, QUIET)
    assert "miles" not in sent_by(table.get("day", Day.objects.get()), "overrule")
    table.do("overrule_day", Day.objects.get(), miles=3)
    assert ", in hex 0201" in text_of(table.today())


@pytest.mark.postgres
def test_a_campaigns_file_brings_its_maps_and_a_lost_party_with_it(table, ann):
    map = started(table, rectangle(5, 9, "forest") + '0204 "Lair"\n0101-0109 river', "0305")
    step(table, "north", LOST, QUIET, LEFT)
    copy = imported(exported(table))
    copied_map = Step.objects.filter(campaign=copy.campaign).last().map
    assert copy.get("export_map", copied_map).text == table.get("export_map", map).text
    assert re.search(", at Lair .* think that they are at 0304", text_of(copy.get("today")))


@pytest.mark.postgres
def test_deleting_a_map_leaves_its_journeys_and_days(table, ann):
    map = started(table, rectangle(1, 3), "0101")
    plan_route(table, map, start="0101", end="0103")
    step(table, "south", ON_COURSE, QUIET)
    before = everything_stored()
    table.do("remove_map", map)
    assert (Route.objects.count(), Journey.objects.count(), Day.objects.count()) == (0, 1, 1)
    table.undo()
    assert everything_stored() == before


def test_disbanding_a_hidden_group_does_not_show_where_it_went(table, player, ann):
    map = add_map(table, rectangle(5, 5))
    table.do("group", table.group, name="Raiders", members=[ann.pk], hidden="true")
    table.play(plan_route(table, map, start="0101", end="0105").journey, ON_COURSE, QUIET)
    assert 'id="follow"' not in table.today().text
    put(table, map, "0303")
    step(table, "north", ON_COURSE, QUIET)
    table.do("disband_group", table.group)
    assert terrain_seen(player, map) == {}
    assert "0302" not in text_of(player.get("chronicle"))


def test_explorers_who_can_go_nowhere_are_told_why(table, ann):
    started(table, rectangle(3, 3), "0101")
    assert "no way on" not in text_of(table.today())
    table.give(ann, "Anvil", weight=3000)
    assert re.search(r"There is no way on\. At 0101: [^.]*Ann", text_of(table.today()))


# Afloat

STRAIT = rectangle(2, 6, "sea") + "0101 grass\n0201 grass\n0106 grass\n0206 grass\n0107 grass\n0108 grass"
FAIR_WIND = (3, 4)


def test_a_party_explores_afloat_and_its_vessel_stays_where_it_was_left(table, ann):
    table.add("Gull", "vessel", "small_sailing_ship")
    started(table, STRAIT, "0101")
    step(table, "south", *FAIR_WIND, QUIET)
    for _ in range(4):
        step(table, "south")
    assert "Day 1 11:20 The party , in hex 0106" in text_of(table.today())  # 30 miles of the day's 90
    step(table, "south", ON_COURSE, QUIET)
    step(table, "south")
    assert ", in hex 0108" in (page := text_of(table.today()))
    assert "By Gull" not in page
    assert Step.objects.exclude(vessel=None).last().place == "0106"


def test_the_way_over_water_needs_the_vessel(table, ann):
    table.add("Gull", "vessel", "small_sailing_ship")
    started(table, STRAIT, "0101")
    assert re.search(r"South [\w ]+ cannot enter", text_of(table.today(by="foot")))
    assert not re.search(r"South [A-Za-z ]+ cannot enter", text_of(table.today()))


def test_afloat_they_eat_from_the_vessels_stores(table, ann):
    biscuit = table.give(
        table.add("Gull", "vessel", "small_sailing_ship"), "Biscuit", 5, weight=1, food_days=1
    )
    started(table, STRAIT, "0102")
    step(table, "south", *FAIR_WIND, QUIET)
    assert Day.objects.get().account.endswith("South to 0103. 1 ration eaten; 4 left.")
    assert Item.objects.get(pk=biscuit.pk).quantity == 4


def test_a_wreck_stops_explorers_until_it_is_overruled(table, ann):
    table.add("Gull", "vessel", "small_galley")
    started(table, STRAIT, "0203")
    step(table, "south", *FAIR_WIND, QUIET)
    table.do("overrule_day", Day.objects.get(), mishaps=["gale", "wreck"])
    assert ", in hex 0203" in text_of(table.today())
    page = table.client.post(table.url("explore", table.group), {"heading": "south"}, follow=True)
    assert "The vessel is wrecked. Choose another" in text_of(page)
    table.do("overrule_day", Day.objects.get())
    assert ", in hex 0204" in text_of(table.today())


def test_the_compass_gives_a_damaged_vessels_times(table, ann):
    table.add("Gull", "vessel", "small_sailing_ship")
    put(table, add_map(table, STRAIT, scale=30), "0102")
    step(table, "south", *FAIR_WIND, QUIET)
    assert "South Open water ⅓ day" in text_of(table.today())
    table.do("overrule_day", Day.objects.get(), mishaps="damage")
    assert "South Open water ½ day" in text_of(table.today())
    assert "Speed 60 miles a day" in text_of(table.today())
