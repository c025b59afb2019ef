"""What a rule system must say about a map: which of its legs each kind of ground is."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from fractions import Fraction
from typing import ClassVar, NamedTuple

from rules.journeys.legs import Leg, LegTiming, SystemConditions
from rules.loads.group_speed import TravelMode
from rules.maps.hexmap import TERRAINS


class HalfStep(NamedTuple):
    """Half a step: from the middle of a hex to its edge, or from the edge to the middle."""

    mode: TravelMode
    terrain: str = ""
    road: bool = False
    guided: bool = False  # by a trail or a river
    coast: int = 0  # on water: how many of the six neighbours are land
    flow: int = 0  # on a river: 1 downstream, −1 upstream

    @property
    def title(self) -> str:
        if self.mode is TravelMode.LAND:
            return f"{TERRAINS[self.terrain]}{' road' if self.road else ' trail' if self.guided else ''}"
        if self.flow:
            return "Downriver" if self.flow > 0 else "Upriver"
        return "By air" if self.mode is TravelMode.AIR else "Coastal water" if self.coast else "Open water"


AIR = HalfStep(TravelMode.AIR)
SEAS = [HalfStep(TravelMode.WATER, coast=coast) for coast in range(7)]
DOWNSTREAM, UPSTREAM = HalfStep(TravelMode.WATER, flow=1), HalfStep(TravelMode.WATER, flow=-1)


class ExpectedCost(NamedTuple):
    """What a leg is expected to cost. Each part adds up along a route."""

    days: Fraction
    wrecks: Fraction = Fraction(0)
    encounters: Fraction = Fraction(0)


class TerrainRules(ABC):
    """A system's rules for a map: the leg that each kind of ground makes, and what that costs."""

    rulings: ClassVar[Sequence[str]]  # in words, for the page
    has_dangers: ClassVar[bool] = False  # wrecks or encounters, so that a route can be the safest

    @abstractmethod
    def by_land(self, miles: Fraction, half_step: HalfStep) -> Leg: ...

    @abstractmethod
    def by_water(self, miles: Fraction, half_step: HalfStep) -> Leg: ...

    def by_air(self, miles: Fraction) -> Leg | None:
        return None

    def leg(self, miles: Fraction, half_step: HalfStep) -> Leg | None:
        """Return a leg of so many miles over this ground; None by air, if the system has no such leg."""
        if half_step.mode is TravelMode.AIR:
            return self.by_air(miles)
        if half_step.mode is TravelMode.LAND:
            return self.by_land(miles, half_step)
        return self.by_water(miles, half_step)

    def expected_cost(self, leg: Leg, conditions: SystemConditions, timing: LegTiming) -> ExpectedCost:
        """Return a leg's expected cost, by which routes are ranked. By default that is only its time."""
        return ExpectedCost(timing.days)
