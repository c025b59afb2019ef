from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.system24.system import SYSTEM24
from tests.rules.helpers import COMPANY, OTHERS, Game, origin_of

game = Game(SYSTEM24)
ANN = game.bearer("Ann", "human")


@pytest.mark.parametrize(("terrain_penalty", "days"), [(0, 2), (2, 3), (4, 6), (5, 12), (6, 12), (50, 12)])
def test_a_point_of_mr_makes_four_miles_a_day_and_terrain_leaves_at_least_one(terrain_penalty, days):
    assert (
        game.ask("journey", mr=6, legs=[{"miles": 48, "terrain_penalty": terrain_penalty}]).travel_days
        == days
    )


def test_arrival_is_the_travel_time_with_stays_rounded_up_once():
    legs = [{"miles": 5}, {"kind": "stay", "days": 2}, {"miles": 5}]
    result = game.ask("journey", mr=6, miles_per_mr=2.5, legs=legs)
    assert (result.travel_days, result.arrival) == (Fraction(8, 3), {3: 1})


def test_overland_travel_is_called_a_house_rule():
    assert origin_of("house rule", game.answer("journey", mr=6, legs=[{"miles": 1}]).steps) == "ruling"


def test_a_journey_needs_an_mr_of_one_or_more():
    with pytest.raises(ValidationError, match="Enter 1 or more"):
        game.ask("journey", mr=0, legs=[{"miles": 1}])


def test_someone_immobilised_halts_a_group_until_carried():
    leg, mule = game.leg("travel", miles=48), game.bearer("Mule", "mule")
    assert "Immobilised" in game.plan([game.bearer("Bo", "human", immobilized=True), mule], leg).problem
    assert game.plan([game.bearer("Bo", "human", immobilized=True, on="Mule"), mule], leg).travel_days == 2


@pytest.mark.parametrize(("current", "days"), [(0, 3), (2, 2), (-3, 12)])
def test_a_boat_goes_at_its_own_mr_with_the_current(current, days):
    leg = game.leg("boat", miles=48, current=current, vessel=game.bearer("Boat", "rowing_boat"))
    assert game.plan([ANN], leg).travel_days == days


def test_a_current_as_strong_as_the_boat_stops_it():
    leg = game.leg("boat", miles=48, current=-4, vessel=game.bearer("Boat", "rowing_boat"))
    assert "no headway" in game.plan([ANN], leg).problem


def test_a_group_flies_only_if_all_do():
    leg, flyer = game.leg("air", miles=72), game.bearer("Pell", "human", winged_mr=12)
    assert game.plan([flyer], leg, miles_per_mr=3).travel_days == 2
    assert game.plan([flyer, ANN], leg).problem.endswith("Ann cannot fly.")


def sample_roster():
    return [
        game.bearer(
            entry.name,
            entry.type,
            on=entry.carried_by or None,
            pulling=entry.hitched_to or None,
            group=OTHERS if place else COMPANY,
            **entry.stats,
        )
        for place, entries in enumerate(SYSTEM24.sample.groups.values())
        for entry in entries
    ]


def test_a_lame_knight_holds_the_sample_party_back():
    assert game.march(*sample_roster()).explanation() == [
        "Dame Orsolya is slowest.",
        "MR 6 is cut to 3 by heavy armour and a leg injury.",
    ]


def test_the_sample_journey_can_be_travelled():
    roster = {bearer.name: bearer for bearer in sample_roster()}
    legs = [
        game.leg(each.leg.slug, vessel=roster.get(each.vessel), **dict(each.leg))
        for each in SYSTEM24.sample.legs
    ]
    plan = game.plan(roster.values(), *legs)
    assert [leg.passage.days for leg in plan.legs] == [2.5, 2, 1, 1.5, 1.25]
