"""The GM's palette: a plain brush for each kind of ground, and one for each feature of their own."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules.encounters.features import GRID_KINDS, Feature, FeatureKind, is_rough
from rules.encounters.turn import TurnRules

ERASER = "eraser"
DANGEROUS = "dangerous"
UNSAVED = 0  # the id of a plain brush's feature, until it is first used


class Brush(NamedTuple):
    """A feature that can be painted."""

    key: str
    feature: Feature
    look: str  # the class that it is drawn with

    @property
    def label(self) -> str:
        name = self.feature.name or self.feature.kind.label
        return f"{name} (hidden)" if self.feature.hidden else name


def _plain_features(rules: TurnRules[Any]) -> Iterator[tuple[str, Feature]]:
    def unsaved(kind: FeatureKind, name: str = "", **details: object) -> Feature:
        return Feature(
            UNSAVED, kind, Fraction(0), Fraction(0), rules.features[kind].model_validate(details), name
        )

    for kind in GRID_KINDS:
        yield kind.value, unsaved(kind)
        if kind is FeatureKind.ROUGH and rules.dangerous_ground:
            yield DANGEROUS, unsaved(kind, "Dangerous ground", **rules.dangerous_ground)


def _likeness(feature: Feature) -> tuple[object, ...]:
    return feature.kind, feature.name, feature.details, feature.hidden


def _look(rules: TurnRules[Any], feature: Feature) -> str:
    danger = rules.dangerous_ground
    is_dangerous = is_rough(feature) and danger and danger.items() <= dict(feature.details).items()
    return DANGEROUS if is_dangerous else feature.kind.value


def brushes(rules: TurnRules[Any], features: Sequence[Feature]) -> list[Brush]:
    """Return the plain brushes, and then a brush for each other feature of a grid."""
    own, plain = list(features), []
    for key, unsaved in _plain_features(rules):
        feature = next((feature for feature in own if _likeness(feature) == _likeness(unsaved)), unsaved)
        own = [other for other in own if other is not feature]
        plain.append(Brush(key, feature, key))
    return plain + [Brush(str(feature.id), feature, _look(rules, feature)) for feature in own]
