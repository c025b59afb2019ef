"""The odds of going short of food, over every length that each spell of a journey may have.

Stacks that are within reach in the same spells are one pool. A state is what is left in each pool, and how
much has been wanted and not had. Amounts are in thousandths of a ration.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rules.journeys.forecast import TOLERANCE, ByDay

# These two bound the work. A chance below the first is left out, and states past the second are merged.
NEGLIGIBLE = 1e-8
MAX_STATES = 150


class Draw(NamedTuple):
    """What one spell takes from the pools."""

    daily: int
    days: ByDay
    # The pools within reach, most laden first, each with what it gives when there is no mishap.
    usual: Mapping[int, int]


class _State(NamedTuple):
    left: tuple[int, ...]
    missed: int

    def after(self, draw: Draw, days: int) -> "_State":
        """Return the state after so many days of a spell, which eats as usual, then from the most laden."""
        left, wanted = list(self.left), draw.daily * days
        for pool, most in [*draw.usual.items(), *((pool, wanted) for pool in draw.usual)]:
            taken = min(left[pool], most, wanted)
            left[pool] -= taken
            wanted -= taken
        return _State(tuple(left), self.missed + wanted)


def missed_odds(pools: Sequence[int], draws: Sequence[Draw]) -> dict[int, float]:
    """Return the chance of each amount of food being wanted and not within reach, over the whole journey."""
    states = {_State(tuple(pools), 0): 1.0}
    for place, draw in enumerate(draws):
        # More than the rest of the journey could eat is all one, so states that differ only there are equal.
        useful = [
            sum(later.daily * len(later.days) for later in draws[place + 1 :] if pool in later.usual)
            for pool in range(len(pools))
        ]
        lengths = [(days, chance) for days, chance in enumerate(draw.days.tolist()) if chance]
        following: dict[_State, float] = defaultdict(float)
        for state, reached in _likeliest(states).items():
            for days, chance in lengths:
                if reached * chance > NEGLIGIBLE:
                    left, missed = state.after(draw, days)
                    following[_State(tuple(map(min, left, useful)), missed)] += reached * chance
        states = following
    whole = sum(states.values())
    return {state.missed: chance / whole for state, chance in states.items()}


def _likeliest(states: Mapping[_State, float]) -> dict[_State, float]:
    """Return at most `MAX_STATES` states. The chance of each other one goes to the nearest."""
    ranked = sorted(states, key=states.__getitem__, reverse=True)
    kept = {state: states[state] for state in ranked[:MAX_STATES]}
    points = np.array([(*state.left, state.missed) for state in ranked], dtype=float)
    for state, point in zip(ranked[MAX_STATES:], points[MAX_STATES:], strict=True):
        nearest = np.abs(points[:MAX_STATES] - point).sum(axis=1).argmin()
        kept[ranked[nearest]] += states[state]
    return kept


def amount_by_which(odds: Mapping[int, float], share: float) -> int:
    """Return the least amount that is enough for this share of journeys."""
    reached = 0.0
    for amount in sorted(odds):
        reached += odds[amount]
        if reached >= share - TOLERANCE:
            return amount
    return max(odds)
