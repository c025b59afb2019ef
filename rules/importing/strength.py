"""What to say of a Strength, in a system where the GM turns it into a limit on the load."""

from rules.calculators.inputs import input_specs
from rules.interface.records import EntryRecord
from rules.interface.system import System
from rules.loads.stats import Kind

_LIMITS = ("max_load", "capacity")


def note_unused_strength(entry: EntryRecord, system: System, warnings: list[str]) -> None:
    """Warn, once for a whole file, that the Strength it gives has not set an entry's limit."""
    declared = input_specs(system.catalogues[Kind.CHARACTER].stat_block)
    limit = next((name for name in _LIMITS if name in declared), None)
    if not limit or "strength" in declared or entry.kind is not Kind.CHARACTER or limit in entry.overrides:
        return
    note = (
        "Strength does not set how much a character can carry, so it was not used. "
        f"After saving, open each character on the roster and set {declared[limit].label} under Stats."
    )
    if note not in warnings:
        warnings.append(note)
