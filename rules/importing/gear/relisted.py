"""What an item's name means before and after a change to the equipment list."""

from rules.importing.gear.reader import GearReader, listed_as
from rules.interface.system import System
from rules.loads.equipment import Equipment


def relisted(name: str, old: System, new: System) -> tuple[Equipment, Equipment] | None:
    """Return a name's line in the old list and in the new, if they differ.

    What the old list lacked had no figures. What the new list lacks has not changed.
    """
    before, after = listed_as(old, name), listed_as(new, name)
    is_added = after is not None and after.key not in old.ruleset[old.equipment_table]
    if not (is_added and GearReader(new).recognise(name)):
        after = next((thing for thing in new.equipment if before and thing.key == before.key), None)
    return (before or Equipment(name, 0), after) if after and after != before else None
