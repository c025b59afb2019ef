"""Who of a group goes into a place."""

from rules.loads.party import LoadedBearer, Party
from rules.loads.stats import Kind


def going_in(party: Party, group: int, *, with_animals: bool) -> list[LoadedBearer]:
    """Return a group's characters, and perhaps its animals. A group with no character sends its animals."""
    members = [loaded for loaded in party.loaded_bearers.values() if loaded.bearer.group == group]
    characters = [loaded for loaded in members if loaded.bearer.kind is Kind.CHARACTER]
    animals = [loaded for loaded in members if loaded.bearer.kind is Kind.MOUNT]
    return [*characters, *animals] if with_animals or not characters else characters


def slowest(goers: list[LoadedBearer]) -> LoadedBearer | None:
    """Return who sets the pace. Whoever is carried by another who goes in does not."""
    ids = {loaded.bearer.id for loaded in goers}
    walkers = [loaded for loaded in goers if loaded.bearer.carried_by not in ids]
    return min(walkers, key=lambda loaded: loaded.rate, default=None)
