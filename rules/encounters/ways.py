"""A way to go, straightened into a line. It is all that a system's rules know of a board.

The line has two ways from any place, and a grid has one for each path. So a rule is written once, in
distances along the way, and the way turns those back into places.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rules.encounters.features import Feature, FeatureKind, is_rough
from rules.encounters.paces import Allowance
from rules.encounters.places import RIGHT, Place
from rules.text.words import Number


class Sighting(NamedTuple):
    """A feature that lies along a way."""

    feature: Feature
    near: Fraction  # the distance to it, which is 0 from inside it
    far: Fraction  # the distance at which it has been crossed
    width: Fraction
    is_around: bool = False  # the way starts inside it


class Cliff(NamedTuple):
    """A height to be climbed or jumped."""

    feature: Feature
    is_up: bool
    beyond: Place  # where that leads

    @property
    def text(self) -> str:
        if self.feature.kind is FeatureKind.GAP:
            return f"{'out of' if self.is_up else 'down into'} {self.feature.called}"
        return f"{'up' if self.is_up else 'down'} {self.feature.called}"


class Progress(NamedTuple):
    """How far along a way an allowance goes."""

    distance: Fraction
    spent: Fraction  # of the allowance
    stop: str  # what cuts it short, if anything does


class Way(ABC):
    """One way to go from where a mover stands."""

    heading: int  # of its first step
    turns_around: bool
    ahead: Sequence[Sighting]  # the nearest first

    @property
    @abstractmethod
    def end(self) -> tuple[Fraction, str]:
        """How far any move along it can go, and what stops it there."""

    @abstractmethod
    def place_at(self, distance: Fraction) -> Place: ...

    @abstractmethod
    def distance_to(self, place: Place) -> Fraction: ...

    @abstractmethod
    def heading_at(self, place: Place) -> int:
        """Return the way that one faces on coming to a place."""

    @abstractmethod
    def inside(self, seen: Sighting) -> Place:
        """Return where someone ends up who falls or plunges into a feature."""

    @abstractmethod
    def places_to(self, distance: Fraction) -> Sequence[Place]:
        """Return the places that a move of this length is seen to pass, with its end."""

    @abstractmethod
    def last_stop(self, distance: Fraction) -> Fraction:
        """Return the greatest distance, up to this one, at which a move can end."""

    @abstractmethod
    def straight_before(self, distance: Fraction) -> Fraction:
        """Return how much of the end of a move of this length is in a straight line."""

    def beyond(self, seen: Sighting) -> Place:
        """Return where someone ends up who crosses a feature."""
        return self.place_at(seen.far)

    @property
    def barrier(self) -> Sighting | None:
        """The feature that the mover is right up against, other than rough ground."""
        return next((seen for seen in self.ahead if not seen.near and not is_rough(seen.feature)), None)

    @property
    def cliff(self) -> Cliff | None:
        """The barrier as a height, if it has one."""
        if (seen := self.barrier) is None:
            return None
        feature = seen.feature
        if feature.kind is FeatureKind.GAP:
            return Cliff(feature, seen.is_around, self.beyond(seen) if seen.is_around else self.inside(seen))
        if feature.kind in (FeatureKind.WALL, FeatureKind.DROP):
            is_up = (feature.kind is FeatureKind.WALL) == (self.heading == RIGHT)
            return Cliff(feature, is_up, self.beyond(seen))
        return None

    @property
    def bank(self) -> Fraction:
        """How far the water goes on unbroken, which is 0 if there is none at the start."""
        bank = Fraction(0)
        for seen in self.ahead:
            if seen.feature.kind is FeatureKind.WATER and seen.near <= bank:
                bank = max(bank, seen.far)
        return bank

    def progress(self, allowance: Allowance) -> Progress:
        """Return how far an allowance goes: to its end, or to whatever it cannot cross."""
        stops = [
            (seen.near, seen.feature.called) for seen in self.ahead if not allowance.passes(seen.feature)
        ]
        singles = [seen for seen in self.ahead if allowance.only_one(seen.feature)]
        stops += [(seen.near, seen.feature.called) for seen in singles[1:]]
        stops.append(self.end)
        if allowance.is_swim:
            stops.append((self.bank, "the bank"))
        room, stop = min(stops, key=lambda stop: stop[0])

        turning = allowance.turning if self.turns_around else 0
        available = max(allowance.distance - turning, 0)
        furthest, spent = _covered(self.ahead, room, available, allowance.cost)
        distance = Fraction(math.floor(furthest)) if allowance.is_whole and furthest < room else furthest
        for seen in self.ahead:
            if not seen.feature.kind.has_length and seen.near < distance < seen.far:
                distance = seen.near  # nobody stops half way through a door
        distance = self.last_stop(distance)
        if distance != furthest:
            _, spent = _covered(self.ahead, distance, available, allowance.cost)
        return Progress(distance, spent + turning, stop if distance == room else "")


def _covered(
    sightings: Sequence[Sighting], room: Fraction, allowance: Number, cost: Callable[[Feature], Number]
) -> tuple[Fraction, Fraction]:
    """Return how far an allowance goes within the room that there is, and how much of it that takes.

    Where features overlap, the highest cost counts.
    """
    costly = [seen for seen in sightings if seen.near < room and cost(seen.feature) > 1]
    edges = sorted(
        {Fraction(0), room, *(min(edge, room) for seen in costly for edge in (seen.near, seen.far))}
    )
    spent = Fraction(0)
    for start, end in pairwise(edges):
        multiplier = max((cost(seen.feature) for seen in costly if seen.near <= start < seen.far), default=1)
        if spent + (end - start) * multiplier > allowance:
            return start + (allowance - spent) / multiplier, Fraction(allowance)
        spent += (end - start) * multiplier
    return room, spent
