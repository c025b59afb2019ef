"""Coaches, carts, mounts and boats that are hired for one leg."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.journeys.hiring import hire, land_types
from rules.loads.group_speed import TravelMode
from tests.rules.helpers import adnd, becmi, system24, wfrp1, wfrp2

ANN, BO = becmi.bearer("Ann", "human"), becmi.bearer("Bo", "human", 1000)


def hiring(game, type, **fields):
    """Return a land leg of 48 miles, on something hired."""
    kind = next(kind for kind in game.system.legs if kind.mode is TravelMode.LAND)
    given = {"miles": 48, "terrain": "clear"} if game is becmi else {"miles": 48}
    return replace(game.leg(kind.slug, **given | fields), hire=hire(game.system.catalogues, type))


def said(leg):
    return [step.text for step in leg.working]


@pytest.mark.parametrize(
    ("game", "type"),
    [
        (game, type)
        for game in (becmi, adnd, wfrp1, wfrp2, system24)
        for type in land_types(game.system.catalogues)
    ],
    ids=str,
)
def test_whatever_is_for_hire_carries_one_unladen_traveller(game, type):
    walker = game.bearer("Ann", next(iter(game.system.catalogues["character"].listings)))
    (leg,) = game.plan([walker], hiring(game, type)).legs
    assert (leg.problem, leg.warnings, leg.timing.miles) == ("", [], 48)


def test_hired_mounts_serve_only_their_own_leg():
    ridden = hiring(becmi, "riding_horse")
    plan = becmi.plan([ANN, BO], ridden, replace(ridden, hire=None))
    assert [leg.timing.days for leg in plan.legs] == [1, 4]


def test_a_hired_cart_goes_as_the_partys_own_would():
    riders = [replace(rider, carried_by=becmi.bearer("Cart", "cart").id) for rider in (ANN, BO)]
    own = [becmi.bearer("Cart", "cart"), *becmi.team("Cart", "draught_horse", 2), *riders]
    leg = hiring(becmi, "cart")
    assert becmi.plan([ANN, BO], leg).travel_days == becmi.plan(own, replace(leg, hire=None)).travel_days


def test_a_hired_cart_cannot_go_where_carts_cannot():
    (leg,) = becmi.plan([ANN], hiring(becmi, "cart", terrain="swamp")).legs
    assert (leg.timing, "road" in leg.problem) == (None, True)


def test_the_partys_own_mule_holds_back_hired_horses():
    mule = becmi.bearer("Mule", "mule")
    assert becmi.plan([ANN, mule], hiring(becmi, "riding_horse")).travel_days == 2


def test_no_mount_is_hired_for_those_who_already_ride():
    mounted = [becmi.bearer("Mule", "mule"), becmi.bearer("Ann", "human", on="Mule")]
    (leg,) = becmi.plan(mounted, hiring(becmi, "riding_horse")).legs
    assert leg.timing.days == 2
    assert "Nobody is on foot, so nothing is hired." in said(leg)


@pytest.mark.parametrize(("extra", "days"), [(2000, 1), (2001, 2)])
def test_extra_load_goes_to_the_least_laden_hired_mount(extra, days):
    # A riding horse takes 3,000 cn at full speed, and a human weighs 1,500.
    leg = hiring(becmi, "riding_horse", extra_load=extra)
    assert becmi.plan([ANN, BO], leg).travel_days == days


@pytest.mark.parametrize("game", [wfrp1, wfrp2], ids=str)
def test_a_hired_coach_warns_only_past_what_it_is_fit_for(game):
    ann = game.bearer("Ann", "human")
    room = 8700 - game.loaded(ann).weight
    full, over = game.plan([ann], *(hiring(game, "coach", extra_load=room + more) for more in (0, 1))).legs
    assert full.warnings == []
    assert over.warnings == ["The coach is overloaded: it carries 8,701 enc, and is fit for 8,700 enc."]


@pytest.mark.parametrize(("people", "is_overloaded"), [(6, False), (20, True)])
def test_a_hired_rowing_boat_warns_of_a_crowd(people, is_overloaded):
    boat = replace(wfrp1.bearer("The boat", "rowing_boat", group=None), stated_capacity=Fraction(5900))
    crowd = [wfrp1.bearer(f"Rower {number}", "human") for number in range(people)]
    kind = next(kind for kind in wfrp1.system.legs if kind.mode is TravelMode.WATER)
    (leg,) = wfrp1.plan(crowd, wfrp1.leg(kind.slug, miles=9, vessel=boat)).legs
    assert any("overloaded" in warning for warning in leg.warnings) == is_overloaded
