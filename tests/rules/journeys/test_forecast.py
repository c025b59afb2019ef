"""BECMI's forecast, against the rules played out by brute force, and against its own days as rolled."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from math import comb, sqrt
from random import Random

import pytest

from rules.journeys.play import roll_day
from rules.journeys.remaining import Mishap
from rules.journeys.travel import Travel
from rules.systems.becmi.journeys.calculator import JourneyInput
from rules.systems.becmi.journeys.daily_travel import TRAVEL
from tests.rules.helpers import becmi, odds_by_rolling, seeded_dice
from tests.rules.journeys.brute_forecast import VESSELS, brute_force, exact


def land(miles, terrain, **more):
    return {"kind": "land", "miles": miles, "terrain": terrain, **more}


def sea(miles, vessel, **more):
    return {"kind": "sea", "miles": miles, "vessel": vessel, **more}


def own(miles, sail, oars, vessel="large_galley", **more):
    return sea(miles, vessel, sailing_miles_per_day=sail, rowing_miles_per_day=oars, **more)


def course_of(legs, rest_days=False, printed=False):
    given = JourneyInput(legs=legs, feet_per_turn=90, rest_days=rest_days)
    return given.remaining(
        becmi.system.read_ruleset({}, {"light_winds": "printed" if printed else "corrected"})
    )


def assert_agrees(forecast, arrival, totals, within=1e-8):
    stated = forecast.arrival
    days = range(max(len(arrival), max(stated) + 1))
    expected = [*arrival, *[0] * (len(days) - len(arrival))]
    assert [float(stated.get(day, 0)) for day in days] == pytest.approx(expected, abs=within)
    assert float(forecast.wreck_chance) == pytest.approx(totals["wreck"], abs=within)
    assert float(sum(stated.values()) + forecast.wreck_chance) == pytest.approx(1, abs=1e-12)
    for mishap in (Mishap.LOST, Mishap.GALE, Mishap.DAMAGE):
        assert float(forecast.chance_of(mishap) or 0) == pytest.approx(totals[mishap], abs=within)
    assert float(forecast.encounters) == pytest.approx(totals["encounters"], abs=10 * within)

    shares = [chance / totals["arrived"] for chance in arrival]
    mean = sum(day * share for day, share in enumerate(shares))
    assert float(forecast.mean_day) == pytest.approx(mean, abs=10 * within)
    for wanted in (0.5, 0.95):
        first = next(day for day, by_then in enumerate(accumulate(shares)) if by_then >= wanted - 1e-9)
        assert forecast.day_by_which(wanted) == first


TREK = [
    land(40, "clear"),
    land(13.5, "swamp", forage=True),
    land(30, "desert", road=True),
    land(20, "hills", guide=True, feet_per_turn=65),
    land(19, "other"),
]
VOYAGE = [
    sea(72, "large_galley", coast=2, open_shore=True),
    sea(61, "large_galley"),
    sea(50, "large_galley", coast=3),
]
GRAND_TOUR = [
    land(20, "desert"),
    sea(60, "sail_boat", coast=4),
    sea(25, "canoe", coast=1),
    {"kind": "stay", "days": 2, "hunt": True},
    {"kind": "river", "miles": 30, "vessel": "war_galley", "current": 5},
    {"kind": "river", "miles": 3, "vessel": "war_galley", "current": -4},
    {"kind": "air", "miles": 100, "feet_per_turn": 480},
    land(9, "swamp"),
]
JOURNEYS = {
    "by land": TREK,
    "a galley along a coast": [sea(250, "large_galley", coast=3)],
    "a galley through three waters": VOYAGE,
    "a war galley in open sea": [sea(130, "war_galley", open_shore=True)],
    "a longship that rides and then runs": [
        sea(90, "longship", gale="ride_out"),
        sea(95, "longship", coast=5),
    ],
    "a sail boat in open sea": [sea(200, "sail_boat")],
    "a leg too short to wake in": [sea(1, "canoe", coast=1), sea(0.5, "canoe"), sea(40, "canoe", coast=1)],
    "repairs between two vessels": [sea(100, "large_galley"), sea(100, "longship", coast=2)],
    "a GM's own speeds": [own(80, 53, 17, coast=1), own(40, 53, 17)],
    "oars faster than sail": [own(90, 25, 40.5, "longship", coast=6)],
    "one odd speed": [own(150.1, 71.123, 0, "sail_boat", coast=2)],
    "tiny speeds": [own(0.000015, 0.000007, 0.000003)],
    "every kind of leg": GRAND_TOUR,
}


@pytest.mark.parametrize("other_way", [False, True], ids=["as usual", "with rests and printed winds"])
@pytest.mark.parametrize("name", JOURNEYS)
def test_the_forecast_is_what_brute_force_finds(name, other_way):
    forecast = TRAVEL.forecast(course_of(JOURNEYS[name], rest_days=other_way, printed=other_way))
    assert_agrees(forecast, *brute_force(JOURNEYS[name], rest_days=other_way, printed=other_way))
    assert not forecast.notes


def test_food_found_is_what_brute_force_finds():
    legs = [*TREK, {"kind": "stay", "days": 2, "hunt": True}, {"kind": "stay", "days": 1}]
    fed = TRAVEL.forecast(course_of(legs, rest_days=True)).days_fed
    assert float(fed) == pytest.approx(brute_force(legs, rest_days=True)[1]["fed"])


@pytest.mark.parametrize("marched", [1, 5, 6])
def test_a_trek_part_played_counts_its_miles_and_days_on_the_move(marched):
    remaining = replace(course_of(TREK, rest_days=True).after_miles(Fraction(44)), marched=marched)
    left = [land(9.5, "swamp", forage=True), *TREK[2:]]
    assert_agrees(TRAVEL.forecast(remaining), *brute_force(left, rest_days=True, marched=marched))


@pytest.mark.parametrize("damaged", [False, True])
def test_a_voyage_part_played_keeps_its_damage_until_the_stage_ends(damaged):
    remaining = replace(course_of([*VOYAGE, sea(20, "canoe")]).after_miles(Fraction(85)), damaged=damaged)
    left = [sea(48, "large_galley"), VOYAGE[2], sea(20, "canoe")]
    assert_agrees(TRAVEL.forecast(remaining), *brute_force(left, damaged=damaged))


def test_nobody_arrives_before_the_first_day_of_travel():
    forecast = TRAVEL.forecast(course_of(VOYAGE))
    assert (forecast.in_time(0), forecast.in_time(-1)) == (0, 0)


def test_speeds_with_no_simple_measure_are_close_and_say_so():
    legs = [own(70, 71.1234, 50.321, coast=3), own(90, 71.1234, 50.321)]
    forecast = TRAVEL.forecast(course_of(legs))
    assert_agrees(forecast, *brute_force(legs), within=1e-5)
    assert len(forecast.notes) == 1
    assert "close, not exact" in forecast.notes[0]


def test_the_longest_voyage_at_odd_speeds_keeps_its_mean():
    # By the roll of 2 to 11 it makes 24, 72, 72, 72, 73, 73, 73, 97⅓, 109½ and 146 miles a day.
    daily = (24 + 72 * 9 + 73 * 16 + 292 / 3 * 4 + 109.5 * 3 + 146 * 2) / 36 * 2 / 3
    remaining = course_of([own(29_200, 73, 72, coast=1, open_shore=True)])
    forecast = TRAVEL.forecast(replace(remaining, damaged=True))
    assert forecast.notes
    assert 29_200 / daily < forecast.mean_day < 29_200 / daily + 1  # the last day overshoots


def test_a_slower_speed_that_is_never_used_needs_no_rounding():
    assert not TRAVEL.forecast(course_of([own(7200, 1.234567, 18, "canoe")])).notes


@pytest.mark.parametrize("vessel", ["longship", "war_galley"])
def test_the_books_vessels_are_exact_on_the_longest_voyage(vessel):
    assert not TRAVEL.forecast(course_of([sea(400 * VESSELS[vessel][1], vessel)])).notes


def test_a_long_voyage_is_the_same_whether_or_not_its_gales_are_all_alike():
    # Nobody can wake in the second leg's half mile, as every run is a whole number of miles.
    whole = TRAVEL.forecast(course_of([sea(3000, "longship", coast=2)]))
    legs = [sea(1500.25, "longship", coast=2), sea(0.5, "longship"), sea(1499.25, "longship", coast=2)]
    cut = TRAVEL.forecast(course_of(legs))
    for figure in (lambda odds: odds.mean_day, lambda odds: odds.wreck_chance, lambda odds: odds.encounters):
        assert float(figure(cut)) == pytest.approx(figure(whole), rel=1e-9)


@pytest.mark.parametrize("name", JOURNEYS)
def test_cutting_a_leg_in_two_changes_nothing(name):
    random, legs = Random(name), JOURNEYS[name]
    cut = []
    for leg in legs:
        measure = "days" if leg["kind"] == "stay" else "miles"
        first = 1 if measure == "days" else exact(leg["miles"]) * random.randint(1, 4) / 5
        cut += [{**leg, measure: first}, {**leg, measure: exact(leg[measure]) - first}]
    results = [
        becmi.ask("journey", legs=plan_legs, feet_per_turn=90, rest_days=True) for plan_legs in (legs, cut)
    ]
    assert results[0] == results[1]


@pytest.mark.parametrize("last_coast", [0, 1], ids=["gales alike", "gales unlike"])
def test_the_days_stay_right_when_arriving_is_very_unlikely(last_coast):
    # A damaged canoe makes 12 miles on any day but a gale, so it needs 600, and outlasts 1 gale in 5.
    # No morning finds it in the last mile.
    remaining = course_of([sea(7199, "canoe"), sea(1, "canoe", coast=last_coast)])
    forecast = TRAVEL.forecast(replace(remaining, damaged=True))
    assert float(forecast.arrive_chance) == pytest.approx((175 / 179) ** 600, rel=1e-9, abs=0)
    assert forecast.arrive_chance < 2e-6
    for gales in (0, 3, 12):
        expected = comb(599 + gales, gales) * (35 / 36) ** 600 / 180**gales
        assert float(forecast.arrival[600 + gales]) == pytest.approx(expected, rel=1e-9, abs=0)
    assert (forecast.day_by_which(0.5), forecast.day_by_which(0.95)) == (603, 607)
    assert float(forecast.mean_day) == pytest.approx(600 * 180 / 179, rel=1e-10)


def test_the_longest_trek_keeps_its_whole_distribution():
    forecast = TRAVEL.forecast(course_of([land(3600, "swamp")]))
    assert (forecast.day_by_which(0.5), float(forecast.mean_day)) == (799, pytest.approx(800))
    assert float(forecast.arrival[800]) == pytest.approx(comb(799, 399) / 2**800)


def play(remaining, dice_roller):
    """The day of arrival, or None for a wreck; and each mishap on the way."""
    days, mishaps = 0, []
    while remaining.remaining_legs and Mishap.WRECK not in mishaps:
        day = roll_day(TRAVEL, remaining, dice_roller)
        remaining, days, mishaps = day.remaining, days + 1, [*mishaps, *day.morning.mishaps]
    return None if Mishap.WRECK in mishaps else days, mishaps


PLAYED = {
    "every kind of leg": course_of(GRAND_TOUR),
    "a trek, due to rest": replace(course_of(TREK, rest_days=True).after_miles(Fraction(44)), marched=5),
    "a voyage": course_of(VOYAGE, printed=True),
    "a damaged voyage": replace(course_of([*VOYAGE, TREK[0]]).after_miles(Fraction(85)), damaged=True),
}


@pytest.mark.parametrize("name", PLAYED)
def test_journeys_played_with_dice_go_as_forecast(name):
    times, forecast, dice_roller = 300, TRAVEL.forecast(PLAYED[name]), seeded_dice(name)
    played = [play(PLAYED[name], dice_roller) for _ in range(times)]

    def assert_as_often(happened, chance):
        assert abs(sum(happened) / times - chance) <= 3.5 * sqrt(chance * (1 - chance) / times)

    assert_as_often((day is None for day, _ in played), forecast.wreck_chance)
    for by in map(forecast.day_by_which, (0.2, 0.5, 0.9)):
        chance = forecast.in_time(by) * forecast.arrive_chance
        assert_as_often((day is not None and day <= by for day, _ in played), chance)
    for mishap in (Mishap.LOST, Mishap.GALE, Mishap.DAMAGE):
        assert_as_often((mishap in met for _, met in played), forecast.chance_of(mishap) or 0)


@pytest.mark.parametrize("name", PLAYED)
def test_the_forecast_is_the_average_of_tomorrows_over_every_way_that_today_can_go(name):
    remaining, nights = PLAYED[name], []

    def today(dice_roller):
        if (day := roll_day(TRAVEL, remaining, dice_roller)) not in nights:
            nights.append(day)
        return nights.index(day)

    arrival, encounters = Counter(), 0
    for at, chance in odds_by_rolling(today).items():
        if Mishap.WRECK not in (day := nights[at]).morning.mishaps:
            tomorrow = TRAVEL.forecast(day.remaining)
            arrival.update({when + 1: float(chance * odds) for when, odds in tomorrow.arrival.items()})
            encounters += chance * (tomorrow.encounters + (Mishap.ENCOUNTER in day.morning.mishaps))
    forecast = TRAVEL.forecast(remaining)
    assert max(abs(arrival[day] - forecast.arrival.get(day, 0)) for day in arrival) < 1e-10
    assert float(encounters) == pytest.approx(forecast.encounters)


def test_without_daily_dice_a_day_is_a_days_travel():
    remaining = course_of([land(45, "clear", guide=True)])
    assert Travel().forecast(remaining).arrival == {3: 1}
    assert roll_day(Travel(), remaining, seeded_dice(0)).remaining.miles == 27
