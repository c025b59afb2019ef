"""The odds of the days that some legs take in changing weather. They are computed, never sampled.

A day makes a whole number of twelfths of a usual day's progress, so the party always wakes on a lattice of
such cells, however long the legs are. Tomorrow depends only on the cell, whose leg gives the chance of being
lost. So the way is a Markov chain, and the chance of being in each cell is followed from day to day.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.journeys.forecast import TAIL, ByDay, trimmed
from rules.journeys.weather import FASTEST, PARTS_OF_A_DAY, Weather, WeatherAhead, die_sides

LONGEST_RUN = FASTEST * PARTS_OF_A_DAY  # cells in a day
UNFINISHED = TAIL / 1000  # the chain is followed until less than this share of journeys is under way
# Smaller chances are dropped. Left alone they would underflow, which makes arithmetic many times slower.
NEGLIGIBLE = 1e-30
DAYS_AT_ONCE = 64  # a power of 2
MAX_CELLS_BY_MATRIX = 192

Chances = NDArray[np.float64]
Runs = tuple[tuple[int, float], ...]  # each number of cells that the weather may allow, with its chance


class DaysOnTheMove(NamedTuple):
    """The odds for some legs, counting only the days on which the party tries to travel."""

    days: ByDay
    mornings: Sequence[float]  # how many of those days are expected to begin on each leg
    ever_lost: float


def days_in_weather(
    leg_days: Sequence[Fraction], weather: WeatherAhead, lost_chances: Sequence[Fraction] = ()
) -> DaysOnTheMove:
    """Return the odds for legs that take so many usual days each, and on which a day may be lost."""
    ends = tuple(ceil(days * PARTS_OF_A_DAY) for days in accumulate(leg_days))
    lost = tuple(map(float, lost_chances)) or (0.0,) * len(ends)
    return _follow(
        ends, lost, _runs([weather.first] if weather.first else weather.kinds), _runs(weather.kinds)
    )


def _runs(kinds: Sequence[Weather]) -> Runs:
    weights = dict[int, int]()
    for kind in kinds:
        cells = int(kind.speed * PARTS_OF_A_DAY)
        weights[cells] = weights.get(cells, 0) + kind.weight
    return tuple((cells, weight / die_sides(kinds)) for cells, weight in weights.items())


@lru_cache(maxsize=256)
def _follow(ends: tuple[int, ...], lost_by_leg: tuple[float, ...], first: Runs, runs: Runs) -> DaysOnTheMove:
    """Return the odds for legs that end at these cells. The `first` day has weather of its own."""
    lost = np.repeat(lost_by_leg, np.diff([0, *ends]))
    size = len(lost)
    # Where the first day leaves a party that was not lost on it, and then any party.
    on_course = np.zeros(size + LONGEST_RUN)
    for cells, chance in first:
        on_course[cells] = chance * (1 - lost[0])
    start = on_course[:size].copy()
    start[0] += lost[0]

    arrivals = _arrivals_by_matrix if size <= MAX_CELLS_BY_MATRIX else _arrivals_day_by_day
    days = trimmed(np.concatenate([[0, on_course[size:].sum()], *arrivals(start, lost, runs)]))
    mornings = _mornings(start, lost, runs, goes_on_when_lost=True)
    mornings[0] += 1
    ever_lost = lost[0] + _mornings(on_course[:size], lost, runs, goes_on_when_lost=False) @ lost
    by_leg = [float(part.sum()) for part in np.split(mornings, ends[:-1])]
    return DaysOnTheMove(days, by_leg, min(float(ever_lost), 1))


def _mornings(start: Chances, lost: Chances, runs: Runs, *, goes_on_when_lost: bool) -> Chances:
    """Return how many days are expected to begin in each cell: in all, or until the first that is lost."""
    halted = dict(runs).get(0, 0)
    onward = [(cells, chance) for cells, chance in runs if cells]
    reached, mornings = [*start.tolist(), *[0] * LONGEST_RUN], []
    for cell, lost_chance in enumerate(lost.tolist()):
        stays = (1 - lost_chance) * halted + (lost_chance if goes_on_when_lost else 0)
        mornings.append(reached[cell] / (1 - stays))
        on_course = mornings[-1] * (1 - lost_chance)
        for cells, chance in onward:
            reached[cell + cells] += on_course * chance
    return np.array(mornings)


def _moves(size: int, runs: Runs) -> Chances:
    """Return the chance that a day on course leads from each of so many cells to each cell within reach."""
    moves, cell = np.zeros((size, size + LONGEST_RUN)), np.arange(size)
    for cells, chance in runs:
        moves[cell, cell + cells] = chance
    return moves


def _without_negligible(chances: Chances) -> Chances:
    return np.where(chances < NEGLIGIBLE, 0, chances)


def _arrivals_by_matrix(state: Chances, lost: Chances, runs: Runs) -> Iterator[Chances]:
    """Yield the chances of arriving on each day, in batches, for a short way.

    Bad luck can make even that last for hundreds of days, and a journey may have hundreds of such stages.
    So a power of the whole matrix takes many days at once.
    """
    size = len(state)
    moves = _moves(size, runs) * (1 - lost)[:, None]
    under_way = moves[:, :size] + np.diag(lost)
    arriving = moves[:, size:].sum(axis=1, keepdims=True)  # from each cell, with a column for each day
    while arriving.shape[1] < DAYS_AT_ONCE:
        arriving = np.hstack([arriving, under_way @ arriving])
        under_way = _without_negligible(under_way @ under_way)
    while state.sum() > UNFINISHED:
        yield state @ arriving
        state = _without_negligible(state @ under_way)


def _arrivals_day_by_day(start: Chances, lost: Chances, runs: Runs) -> Iterator[Chances]:
    """Yield the chances of arriving on each day, in batches, for a long way.

    The cells are in rows as long as the longest run, so that one small matrix moves every row on.
    """
    size = len(start)
    padding = (0, -size % LONGEST_RUN + LONGEST_RUN)
    state, lost = (np.pad(cells, padding).reshape(-1, LONGEST_RUN) for cells in (start, lost))
    within_row, into_next = (part.copy() for part in np.hsplit(_moves(LONGEST_RUN, runs), 2))
    beyond = state.reshape(-1)[size:]
    while state.sum() > UNFINISHED:
        rows = np.flatnonzero(state.any(axis=1))
        window = slice(rows[0], rows[-1] + DAYS_AT_ONCE + 1)
        here, lost_here, arrivals = state[window], lost[window], np.zeros(DAYS_AT_ONCE)
        found_here = 1 - lost_here
        for day in range(DAYS_AT_ONCE):
            on_course = here * found_here
            here *= lost_here
            here += on_course @ within_row
            here[1:] += on_course[:-1] @ into_next
            arrivals[day] = beyond.sum()
            beyond.fill(0)
        yield arrivals
        state[state < NEGLIGIBLE] = 0
