"""The distribution of a journey's day of arrival. It is computed, never sampled, but in floating point."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from rules.calculators.dice import Odds
from rules.journeys.remaining import Mishap

# Bad luck can last for ever, so each distribution is cut where less than this share of it remains.
TAIL = 1e-13
# Rounding must not lose a chance of exactly a half.
TOLERANCE = 1e-10

ByDay = NDArray[np.float64]  # a chance for each number of days, from 0


class Exposure(NamedTuple):
    """The odds of one mishap over one stage."""

    met: float  # the chance of meeting it at least once
    spared: float  # the chance of coming through the stage without


@dataclass(frozen=True)
class Stage:
    """The odds for one stage, assuming that the party reaches its start."""

    days: ByDay  # how long it takes, given that the party comes through
    survival: float = 1  # the chance of no wreck
    exposures: Mapping[Mishap, Exposure] = field(default_factory=dict)
    encounters: float = 0  # expected
    days_fed: float = 0  # expected, by foraging and hunting
    notes: Sequence[str] = ()
    days_unwrecked: float | None = None  # expected, where a wreck may cut the stage short

    @property
    def nights(self) -> float:
        """The expected number of its days that end with no wreck."""
        return mean_days(self.days) if self.days_unwrecked is None else self.days_unwrecked


def mean_days(days: ByDay) -> float:
    return float(days @ np.arange(len(days)))


def exactly(days: int) -> ByDay:
    """Return the distribution of something that is certain to take so many days."""
    return np.append(np.zeros(days), 1)


def setbacks(progress: ArrayLike, chance: float, most: int) -> ByDay:
    """Return the chances of 0 to `most` wasted days, each as a multiple of the chance of none.

    This is the negative binomial distribution: `progress` good days are needed, and each day is wasted with
    the given `chance`. A column of `progress` gives a row for each.
    """
    wasted = np.arange(1, most + 1)
    ratios = np.cumprod(chance * (np.asarray(progress) + wasted - 1) / wasted, axis=-1)
    return np.concatenate([np.ones_like(ratios[..., :1]), ratios], axis=-1)


def trimmed(days: ByDay) -> ByDay:
    """Return a distribution without its negligible tail, scaled to sum to 1."""
    remaining = np.cumsum(days[::-1])[::-1]
    kept = days[: np.count_nonzero(remaining > TAIL * remaining[0])]
    return np.asarray(kept / kept.sum())


@dataclass(frozen=True)
class Forecast:
    """The odds for a whole journey. Its stages are independent, so their lengths are convolved."""

    stages: Sequence[Stage]
    night_chance: Fraction = Fraction(0)  # of an encounter, at the end of each day

    @cached_property
    def _days(self) -> ByDay:
        days = exactly(0)
        for stage in self.stages:
            days = trimmed(np.convolve(days, stage.days))
        return days

    @cached_property
    def _by_day(self) -> ByDay:
        return np.cumsum(self._days)

    @cached_property
    def arrive_chance(self) -> Fraction:
        return Fraction(float(np.prod([stage.survival for stage in self.stages])))

    @property
    def wreck_chance(self) -> Fraction:
        return 1 - self.arrive_chance

    @property
    def arrival(self) -> Odds:
        """The chance of arriving on each day. These sum to `arrive_chance`."""
        chances = self._days * float(self.arrive_chance)
        return {int(day): Fraction(chances[day]) for day in np.flatnonzero(chances)}

    @property
    def is_certain(self) -> bool:
        """Whether only one day of arrival is possible, given that the party arrives."""
        return bool(np.count_nonzero(self._days) == 1)

    def day_by_which(self, share: float) -> int:
        """Return the first day by which this share of journeys have ended, given that the party arrives."""
        return int(np.searchsorted(self._by_day, share - TOLERANCE))

    @property
    def mean_day(self) -> Fraction:
        return Fraction(mean_days(self._days))

    def in_time(self, day: int) -> Fraction:
        """Return the chance of arriving on that day or sooner, given that the party arrives."""
        if day < 0:
            return Fraction(0)
        if self.is_certain:
            return Fraction(1 if day >= len(self._days) - 1 else 0)
        return Fraction(min(self._by_day[min(day, len(self._days) - 1)], 1 - TAIL))

    def chance_of(self, mishap: Mishap) -> Fraction | None:
        """Return the chance of meeting a mishap before arrival or wreck; None if no stage has it."""
        if not any(mishap in stage.exposures for stage in self.stages):
            return None
        met, spared = 0.0, 1.0
        for stage in self.stages:
            exposure = stage.exposures.get(mishap, Exposure(0, stage.survival))
            met, spared = met + spared * exposure.met, spared * exposure.spared
        return Fraction(min(met, 1 - TAIL))

    @property
    def encounters(self) -> Fraction:
        """The expected number of encounters. Each stage counts by the chance of reaching it."""
        expected, reached = 0.0, 1.0
        for stage in self.stages:
            met = stage.encounters + float(self.night_chance) * stage.nights
            expected, reached = expected + reached * met, reached * stage.survival
        return _tidy(expected)

    @property
    def days_fed(self) -> Fraction:
        """The expected number of days on which food is found, given that the party arrives."""
        return _tidy(sum(stage.days_fed for stage in self.stages))

    @property
    def notes(self) -> list[str]:
        return list(dict.fromkeys(note for stage in self.stages for note in stage.notes))


def _tidy(mean: float) -> Fraction:
    """Return a mean as a simple fraction, so that three thirds are shown as 1."""
    return Fraction(mean).limit_denominator(10**9)
