"""Weather and the night check: their tables, the forecast against brute force, and against play."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count

import pytest
from pydantic import ValidationError

from rules.calculators.calculator import Origin
from rules.dates.presets import PRESETS
from rules.dates.texts import read_calendar
from rules.journeys import weather_chain
from rules.journeys.dated import DaysAhead, dated_arrival
from rules.journeys.play import roll_day
from rules.journeys.remaining import Mishap
from rules.journeys.spells import Catering, spells
from rules.journeys.weather import SEASONS, Weather, WeatherAhead, seeded_weather, weather_in
from rules.text.refusals import Refused
from tests.rules.helpers import adnd, becmi, odds_by_rolling, origin_of, system24, wfrp1, wfrp2

SPEEDS = {
    becmi: {"feet_per_turn": 120},
    wfrp1: {"movement": 4},
    wfrp2: {"movement": 4},
    adnd: {"rate": 9},
    system24: {"mr": 5},
}
OTHERS = [wfrp1, wfrp2, adnd, system24]


def kinds(*rows):
    return [{"name": f"At {speed}", "weight": weight, "speed": speed} for weight, speed in rows]


HALF_THE_TIME_HALF = kinds((1, 1), (1, 0.5))
WILD = kinds((1, 0), (2, "5/12"), (1, 1), (2, 2))


def journey_of(game, legs, weather, **more):
    calculator = game.system.calculator("journey")
    speed = next(speed for other, speed in SPEEDS.items() if other.system.slug == game.system.slug)
    return calculator.inputs(legs=legs, weather=weather, **speed, **more).remaining(game.system.ruleset)


def travel(game, days):
    """Return a leg that takes so many usual days, and on which nobody gets lost."""
    leg = {"miles": 1} | ({"kind": "air", "feet_per_turn": 120} if game is becmi else {})
    return leg | {"miles": Fraction(days) / journey_of(game, [leg], []).travel_days}


def stay(days):
    return {"kind": "stay", "days": days}


def land(miles, terrain, **more):
    return {"kind": "land", "miles": miles, "terrain": terrain, **more}


def assert_same_odds(stated, expected):
    days = sorted({*stated, *expected})
    assert [float(stated.get(day, 0)) for day in days] == pytest.approx(
        [float(expected.get(day, 0)) for day in days], abs=1e-10
    )


@pytest.mark.parametrize("game", SPEEDS, ids=repr)
def test_two_days_at_full_or_half_speed(game):
    result = game.ask(
        "journey", legs=[travel(game, 2)], weather=HALF_THE_TIME_HALF, deadline=3, **SPEEDS[game]
    )
    assert result.arrival == {2: Fraction(1, 4), 3: Fraction(5, 8), 4: Fraction(1, 8)}
    assert result.travel_days == 2
    assert result.deadline_chance == Fraction(7, 8)


@pytest.mark.parametrize("speed", ["2/3", 0.6666666666666666])
def test_a_speed_is_a_number_or_a_fraction(speed):
    assert wfrp1.ask("journey", legs=[{"miles": 56}], movement=4, weather=kinds((1, speed))).arrival == {3: 1}


@pytest.mark.parametrize(
    ("weather", "fault"),
    [
        (kinds((1, 0.7)), "multiple of 1/12"),
        (kinds((1, "25/12")), "at most 2"),
        (kinds((1, "1/0")), "speed"),
        (kinds((101, 1)), "at most 100"),
        (kinds((1, 1), (4, 0)), "at least ¼"),
        (kinds(*[(1, 1)] * 13), "at most 12"),
    ],
)
def test_weather_that_makes_no_sense_is_refused(weather, fault):
    with pytest.raises(ValidationError, match=fault):
        wfrp1.ask("journey", legs=[{"miles": 56}], movement=4, weather=weather)
    with pytest.raises(Refused):
        wfrp1.with_tables(winter_weather=weather)


def brute_force(legs, weather, rests):
    """Return the exact odds of arrival and of being lost, and the encounters expected.

    Each leg is its days, and its chances of getting lost and of an encounter.
    """
    ends, sides = list(accumulate(days for days, *_ in legs)), sum(kind["weight"] for kind in weather)
    states, arrival, ever_lost, met = {(0, 0, False): Fraction(1)}, Counter(), 0, 0
    day = 0
    while states:
        day, following = day + 1, Counter()
        for (done, marched, was_lost), chance in states.items():
            if rests and marched == 6:
                following[done, 0, was_lost] += chance
                continue
            _, lost, encounter = next(leg for leg, end in zip(legs, ends, strict=True) if done < end)
            met += chance * encounter
            ever_lost += 0 if was_lost else chance * lost
            following[done, (marched + 1) * rests, True] += chance * lost
            for kind in weather:
                share = chance * (1 - lost) * Fraction(kind["weight"], sides)
                if (reached := done + Fraction(kind["speed"])) >= ends[-1]:
                    arrival[day] += share
                else:
                    following[reached, (marched + 1) * rests, was_lost] += share
        states = {state: chance for state, chance in following.items() if chance > 1e-15}
    return arrival, ever_lost, met


@pytest.fixture(params=[0, 1000], ids=["day by day", "by matrix"])
def either_method(request, monkeypatch):
    weather_chain._follow.cache_clear()
    monkeypatch.setattr(weather_chain, "MAX_CELLS_BY_MATRIX", request.param)


@pytest.mark.parametrize("rests", [False, True])
def test_a_stage_by_land_agrees_with_brute_force(either_method, rests):
    legs = [land(17, "clear"), land(0.5, "forest"), land(13, "swamp"), land(19, "forest")]
    result = becmi.ask("journey", legs=legs, weather=WILD, rest_days=rests, feet_per_turn=120)
    days = [Fraction(17, 24), Fraction(1, 32), Fraction(13, 12), Fraction(19, 16)]
    odds = [becmi.ask("journey", legs=[leg | {"miles": 1}], feet_per_turn=120) for leg in legs]
    lost = [one.lost_chance.limit_denominator(6) for one in odds]
    met = [one.encounters * (1 - chance) for one, chance in zip(odds, lost, strict=True)]
    arrival, ever_lost, encounters = brute_force(list(zip(days, lost, met, strict=True)), WILD, rests)
    assert_same_odds(result.arrival, arrival)
    assert float(result.lost_chance) == pytest.approx(float(ever_lost))
    assert float(result.encounters) == pytest.approx(float(encounters))


@pytest.mark.parametrize("game", OTHERS, ids=repr)
def test_the_other_systems_add_their_stays_to_the_days_that_cover_their_travel(either_method, game):
    legs = [travel(game, "1/4"), stay(2), travel(game, "11/5"), stay(1)]
    arrival, *_ = brute_force([(Fraction(49, 20), 0, 0)], WILD, rests=False)
    stated = game.ask("journey", legs=legs, weather=WILD, **SPEEDS[game]).arrival
    assert_same_odds(stated, {day + 3: chance for day, chance in arrival.items()})


def assert_forecasts_follow_play(game, start):
    """From wherever play can lead, the forecast must be one day of play and then the forecast from there."""
    rules, waiting, forecasts = game.system.travel, [start], {}

    def key(journey):
        legs = tuple((leg.place, leg.done) for leg in journey.remaining_legs)
        marched = journey.marched if getattr(journey.options, "rest_days", False) else None
        return legs, marched, journey.has_day_in_hand, journey.weather

    def forecast(journey):
        if key(journey) not in forecasts:
            forecasts[key(journey)] = rules.forecast(journey)
            waiting.append(journey)
        return forecasts[key(journey)]

    def day_from(journey, nights, dice_roller):
        day = roll_day(rules, journey, dice_roller)
        nights[key(day.remaining)] = day.remaining
        met = day.morning.mishaps & {Mishap.ENCOUNTER, Mishap.NIGHT_ENCOUNTER}
        return key(day.remaining), len(met), day.morning.fed, day.morning.is_lost

    while waiting:
        journey, nights, arrival, totals = waiting.pop(), {}, Counter(), Counter()
        outcomes = odds_by_rolling(lambda dice, at=journey, to=nights: day_from(at, to, dice))
        for (night, met, fed, lost), chance in outcomes.items():
            later = forecast(nights[night]) if nights[night].remaining_legs else None
            for day, share in (later.arrival if later else {0: 1}).items():
                arrival[day + 1] += float(chance) * float(share)
            totals["met"] += chance * (met + (later.encounters if later else 0))
            totals["fed"] += chance * (fed + (later.days_fed if later else 0))
            totals["lost"] += chance * (1 if lost else (later and later.chance_of(Mishap.LOST)) or 0)
        stated = forecast(journey)
        assert_same_odds(stated.arrival, arrival)
        assert [stated.encounters, stated.days_fed, stated.chance_of(Mishap.LOST) or 0] == pytest.approx(
            [float(totals[name]) for name in ("met", "fed", "lost")], abs=1e-7
        )


@pytest.mark.parametrize("game", OTHERS, ids=repr)
def test_spare_progress_is_played_across_stays_as_it_is_forecast(game):
    legs = [travel(game, "1/4"), stay(1), travel(game, "1/2"), stay(1), stay(2), travel(game, "7/4"), stay(1)]
    assert_forecasts_follow_play(game, journey_of(game, legs, WILD))


@pytest.mark.parametrize("marched", [4, 6])
def test_becmi_is_played_as_it_is_forecast_with_today_known(marched):
    river = {"kind": "river", "miles": 40, "vessel": "riverboat"}
    legs = [land(13, "clear", road=True), land(7, "swamp"), stay(1), river]
    journey = journey_of(becmi, legs, kinds((1, 0), (1, "2/3"), (1, 2)), rest_days=True)
    weather = replace(journey.weather, first=Weather(name="Fog", weight=1, speed=0.5))
    assert_forecasts_follow_play(becmi, replace(journey, marched=marched, weather=weather))


def test_foraging_and_the_night_check_are_played_as_they_are_forecast():
    game = becmi.with_tables(night_check=2)
    assert_forecasts_follow_play(
        game, journey_of(game, [land(8, "forest", forage=True)], kinds((1, 0), (1, 1)))
    )


def test_weather_leaves_a_voyage_alone():
    legs = [{"kind": "sea", "miles": 200, "vessel": "longship"}]
    assert becmi.ask("journey", legs=legs, weather=WILD) == becmi.ask("journey", legs=legs)


def test_a_journey_is_rolled_out_in_its_weather():
    outcome = wfrp1.roll("journey", 2, 1, 2, legs=[{"miles": 56}], movement=4, weather=HALF_THE_TIME_HALF)
    assert outcome.sentence == "Arrived on day 3: slowed by the weather on 2 days."


@pytest.mark.parametrize(
    ("weather", "mean"), [([], 2400), (kinds((1, 1)), 2400), (kinds((1, 1), (3, 0)), 9600)]
)
def test_400_days_of_being_lost_five_times_in_six_keep_their_whole_tail(weather, mean):
    game = becmi.with_tables(terrains={"swamp": {"lost_in_six": 5}})
    result = game.ask("journey", legs=[land(4800, "swamp")], feet_per_turn=120, weather=weather)
    assert float(result.mean_day) == pytest.approx(mean, abs=1e-6)


def test_one_day_of_being_lost_five_times_in_six_keeps_its_whole_tail():
    game = becmi.with_tables(terrains={"swamp": {"lost_in_six": 5}})
    assert float(game.ask("journey", legs=[land(12, "swamp")], feet_per_turn=120).mean_day) == pytest.approx(
        6
    )


def test_food_is_wanted_for_as_long_as_the_weather_may_make_a_journey():
    journey = journey_of(wfrp1, [travel(wfrp1, 2)], HALF_THE_TIME_HALF)
    (spell,) = spells(wfrp1.system.travel, journey, [Catering(1, frozenset())])
    assert (spell.quiet_days, list(spell.days)) == (2, [0, 0, 0.25, 0.625, 0.125])


def test_the_slowest_weather_is_followed_to_the_last_leg():
    journey = journey_of(wfrp1, [travel(wfrp1, 399), travel(wfrp1, 1)], kinds((1, 0.25)))
    found = spells(wfrp1.system.travel, journey, [Catering(1, frozenset()), Catering(2, frozenset())])
    assert [spell.quiet_days for spell in found] == [1596, 4]


def test_a_seed_gives_each_kind_its_share_of_the_dates():
    winter = SEASONS["winter"].book
    seen = Counter(seeded_weather(winter, "seed", date) for date in range(4000))
    assert [seen[kind] / 200 for kind in winter] == pytest.approx([kind.weight for kind in winter], abs=0.4)


@pytest.mark.parametrize("season", SEASONS)
def test_a_season_has_its_own_table_once_weather_is_on(season):
    tables = {f"{season}_weather": kinds((1, 0.5))}
    assert weather_in(season, adnd.with_tables(**tables).system.ruleset) == ()
    (kind,) = weather_in(season, adnd.with_tables(weather={"is_on": True}, **tables).system.ruleset)
    assert kind.speed == Fraction(1, 2)


def test_a_forecast_says_when_it_runs_into_another_season():
    calendar = read_calendar(PRESETS["Thyatian"])
    last = next(day for day in count(1) if calendar.date(day + 1) == "1 Thaumont")
    journey = journey_of(wfrp1, [travel(wfrp1, 2)], HALF_THE_TIME_HALF)
    journey = replace(journey, weather=WeatherAhead(journey.weather.kinds, "winter"))

    def sentence(today):
        ahead = DaysAhead(calendar, today, today)
        return dated_arrival(journey, wfrp1.system.travel.forecast(journey), ahead).sentence

    assert "assumes" not in sentence(last - 3)
    assert sentence(last - 2).endswith("This assumes winter weather throughout, but 1 Thaumont is in spring.")


def test_the_night_check_counts_stays_and_is_marked():
    game, given = wfrp1.with_tables(night_check=2), {"legs": [{"miles": 56}, stay(1)], "movement": 4}
    answer = game.answer("journey", **given)
    assert answer.result.encounters == 1
    assert origin_of("At the end of each day", answer.steps) is Origin.HOUSE
    assert game.roll("journey", 2, 3, 6, **given).sentence == "Arrived on day 3: 1 encounter, 1 at night."


def test_no_night_follows_a_wreck():
    legs = [{"kind": "sea", "miles": 300, "vessel": "large_galley", "coast": 3}]
    by_day = becmi.ask("journey", legs=legs).encounters
    with_nights = becmi.with_tables(night_check=2).ask("journey", legs=legs).encounters
    assert float(with_nights) == pytest.approx(2 * float(by_day))
