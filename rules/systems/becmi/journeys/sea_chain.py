"""The Markov chain behind the sea forecast.

A vessel is in one cell of the route, and is either sound or damaged. An array holds the chance of each cell
in each of those two states. To pass a day, each `Transition` shifts a row forward by its cells and scales it
by its chance, and the results are added up. A gale moves nothing: the vessel is wrecked, or stays where it
is. Whatever passes the last cell has arrived on that day. Days are passed until the chance of still being at
sea is negligible beside that of having arrived.

Two shortcuts keep a long voyage fast. Cells whose chance is negligible are dropped from both ends of the
array. And if a gale is equally dangerous on every leg, the chain is run only for voyages that meet no gale,
and the days lost to gales are added afterwards from a negative binomial distribution.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rules.journeys.forecast import TAIL, ByDay, setbacks, trimmed
from rules.systems.becmi.calculators.sea_tables import GALE
from rules.systems.becmi.journeys.sea_pace import WIND_ODDS

SOUND, DAMAGED = STATES = 0, 1
AT_SEA, LANDED, SINKING = GAUGES = 0, 1, 2  # the three chances that are logged each night
GALE_CHANCE = float(WIND_ODDS[GALE])
NEGLIGIBLE = 1e-20  # of all that is still at sea
TAIL_WITH_GALES = 1e-11
BLOCK = 1024  # cells

Chances = NDArray[np.float64]


class Transition(NamedTuple):
    """One outcome of a day without a gale, in cells."""

    before: int  # SOUND or DAMAGED
    after: int
    cells: int
    chance: float


class Voyage(NamedTuple):
    """The odds for a whole stage by sea."""

    arrivals: ByDay  # given that it arrives
    survival: float  # this and the next three are chances
    meets_no_gale: float
    ships_water: float
    arrives_sound: float
    days_afloat: float  # expected, leaving out the day of a wreck


@lru_cache(maxsize=256)  # as a plan is typed, most of its stages stay as they were
def sail(
    moves: tuple[Transition, ...], ends: tuple[int, ...], wrecks: tuple[float, ...], damaged: bool
) -> Voyage:
    """Return the odds for a voyage from cell 0 to the last of `ends`.

    `ends` has the cell at which each leg is over, and `wrecks` its chance of wreck in a gale.
    """
    start = DAMAGED if damaged else SOUND
    # If every gale were a wreck, to survive would be to meet none.
    are_gales_alike = len(set(wrecks)) == 1
    put_back = GALE_CHANCE * (1 - wrecks[0]) if are_gales_alike else 0
    no_gale = _run_chain(moves, ends[-1:], [1], start, put_back)
    if are_gales_alike:
        arrivals, totals = _with_gales(no_gale, wrecks[0])
    else:
        log = _run_chain(moves, ends, wrecks, start)
        arrivals, totals = log[:, LANDED].sum(axis=1), log.sum(axis=0)
    mornings, arrived, wrecked = totals.sum(axis=1)
    return Voyage(
        arrivals=trimmed(arrivals),
        survival=arrived / (arrived + wrecked),
        meets_no_gale=no_gale[:, LANDED].sum(),
        ships_water=totals[AT_SEA, SOUND] * sum(move.chance for move in moves if move.before != move.after),
        arrives_sound=totals[LANDED, SOUND],
        days_afloat=mornings - wrecked,
    )


def _with_gales(no_gale: Chances, wreck: float) -> tuple[ByDay, Chances]:
    """Return the arrivals, and the log summed over all nights, from the log of voyages that meet no gale.

    This holds only where all gales are alike, since then it does not matter when they come.
    """
    outlasted = GALE_CHANCE * (1 - wreck)
    moving = np.arange(len(no_gale))
    gales = setbacks(moving[:, None], outlasted, most=len(no_gale) // 8 + 15)  # far into the tail
    arrivals = np.bincount(
        np.add.outer(moving, np.arange(gales.shape[1])).ravel(),
        (gales * no_gale[:, LANDED].sum(axis=1, keepdims=True)).ravel(),
    )
    at_sea, landed, _ = np.tensordot((1 - outlasted) ** -moving, no_gale, 1)
    mornings = at_sea / (1 - outlasted)
    return np.asarray(arrivals, float), np.array([mornings, landed, mornings * GALE_CHANCE * wreck])


def _run_chain(
    moves: Sequence[Transition], ends: Sequence[int], wrecks: Sequence[float], start: int, put_back: float = 0
) -> Chances:
    """Pass day after day, and return a log of chances, indexed by night, gauge and state.

    The three gauges are the chances of being at sea, of having just landed, and of sinking the next day. Each
    is a weighted sum over the cells.

    `put_back` is the daily chance of a gale that `_with_gales` will add afterwards. That makes late arrivals
    count for more, so where the winds are very uneven the log must go on for longer.
    """
    end = ends[-1]
    longest = min(max(move.cells for move in moves), end)
    cells = end + longest  # the last day may overshoot
    gauges = np.zeros((len(GAUGES), cells))
    gauges[AT_SEA, :end] = gauges[LANDED, end:] = 1
    for begins, over, wreck in zip([0, *ends], ends, wrecks, strict=False):
        gauges[SINKING, begins:over] = GALE_CHANCE * wreck
    outlasted = GALE_CHANCE * gauges[AT_SEA] - gauges[SINKING] if min(wrecks) < 1 else None

    # Each state's row has empty cells before the start, so that a move is a slice that begins further back.
    padded = np.zeros((len(STATES), longest + cells))
    afloat, slices = padded[:, longest:], sliding_window_view(padded.ravel(), cells)
    sources, chances = _transitions_into(moves, longest, longest + cells)

    afloat[start, 0] = 1
    first, last = 0, 1  # outside these, every cell is empty
    log = [gauges[:, :1].dot(afloat[:, :1].T)]
    at_sea, arrived, arrived_with_gales = 1.0, 0.0, 0.0
    while at_sea > min(TAIL * arrived, TAIL_WITH_GALES * arrived_with_gales):
        width = last + longest - first
        # Whole blocks, as large arrays that grow a little every day cost more to allocate than to fill.
        reach = slice(first, first + (width if width < BLOCK else ceil(width / BLOCK) * BLOCK))
        tonight = (chances @ slices[sources, reach])[:, 0]
        if outlasted is not None:
            tonight += afloat[:, reach] * outlasted[reach]
        log.append(gauges[:, reach].dot(tonight.T))
        sailing, landing, _ = log[-1].tolist()
        at_sea, arrived = sum(sailing), arrived + sum(landing)
        arrived_with_gales = arrived_with_gales * (1 - put_back) + sum(landing)  # on the scale of `at_sea`

        last = min(reach.stop, end)
        afloat[:, first:last] = tonight[:, : last - first]
        if last - first > BLOCK:
            likely = afloat[SOUND, first:last] + afloat[DAMAGED, first:last] >= NEGLIGIBLE * at_sea
            rear, front = first + int(likely.argmax()), last - int(likely[::-1].argmax())
            afloat[:, first:rear] = afloat[:, front:last] = 0
            first, last = rear, front
    return np.array(log)


def _transitions_into(
    moves: Sequence[Transition], longest: int, row_length: int
) -> tuple[NDArray[np.intp], Chances]:
    """Return, for each state, where the slice for each transition into it begins, and their chances.

    The shorter list is padded with transitions of no chance, so that both fit one array.
    """
    into = [[move for move in moves if move.after == state] for state in STATES]
    most = max(map(len, into))
    into = [incoming + [Transition(SOUND, SOUND, 0, 0)] * (most - len(incoming)) for incoming in into]
    sources = [
        [move.before * row_length + max(longest - move.cells, 0) for move in incoming] for incoming in into
    ]
    return np.array(sources), np.array([[[move.chance for move in incoming]] for incoming in into])
