"""What a plan says of food, and that play bears it out."""

import re
from random import Random

import pytest

from movement_site.journeys.models import Leg
from movement_site.roster.models import Item
from tests.site.journeys.journey_table import QUIET, ROAD, SEA, planned
from tests.site.table import text_of


def stock(table, entry, rations):
    return table.give(entry, "Biscuit", rations, weight=1, food_days=1)


def test_a_ships_stores_do_not_hide_hunger_on_the_road_to_it(table):
    ann = table.add("Ann")
    table.add("Hand", copies=6)
    ship = table.add("Gull", "vessel", "small_sailing_ship")
    stock(table, ann, 42)
    stock(table, ship, 350)
    journey = planned(table, ROAD | {"miles": 270}, SEA | {"vessel": ship.pk})
    page = text_of(table.get("journey", journey))
    assert "Even with no mishap, the food runs short on day 7, with 350 rations out of reach." in page
    assert "lasts 56 days" not in page


def test_a_leg_that_is_fed_takes_nothing_from_the_packs(table):
    food = stock(table, table.add("Ann"), 1)
    journey = planned(table, ROAD | {"is_fed": "true"})
    page = text_of(table.get("journey", journey))
    assert "runs short" not in page
    assert "Supplies" not in page
    assert "nothing to eat" not in table.play(journey, QUIET).account
    assert Item.objects.get(pk=food.pk).quantity == 1

    planned(table, ROAD, journey=journey)
    assert Leg.objects.get().is_fed is False
    assert "the food runs short" in text_of(table.get("journey", journey))


def random_legs(random, barge):
    """Return legs of WFRP 1e, which has no daily dice."""
    kinds = [
        lambda: {"kind": "travel", "miles": random.randint(10, 70)},
        lambda: {"kind": "travel", "miles": random.randint(10, 70), "hired_transport": "coach"},
        lambda: {"kind": "boat", "miles": random.randint(10, 50), "vessel": barge.pk},
        lambda: {"kind": "boat", "miles": random.randint(10, 50), "vessel": "rowing_boat"},
        lambda: {"kind": "stay", "days": random.randint(1, 2)},
    ]
    return [random.choice(kinds)() | {"is_fed": random.choice(["", "", "", "true"])} for _ in range(4)]


@pytest.mark.parametrize("seed", range(8))
def test_play_first_goes_hungry_on_the_day_that_the_plan_warned_of(wfrp_table, seed):
    table, random = wfrp_table, Random(seed)
    barge = table.add("Widow", "vessel", "barge")
    for entry in (table.add("Ann"), table.add("Bo"), table.add("Mule", "mount", "mule"), barge):
        stock(table, entry, random.randint(1, 8))
    options = {"hours_per_day": 8, "crew": random.randint(0, 1), "animals_eat": random.choice(["", "true"])}
    journey = planned(table, *random_legs(random, barge), **options)
    warned = re.findall(r"the food runs short on day (\d+)", text_of(table.get("journey", journey)))

    hungry_days, account = [], ""
    while not hungry_days and "Arrived" not in account:
        day = table.play(journey)
        account = day.account
        if "has run out" in account or "nothing to eat" in account:
            hungry_days.append(str(day.number))
    assert hungry_days == warned
