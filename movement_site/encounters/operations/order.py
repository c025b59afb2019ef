"""Changing the order of turns."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Combatant, Encounter
from movement_site.encounters.operations.steps import record
from rules.encounters.order import in_order
from rules.text.refusals import require


def shift(change: Change, row: Combatant, by: int) -> str:
    """Move a combatant one place earlier or later in the order."""
    rows = _in_order(change, row)
    there = rows.index(row) + by
    return _move(change, rows, row, there) if 0 <= there < len(rows) else ""


def put_before(change: Change, row: Combatant, next_id: int | None) -> str:
    """Move a combatant to just before another in the order, or with None to its end."""
    rows = _in_order(change, row)
    following = [*(other.pk for other in rows if other != row), None]
    require(next_id in following, "The order has just changed, so nobody was moved. Look again.")
    return _move(change, rows, row, following.index(next_id))


def _in_order(change: Change, row: Combatant) -> list[Combatant]:
    """Return the combatants of a row's encounter, as the order of turns now lists them."""
    loaded = load_encounter(change.seat, change.fresh(row).encounter)
    require(loaded.rules.precedence is None, "In these rules, initiative sets the order.")
    return [loaded.rows[who.id] for who in in_order(loaded.rules, loaded.scene)]


def _move(change: Change, rows: list[Combatant], row: Combatant, there: int) -> str:
    if there == (here := rows.index(row)):
        return ""
    rows.insert(there, rows.pop(here))
    for place, other in enumerate(rows):
        if other.place != place:
            change.save(other, place=place)
    where = f"to just after {rows[there - 1]}" if there else "to the front"
    return record(change, row.encounter, f"Moved {row} {where} in the order.", hidden=True)


def take_turns_by_side(change: Change, encounter: Encounter, is_by_side: bool) -> str:
    """Have each side's members take their turns in any order, or everyone go in the order of the list."""
    change.save(encounter := change.fresh(encounter), is_by_side=is_by_side)
    told = f"Turns are now taken {'by side' if is_by_side else 'one by one'}."
    return record(change, encounter, told, hidden=False) if change.differences else ""
