"""BECMI's journey played out by brute force, from tables of its own, to check the forecast against."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import accumulate, groupby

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
AT_SEA = {
    "sinks": 0.8,
    "breaks_up": 0.75,
    "swamped": 0.8,
    "reaches_beach": 2 / 6,
    "sailing_ship": 0.1,
    "oared": 0.2,
    "damaged_speed": Fraction(2, 3),
    "tired_rowers": Fraction(1, 3),
}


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
        return AT_SEA["sinks"] if leg.get("gale") == "ride_out" else coast / 6 * AT_SEA["breaks_up"]
    afloat = 1 if not coast else 0 if leg.get("open_shore") else 1 - AT_SEA["reaches_beach"]
    return afloat * AT_SEA["swamped"]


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
        miles = max(sail * sixths / 6, oars * AT_SEA["tired_rowers"] if roll == 2 and tires else oars)
        miles *= AT_SEA["damaged_speed"] if damaged else 1
        chance = (6 - abs(roll - 7)) / 36
        leak = (roll == 11 and not damaged) * AT_SEA["sailing_ship" if sailing_ship else "oared"]
        ways += [(chance * (1 - leak), miles, set()), (chance * leak, miles, {"damage"})]
    return [mode for mode in ways if mode[0]]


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
