"""The GM's hand on a grid, which puts anyone anywhere at no cost."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import distance_text
from movement_site.encounters.operations.steps import record
from rules.encounters.features import FeatureKind
from rules.encounters.places import Place
from rules.text.refusals import Refused, require


def put(change: Change, loaded: LoadedEncounter, combatant_id: int, place: Place) -> str:
    """Put a combatant in a free cell, with their mount and all who ride it."""
    change.require_as_loaded()
    scene = loaded.scene
    (dragged,) = (who for who in scene.combatants if who.id == combatant_id)
    if dragged.at == place:
        return ""
    leader, name = scene.driver_of(dragged), scene.board.name_of(place)
    require(not scene.known_to(leader).board.under(place, FeatureKind.SOLID), f"{name} is a wall.")
    if there := scene.standing.get(place):
        raise Refused(f"{there[0].name} is in {name} already.")
    for who in scene.combatants:
        if who.mover.bearer.id == dragged.mover.bearer.id:
            change.save(loaded.rows[who.id], at=distance_text(place))
    # The line names whoever leads them, so it does not depend on a hidden passenger.
    row = loaded.rows[leader.id]
    change.mention_only(row)
    return record(change, loaded.encounter, f"The GM moves {row} to {name}.", hidden=False, combatant=row)
