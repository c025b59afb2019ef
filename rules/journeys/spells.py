"""A journey cut into spells: runs of days on which the same mouths eat from the same stacks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, reduce
from itertools import groupby
from typing import NamedTuple

import numpy as np

from rules.calculators.rolling import DiceRoller
from rules.journeys.forecast import ByDay, Stage, trimmed
from rules.journeys.legs import MAX_DAYS
from rules.journeys.play import roll_day
from rules.journeys.remaining import RemainingJourney
from rules.journeys.travel import Travel
from rules.journeys.weather import LEAST_MEAN_SPEED

# Enough for the longest journey in the slowest weather, with a rest every other day. Should house rules
# make one longer still, its last spell takes in all the rest.
MOST_QUIET_DAYS = int(2 * MAX_DAYS / LEAST_MEAN_SPEED)


class Catering(NamedTuple):
    """How many eat on a leg, and the ids of the stacks of food within their reach."""

    eater_count: int
    reach: frozenset[int]


@dataclass(frozen=True)
class Spell:
    """A run of days with one catering."""

    catering: Catering
    quiet_days: int  # how long it lasts with no mishap
    stages: Sequence[Stage]  # the odds for these days alone
    finds_food: bool = False  # for certain, as hunters do

    @cached_property
    def days(self) -> ByDay:
        """The chance of each length, given that the party comes through."""
        return trimmed(reduce(np.convolve, (stage.days for stage in self.stages)))


class _QuietDice(DiceRoller):
    """Dice on which only what is certain happens, and all else is middling."""

    def __init__(self) -> None:
        super().__init__(lambda key, sides: sides // 2 + 1)

    def happens(self, label: str, chance: Fraction, sides: int) -> bool:
        return chance == 1


def _quiet_days(travel: Travel, journey: RemainingJourney) -> Iterator[tuple[RemainingJourney, bool]]:
    """Play a journey with no mishap. Yield what is left each morning, and whether that day finds food."""
    for _ in range(MOST_QUIET_DAYS):
        if not journey.remaining_legs:
            return
        day = roll_day(travel, journey, _QuietDice(), weather=journey.weather.untroubled)
        yield journey, day.morning.fed
        journey = day.remaining


def spells(travel: Travel, journey: RemainingJourney, caterings: Sequence[Catering]) -> list[Spell]:
    """Return a journey's spells, given each leg's catering. Where the party wakes decides a day's."""

    def feeding(day: tuple[RemainingJourney, bool]) -> tuple[Catering, bool]:
        morning, finds_food = day
        return caterings[morning.remaining_legs[0].place], finds_food

    runs = [
        (key, [morning for morning, _ in days])
        for key, days in groupby(_quiet_days(travel, journey), feeding)
    ]
    ends = [*(mornings[0].remaining_legs[0].place for _, mornings in runs[1:]), len(caterings)]
    found = []
    for ((catering, finds_food), mornings), end in zip(runs, ends, strict=True):
        first, *later = mornings[0].remaining_legs
        part = replace(mornings[0], remaining_legs=[first, *(leg for leg in later if leg.place < end)])
        found.append(Spell(catering, len(mornings), travel.stages(part), finds_food))
    return found
