"""Adding, editing, sharing, copying and removing entries."""

from collections.abc import Mapping, Sequence
from itertools import islice

from movement_site.accounts.models import User
from movement_site.campaigns.changes import Change, check_room
from movement_site.roster import folding
from movement_site.roster.models import Entry, Item, RememberedGear
from movement_site.roster.operations.places import hidden_twin, place_named
from movement_site.roster.operations.positions import last_position
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.text import words


def add(change: Change, entry: Entry, copies: int = 1) -> str:
    """Save `entry` at the back of its group, as the first of `copies`."""
    change.permit()
    if not change.seat.is_gm:
        entry.owner = change.seat.user
    change.save(entry, position=last_position(change) + 1)
    if copies == 1:
        return f"Added {entry}."
    multiply(change, entry, copies - 1)
    return f"Added {folding.base_name(entry.name)} × {copies}."


def edit(change: Change, entry: Entry, name: str, type: str, overrides: Mapping[str, object]) -> str:
    entry = change.claim(entry, as_loaded=True)
    sentence = f"Changed {entry}’s stats." if name == entry.name else f"Renamed {entry} to {name}."
    change.save(entry, name=name, type=type, overrides=overrides)
    return sentence


def share(change: Change, entry: Entry, owner: User | None, is_shared: bool, hidden: bool) -> str:
    """Set who plays an entry, whether any player may use its baggage, and whether it is hidden."""
    entry = change.fresh(entry)
    said = {
        (f"is played by {owner}" if owner else "is played by the GM"): owner != entry.owner,
        ("carries the party’s baggage" if is_shared else "no longer carries the party’s baggage"): is_shared
        != entry.is_shared,
        ("is hidden from the players" if hidden else "is revealed"): hidden != entry.hidden,
    }
    change.save(entry, owner=owner, is_shared=is_shared, hidden=hidden)
    return f"{entry} {words.listed([text for text, changed in said.items() if changed])}."


def multiply(change: Change, original: Entry, more: int) -> str:
    """Add copies of an entry right behind it, each with the gear that it has with it.

    A mount carries one rider, so copies of that rider are on foot. Copies of a passenger are aboard.
    """
    original = change.claim(original)
    gear = list(original.items.filter(place=None))
    carrier = original.carried_by
    if carrier and carrier.kind not in (Kind.VEHICLE, Kind.VESSEL):
        carrier = None
    check_room(change.campaign, Entry, more)
    check_room(change.campaign, Item, more * len(gear))
    taken = set(change.seat.visible(Entry).values_list("name", flat=True))
    names = folding.numbered(original.name, taken)
    if folding.base_name(original.name) == original.name:
        change.save(original, name=next(names))
    for name in islice(names, more):
        twin = change.copy(original, name=name, carried_by=carrier)
        copies = {item.pk: change.copy(item, bearer=twin, inside=None) for item in gear}
        for item in gear:
            if item.inside_id:
                change.save(copies[item.pk], inside=copies[item.inside_id])
    return f"Added {more} more of {folding.base_name(original.name)}."


def remove(change: Change, entries: Sequence[Entry], leave_gear_at: str = "") -> str:
    """Remove some entries, and their gear unless it is to be left at a place.

    What they have stored stays where it is. Riders and teams stay, on their own feet.
    """
    claimed = [*map(change.claim, entries)]
    left_at = None
    for entry in claimed:
        gear = list(entry.items.select_related("place"))
        if leave_gear_at and any(not item.place for item in gear):
            left_at = place_named(change, leave_gear_at, in_secret=entry.is_unseen)
        for item in gear:
            if place := item.place or left_at:
                # With no owner, only its place could keep it from the players.
                place = hidden_twin(change, place) if entry.is_unseen else place
                state = item.state if item.inside_id else State.STORED
                change.save(item, bearer=None, place=place, state=state)
    # With its bearer gone, nothing would keep what was remembered of a secret from the players.
    change.delete(*RememberedGear.objects.filter(RememberedGear.secrets(), bearer__in=claimed))
    change.delete(*claimed)
    change.mention_only(*claimed, left_at)
    left = f", and left the gear at {left_at}" if left_at else ""
    return f"Removed {words.listed([entry.name for entry in entries])}{left}."
