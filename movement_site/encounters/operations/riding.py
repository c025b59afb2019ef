"""Writing to the roster, and to the board, that a combatant has got on or off something."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import Combatant, as_json, distance_text
from movement_site.roster.operations.positions import set_position
from rules.encounters.intents import Intent
from rules.encounters.options import Boarding


def board(change: Change, loaded: LoadedEncounter, row: Combatant, boarding: Boarding) -> None:
    """Change a combatant's position on the roster. What it leaves stays on the board, with no turns."""
    entries, before = loaded.roster.entries, loaded.scene.find(row.pk)
    assert row.entry
    assert before
    carrier = entries[boarding.carrier] if boarding.carrier else None
    set_position(change, row.entry, group=row.entry.group, carried_by=carrier)
    if boarding.replaces:
        change.delete(change.fresh(loaded.rows[boarding.replaces]))
    if boarding.left and not loaded.encounter.combatants.filter(entry=boarding.left).exists():
        left = Combatant(encounter=loaded.encounter, entry_id=boarding.left, hidden=row.hidden)
        left.intent = as_json(Intent(awaits_rider=True))
        where = {"at": distance_text(before.at), "heading": before.heading, "place": row.place}
        change.save(left, side=row.side, round=before.round, **where)
