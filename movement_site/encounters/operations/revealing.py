"""Springing what was hidden in an encounter."""

from collections.abc import Collection

from movement_site.campaigns.changes import Change
from movement_site.encounters.models import Encounter, Feature
from movement_site.encounters.operations import boards
from movement_site.encounters.operations.painting import clear_layer_for
from movement_site.encounters.operations.steps import record
from rules.text.words import listed


def reveal(change: Change, encounter: Encounter, kind: str, ids: Collection[int]) -> str:
    """Reveal some of an encounter's "combatants", or else of its features."""
    encounter = change.fresh(encounter)
    related = encounter.combatants if kind == "combatants" else encounter.features
    rows = list(related.filter(pk__in=ids, hidden=True))
    for row in rows:
        change.save(row, hidden=False)
        if isinstance(row, Feature):
            clear_layer_for(change, encounter, row)
    boards.settle(change, encounter, ids if kind == "combatants" else ())
    return record(change, encounter, f"Revealed: {listed([*map(str, rows)])}.", hidden=True) if rows else ""
