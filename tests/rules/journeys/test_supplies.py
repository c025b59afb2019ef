from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.journeys.forecast import Stage, exactly
from rules.journeys.spells import Catering, Spell
from rules.journeys.supplies import Food, Supplies, meal
from rules.loads.party import Party
from tests.rules.helpers import becmi

WEEK = Food(id=1, bearer=1, quantity=2, weight=70_000, days=7000, eaten=0)


def test_a_pack_is_gone_only_when_its_last_day_is_eaten():
    assert [WEEK.less(days * 1000)[2::3] for days in (6, 7, 8, 14)] == [(2, 6000), (1, 0), (1, 1000), (0, 0)]


def test_eating_passes_to_the_next_bearer_once_the_first_is_the_lighter():
    other = WEEK._replace(id=2, bearer=2)
    assert meal([WEEK, other], {1: Fraction(200), 2: Fraction(150)}, eater_count=9) == {1: 7000, 2: 2000}


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 9000)), max_size=5), st.integers(1, 500))
def test_a_meal_takes_what_is_needed_or_all_there_is_and_can_be_put_back(stacks, eater_count):
    food_within_reach = [
        Food(at, at % 2, quantity, 10, days, 0) for at, (quantity, days) in enumerate(stacks)
    ]
    taken = meal(food_within_reach, {0: Fraction(5), 1: Fraction(5)}, eater_count)
    assert sum(taken.values()) == min(eater_count * 1000, sum(food.left for food in food_within_reach))
    assert [
        food.less(taken.get(food.id, 0)).less(-taken.get(food.id, 0)) for food in food_within_reach
    ] == food_within_reach


ANN, SHIP = becmi.bearer("Ann", "human"), becmi.bearer("Gull", "small_sailing_ship", 50_000)
PACKS, HOLD = 1, 2


def supplies(in_packs, in_hold, *spells):
    food = [Food(PACKS, ANN.id, in_packs, 0, 1000, 0), Food(HOLD, SHIP.id, in_hold, 0, 1000, 0)]
    return Supplies(food, Party([ANN, SHIP], "cn"), spells, "day {}".format)


def spell(eater_count, reach, days, *longer):
    """A spell of so many days, with the chances that it takes one more, two more and so on."""
    odds = np.append(exactly(days) * (1 - sum(longer)), longer)
    return Spell(Catering(eater_count, frozenset(reach)), days, [Stage(odds)])


def test_food_for_exactly_the_days_that_are_left_does_not_run_out():
    enough, short = (supplies(rations, 0, spell(4, [PACKS], 5)) for rations in (20, 19))
    assert (enough.needed_at_worst, enough.run_out_chance, enough.warning) == (20, 0, "")
    assert (short.run_out_chance, short.shortfall, short.hunger.day) == (1, 1, 5)


def test_too_little_for_one_meal_lasts_less_than_a_day():
    said = supplies(6, 0, spell(7, [PACKS], 1)).sentence
    assert said == "With 7 mouths to feed, the food lasts less than a day."


def test_a_ships_stores_feed_nobody_on_the_road():
    found = supplies(42, 350, spell(7, [PACKS], 8), spell(7, [PACKS, HOLD], 3))
    assert (
        found.warning == "Even with no mishap, the food runs short on day 7, with 350 rations out of reach."
    )
    assert (found.run_out_chance, found.shortfall, found.needed_usually) == (1, 14, 77)


def test_only_delays_ashore_can_empty_the_packs():
    road, sea = spell(1, [PACKS], 2, 0.3, 0.2), spell(1, [PACKS, HOLD], 3, 0.5)
    found = supplies(6, 100, road, sea, road)
    # The two roads together may take two days more than their four: 1 − 2 × 0.3 × 0.2 − 0.2².
    assert found.run_out_chance == pytest.approx(0.16)
    assert (found.hunger, found.shortfall) == (None, 1)
    assert found.warning == "If no food is found, the chance of running out is 16%."


def test_days_that_are_fed_count_towards_the_date_but_not_the_need():
    found = supplies(4, 0, spell(0, [], 5, 0.5), spell(2, [PACKS], 3))
    assert (found.hunger.day, found.needed_at_worst, found.shortfall) == (8, 6, 2)
