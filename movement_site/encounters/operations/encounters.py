"""Changing or removing an encounter, and what lies on its board."""

from collections.abc import Mapping

from movement_site.campaigns.changes import Change
from movement_site.encounters.models import Encounter, Feature, distance_text
from movement_site.encounters.operations import boards
from movement_site.encounters.operations.painting import clear_layer_for
from movement_site.encounters.operations.steps import record


def has_begun(encounter: Encounter) -> bool:
    """Whether anyone has had a turn."""
    return encounter.combatants.filter(round__gt=1).exists()


def edit(change: Change, encounter: Encounter, values: Mapping[str, object]) -> str:
    """Change an encounter's settings.

    Until someone has had a turn, a new gap or quarry lines the sides up again. A chase goes on the line.
    A fight goes on a grid, unless it was a fight on the line already.
    """
    encounter = change.claim(encounter, as_loaded=True)
    gap, quarry, was_hidden = encounter.gap, encounter.quarry, encounter.hidden
    change.save(encounter, **values)
    if (gap, quarry) != (encounter.gap, encounter.quarry) and not has_begun(encounter):
        rows, wants_grid = list(encounter.combatants.all()), encounter.is_on_grid or bool(quarry)
        change.save(encounter, is_on_grid=False)
        if encounter.quarry and encounter.quarry != quarry:
            rows.sort(key=lambda row: encounter.precedence_of(row.side))
        for place, row in enumerate(rows):
            at, heading = encounter.start_of(row.side)
            change.save(row, at=distance_text(at), heading=heading, place=place)
        if wants_grid and not encounter.quarry:
            boards.open_on_grid(change, encounter)
    verb = "Changed" if was_hidden == encounter.hidden else "Hid" if encounter.hidden else "Revealed"
    return record(change, encounter, f"{verb} {encounter}.", hidden=True) if change.differences else ""


def remove(change: Change, encounter: Encounter) -> str:
    """Delete an encounter.

    Those made on the spot go with it. Its rolls stay in the chronicle.
    """
    encounter = change.fresh(encounter)
    change.delete(encounter)
    return f"Removed {encounter}."


def save_feature(change: Change, feature: Feature, values: Mapping[str, object]) -> str:
    """Place a new feature, or change one."""
    encounter, is_new = change.fresh(feature.encounter), feature.pk is None
    if not is_new:
        feature = change.claim(feature, as_loaded=True)
    was_hidden = feature.hidden
    change.save(feature, **values)
    if feature.hidden != was_hidden:
        clear_layer_for(change, encounter, feature)
    boards.settle(change, encounter)
    verb = "Placed" if is_new else "Revealed" if was_hidden and not feature.hidden else "Changed"
    return record(change, encounter, f"{verb}: {feature}.", hidden=True) if change.differences else ""


def remove_feature(change: Change, feature: Feature) -> str:
    change.delete(feature := change.fresh(feature))
    return record(change, feature.encounter, f"Took away: {feature}.", hidden=True)
