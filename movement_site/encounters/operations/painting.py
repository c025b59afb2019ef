"""Painting a grid. It is written to the GM's log, and not to the encounter's story.

Features lie in two layers, the visible under the hidden, and a cell has at most one feature in each.
Nothing that is done to the hidden layer touches the visible one, so the players never see a hole in it.
"""

from collections.abc import Iterable, Set

from movement_site.campaigns.changes import Change
from movement_site.encounters.brushes import UNSAVED, Brush
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import Encounter, Feature, as_json
from movement_site.encounters.operations import boards
from rules.encounters.cells import Cell, pack, unpack
from rules.encounters.features import FeatureKind
from rules.text import words
from rules.text.refusals import require


def paint(change: Change, loaded: LoadedEncounter, brush: Brush, cells: Set[Cell]) -> str:
    """Add cells to a brush's feature.

    A wall goes round whoever is in its way. Someone hidden is moved instead, as a gap would give them away.
    """
    change.require_as_loaded()
    encounter, feature = loaded.encounter, brush.feature
    if feature.kind is FeatureKind.SOLID:
        cells -= {int(who.at) for who in loaded.scene.combatants if feature.hidden or not who.hidden}
        require(cells, "Someone is standing there, and nobody can be walled in.")
    if feature.id == UNSAVED:
        row = Feature(
            encounter=encounter,
            ground=feature.kind.value,
            name=feature.name,
            details=as_json(feature.details),
        )
    else:
        row = encounter.features.get(pk=feature.id)
    change.save(row, cells=pack(encounter.paper.shape, feature.cells | cells))
    clear_layer_for(change, encounter, row)
    boards.settle(change, encounter)
    change.is_secret = True
    return f"Painted {words.count(len(cells - feature.cells), 'cell')} of {encounter}: {row}."


def erase(change: Change, encounter: Encounter, cells: Set[Cell]) -> str:
    """Take the topmost feature off each of some cells."""
    change.require_as_loaded()
    erased = _take(change, encounter, encounter.features.filter(hidden=True), cells)
    erased |= _take(change, encounter, encounter.features.filter(hidden=False), cells - erased)
    boards.settle(change, encounter)  # someone may have been hiding in a secret door
    change.is_secret = True
    return f"Erased {words.count(len(erased), 'cell')} of {encounter}."


def clear_layer_for(change: Change, encounter: Encounter, feature: Feature) -> None:
    """Take a feature's cells from the rest of its layer, once it has been painted, hidden or revealed."""
    rest = encounter.features.filter(hidden=feature.hidden).exclude(pk=feature.pk)
    _take(change, encounter, rest, unpack(encounter.paper.shape, feature.cells))


def _take(change: Change, encounter: Encounter, features: Iterable[Feature], cells: Set[Cell]) -> set[Cell]:
    """Take some cells from whichever features have them, and return those that any had."""
    shape, taken = encounter.paper.shape, set[Cell]()
    for feature in features:
        had = unpack(shape, feature.cells)
        if lost := had & cells:
            change.save(feature, cells=pack(shape, had - lost))
            taken |= lost
    return taken
