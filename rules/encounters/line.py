"""The board for a chase: one line, on which any number can stand at one place."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import pairwise

from rules.encounters.board import Board, Mover
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.places import FURTHEST, RIGHT, Place
from rules.encounters.ways import Sighting, Way
from rules.text.units import Unit
from rules.text.words import Number, number

PLAIN_UNIT = Unit("unit", "units")


def _holds(feature: Feature, place: Place) -> bool:
    """Return whether a place is inside a feature. Whoever stands on its edge is outside."""
    return feature.start < place < feature.end


@dataclass(frozen=True)
class Line(Board):
    """The line, with each feature on a stretch of it."""

    unit: Unit = PLAIN_UNIT  # only for naming places

    has_room_to_turn = False

    def name_of(self, place: Place) -> str:
        return f"the {number(place)}-{self.unit.one} mark"

    def under(self, place: Place, kind: FeatureKind) -> Feature | None:
        found = (feature for feature in self.features if feature.kind is kind and _holds(feature, place))
        return next(found, None)

    def distance(self, one: Place, other: Place) -> Fraction:
        return abs(one - other)

    def least_distance(self, some: Collection[Place], others: Collection[Place]) -> Fraction:
        in_a_row = sorted([*((place, 0) for place in some), *((place, 1) for place in others)])
        return min(far - near for (near, one), (far, other) in pairwise(in_a_row) if one != other)

    def melee_distance(self, reach: int) -> Fraction:
        return Fraction(reach)

    def next_to(self, place: Place, others: Collection[Place], reach: int) -> list[Place]:
        low, high = place - reach, place + reach
        return [other for other in others if low <= other <= high and not self.divider(place, other)]

    def divider(self, one: Place, other: Place) -> Feature | None:
        """Return a door, drop or wall that is between two places, if there is one."""
        dividers = (feature for feature in self.features if not feature.kind.has_length)
        return next((feature for feature in dividers if _is_between(feature, one, other)), None)

    def clusters(self, places: Sequence[Place], within: Number) -> list[list[int]]:
        """Return the indexes of the places in each cluster, with the clusters from left to right."""
        clusters: list[list[int]] = []
        for index in sorted(range(len(places)), key=places.__getitem__):
            if clusters and places[index] - places[clusters[-1][-1]] <= within:
                clusters[-1].append(index)
            else:
                clusters.append([index])
        return [*map(sorted, clusters)]

    def features_touched(self, places: Sequence[Place]) -> list[Feature]:
        low, high = min(places), max(places)
        return [feature for feature in self.features if feature.start <= high and feature.end >= low]

    def passed_by(self, places: Sequence[Place], others: Collection[Place]) -> set[Place]:
        low, high = min(places), max(places)
        return {other for other in others if low <= other <= high}

    def straight_way(self, mover: Mover, heading: int, limit: Fraction | None = None) -> Way:
        """Return the way to the left or the right, on which a move goes no further than `limit`."""
        return _WayAlong(self, mover, heading, limit)


def _is_between(feature: Feature, one: Place, other: Place) -> bool:
    return (one < feature.middle) != (other < feature.middle)


class _WayAlong(Way):
    """One of the two ways along the line."""

    def __init__(self, line: Line, mover: Mover, heading: int, limit: Fraction | None) -> None:
        self.mover, self.heading, self.limit = mover, heading, limit
        self.turns_around = heading != mover.heading
        features = () if mover.is_vessel else line.features
        found = [
            Sighting(
                feature, max(far - feature.length, Fraction(0)), far, feature.length, far < feature.length
            )
            for feature in features
            if (far := ((feature.end if heading == RIGHT else feature.start) - mover.at) * heading) > 0
        ]
        # Water comes after whatever is over it.
        self.ahead = sorted(found, key=lambda seen: (seen.near, seen.feature.kind is FeatureKind.WATER))

    @cached_property
    def end(self) -> tuple[Fraction, str]:
        mover = self.mover
        enemies = (((at - mover.at) * self.heading, name) for at, name in mover.enemies.items())
        stops = [(distance, name) for distance, name in enemies if distance > mover.reach]
        stops.append((max(FURTHEST - mover.at * self.heading, Fraction(0)), "the end of the line"))
        if self.limit is not None:
            stops.append((self.limit, ""))
        return min(stops, key=lambda stop: stop[0])

    def place_at(self, distance: Fraction) -> Place:
        return self.mover.at + distance * self.heading

    def distance_to(self, place: Place) -> Fraction:
        return abs(place - self.mover.at)

    def heading_at(self, place: Place) -> int:
        return self.heading

    def inside(self, seen: Sighting) -> Place:
        if seen.feature.kind is FeatureKind.GAP:
            return seen.feature.middle
        return self.place_at(seen.near + min(seen.width / 2, Fraction(1)))

    def places_to(self, distance: Fraction) -> Sequence[Place]:
        return [self.place_at(distance)]

    def last_stop(self, distance: Fraction) -> Fraction:
        return distance

    def straight_before(self, distance: Fraction) -> Fraction:
        return distance
