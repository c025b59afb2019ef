"""Counting with − and +, containers, packing and copying, from an entry's sheet."""

import re

import pytest

from movement_site.journeys.food import mess_on
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Entry, Item
from tests.site.table import HTMX, sent_by, text_of


@pytest.fixture
def ann(table):
    return table.add("Ann")


def give(table, entry, line):
    table.do("new_item", entry, name=line, quantity=1)


def layout(entry):
    return sorted(entry.items.values_list("name", "quantity", "inside__name"), key=str)


def test_minus_is_a_difference_so_it_does_not_undo_anothers_change(table, ann):
    torches = table.give(ann, "Torch", 6)
    sent = sent_by(table.get("entry", ann), f"stack-{torches.pk}")
    table.restack(torches, quantity=10)
    assert "Torch from 10 to 9" in text_of(table.post("item_stack", torches, **sent, by=-1, headers=HTMX))


def test_a_count_does_not_go_below_nothing(table, ann):
    torch = table.give(ann, "Torch")
    table.restack(torch, quantity=0)
    assert "Ann has no Torch left." in text_of(table.restack(torch, quantity=0, by=-1))


def test_a_bag_of_holding_weighs_the_same_however_full(table, ann):
    give(table, ann, "Bag of holding (10,000 gp)")
    assert table.loaded(ann).load == 600
    assert table.loaded(ann).warnings() == []


def test_a_full_bag_is_not_counted_down_to_none(table, ann):
    give(table, ann, "Bag of holding (10,000 gp)")
    bag = Item.objects.get(name="Bag of holding")
    for sent in ({"by": -1}, {"quantity": 0}):
        assert "Empty it first" in text_of(table.restack(bag, **sent))
    assert table.loaded(ann).load == 600


def test_advice_puts_a_full_bag_on_the_mule_and_leaves_loose_coins(table, ann):
    give(table, ann, "Bag of holding (10,000 gp)")
    give(table, table.add("Mule", "mount", "mule"), "3,000 gp")
    page = text_of(table.get("advice", table.group))
    assert "Move Bag of holding (with Gold coins) from Ann to Mule." in page
    assert "is left behind, worth 200 gp." in page  # Ann takes 400 of the mule’s coins


def test_food_in_a_bag_of_holding_is_within_reach_and_weighs_nothing(table, ann):
    give(table, ann, "Bag of holding (Iron rations (a week))")
    journey = table.new_journey()
    [food] = mess_on(load_roster(table.seat), journey, journey.legs.get()).food
    assert (food.left, food.weight) == (7000, 0)


@pytest.mark.parametrize(("coins", "warnings"), [(400, []), (401, ["Too much is packed into 1 container."])])
def test_going_over_a_capacity_only_warns(table, ann, coins, warnings):
    give(table, ann, f"Backpack ({coins} gp)")
    assert table.loaded(ann).load == 20 + coins
    assert table.loaded(ann).warnings() == warnings
    assert f"holds {coins} of 400 cn" in text_of(table.get("entry", ann))


def test_any_container_can_be_given_a_capacity_and_weightless_contents(table, ann):
    give(table, ann, "Chest (900 gp)")
    chest = Item.objects.get(name="Chest")
    table.do("item", chest, name="Chest", is_container="true", capacity=800, has_weightless_contents="true")
    assert table.loaded(ann).load == 250
    assert table.loaded(ann).warnings() == ["Too much is packed into 1 container."]


def test_packing_fills_the_packs_and_leaves_weapons_to_hand(table, ann):
    give(table, ann, "Sword, shield, quiver, 20 arrows, backpack, small sack, 6 torches, 600 gp")
    events = table.campaign.events.count()
    assert "some stays loose: Gold coins." in text_of(table.post("pack_gear", ann, headers=HTMX))
    assert layout(ann) == [
        ("Arrow", 20, None),
        ("Backpack", 1, None),
        ("Gold coins", 120, None),
        ("Gold coins", 200, "Small sack"),
        ("Gold coins", 280, "Backpack"),
        ("Quiver", 1, None),
        ("Shield", 1, None),
        ("Small sack", 1, None),
        ("Sword", 1, None),
        ("Torch", 6, "Backpack"),
    ]
    assert table.campaign.events.count() == events + 1
    assert "Pack the loose gear" not in table.get("entry", ann).text


def test_packing_without_a_pack_says_so(table, ann):
    give(table, ann, "6 torches, belt pouch")
    assert "Ann has no pack" in text_of(table.post("pack_gear", ann, headers=HTMX))


@pytest.mark.parametrize(("kind", "type", "aboard"), [("mount", "riding_horse", 1), ("vessel", "canoe", 3)])
def test_copies_of_a_rider_walk_and_copies_of_a_passenger_are_aboard(table, ann, kind, type, aboard):
    carrier = table.add("Carrier", kind, type)
    table.seat_on(ann, carrier)
    table.do("entry_copies", ann, more=2)
    assert carrier.riders.count() == aboard
    assert Entry.objects.filter(group=table.group).count() == 4


@pytest.mark.parametrize(("loads", "marks"), [((500, 0, 0), 1), ((500, 500, 0), 0), ((500, 500), 0)])
def test_slowest_is_marked_only_when_it_singles_somebody_out(table, loads, marks):
    for name, load in zip("ABC", loads, strict=False):
        table.add(name, load=load)
    assert table.get("roster").text.count('<span class="badge">slowest</span>') == marks


def test_room_to_carry_shows_only_the_neighbouring_speeds(table):
    table.add("Ann", load=900)
    rooms = re.findall(r"<span>(\d+) miles a day</span> <b>([^<]+)", table.get("roster").text)
    assert rooms == [("18", "shed 100 cn"), ("12", "room for 300 cn"), ("6", "room for 700 cn")]
