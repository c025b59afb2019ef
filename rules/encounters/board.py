"""What the turn rules ask of a board. A system says how far and at what risk, and a board says where."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import ClassVar, NamedTuple, Self

from rules.calculators.inputs import Exact
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.places import FURTHEST, Place
from rules.encounters.ways import Way
from rules.text.words import Number


@dataclass(frozen=True, eq=False, kw_only=True)
class PlaceSpec(Exact):
    """Declares a place that a system remembers. Only its board can read it, so no form asks for it."""

    least: int = -10 * FURTHEST
    most: int = 10 * FURTHEST


class Mover(NamedTuple):
    """Someone who is about to move, as far as a board needs to know."""

    at: Place
    heading: int
    enemies: Mapping[Place, str]  # those who can stop it, with their names
    others: Collection[Place]  # where everyone else is, friend or enemy
    reach: int = 0  # on the line, an enemy this near is next to it
    is_vessel: bool = False  # so all is open water
    is_aloft: bool = False


@dataclass(frozen=True)
class Board(ABC):
    """The line or a grid, with the features that lie on it."""

    features: Sequence[Feature]

    has_room_to_turn: ClassVar[bool]  # so a flyer turns as it goes

    @cached_property
    def public(self) -> Self:
        """The board as the players see it."""
        seen = [feature for feature in self.features if not feature.hidden]
        return self if len(seen) == len(self.features) else replace(self, features=seen)

    @abstractmethod
    def name_of(self, place: Place) -> str:
        """Return a place as it stands in a sentence."""

    @abstractmethod
    def under(self, place: Place, kind: FeatureKind) -> Feature | None:
        """Return the feature of this kind that a place is in, if any."""

    @abstractmethod
    def distance(self, one: Place, other: Place) -> Fraction:
        """Return the distance between two places, with nothing in the way."""

    @abstractmethod
    def least_distance(self, some: Collection[Place], others: Collection[Place]) -> Fraction:
        """Return the distance between the nearest two, of some places and some others."""

    @abstractmethod
    def melee_distance(self, reach: int) -> Fraction:
        """Return the greatest distance at which two are next to each other, given a system's reach."""

    @abstractmethod
    def next_to(self, place: Place, others: Collection[Place], reach: int) -> list[Place]:
        """Return those of the other places that are next to this one."""

    @abstractmethod
    def clusters(self, places: Sequence[Place], within: Number) -> list[list[int]]:
        """Return the indexes of the places in each cluster. Places within this distance are in one."""

    @abstractmethod
    def features_touched(self, places: Sequence[Place]) -> list[Feature]:
        """Return the features that someone touches on a move through these places."""

    @abstractmethod
    def passed_by(self, places: Sequence[Place], others: Collection[Place]) -> set[Place]:
        """Return those of the other places that a move through these places comes upon."""

    @abstractmethod
    def straight_way(self, mover: Mover, heading: int) -> Way: ...
