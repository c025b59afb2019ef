"""What is left of a journey, and what can go wrong on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import groupby

from rules.calculators.ruleset import BOOK, Ruleset
from rules.journeys.legs import AnyConditions, Leg, LegTiming, StageKey, TravelOptions
from rules.journeys.weather import NO_WEATHER, WeatherAhead
from rules.loads.gear import total


@dataclass(frozen=True)
class RemainingLeg:
    """A leg that can be travelled, with who travels it. Its length is in miles, or for a stay in days."""

    place: int  # in the plan, from 0
    title: str
    leg: Leg
    conditions: AnyConditions
    timing: LegTiming
    stage: StageKey
    done: Fraction = Fraction(0)

    @property
    def length(self) -> Fraction:
        return self.timing.miles or self.timing.days

    @property
    def left(self) -> Fraction:
        return self.length - self.done if self.done else self.length

    @property
    def daily(self) -> Fraction:
        """How much of its length is covered in a day."""
        return self.length / self.timing.days

    @property
    def days_left(self) -> Fraction:
        return self.left / self.daily if self.done else self.timing.days


@dataclass(frozen=True)
class RemainingJourney:
    """The legs of a journey that are still ahead, and the state of the party on its present stage."""

    remaining_legs: Sequence[RemainingLeg]  # those still ahead
    options: TravelOptions
    # These two last only as long as the present stage.
    marched: int = 0  # days on the move since the last rest
    damaged: bool = False
    weather: WeatherAhead = NO_WEATHER
    # A fast day reached a stay with a whole usual day's progress to spare, which is made on leaving it.
    has_day_in_hand: bool = False

    @property
    def ruleset(self) -> Ruleset:
        return self.remaining_legs[0].conditions.ruleset if self.remaining_legs else BOOK

    @property
    def is_staying(self) -> bool:
        """Whether the party wakes on a stay."""
        return bool(self.remaining_legs) and not self.remaining_legs[0].leg.mode

    @cached_property
    def travel_days(self) -> Fraction:
        return total(remaining_leg.days_left for remaining_leg in self.remaining_legs)

    @property
    def miles(self) -> Fraction:
        return total(
            remaining_leg.left for remaining_leg in self.remaining_legs if remaining_leg.timing.miles
        )

    def stages(self) -> list["RemainingJourney"]:
        """Return the journey split into stages: runs of legs of one kind, on one vessel."""
        runs = [
            list(run) for _, run in groupby(self.remaining_legs, lambda remaining_leg: remaining_leg.stage)
        ]
        return [
            RemainingJourney(run, self.options, weather=self.weather.later)
            if place
            else replace(self, remaining_legs=run)
            for place, run in enumerate(runs)
        ]

    def after_days(self, days: Fraction) -> "RemainingJourney":
        """Return what is left after so many days. Spare time carries into the next leg, at its rate."""
        for place, remaining_leg in enumerate(self.remaining_legs):
            if days < remaining_leg.days_left:
                return self._from(place, days * remaining_leg.daily)
            days -= remaining_leg.days_left
        return replace(self, remaining_legs=[])

    def after_miles(self, miles: Fraction) -> "RemainingJourney":
        for place, remaining_leg in enumerate(self.remaining_legs):
            if miles < remaining_leg.left:
                return self._from(place, miles)
            miles -= remaining_leg.left
        return replace(self, remaining_legs=[])

    def _from(self, place: int, further: Fraction) -> "RemainingJourney":
        """Return the journey from the leg at this index on, with `further` more of that leg done."""
        remaining_leg = self.remaining_legs[place]
        return replace(
            self,
            remaining_legs=[
                replace(remaining_leg, done=remaining_leg.done + further),
                *self.remaining_legs[place + 1 :],
            ],
        )


class Mishap(StrEnum):
    """Something that can go wrong on a day of travel."""

    LOST = "lost"
    ENCOUNTER = "encounter"
    GALE = "gale"
    DAMAGE = "damage"
    WRECK = "wreck"
    NIGHT_ENCOUNTER = "night"
