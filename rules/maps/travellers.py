"""A group on a map: what half a step over each kind of ground costs it, timed as a journey's legs are."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Protocol

from rules.calculators.ruleset import Ruleset
from rules.journeys import itinerary
from rules.journeys.hiring import Hire
from rules.journeys.itinerary import Itinerary, PlannedLeg, TimedLeg
from rules.journeys.legs import Leg, TravelOptions
from rules.journeys.travel import Travel
from rules.loads.group_speed import TravelMode
from rules.loads.party import Bearer, Party
from rules.maps.hexmap import WATER
from rules.maps.terrain import AIR, DOWNSTREAM, SEAS, UPSTREAM, ExpectedCost, HalfStep, TerrainRules

AFLOAT = [*SEAS, DOWNSTREAM, UPSTREAM]
MAX_HALVES = 1 << 20  # more than any one search can make

Prices = dict[HalfStep, int]  # only for ground that can be crossed


class MapRules(Protocol):
    """The part of a rule system that a map needs."""

    @property
    def ruleset(self) -> Ruleset: ...

    @property
    def terrain(self) -> TerrainRules: ...

    @property
    def travel(self) -> Travel: ...


@dataclass(frozen=True)
class Travellers:
    """A group on a map, with its vessel if it has one, and its cost for each kind of ground."""

    system: MapRules
    party: Party
    group: int | None
    hex_miles: Fraction
    options: TravelOptions
    vessel: Bearer | None = None
    hire: Hire | None = None  # for every leg by land

    def planned(self, leg: Leg, name: str = "") -> PlannedLeg:
        """Return a leg as this group would travel it, with the vessel by water and what it hires by land."""
        vessel = self.vessel if leg.mode is TravelMode.WATER else None
        return PlannedLeg(
            leg, self.group, name, vessel, hire=self.hire if leg.mode is TravelMode.LAND else None
        )

    def timed(self, legs: Sequence[PlannedLeg]) -> Itinerary:
        return itinerary.plan(self.party, legs, self.options, self.system.ruleset)

    @cached_property
    def halves(self) -> dict[HalfStep, TimedLeg]:
        """Half a step over each kind of ground, timed as a leg."""
        half_steps = [
            *(half_step for half_step in self.system.terrain.ashore if half_step.terrain != WATER),
            *(AFLOAT if self.vessel else ()),
            AIR,
        ]
        legs = {
            half_step: leg
            for half_step in half_steps
            if (leg := self.system.terrain.leg(self.hex_miles / 2, half_step))
        }
        return dict(zip(legs, self.timed([*map(self.planned, legs.values())]).legs, strict=True))

    @cached_property
    def days(self) -> dict[HalfStep, Fraction]:
        """The days that each passable half step takes, with no mishap."""
        return {half_step: half.timing.days for half_step, half in self.halves.items() if half.timing}

    @cached_property
    def expected_costs(self) -> dict[HalfStep, ExpectedCost]:
        """The expected cost of each passable half step."""
        return {
            half_step: self.system.terrain.expected_cost(half.plan.leg, half.conditions, half.timing)
            for half_step, half in self.halves.items()
            if half.conditions and half.timing
        }

    @property
    def can_fly(self) -> bool:
        return AIR in self.days and not self.hire

    def obstacle(self, half_step: HalfStep) -> str:
        """Return why this ground cannot be crossed; empty if it can."""
        return "Walkers cannot enter water." if half_step.terrain == WATER else self.halves[half_step].problem

    def prices(
        self, measures: Callable[[ExpectedCost], Sequence[Fraction]], most: int = MAX_HALVES
    ) -> Prices:
        """Return whole numbers whose sums rank routes by the first measure, then the second, and so on.

        Each measure is scaled to whole numbers, with more room than `most` of its largest can fill.
        """
        prices = dict.fromkeys(self.expected_costs, 0)
        for column in zip(*map(measures, self.expected_costs.values()), strict=True):
            unit = common_unit(column)
            room = int(max(column) * unit) * most + 1
            prices = {
                half_step: price * room + int(value * unit)
                for (half_step, price), value in zip(prices.items(), column, strict=True)
            }
        return prices


def common_unit(values: Iterable[Fraction]) -> int:
    """Return the least number that makes every value whole when multiplied by it."""
    return lcm(*(value.denominator for value in values))
