"""The line on which everyone stands, and what lies along it. Distances are in the system's own unit."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from rules.calculators.inputs import Inputs, InputT
from rules.text.words import Number

RIGHT, LEFT = 1, -1
FURTHEST = 100_000  # either way from 0
THICKNESS = Fraction(1)  # of a door, drop or wall, so that everyone is on one side of it or the other


class FeatureKind(StrEnum):
    """A kind of ground or obstacle that can lie on the track."""

    ROUGH = "rough"
    DOOR = "door"
    GAP = "gap"
    DROP = "drop"  # a step down to the right, and so a wall from the other side
    WALL = "wall"  # a step up to the right
    WATER = "water"
    SOLID = "solid"  # a wall that nobody passes, on a grid

    @property
    def label(self) -> str:
        return {FeatureKind.ROUGH: "Rough ground", FeatureKind.SOLID: "Wall"}.get(self, self.capitalize())

    @property
    def has_length(self) -> bool:
        return self in (FeatureKind.ROUGH, FeatureKind.GAP, FeatureKind.WATER)


LINE_KINDS = tuple(kind for kind in FeatureKind if kind is not FeatureKind.SOLID)
GRID_KINDS = (FeatureKind.SOLID, FeatureKind.DOOR, FeatureKind.ROUGH, FeatureKind.WATER, FeatureKind.GAP)


@dataclass(frozen=True)
class Feature:
    """A piece of ground or an obstacle, at its place on the track."""

    id: int
    kind: FeatureKind
    start: Fraction
    length: Fraction
    details: Inputs  # of the class that `TurnRules.features` gives for its kind
    name: str = ""
    hidden: bool = False

    @property
    def end(self) -> Fraction:
        return self.start + self.length

    @property
    def middle(self) -> Fraction:
        return self.start + self.length / 2

    @property
    def called(self) -> str:
        """Its name as used within a sentence."""
        return self.name or f"the {self.kind.label.lower()}"

    def details_as(self, schema: type[InputT]) -> InputT:
        """Return its details as the system's own class, which they must be."""
        assert isinstance(self.details, schema)
        return self.details

    def holds(self, at: Fraction) -> bool:
        """Return whether a position is inside it. Whoever stands on its edge is outside."""
        return self.start < at < self.end

    def far_edge(self, heading: int) -> Fraction:
        return self.end if heading == RIGHT else self.start


class Sighting(NamedTuple):
    """A feature, by the distances to its two edges. The near one is 0 from inside it."""

    feature: Feature
    near: Fraction
    far: Fraction


def in_front(features: Iterable[Feature], at: Fraction, heading: int) -> list[Sighting]:
    """Return the features ahead of a position, the nearest first. Water comes after whatever is over it."""
    found = [
        Sighting(feature, max(far - feature.length, Fraction(0)), far)
        for feature in features
        if (far := (feature.far_edge(heading) - at) * heading) > 0
    ]
    return sorted(found, key=lambda seen: (seen.near, seen.feature.kind is FeatureKind.WATER))


def covered(
    sightings: Sequence[Sighting], room: Fraction, allowance: Number, cost: Callable[[Feature], Number]
) -> tuple[Fraction, Fraction]:
    """Return how far an allowance goes within the room that there is, and how much of it that takes.

    `cost` says how many times distance counts within a feature. Where features overlap, the highest counts.
    """
    costly = [seen for seen in sightings if seen.near < room and cost(seen.feature) > 1]
    edges = sorted({Fraction(0), room, *(min(edge, room) for _, *both in costly for edge in both)})
    spent = Fraction(0)
    for start, end in pairwise(edges):
        multiplier = max((cost(seen.feature) for seen in costly if seen.near <= start < seen.far), default=1)
        if spent + (end - start) * multiplier > allowance:
            return start + (allowance - spent) / multiplier, Fraction(allowance)
        spent += (end - start) * multiplier
    return room, spent


class Cliff(NamedTuple):
    """A height to be climbed or jumped."""

    feature: Feature
    is_up: bool
    beyond: Fraction  # where that leads

    @property
    def text(self) -> str:
        if self.feature.kind is FeatureKind.GAP:
            return f"{'out of' if self.is_up else 'down into'} {self.feature.called}"
        return f"{'up' if self.is_up else 'down'} {self.feature.called}"


def face_of(feature: Feature, at: Fraction, heading: int) -> Cliff | None:
    """Return the cliff that a feature presents to someone at this position; None if it has no height."""
    if feature.kind is FeatureKind.GAP:
        is_in = feature.holds(at)
        return Cliff(feature, is_in, feature.far_edge(heading) if is_in else feature.middle)
    if feature.kind in (FeatureKind.WALL, FeatureKind.DROP):
        return Cliff(
            feature, (feature.kind is FeatureKind.WALL) == (heading == RIGHT), feature.far_edge(heading)
        )
    return None
