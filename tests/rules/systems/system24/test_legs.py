from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.systems.system24.system import SYSTEM24
from tests.rules.helpers import COMPANY, OTHERS, origin_of, system24

ANN = system24.bearer("Ann", "human")


@pytest.mark.parametrize(("terrain_penalty", "days"), [(0, 2), (2, 3), (4, 6), (5, 12), (6, 12), (50, 12)])
def test_a_point_of_mr_makes_four_miles_a_day_and_terrain_leaves_at_least_one(terrain_penalty, days):
    assert (
        system24.ask("journey", mr=6, legs=[{"miles": 48, "terrain_penalty": terrain_penalty}]).travel_days
        == days
    )


def test_arrival_is_the_travel_time_with_stays_rounded_up_once():
    legs = [{"miles": 5}, {"kind": "stay", "days": 2}, {"miles": 5}]
    result = system24.ask("journey", mr=6, miles_per_mr=2.5, legs=legs)
    assert (result.travel_days, result.arrival) == (Fraction(8, 3), {3: 1})


def test_overland_travel_is_called_a_house_rule():
    assert origin_of("house rule", system24.answer("journey", mr=6, legs=[{"miles": 1}]).steps) == "ruling"


def test_a_journey_needs_an_mr_of_one_or_more():
    with pytest.raises(ValidationError, match="Enter 1 or more"):
        system24.ask("journey", mr=0, legs=[{"miles": 1}])


def test_someone_immobilised_halts_a_group_until_carried():
    leg, mule = system24.leg("travel", miles=48), system24.bearer("Mule", "mule")
    assert (
        "Immobilised" in system24.plan([system24.bearer("Bo", "human", immobilized=True), mule], leg).problem
    )
    assert (
        system24.plan([system24.bearer("Bo", "human", immobilized=True, on="Mule"), mule], leg).travel_days
        == 2
    )


@pytest.mark.parametrize(("current", "days"), [(0, 3), (2, 2), (-3, 12)])
def test_a_boat_goes_at_its_own_mr_with_the_current(current, days):
    leg = system24.leg("boat", miles=48, current=current, vessel=system24.bearer("Boat", "rowing_boat"))
    assert system24.plan([ANN], leg).travel_days == days


def test_a_current_as_strong_as_the_boat_stops_it():
    leg = system24.leg("boat", miles=48, current=-4, vessel=system24.bearer("Boat", "rowing_boat"))
    assert "no headway" in system24.plan([ANN], leg).problem


def test_a_group_flies_only_if_all_do():
    leg, flyer = system24.leg("air", miles=72), system24.bearer("Pell", "human", winged_mr=12)
    assert system24.plan([flyer], leg, miles_per_mr=3).travel_days == 2
    assert system24.plan([flyer, ANN], leg).problem.endswith("Ann cannot fly.")


def sample_roster():
    return [
        system24.sample_bearer(entry, OTHERS if place else COMPANY)
        for place, entries in enumerate(SYSTEM24.sample.groups.values())
        for entry in entries
    ]


def test_a_lame_knight_holds_the_sample_party_back():
    assert system24.group_speed(*sample_roster()).explanation() == [
        "Captain Idrith is slowest.",
        "MR 6 is cut to 3 by heavy armour and a leg injury.",
    ]


def test_the_sample_journey_can_be_travelled():
    roster = {bearer.name: bearer for bearer in sample_roster()}
    legs = [
        system24.leg(leg.leg.slug, vessel=roster.get(leg.vessel), **dict(leg.leg))
        for leg in SYSTEM24.sample.legs
    ]
    plan = system24.plan(roster.values(), *legs)
    assert [leg.timing.days for leg in plan.legs] == [Fraction(7, 3), Fraction(12, 5), 1, 1.25, 1.5]
