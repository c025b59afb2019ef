"""What a group has dropped is told of on Today, and does not follow it out of a place."""

import pytest

from movement_site.journeys.models import Day
from movement_site.roster.models import Item, Place
from tests.site.journeys.journey_table import ROAD, planned
from tests.site.maps.map_table import add_map, put, rectangle
from tests.site.table import message_beside, sent_by, sign_up, text_of


@pytest.fixture
def rope(table, ann):
    rope = table.give(ann, "Rope (50 ft)")
    table.do("shed", ann, drop=rope.pk)
    return rope


def whereabouts(item):
    item = Item.objects.get(pk=item.pk)
    return item.state, item.place and item.place.name, item.bearer.name


def enter(table):
    table.do("enter_place", table.group, **{"enter-name": "The crypt"})


def test_today_says_who_has_dropped_what(table, rope):
    assert "Ann has dropped Rope (50 ft). It must be picked up or left before they go on." in text_of(
        table.today()
    )


def test_the_gm_has_it_all_picked_up(table, rope):
    table.do("settle_dropped", table.group, pick_up="")
    assert whereabouts(rope) == ("carried", None, "Ann")
    assert "has dropped" not in text_of(table.today())


def test_the_gm_leaves_it_at_a_place_where_it_is_still_its_owners(table, rope):
    table.do("settle_dropped", table.group, **{"left-place": "The ford"})
    assert whereabouts(rope) == ("stored", "The ford", "Ann")


def test_the_group_travels_on_only_once_it_is_settled(table, rope):
    table.do("set_out_on", planned(table, ROAD))
    table.post("play_day", table.group)
    page = table.today()
    assert ("Gear is lying on the ground." in text_of(page), Day.objects.count()) == (True, 0)
    table.do("settle_dropped", table.group, **sent_by(page, "leave-dropped"))
    table.do("play_day", table.group)
    assert (whereabouts(rope), Day.objects.count()) == (("stored", "Where they were on Day 1", "Ann"), 1)


def test_the_group_may_rest_beside_it(table, rope):
    table.do("set_out_on", planned(table, ROAD))
    table.do("play_day", table.group, activity="rest")
    assert Day.objects.get().activity == "rest"


def test_the_group_does_not_explore_away_from_it(table, rope):
    put(table, add_map(table, rectangle(3, 3, "forest")), "0202")
    table.post("explore", table.group, heading="north")
    assert ("Gear is lying on the ground." in text_of(table.today()), Day.objects.count()) == (True, 0)


def test_what_a_hidden_member_has_dropped_holds_up_no_player(table):
    player, spy = table.seat_player(sign_up("player")), table.add("Spy", hidden="true")
    player.add("Bo")
    table.do("shed", spy, drop=table.give(spy, "Rope (50 ft)").pk)
    table.do("set_out_on", planned(table, ROAD))
    table.do("let_players_move", table.group, yes="")
    player.do("play_day", table.group)
    assert Day.objects.count() == 1


def test_leaving_it_needs_a_place(table, rope):
    assert message_beside(table.post("settle_dropped", table.group), "left-place") == "Enter a name."


def test_it_stays_in_a_place_that_the_group_leaves(table, ann, rope):
    enter(table)
    assert "It will stay in The crypt when they leave." in text_of(table.today())
    table.do("leave_place", table.group)
    table.do("shed", ann, take=rope.pk)
    assert whereabouts(rope) == ("stored", "The crypt", "Ann")
    assert "Left The crypt. What they had dropped stays there." in text_of(table.today())


def test_a_dropped_container_is_left_with_its_contents(table, ann):
    sack = table.give(ann, "Small sack")
    torch = table.give(ann, "Torch", inside=sack.pk)
    table.do("shed", ann, drop=sack.pk)
    table.do("settle_dropped", table.group, **{"left-place": "The ford"})
    assert Item.objects.values_list("inside", "place__name").get(pk=torch.pk) == (sack.pk, "The ford")


def test_players_learn_nothing_of_what_a_hidden_member_leaves(table, ann):
    player, spy = table.seat_player(sign_up("player")), table.add("Spy", hidden="true")
    table.do("shed", spy, drop=table.give(spy, "Rope (50 ft)").pk)
    enter(table)
    assert "dropped" not in text_of(player.today())
    table.do("leave_place", table.group)
    assert "dropped" not in text_of(player.today()) + text_of(player.get("log"))
    assert Place.objects.get().hidden
