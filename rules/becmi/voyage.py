"""A stage by sea: a Markov chain over the miles covered, and whether the vessel has shipped water."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil, gcd, lcm
from typing import NamedTuple

import numpy as np

from rules.becmi import wind
from rules.becmi.legs import WIND_ODDS, SeaLeg
from rules.becmi.vessels import VesselStats
from rules.becmi.wilderness import OFF_LAND_ENCOUNTER_CHANCE
from rules.calculator import Readings
from rules.course import Course, Day, Mishap, Stretch
from rules.forecast import TAIL, ByDay, Exposure, Stage, trimmed
from rules.rolling import Cup
from rules.words import number

SOUND, DAMAGED = 0, 1
GALE_CHANCE = float(WIND_ODDS[wind.GALE])

# Every day's run is a whole number of cells. The book's vessels need few, but two odd speeds of a GM's own
# could need millions, so the slower is then rounded to a nearby simple share of the faster.
MOST_CELLS = 200_000
CELLS_A_DAY = 18  # for one speed alone: halves, thirds, and two thirds of those
FINEST_SHARE = 1000
NEGLIGIBLE = 1e-24


class Move(NamedTuple):
    before: int  # SOUND or DAMAGED
    after: int
    cells: int
    chance: float


class Voyage(NamedTuple):
    arrivals: ByDay
    survival: float
    ships_water: float
    arrives_sound: float
    mean_days: float  # to arrival or wreck


def forecast(stage: Course) -> Stage:
    going = stage.stretches[0].going
    vessel, notes = _commensurate(going.vessel, stage.travel_days)
    cell, moves = _moves(vessel, going.readings)
    ends = tuple(ceil(miles / cell) for miles in accumulate(each.left for each in stage.stretches))
    wrecks = tuple(float(wind.gale_wreck(vessel, _waters(each))[0]) for each in stage.stretches)

    voyage = _sail(moves, ends, wrecks, stage.damaged)
    # If every gale were a wreck, to survive would be to meet none.
    no_gale = _sail(moves, ends[-1:], (1.0,), stage.damaged).survival
    stays_dry = voyage.survival if stage.damaged else voyage.arrives_sound
    return Stage(
        voyage.arrivals,
        voyage.survival,
        {
            Mishap.GALE: Exposure(1 - no_gale, no_gale),
            Mishap.DAMAGE: Exposure(voyage.ships_water, stays_dry),
        },
        encounters=voyage.mean_days * float(OFF_LAND_ENCOUNTER_CHANCE),
        notes=notes,
    )


def _waters(stretch: Stretch) -> SeaLeg:
    assert isinstance(stretch.leg, SeaLeg)
    return stretch.leg


def _commensurate(vessel: VesselStats, days: Fraction) -> tuple[VesselStats, list[str]]:
    speeds = {name: getattr(vessel, name) for name in ("sailing_miles_per_day", "rowing_miles_per_day")}
    slower, faster = sorted(speeds, key=speeds.__getitem__)
    finest = min(MOST_CELLS // (CELLS_A_DAY * ceil(days)), FINEST_SHARE)
    near = (speeds[slower] / speeds[faster]).limit_denominator(finest) * speeds[faster]
    if near == speeds[slower]:
        return vessel, []
    taken = number(round(near, 3))
    note = f"To keep the forecast quick, the vessel’s slower speed is taken as {taken} miles a day."
    return vessel.model_copy(update={slower: near}), [note]


def _moves(vessel: VesselStats, readings: Readings) -> tuple[Fraction, tuple[Move, ...]]:
    """The length of a cell in miles, and each thing that a day without a gale can bring."""
    chances: dict[tuple[int, int, Fraction], Fraction] = defaultdict(Fraction)
    for roll in wind.WINDS:
        miles = max(wind.sail_and_oars(vessel, roll, readings))
        damage = wind.shipping_water_chance(vessel) if roll == wind.EXTREME_WINDS else 0
        chances[SOUND, SOUND, miles] += WIND_ODDS[roll] * (1 - damage)
        chances[SOUND, DAMAGED, miles] += WIND_ODDS[roll] * damage
        chances[DAMAGED, DAMAGED, miles * wind.DAMAGED_SPEED] += WIND_ODDS[roll]
    runs = [miles for _, _, miles in chances]
    cell = Fraction(gcd(*(run.numerator for run in runs)), lcm(*(run.denominator for run in runs)))
    return cell, tuple(
        Move(before, after, int(miles / cell), float(chance))
        for (before, after, miles), chance in chances.items()
        if chance
    )


@lru_cache(maxsize=256)
def _sail(moves: tuple[Move, ...], ends: tuple[int, ...], wrecks: tuple[float, ...], damaged: bool) -> Voyage:
    """`ends` is the cell at which each leg is over, and `wrecks` its chance of wreck in a gale."""
    wreck_by_cell = np.repeat(wrecks, np.diff(ends, prepend=0))
    longest = max(move.cells for move in moves)
    # The chance of waking in each state and cell, from `first` to the furthest that can have been reached.
    afloat, first = np.zeros((2, 1)), 0
    afloat[DAMAGED if damaged else SOUND] = 1
    arrivals = [0.0]
    arrived = arrives_sound = wrecked = ships_water = mean_days = 0.0

    while (at_sea := afloat.sum()) > TAIL * arrived:
        mean_days += at_sea
        width = afloat.shape[1]
        sunk = afloat * (GALE_CHANCE * wreck_by_cell[first : first + width])
        wrecked += sunk.sum()
        tomorrow = np.zeros((2, width + longest))
        tomorrow[:, :width] = afloat * GALE_CHANCE - sunk
        for before, after, cells, chance in moves:
            moved = afloat[before] * chance
            tomorrow[after, cells : cells + width] += moved
            if before != after:
                ships_water += moved.sum()

        landed = tomorrow[:, ends[-1] - first :].sum(axis=1)
        arrivals.append(landed.sum())
        arrived, arrives_sound = arrived + arrivals[-1], arrives_sound + landed[SOUND]
        afloat = tomorrow[:, : ends[-1] - first]
        if len(reached := np.flatnonzero(afloat.sum(axis=0) > NEGLIGIBLE * at_sea)):
            afloat, first = afloat[:, reached[0] : reached[-1] + 1], first + int(reached[0])

    survival = arrived / (arrived + wrecked)
    return Voyage(trimmed(np.array(arrivals)), survival, ships_water, arrives_sound, mean_days)


def day(stage: Course, cup: Cup) -> Day:
    stretch = stage.stretches[0]
    roll = cup.total("Wind", 2, 6)
    sea = wind.sail(stretch.going.vessel, roll, stage.damaged, _waters(stretch), stretch.going.readings, cup)
    happened = {Mishap.GALE: roll == wind.GALE, Mishap.DAMAGE: sea.ships_water, Mishap.WRECK: sea.wrecked}
    after = replace(stage.after_miles(sea.miles), damaged=stage.damaged or sea.ships_water)
    return Day(after, [sea.account], [mishap for mishap, did in happened.items() if did])
