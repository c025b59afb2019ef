"""BECMI's forecast, against the rules played out by brute force, and against its own days as rolled."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby
from math import comb, sqrt
from random import Random

import pytest

from rules.becmi.journey import JourneyInput
from rules.becmi.travel import TRAVEL
from rules.course import Mishap
from rules.forecast import Travel
from tests.rules.helpers import becmi, every_way, seeded_cup

# Speed in sixths, then lost and encounter in six.
TERRAINS = {
    "clear": (6, 1, 1),
    "other": (6, 2, 2),
    "hills": (4, 2, 2),
    "desert": (4, 3, 2),
    "swamp": (3, 3, 3),
}
# Oars, sail, whether it is a sailing ship, and whether its rowers tire.
VESSELS = {
    "canoe": (18, 0, False, False),
    "large_galley": (18, 72, False, True),
    "war_galley": (12, 72, False, True),
    "longship": (18, 90, True, True),
    "sail_boat": (0, 72, True, False),
}
WIND_IN_SIXTHS = {2: 0, 3: 2, 4: 3, 5: 4, 6: 6, 7: 6, 8: 6, 9: 8, 10: 9, 11: 12}


def exact(number):
    return Fraction(str(number))


def speeds(leg):
    oars, sail, *_ = VESSELS[leg["vessel"]]
    return exact(leg.get("rowing_miles_per_day", oars)), exact(leg.get("sailing_miles_per_day", sail))


def length(leg):
    """A stage by sea is measured in miles, and any other in days of progress."""
    if leg["kind"] in ("stay", "sea"):
        return exact(leg.get("days") or leg["miles"])
    if leg["kind"] == "river":
        return exact(leg["miles"]) / ((speeds(leg)[0] or speeds(leg)[1]) + leg.get("current", 0))
    daily = exact(leg.get("feet_per_turn", 90)) / 5
    if leg["kind"] == "land":
        daily *= Fraction(9 if leg.get("road") else TERRAINS[leg["terrain"]][0], 6)
    return exact(leg["miles"]) / (daily * Fraction(2, 3) if leg.get("forage") else daily)


def wreck_in_gale(leg):
    coast = leg.get("coast", 0)
    if VESSELS[leg["vessel"]][2]:
        return 0.8 if leg.get("gale") == "ride_out" else coast / 6 * 0.75
    return 0.8 if not coast else 0 if leg.get("open_shore") else 0.8 * 4 / 6


def ways_of_a_day(leg, damaged, printed):
    """Each as its chance, its progress and its mishaps."""
    if leg["kind"] == "land" and not (leg.get("road") or leg.get("guide")):
        lost = TERRAINS[leg["terrain"]][1] / 6
        return [(lost, 0, {"lost"}), (1 - lost, 1, set())]
    if leg["kind"] != "sea":
        return [(1, 1, set())]
    (oars, sail), (*_, sailing_ship, tires) = speeds(leg), VESSELS[leg["vessel"]]
    ways = [(wreck_in_gale(leg) / 36, 0, {"gale", "wreck"}), ((1 - wreck_in_gale(leg)) / 36, 0, {"gale"})]
    for roll, sixths in (WIND_IN_SIXTHS | ({3: 3, 4: 2} if printed else {})).items():
        miles = max(sail * sixths / 6, oars / 3 if roll == 2 and tires else oars)
        miles *= Fraction(2, 3) if damaged else 1
        chance, leak = (6 - abs(roll - 7)) / 36, (roll == 11 and not damaged) * (0.1 if sailing_ship else 0.2)
        ways += [(chance * (1 - leak), miles, set()), (chance * leak, miles, {"damage"})]
    return [way for way in ways if way[0]]


def brute_force(legs, rest_days=False, printed=False, marched=0, damaged=False):
    """The chance of each day of arrival, and totals, from every state that the party can wake in."""
    stages = [list(run) for _, run in groupby(legs, lambda leg: (leg["kind"], "vessel" in leg and key(leg)))]
    ends = [list(accumulate(map(length, stage))) for stage in stages]
    ways = cache(lambda stage, at, damaged: ways_of_a_day(stages[stage][at], damaged, printed))
    states, numbered = [], {}  # fractions are slow to hash, so each state gets a number

    def number(*state):
        if state not in numbered:
            numbered[state] = len(states)
            states.append(state)
        return numbered[state]

    @cache
    def tomorrow(state):
        stage, done, marched, damaged, met = states[state]
        at = sum(done >= end for end in ends[stage])
        leg, gains, nights = stages[stage][at], Counter(), Counter()
        by_land = leg["kind"] == "land"
        if by_land and rest_days and marched == 6:
            return gains, {number(stage, done, 0, damaged, met): 1}
        gains["fed"] = leg.get("forage", 0) / 3 + leg.get("hunt", 0)
        encounter = TERRAINS[leg["terrain"]][2] / 6 if by_land else 0 if leg["kind"] == "stay" else 2 / 6
        for chance, progress, mishaps in ways(stage, at, damaged):
            gains.update(dict.fromkeys(mishaps - met, chance))
            if "wreck" in mishaps:
                continue
            gains["encounters"] += chance * encounter
            if (now := done + progress) < ends[stage][-1]:
                nights[
                    number(stage, now, marched + by_land, damaged or "damage" in mishaps, met | mishaps)
                ] += chance
            elif stage + 1 < len(stages):
                nights[number(stage + 1, 0, 0, False, met | mishaps)] += chance
            else:
                gains["arrived"] += chance
        return gains, nights

    awake, arrival, totals = {number(0, 0, marched, damaged, frozenset()): 1}, [0], Counter()
    while sum(awake.values()) > 1e-11:
        today, asleep = Counter(), Counter()
        for state, chance in awake.items():
            for total, shares in zip((today, asleep), tomorrow(state), strict=True):
                for name, share in shares.items():
                    total[name] += chance * share
        arrival.append(today["arrived"])
        totals.update(today)
        awake = {state: chance for state, chance in asleep.items() if chance > 1e-15}
    return arrival, totals


def key(leg):
    return leg["vessel"], speeds(leg)


def land(miles, terrain, **more):
    return {"kind": "land", "miles": miles, "terrain": terrain, **more}


def sea(miles, vessel, **more):
    return {"kind": "sea", "miles": miles, "vessel": vessel, **more}


def own(miles, sail, oars, vessel="large_galley", **more):
    return sea(miles, vessel, sailing_miles_per_day=sail, rowing_miles_per_day=oars, **more)


def course_of(legs, rest_days=False, printed=False):
    given = JourneyInput(legs=legs, feet_per_turn=90, rest_days=rest_days)
    return given.course({"light_winds": "printed" if printed else "corrected"})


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
    course = replace(course_of(TREK, rest_days=True).after_miles(Fraction(44)), marched=marched)
    left = [land(9.5, "swamp", forage=True), *TREK[2:]]
    assert_agrees(TRAVEL.forecast(course), *brute_force(left, rest_days=True, marched=marched))


@pytest.mark.parametrize("damaged", [False, True])
def test_a_voyage_part_played_keeps_its_damage_until_the_stage_ends(damaged):
    course = replace(course_of([*VOYAGE, sea(20, "canoe")]).after_miles(Fraction(85)), damaged=damaged)
    left = [sea(48, "large_galley"), VOYAGE[2], sea(20, "canoe")]
    assert_agrees(TRAVEL.forecast(course), *brute_force(left, damaged=damaged))


def test_days_already_played_put_off_every_day_of_arrival():
    fresh, later = (TRAVEL.forecast(course_of(VOYAGE), behind) for behind in (0, 5))
    assert {day - 5: float(odds) for day, odds in later.arrival.items()} == pytest.approx(fresh.arrival)
    assert (later.in_time(5), later.in_time(-1)) == (0, 0)
    assert float(later.in_time(8)) == pytest.approx(fresh.in_time(3))


def test_speeds_with_no_simple_measure_are_close_and_say_so():
    legs = [own(70, 71.1234, 50.321, coast=3), own(90, 71.1234, 50.321)]
    forecast = TRAVEL.forecast(course_of(legs))
    assert_agrees(forecast, *brute_force(legs), within=1e-5)
    assert ["close, not exact" in note for note in forecast.notes] == [True]


def test_the_longest_voyage_at_odd_speeds_keeps_its_mean():
    # By the roll of 2 to 11 it makes 24, 72, 72, 72, 73, 73, 73, 97⅓, 109½ and 146 miles a day.
    daily = (24 + 72 * 9 + 73 * 16 + 292 / 3 * 4 + 109.5 * 3 + 146 * 2) / 36 * 2 / 3
    course = course_of([own(29_200, 73, 72, coast=1, open_shore=True)])
    forecast = TRAVEL.forecast(replace(course, damaged=True))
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
    for figure in (lambda each: each.mean_day, lambda each: each.wreck_chance, lambda each: each.encounters):
        assert float(figure(cut)) == pytest.approx(figure(whole), rel=1e-9)


@pytest.mark.parametrize("name", JOURNEYS)
def test_cutting_a_leg_in_two_changes_nothing(name):
    random, legs = Random(name), JOURNEYS[name]
    cut = []
    for leg in legs:
        measure = "days" if leg["kind"] == "stay" else "miles"
        first = 1 if measure == "days" else exact(leg["miles"]) * random.randint(1, 4) / 5
        cut += [{**leg, measure: first}, {**leg, measure: exact(leg[measure]) - first}]
    results = [becmi.ask("journey", legs=each, feet_per_turn=90, rest_days=True) for each in (legs, cut)]
    assert results[0] == results[1]


@pytest.mark.parametrize("last_coast", [0, 1], ids=["gales alike", "gales unlike"])
def test_the_days_stay_right_when_arriving_is_very_unlikely(last_coast):
    # A damaged canoe makes 12 miles on any day but a gale, so it needs 600, and outlasts 1 gale in 5.
    # No morning finds it in the last mile.
    course = course_of([sea(7199, "canoe"), sea(1, "canoe", coast=last_coast)])
    forecast = TRAVEL.forecast(replace(course, damaged=True))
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


def play(course, cup):
    """The day of arrival, or None for a wreck; and each mishap on the way."""
    days, mishaps = 0, []
    while course.stretches and Mishap.WRECK not in mishaps:
        day = TRAVEL.day(course, cup)
        course, days, mishaps = day.course, days + 1, [*mishaps, *day.mishaps]
    return None if Mishap.WRECK in mishaps else days, mishaps


PLAYED = {
    "every kind of leg": course_of(GRAND_TOUR),
    "a trek, due to rest": replace(course_of(TREK, rest_days=True).after_miles(Fraction(44)), marched=5),
    "a voyage": course_of(VOYAGE, printed=True),
    "a damaged voyage": replace(course_of([*VOYAGE, TREK[0]]).after_miles(Fraction(85)), damaged=True),
}


@pytest.mark.parametrize("name", PLAYED)
def test_journeys_played_with_dice_go_as_forecast(name):
    times, forecast, cup = 300, TRAVEL.forecast(PLAYED[name]), seeded_cup(name)
    played = [play(PLAYED[name], cup) for _ in range(times)]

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
    course, nights = PLAYED[name], []

    def today(cup):
        if (day := TRAVEL.day(course, cup)) not in nights:
            nights.append(day)
        return nights.index(day)

    arrival, encounters = Counter(), 0
    for at, chance in every_way(today).items():
        if Mishap.WRECK not in (day := nights[at]).mishaps:
            tomorrow = TRAVEL.forecast(day.course, days_behind=1)
            arrival.update({when: float(chance * odds) for when, odds in tomorrow.arrival.items()})
            encounters += chance * (tomorrow.encounters + (Mishap.ENCOUNTER in day.mishaps))
    forecast = TRAVEL.forecast(course)
    assert max(abs(arrival[day] - forecast.arrival.get(day, 0)) for day in arrival) < 1e-10
    assert float(encounters) == pytest.approx(forecast.encounters)


def test_without_daily_dice_a_day_is_a_days_travel():
    course = course_of([land(45, "clear", guide=True)])
    assert Travel().forecast(course).arrival == {3: 1}
    assert Travel().day(course, seeded_cup(0)).course.miles == 27
