"""Times the forecast against two other ways to the same answer, and on the heaviest journeys accepted.

    .venv/bin/python benchmarks/forecast.py

All times are process CPU time. It exits with 1 if the three answers differ, or if a target is missed.
"""

import resource
import sys
import time
import tracemalloc
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import cycle, product
from math import sqrt
from random import Random
from statistics import median
from typing import Any

import icepool
from pydantic import ValidationError

from rules.calculators.inputs import problem
from rules.interface.system import AnyCalculator
from rules.registry import SYSTEMS
from rules.systems.becmi.journeys.sea_chain import sail

BECMI = SYSTEMS["becmi"]
JOURNEY = next(each for each in BECMI.calculators if each.slug == "journey")

MILES, VOYAGES, ROUNDS = 900, 10_000, 5
LEAST_RATIOS = {"simulation": 20, "icepool": 300}
MAX_SECONDS, MAX_MEGABYTES = 1.5, 200
MAX_SECONDS_IN_WEATHER = 1

# The rivals are given the large galley's day ready worked out, which the forecast must do for itself.
RUNS = {2: 6, 3: 24, 4: 36, 5: 48, 6: 72, 7: 72, 8: 72, 9: 96, 10: 108, 11: 144}
SLOWED = {roll: miles * 2 // 3 for roll, miles in RUNS.items()}
WRECK = 0  # in place of a day of arrival

Chances = dict[int, float]


def sea(miles: float, vessel: str = "large_galley", **more: object) -> dict[str, object]:
    return {"kind": "sea", "miles": miles, "vessel": vessel, "coast": 3, **more}


COURSE = JOURNEY.inputs(legs=[sea(MILES)]).remaining(BECMI.ruleset)


def by_forecast() -> Chances:
    sail.cache_clear()
    forecast = BECMI.travel.forecast(COURSE)
    return {WRECK: float(forecast.wreck_chance)} | {
        day: float(odds) for day, odds in forecast.arrival.items()
    }


def by_simulation() -> Chances:
    """One call of `random` for both dice, which is several times quicker than `randint`."""
    random, rolls = Random(1).random, [first + second for first in range(1, 7) for second in range(1, 7)]
    ends = []
    for _ in range(VOYAGES):
        left, day, runs = MILES, 0, RUNS
        while left > 0:
            day += 1
            roll = rolls[int(random() * 36)]
            if roll < 12:
                left -= runs[roll]
                if roll == 11 and random() < 2 / 10:
                    runs = SLOWED
            elif random() < 4 / 6 * 8 / 10:
                day = WRECK
                break
        ends.append(day)
    return {day: times / VOYAGES for day, times in Counter(ends).items()}


def by_icepool(days: int) -> Chances:
    """The same chain over as many days, a step at a time, which is quicker than `map_and_time`."""
    arrived, wrecked = (0, False), (-1, False)
    further_roll = {11: icepool.coin(2, 10), 12: icepool.coin(8, 15)}
    day: icepool.Die[Any] = (2 @ icepool.d6).map(
        lambda roll: icepool.tupleize(7 if 6 <= roll <= 8 else roll, further_roll.get(roll, False))
    )

    def sail(state: tuple[int, bool], today: tuple[int, bool]) -> tuple[int, bool]:
        (left, damaged), (roll, unlucky) = state, today
        if left <= 0:
            return state
        if roll == 12:
            return wrecked if unlucky else state
        left -= (SLOWED if damaged else RUNS)[roll]
        return (left, damaged or unlucky) if left > 0 else arrived

    ship: icepool.Die[Any] = icepool.Die([(MILES, False)])
    day, by_day = day.simplify(), [0.0]
    for _ in range(days):
        ship = icepool.map(sail, ship, day, star=False)
        by_day.append(float(ship.probability(arrived)))
    arrivals = {at: by_day[at] - by_day[at - 1] for at in range(1, days + 1)}
    return {WRECK: float(ship.probability(wrecked))} | arrivals


def seconds(work: Callable[[], object], times: int = 1) -> float:
    start = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - start) / times


def compare() -> Iterator[tuple[bool, str]]:
    forecast, simulated = by_forecast(), by_simulation()
    exact = by_icepool(max(forecast))
    gap = max(abs(forecast.get(day, 0) - exact.get(day, 0)) for day in {*forecast, *exact})
    yield gap < 1e-9, f"forecast and icepool differ by at most {gap:.1e} on any day, or for wreck"
    errors = max(
        abs(simulated.get(day, 0) - odds) / sqrt(odds * (1 - odds) / VOYAGES)
        for day, odds in forecast.items()
        if odds * VOYAGES > 5
    )
    yield errors < 4, f"forecast and simulation differ by at most {errors:.1f} standard errors"

    # Taking turns, so that a busy moment slows all three alike.
    rounds = [
        (seconds(by_forecast, 20), seconds(by_simulation), seconds(lambda: by_icepool(max(forecast))))
        for _ in range(ROUNDS)
    ]
    ours, *rivals = map(median, zip(*rounds, strict=True))
    for (name, least), theirs in zip(LEAST_RATIOS.items(), rivals, strict=True):
        times = f"{name} {theirs * 1000:.0f} ms, forecast {ours * 1000:.2f} ms"
        yield theirs / ours >= least, f"{times}: {theirs / ours:.0f} times faster (target {least})"


def own(miles: float, sailing: float, rowing: float, coast: int = 3) -> dict[str, object]:
    return sea(miles, sailing_miles_per_day=sailing, rowing_miles_per_day=rowing, coast=coast)


def odd(whole: int, place: int) -> float:
    """A little over `whole`, with a large denominator of its own."""
    return whole + 1 / (999_999 - place)


def swamp(place: int) -> dict[str, object]:
    return {
        "kind": "land",
        "terrain": "swamp",
        "miles": odd(20, place),
        "feet_per_turn": odd(101, place + 200),
    }


def fleet(vessels: int, days: float, speeds: Callable[[int], tuple[float, float]]) -> list[dict[str, object]]:
    """Each sails two legs in different waters, which is more work than one."""
    return [
        own(days / 2 * speeds(at)[0], *speeds(at), coast=coast) for at in range(vessels) for coast in (0, 3)
    ]


def odd_speeds(place: int) -> tuple[float, float]:
    return odd(71, place), odd(50, place + 200)


# The whole speeds are about the most awkward pairs that are still worked out exactly.
HEAVY = {
    "400 days by longship": [sea(36_000, "longship")],
    "400 days by longship, in 200 legs": [sea(odd(179, at), "longship", coast=at % 7) for at in range(200)],
    "400 days, sail 70 and oars 10": fleet(1, 400, lambda at: (70, 10)),
    "400 days, odd speeds": fleet(1, 399, odd_speeds),
    "400 days, at millionths of a mile": fleet(1, 400, lambda at: (0.000007, 0.000003)),
    "200 days, sail 95 and oars 35": fleet(1, 200, lambda at: (95, 35)),
    "60 days, sail 61 and oars 31": fleet(1, 60, lambda at: (61, 31)),
    "1 day, sail 1,327 and oars 1,000": fleet(1, 1, lambda at: (1327, 1000)),
    "10 vessels, odd speeds": fleet(10, 39.9, odd_speeds),
    "100 vessels, odd speeds": fleet(100, 3.99, odd_speeds),
    "100 vessels, sail 47 and oars 19 or 20": fleet(100, 4, lambda at: (47, 19 + at % 2)),
    "100 vessels, odd speeds, half a day each": fleet(100, 0.5, odd_speeds),
    "200 vessels, odd speeds": [own(odd(141, at), *odd_speeds(at)) for at in range(200)],
    "200 odd legs of swamp": [*map(swamp, range(200))],
}
TOO_HEAVY = {
    "201 legs": [sea(1)] * 201,
    "401 days": [sea(72 * 401)],
    "100,000 miles at a millionth a day": [own(100_000, 0.000001, 0)] * 200,
}


def in_turn(leg_days: float, *kinds: tuple[float, dict[str, object]]) -> list[dict[str, object]]:
    """400 days of legs, no two alike. Each kind of leg comes with its miles a day."""
    count = int(400 / leg_days)
    legs = zip(range(count), cycle(kinds), strict=False)
    return [leg | {"miles": daily * (leg_days - at / 200 / count**0.5)} for at, (daily, leg) in legs]


def weather(*weights: int) -> list[dict[str, object]]:
    speeds = (0, 1, 2, 3, 5, 6, 7, 9, 11, 12, 17, 24)
    return [
        {"name": f"Kind {twelfths}", "weight": weight, "speed": f"{twelfths}/12"}
        for twelfths, weight in zip(speeds, weights, strict=True)
    ]


def on_land(daily: float, terrain: str) -> tuple[float, dict[str, object]]:
    return daily, {"kind": "land", "terrain": terrain, "feet_per_turn": 120}


SWAMP, CLEAR = on_land(12, "swamp"), on_land(24, "clear")
AIR: tuple[float, dict[str, object]] = 24, {"kind": "air", "feet_per_turn": 120}
# The second is about the slowest and the most uneven that is accepted.
WEATHERS = {"mixed": weather(*[1] * 12), "foul": weather(100, *[1] * 10, 13)}
IN_WEATHER = {
    "400 days of swamp": in_turn(400, SWAMP),
    "200 legs of swamp and clear": in_turn(2, SWAMP, CLEAR),
    "200 stages, by swamp and air": in_turn(2, SWAMP, AIR),
    "20 stages, by swamp and air": in_turn(20, SWAMP, AIR),
}
OFTEN_LOST = BECMI.read_ruleset({"terrains": {"swamp": {"lost_in_six": 5}}})


def in_weather() -> Iterator[tuple[bool, str]]:
    calculators = {"": JOURNEY, ", lost 5 in 6": JOURNEY.under(OFTEN_LOST)}
    for (name, legs), kind, lost in product(IN_WEATHER.items(), WEATHERS, calculators):
        given = {"legs": legs, "rest_days": True, "weather": WEATHERS[kind]}
        taken = seconds(partial(reply_to, calculators[lost], given))
        yield taken < MAX_SECONDS_IN_WEATHER, f"{name}, {kind} weather{lost}: {taken:.2f} s"


def reply_to(calculator: AnyCalculator, given: dict[str, Any]) -> str:
    return str(calculator.answer(calculator.inputs(**given)).result.model_dump_json())


def answer(legs: list[dict[str, object]]) -> str:
    """All that a request does: validation, and a forecast for each reading of the light winds."""
    try:
        return reply_to(JOURNEY, {"legs": legs, "rest_days": True})
    except ValidationError as error:
        return f"refused: {problem(error.errors()[0])[1]}"


def strain() -> Iterator[tuple[bool, str]]:
    for name, legs in (HEAVY | TOO_HEAVY).items():
        taken = seconds(partial(answer, legs))
        tracemalloc.start()
        reply = answer(legs)
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        refused = reply.startswith("refused")
        passed = taken < MAX_SECONDS and refused == (name in TOO_HEAVY)
        yield passed, f"{name}: {taken:.2f} s, {peak:.0f} MB{f', {reply}' * refused}"
    resident = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    yield resident < MAX_MEGABYTES, f"the whole process at its peak: {resident:.0f} MB"


def main() -> int:
    missed = 0
    sections = {
        f"{MILES} miles by large galley": compare(),
        "The heaviest journeys": strain(),
        "400 days in 12 kinds of weather": in_weather(),
    }
    for title, checks in sections.items():
        print(title)
        for passed, text in checks:
            print(f"  {'ok    ' if passed else 'MISSED'} {text}")
            missed += not passed
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
