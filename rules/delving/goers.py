"""Who of a group goes into a place."""

from collections.abc import Collection
from dataclasses import replace

from rules.loads.group_speed import GroupSpeed
from rules.loads.party import LoadedBearer, Party
from rules.loads.stats import Kind

CRAFT = (Kind.VEHICLE, Kind.VESSEL)


def kinds_left_outside(party: Party, group: int, *, with_animals: bool) -> tuple[Kind, ...]:
    """Return the kinds that do not go in. A group with no character sends its animals."""
    has_character = any(
        bearer.group == group and bearer.kind is Kind.CHARACTER for bearer in party.bearers.values()
    )
    return (Kind.MOUNT, *CRAFT) if has_character and not with_animals else CRAFT


def parted_from(party: Party, groups: Collection[int | None], kinds: Collection[Kind]) -> Party:
    """Return the party with these groups' bearers of these kinds neither carrying, carried nor hitched."""
    left = {bearer.id for bearer in party.bearers.values() if bearer.group in groups and bearer.kind in kinds}
    if not left:
        return party
    return Party(
        (
            replace(bearer, carried_by=None, hitched_to=None)
            if left & {bearer.id, bearer.carried_by, bearer.hitched_to}
            else bearer
            for bearer in party.bearers.values()
        ),
        party.unit,
    )


def party_inside(party: Party, group: int, *, with_animals: bool) -> Party:
    """Return those of a group who go in, as they are without whatever stays outside."""
    left = kinds_left_outside(party, group, with_animals=with_animals)
    parted = parted_from(party, [group], left).bearers.values()
    return Party(
        (bearer for bearer in parted if bearer.group == group and bearer.kind not in left), party.unit
    )


def speed_inside(party: Party, group: int, *, with_animals: bool) -> GroupSpeed | None:
    """Return the speed of those who go in, or None if nobody does."""
    return GroupSpeed.of(party_inside(party, group, with_animals=with_animals).leaders(group))


def characters_first(party: Party) -> list[LoadedBearer]:
    """Return a party's characters, and then its animals."""
    return sorted(party.loaded_bearers.values(), key=lambda loaded: loaded.bearer.kind is not Kind.CHARACTER)


def slowest(goers: list[LoadedBearer]) -> LoadedBearer | None:
    """Return who sets the pace. Whoever is carried by another who goes in does not."""
    ids = {loaded.bearer.id for loaded in goers}
    walkers = [loaded for loaded in goers if loaded.bearer.carried_by not in ids]
    return min(walkers, key=lambda loaded: loaded.rate, default=None)
