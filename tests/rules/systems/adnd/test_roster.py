from dataclasses import replace
from fractions import Fraction

import pytest

from rules.loads.group_answers import answer_for_group, members
from rules.loads.stats import Kind
from rules.systems.adnd.system import ADND
from tests.rules.helpers import adnd


def attempts(slug, bearers, **shared):
    who = members(adnd.party(*bearers), [bearer.id for bearer in bearers])
    return answer_for_group(ADND.calculator(slug), who, shared, {})


@pytest.mark.parametrize(("load", "rate"), [(0, 9), (Fraction("119.999"), 9), (120, 4), (5000, 4)])
def test_a_load_at_the_maximum_is_already_encumbered(load, rate):
    assert adnd.loaded(adnd.bearer("Tolm", "dwarf", load, armour="chain", max_load=120)).rate == rate


@pytest.mark.parametrize(
    ("stats", "load", "rate"),
    [
        ({"armour": "plate", "magic_armour": True}, 0, 12),
        ({"character_class": "thief", "moving_silently": True}, 0, 6),
        ({"armour": "plate", "rate": 18}, 0, 18),
        ({"rate": 18, "character_class": "thief", "moving_silently": True}, 0, 6),
        ({"rate": 3}, 500, 3),
    ],
)
def test_the_gm_may_set_a_rate_which_silence_and_load_only_lower(stats, load, rate):
    assert adnd.loaded(adnd.bearer("Ann", "human", load, **stats)).rate == rate


@pytest.mark.parametrize("type", ["human", ""])
def test_both_switches_reach_listed_and_made_up_characters(type):
    def barbarian(readings, **stats):
        system = ADND.under(ADND.read_ruleset({}, readings))
        return system.catalogues[Kind.CHARACTER].stats(type, {"character_class": "barbarian", **stats})

    assert barbarian({}, armour="plate").mobility([]).bands.best == 15
    assert barbarian({"class_in_armour": "slowed"}, armour="plate").mobility([]).bands.best == 6
    assert barbarian({}, max_hp=45, damage=1).steady(Fraction(15)) == 15
    assert barbarian({"barbarian_share": "printed"}, max_hp=45, damage=1).steady(Fraction(15)) == 12


def test_both_switches_can_change_a_journey():
    assert {switch.id: (list(switch.readings), switch.affects_journeys) for switch in ADND.switches} == {
        "class_in_armour": (["keeps_speed", "slowed"], True),
        "barbarian_share": (["remaining", "printed"], True),
    }


def test_the_slowest_is_named_with_armour_or_load_as_the_cause():
    ann, tolm = adnd.bearer("Ann", "elf"), adnd.bearer("Tolm", "dwarf", armour="chain")
    assert adnd.group_speed(ann, tolm).explanation() == [
        "Tolm is slowest.",
        "Anyone in chain mail moves at 9″.",
    ]
    laden = replace(ann, gear=Fraction(105))
    assert adnd.group_speed(laden, tolm).explanation() == [
        "Ann is slowest.",
        "The load is 105 lb; 15″ needs one under 105 lb.",
    ]


@pytest.mark.parametrize(("gear", "rate"), [(224, 24), (225, 4)])
def test_a_mount_bears_its_riders_body_and_gear_whatever_the_armour(gear, rate):
    rider = adnd.bearer("Ann", "human", gear, armour="plate", on="Dobbin")
    assert adnd.group_speed(adnd.bearer("Dobbin", "riding_horse"), rider).rate == rate


@pytest.mark.parametrize(
    ("animal", "heads", "rate"), [("riding_horse", 2, 18), ("mule", 2, 12), ("mule", 0, 0)]
)
def test_a_vehicle_is_never_faster_than_its_team(animal, heads, rate):
    assert adnd.loaded(adnd.bearer("Car", "chariot"), *adnd.team("Car", animal, heads)).rate == rate


def test_an_overloaded_boat_keeps_its_rate_with_a_warning():
    boat = adnd.loaded(adnd.bearer("Dab", "rowing_boat", 1600))
    assert (boat.rate, boat.warnings()) == (15, ["100 lb over its capacity of 1,500 lb."])


@pytest.mark.parametrize(
    ("stats", "warnings"),
    [
        ({}, []),
        ({"damage": 50}, ["Hurt: 0 of 45 hp left."]),
        (
            {"damage": 23, "character_class": "barbarian"},
            ["Hurt: 22 of 45 hp left. Safe at 15″ for 4.4 hours."],
        ),
    ],
)
def test_the_hurt_are_pointed_out(stats, warnings):
    assert adnd.loaded(adnd.bearer("Yrsa", "human", max_hp=45, **stats)).warnings() == warnings


def test_when_a_group_runs_each_goes_as_far_as_they_can_and_checks_their_own_dexterity():
    run = attempts(
        "combat_move",
        [
            adnd.bearer("Ann", "elf", dexterity=24),
            adnd.bearer("Tolm", "dwarf", 200, dexterity=14),
            adnd.bearer("Deacon", "mule", dexterity=14),
        ],
    )
    assert [attempt.given.hexes for attempt in run.attempts] == [6, 2, 5]
    assert all(attempt.answer.result.running for attempt in run.attempts)
    assert run.anyone_fails == 1 - Fraction(721, 1296) ** 2


def test_a_forced_pace_reads_each_walkers_class_wounds_and_constitution():
    yrsa = adnd.bearer("Yrsa", "human", character_class="barbarian", max_hp=45, damage=23)
    pace = attempts("endurance", [yrsa, adnd.bearer("Ann", "elf", constitution=12)], hours=2)
    assert [attempt.answer.result.safe_hours for attempt in pace.attempts] == [Fraction("4.4"), 1]
    assert (pace.anyone_fails, pace.likeliest_to_fail) == (Fraction(861, 1296), ["Ann"])


def test_the_rate_calculator_agrees_with_the_roster_or_is_not_offered():
    bearers = [adnd.bearer("Ann", "elf", 104, armour="ring"), adnd.bearer("Bo", "elf", 105, armour="ring")]
    assert [bearer.answer.result.rate for bearer in attempts("rate", bearers).attempts] == [9, 4]
    assert "rate" in bearers[0].stats.calculators()
    assert "rate" not in adnd.bearer("Cy", "elf", rate=18).stats.calculators()


@pytest.mark.parametrize(
    "type", [type for catalogue in ADND.catalogues.values() for type in catalogue.listings]
)
def test_every_listing_can_be_carried_and_knows_what_its_calculators_ask(type):
    bearer = adnd.bearer("It", type)
    (member,) = members(adnd.party(bearer), [bearer.id])
    assert bearer.stats.cargo_weight() > 0
    assert bearer.stats.summary()
    assert bearer.stats.working([])
    for slug in bearer.stats.calculators():
        assert set(ADND.calculator(slug).personal) <= member.known.keys()


def test_the_screen_holds_the_tables_of_the_page():
    rows = [list(row) for panel in ADND.screen for table in panel.tables for row in table.rows]
    assert ["12″", "leather armour, elfin chain; any magic armour"] in rows
    assert ["9″", "0–2", "3", "4"] in rows
    assert ["13", "43⅓"] in rows
    assert ["14", "56%"] in rows
    assert {panel.calculator for panel in ADND.screen} - {""} == {
        calculator.slug for calculator in ADND.calculators
    }
