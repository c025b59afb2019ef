from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.calculators.calculator import Origin
from rules.journeys.itinerary import PlannedLeg
from rules.systems.adnd.system import ADND
from tests.rules.helpers import COMPANY, adnd, origin_of

ANN = adnd.bearer("Ann", "human")


def miles_a_day(bearers, kind="travel", **fields):
    return 90 / adnd.plan(bearers, adnd.leg(kind, miles=90, **fields)).travel_days


def barbarian(damage):
    return adnd.bearer("Yrsa", "human", character_class="barbarian", max_hp=45, damage=damage)


@pytest.mark.parametrize(
    ("bearers", "miles"),
    [
        ([ANN], 12),
        ([adnd.bearer("Kwai", "human", character_class="monk")], 12),
        ([adnd.bearer("Tolm", "dwarf", armour="chain")], 9),
        ([barbarian(5)], 15),  # exactly 8 safe hours
        ([barbarian(6)], 12),
        ([barbarian(0), ANN], 12),
        ([adnd.bearer("Bell", "heavy_warhorse"), adnd.bearer("Ann", "human", on="Bell")], 15),
        ([adnd.bearer("Dobbin", "riding_horse"), ANN], 12),
    ],
)
def test_only_a_mount_or_a_fit_barbarian_keeps_up_more_than_twelve_inches(bearers, miles):
    assert miles_a_day(bearers) == miles


def test_terrain_and_weather_multiply():
    assert miles_a_day([ANN], terrain_factor=0.5, weather_factor=0.75) == Fraction(9, 2)


@pytest.mark.parametrize(("extra", "miles"), [(104, 12), (105, 4)])
def test_extra_load_can_encumber_the_group(extra, miles):
    assert miles_a_day([ANN], extra_load=extra) == miles


def test_a_boat_keeps_its_own_rate_all_day():
    boat = adnd.bearer("Dab", "rowing_boat", group=None)
    assert miles_a_day([ANN, boat], "boat", vessel=boat) == 15
    assert miles_a_day([ANN, boat], "boat", vessel=boat, current_factor=2, weather_factor=0.25) == 7.5


@pytest.mark.parametrize(
    ("fields", "days"),
    [({"rate": 15}, 5), ({"rate": 15, "sustained": True}, 4), ({"rate": 12}, 5), ({"rate": 4}, 15)],
)
def test_a_journey_holds_a_fast_walker_to_a_steady_pace_unless_sustained(fields, days):
    assert adnd.ask("journey", legs=[{"miles": 60}], **fields).travel_days == days


def test_arrival_is_the_travel_time_rounded_up_however_the_legs_are_cut():
    marsh, stay = {"terrain_factor": 0.5}, {"kind": "stay", "days": 2}
    whole = adnd.ask("journey", rate=9, legs=[{"miles": 10, **marsh}, stay])
    cut = adnd.ask("journey", rate=9, legs=[{"miles": 3, **marsh}, {"miles": 7, **marsh}, stay])
    assert whole == cut
    assert (whole.travel_days, whole.arrival) == (Fraction(38, 9), {5: 1})


def test_a_journeys_steps_say_where_they_come_from():
    steps = adnd.answer("journey", rate=15, legs=[{"miles": 30, "weather_factor": 0.5}]).steps
    assert origin_of("Outdoors, 12″", steps) is Origin.CORE
    assert origin_of("lasts 8 hours", steps) is Origin.ADDED
    assert origin_of("steady 12″", steps) is origin_of("weather", steps) is Origin.RULING


@pytest.mark.parametrize(
    ("rate", "leg", "cause"),
    [
        (0, {}, "The speed is 0"),
        (9, {"terrain_factor": 0}, "The terrain factor is 0"),
        (9, {"weather_factor": 0}, "The weather factor is 0"),
    ],
)
def test_a_leg_with_no_speed_is_refused_with_its_cause(rate, leg, cause):
    with pytest.raises(ValidationError, match=f"Leg 2 cannot be travelled. {cause}"):
        adnd.ask("journey", rate=rate, legs=[{"kind": "stay", "days": 1}, {"miles": 5, **leg}])


def sample_bearers():
    return {
        entry.name: adnd.sample_bearer(entry, group)
        for group, entries in enumerate(ADND.sample.groups.values(), COMPANY)
        for entry in entries
    }


def test_the_bell_holds_the_sample_party_back():
    group_speed = adnd.group_speed(*sample_bearers().values())
    assert group_speed.explanation() == [
        "Brother Tolm is slowest.",
        "The load is 124 lb; 9″ needs one under 115 lb.",
    ]
    assert group_speed.rate == 4


def test_the_sample_journey_can_be_travelled():
    bearers = sample_bearers()
    legs = [
        PlannedLeg(leg.leg, COMPANY, leg.name, bearers.get(leg.vessel), Fraction(leg.extra_load))
        for leg in ADND.sample.legs
    ]
    plan = adnd.plan(bearers.values(), *legs)
    assert [leg.timing.days for leg in plan.legs] == [3, 1.5, 1, 2]
    assert not any(leg.warnings for leg in plan.legs)
