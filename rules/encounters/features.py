"""The ground and the obstacles that can lie on a board. Distances are in the system's own unit."""

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction

from rules.calculators.inputs import Inputs, InputT
from rules.encounters.cells import Cell

THICKNESS = Fraction(1)  # of a door, drop or wall, so that everyone is on one side of it or the other


class FeatureKind(StrEnum):
    """A kind of ground or obstacle that can lie on a board."""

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
    """A piece of ground or an obstacle: a stretch of the line, or some cells of a grid."""

    id: int
    kind: FeatureKind
    start: Fraction
    length: Fraction
    details: Inputs  # of the class that `TurnRules.features` gives for its kind
    name: str = ""
    hidden: bool = False
    cells: frozenset[Cell] = field(default=frozenset(), repr=False, compare=False)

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


def is_rough(feature: Feature) -> bool:
    return feature.kind is FeatureKind.ROUGH
