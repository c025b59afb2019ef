"""Overruling a day, and taking days back."""

import re

import pytest

from movement_site.journeys.models import Day, Journey
from movement_site.rolls.models import Roll
from movement_site.roster.models import Item
from movement_site.today.models import Happening, Meeting
from tests.site.journeys.journey_table import (
    FOREST,
    LEFT,
    LOST,
    MET,
    ON_COURSE,
    QUIET,
    ROAD,
    SEA,
    planned,
)
from tests.site.maps.map_table import (
    add_map,
    plan_route,
    put,
    rectangle,
    step,
)
from tests.site.table import everything_stored, sent_by, text_of, with_dice
from tests.site.today.groups import set_clock, time_of


@pytest.mark.postgres
def test_food_comes_from_the_most_laden_and_goes_back_with_the_day(table, ann):
    bo = table.add("Bo", load=200)
    table.give(ann, "Iron rations (a week)")
    table.give(bo, "Biscuit", weight=100, food_days=3)
    table.do("set_out_on", journey := planned(table, ROAD))
    before = everything_stored()
    first = table.play(journey, QUIET)
    assert table.play(journey, QUIET).account.endswith("2 rations eaten; 6 left.")
    assert [(item.quantity, item.eaten) for item in Item.objects.exclude(name="Baggage")] == [
        (1, 1000),
        (0, 0),
    ]
    table.do("take_back_day", first, **sent_by(table.get("take_back_day", first), "take-back"))
    assert (everything_stored(), time_of(table.group)) == (before, (1, "8:00"))


def test_a_day_that_the_page_had_not_shown_is_not_taken_back(table, ann):
    journey = planned(table, ROAD)
    first = table.play(journey, QUIET)
    sent = sent_by(table.get("take_back_day", first), "take-back")
    table.play(journey, QUIET)
    page = table.client.post(table.url("take_back_day", first), sent, follow=True)
    assert "Nothing was undone" in text_of(page)
    assert Day.objects.count() == 2


def test_food_goes_back_even_if_its_stack_is_gone(table, ann):
    biscuit = table.give(ann, "Biscuit", weight=1, food_days=1)
    day = table.play(planned(table, ROAD), QUIET)
    table.do("remove_item", biscuit)
    table.do("take_back_day", day)
    assert [(item.name, item.quantity, item.food_days) for item in ann.items.all()] == [("Biscuit", 1, 1000)]


@pytest.mark.postgres
def test_a_day_cannot_be_undone_from_under_the_next_nor_redone_over_another(table, ann):
    journey = planned(table, ROAD)
    table.play(journey, QUIET)
    first = table.campaign.events.first()
    second = table.play(journey, QUIET)
    assert "cannot be undone" in table.undo(first)
    table.do("take_back_day", second)
    taken_back = table.campaign.events.first()
    table.play(journey, QUIET)
    set_clock(table, date="2")
    assert "played again since" in table.undo(taken_back)
    assert Day.objects.count() == 2


@pytest.mark.parametrize(
    ("faces", "ruling", "account"),
    [
        ((1, 1), {}, "16 miles covered. 1 ration eaten; 6 left. Overruled."),
        ((6, 6), {"mishaps": "lost"}, "Lost: no progress. 1 ration eaten; 6 left. Overruled."),
        ((6, 1), {"miles": 5, "fed": "true"}, "5 miles covered. Food is found. Overruled."),
        ((6, 6), {"miles": 500}, "48 miles covered. Arrived. 1 ration eaten; 6 left. Overruled."),
    ],
)
def test_the_gm_overrules_the_last_day(table, ann, faces, ruling, account):
    table.give(ann, "Iron rations (a week)")
    table.do("overrule_day", table.play(planned(table, FOREST), *faces), **ruling)
    assert Day.objects.get().account == account
    assert Item.objects.get().eaten == (0 if "fed" in ruling else 1000)


def test_a_day_cannot_be_both_lost_and_travelled(table, ann):
    day = table.play(planned(table, FOREST), 1, QUIET)
    assert "A lost party makes no" in text_of(table.post("overrule_day", day, miles=5, mishaps="lost"))
    assert Day.objects.get().account == day.account


def test_only_a_day_on_water_can_be_ruled_a_wreck(table, ann):
    journey = planned(table, ROAD | {"miles": 36}, SEA)
    ashore = table.play(journey, QUIET)
    assert "Wrecked" not in text_of(table.get("day", ashore))
    assert "Wrecked" in text_of(table.get("day", table.play(journey, 3, 4, QUIET)))


@pytest.mark.parametrize("legs", [[{"kind": "stay", "days": 3}, FOREST], [ROAD, FOREST], [ROAD]])
def test_overruling_never_moves_a_days_miles_to_legs_that_were_added_since(table, ann, legs):
    journey = planned(table, FOREST)
    day = table.play(journey, 6, QUIET)
    planned(table, *legs, journey=journey)
    assert "The way has changed" in text_of(table.post("overrule_day", day, mishaps="encounter"))
    assert Day.objects.get().progress == {"wood": 16}


def test_a_wreck_ends_the_journey_unless_it_is_overruled_or_the_party_goes_on_by_land(table, ann):
    journey = planned(table, SEA | {"vessel": "small_galley"})
    wreck = table.play(journey, 6, 6, 1)
    assert "Wrecked To go on, change the way ahead" in text_of(table.today())
    table.post("play_day", table.group)
    table.do("overrule_day", wreck, mishaps="gale")
    assert Day.objects.get().account == "A gale! There is nothing to eat. Overruled."
    assert Day.objects.get().progress == {}
    table.undo()
    planned(table, ROAD, journey=journey)
    assert table.play(journey, QUIET).number == 2


def test_overruling_keeps_a_day_of_rest(table, ann):
    day = table.play(planned(table, ROAD), activity="rest")
    table.do("overrule_day", day, mishaps="encounter")
    assert Day.objects.get().account == "A day of rest. An encounter! There is nothing to eat. Overruled."
    assert (Day.objects.get().progress, Meeting.objects.count()) == ({}, 1)


@pytest.mark.parametrize("is_on_a_journey", [False, True])
@pytest.mark.parametrize(("place", "opening"), [("", "A day of waiting."), ("Crypt", "A day in Crypt.")])
def test_overruling_keeps_what_an_unplayed_day_was_spent_on(table, ann, is_on_a_journey, place, opening):
    if is_on_a_journey:
        table.do("set_out_on", planned(table, ROAD))
    if place:
        table.do("enter_place", table.group, **{"enter-name": place})
    set_clock(table, table.group, date="day 2")
    table.do("overrule_day", Day.objects.get(), fed="true")
    assert Day.objects.get().account == f"{opening} Food is found. Overruled."


def test_overruling_does_not_hide_again_a_loss_that_was_revealed(table, player, ann):
    day = table.play(planned(table, FOREST), LOST, QUIET)
    table.do("reveal_loss", table.group)
    table.do("overrule_day", day, mishaps="lost", fed="true")
    assert "Lost: no progress. Food is found." in text_of(player.today())


def test_an_encounter_that_is_overruled_no_longer_waits(table, ann):
    table.do("overrule_day", table.play(planned(table, ROAD), MET))
    assert Meeting.objects.count() == 0


def test_overruling_an_explored_day_takes_its_steps_again(table, player, ann):
    food = table.give(ann, "Iron rations (a week)")
    put(table, add_map(table, rectangle(5, 9, "forest")), "0305")
    step(table, "north", LOST, QUIET, LEFT)
    step(table, "north")
    table.do("overrule_day", Day.objects.get())
    assert Day.objects.get().account == "North to 0304. North to 0303. 1 ration eaten; 6 left. Overruled."
    assert "Day 1 15:30 The party , in hex 0303" in (page := text_of(table.today()))
    assert "have been lost" not in page
    assert Item.objects.get(pk=food.pk).eaten == 1000

    table.do("overrule_day", Day.objects.get(), mishaps="lost")
    assert re.search(", in hex 0[15]04 .* think that they are at 0303", text_of(table.today()))
    assert ", in hex 0303" in text_of(player.today())


def test_overruling_an_explored_day_keeps_the_step_that_began_the_evening_before(table, ann):
    put(table, add_map(table, rectangle(1, 9, "forest")), "0109")
    step(table, "north", ON_COURSE, QUIET)
    step(table, "north")
    step(table, "north", ON_COURSE, QUIET)
    before = time_of(table.group)
    table.do("overrule_day", Day.objects.last(), fed="true")
    assert [day.account for day in Day.objects.all()] == [
        "North to 0108. North to 0107. There is nothing to eat.",
        "North to 0106. Food is found. Overruled.",
    ]
    assert time_of(table.group) == before == (2, "9:15")


def test_overruling_an_explored_day_does_not_bring_back_an_encounter_that_is_over(table, ann):
    put(table, add_map(table, rectangle(1, 3, "forest")), "0101")
    step(table, "south", ON_COURSE, MET)
    table.pass_by()
    table.do("overrule_day", Day.objects.get(), mishaps="encounter", fed="true")
    assert Meeting.objects.count() == 0


def test_overruling_a_day_in_camp_leaves_the_party_where_it_has_been_put_since(table, ann):
    put(table, map := add_map(table, rectangle(1, 3)), "0101")
    table.do("play_day", table.group, activity="rest")
    put(table, map, "0103")
    table.do("overrule_day", Day.objects.get(), fed="true")
    assert Day.objects.get().account == "A day of rest. Food is found. Overruled."
    assert "Day 1 18:00 The party , in hex 0103" in text_of(table.today())


def test_overruling_a_day_on_a_route_moves_the_pin(table, ann):
    route = plan_route(table, add_map(table, rectangle(1, 12)), start="0101", end="0112")
    table.do("overrule_day", table.play(route.journey, LOST, QUIET), miles=12)
    assert ", in hex 0103" in text_of(table.today())


def fall(table, entry):
    """Apply a fall of 3 yards, with dice that cost 4 wounds."""
    page = with_dice(table.client, table.url("entry_calculator", entry, "fall"), 2, 6, yards=3)
    table.client.post(page.request["PATH_INFO"], sent_by(page, "question"))


def test_taking_days_back_asks_first_and_then_takes_their_rolls_and_wounds(wfrp_table):
    table, ann = wfrp_table, wfrp_table.add("Ann")
    journey = planned(table, {"kind": "travel", "miles": 280})
    table.play(journey)
    fall(table, ann)
    second = table.play(journey)
    fall(table, ann)
    table.play(journey)
    assert table.loaded(ann).bearer.stats.wounds_lost == 8

    before, question = everything_stored(), table.get("take_back_day", second)
    assert "Undo 2 days?" in text_of(question)
    assert f"healed: {Roll.objects.last().title}. Ann" in text_of(question)
    assert everything_stored() == before

    table.do("take_back_day", second, **sent_by(question, "take-back"))
    assert ([roll.day for roll in Roll.objects.all()], Day.objects.count()) == ([1], 1)
    assert table.loaded(ann).bearer.stats.wounds_lost == 4
    assert time_of(table.group) == (2, "8:00")
    table.undo()
    assert everything_stored() == before


def test_taking_a_day_back_takes_its_encounters_line_too(table, ann):
    day = table.play(planned(table, ROAD), MET)
    table.pass_by()
    assert "These lines leave the chronicle" in text_of(table.get("take_back_day", day))
    table.do("take_back_day", day)
    assert Happening.objects.count() == 0


def test_taking_back_a_paused_journeys_day_puts_the_group_on_it_again(table, ann):
    day = table.play(first := planned(table, ROAD), QUIET)
    table.play(planned(table, ROAD, name="Detour"), QUIET)
    table.do("take_back_day", day, **sent_by(table.get("take_back_day", day), "take-back"))
    assert (Day.objects.count(), Journey.objects.get(is_current=True)) == (0, first)
