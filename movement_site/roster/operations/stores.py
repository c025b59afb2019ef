"""Acting on several of a group's stacks in one change."""

from collections import Counter
from collections.abc import Collection, Sequence

from movement_site.campaigns.changes import Change
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations import items, packing
from movement_site.roster.operations.items import GROUND, Destination
from movement_site.roster.stores import Stores, load_stores
from rules.importing.gear.alike import common_name
from rules.loads.gear import State
from rules.text import words
from rules.text.refusals import Refused, require

MAX_TICKED = 200  # each is written on its own, while the campaign is locked
MAX_NAMED = 5
STALE = "Some of what you ticked has just been moved or removed, so nothing was done. Check the ticks."


def tick_for(item: Item) -> str:
    """Return what a page sends for a ticked stack. It names the bearer, so that it goes stale on a move."""
    return f"{item.pk}_{item.bearer_id}"


def give(change: Change, group: Group, ticks: Collection[str], taker: Entry) -> str:
    stores, ticked = _claim(change, group, ticks)
    ticked = [item for item in ticked if item.bearer_id != taker.pk or item.pk not in stores.on_hand]
    require(bool(ticked), f"{taker} has that already.")
    bound = {
        container.pk
        for item in stores.items.values()
        if item.state == State.KEPT
        for container in stores.containers_of(item)
    }
    free, aside = _without_kept(change, stores, ticked, bound)
    return f"Gave {taker} {_move(change, stores, free, Destination(taker))}.{aside}"


def drop(change: Change, group: Group, ticks: Collection[str]) -> str:
    stores, ticked = _claim(change, group, ticks)
    ticked = [item for item in ticked if item.pk in stores.on_hand]
    require(bool(ticked), "That is dropped already.")
    free, aside = _without_kept(change, stores, ticked)
    return f"Dropped {_move(change, stores, free, GROUND)}.{aside}"


def pick_up(change: Change, group: Group, ticks: Collection[str]) -> str:
    """Have whoever dropped each of the ticked things carry it again."""
    stores, ticked = _claim(change, group, ticks)
    dropped = [item for item in ticked if item.pk not in stores.on_hand]
    require(bool(dropped), "None of that is dropped.")
    for item in _outermost(stores, dropped):
        items.move(change, item, Destination(stores.members[item.bearer_id or 0]))
    return f"Picked up {_described(stores, dropped)}."


def store(change: Change, group: Group, ticks: Collection[str], place: Place | str) -> str:
    stores, ticked = _claim(change, group, ticks)
    free, aside = _without_kept(change, stores, ticked)
    # A new place is hidden if the first to use it is, and would then hide everyone else's things.
    free.sort(key=lambda item: stores.members[item.bearer_id or 0].hidden)
    return f"Stored {_move(change, stores, free, Destination(place=place))} at {place}.{aside}"


def remove(change: Change, group: Group, ticks: Collection[str]) -> str:
    """Remove the ticked things. A container's contents stay, unless they are ticked too."""
    stores, ticked = _claim(change, group, ticks)
    free, aside = _without_kept(change, stores, ticked)
    gone = {item.pk for item in free}
    if any(item.inside_id in gone and item.pk not in gone for item in stores.items.values()):
        aside = f" What was in it stays.{aside}"
    for item in free:
        items.remove(change, item)
    return f"Removed {_described(stores, free)}.{aside}"


def pack(change: Change, group: Group, ticks: Collection[str]) -> str:
    """Have each bearer pack their own ticked things. One who cannot does not stop the others."""
    stores, ticked = _claim(change, group, ticks)
    packed, reasons = [], []
    for member in stores.members.values():
        if ids := {item.pk for item in ticked if item.bearer_id == member.pk and item.pk in stores.on_hand}:
            change.mention(member)
            try:
                packed.append(packing.pack(change, member, ids))
            except Refused as refusal:  # which comes before it writes anything
                reasons.append(str(refusal))
    require(bool(packed), " ".join(reasons[:MAX_NAMED]) or "Pick that up before you pack it.")
    return " ".join([*packed, *reasons])


def _claim(change: Change, group: Group, ticks: Collection[str]) -> tuple[Stores, list[Item]]:
    """Return the group's stores as they are now that the lock is held, and the ticked stacks."""
    require(bool(ticks), "Tick something first.")
    require(len(ticks) <= MAX_TICKED, f"One change takes at most {MAX_TICKED} stacks. Tick fewer.")
    stores = load_stores(change.seat, change.fresh(group))
    ticked = [item for item in stores.items.values() if tick_for(item) in ticks and item.quantity]
    require(len(ticked) == len(ticks), STALE)
    usable = {member.pk for member in stores.usable}
    change.seat.require(all(item.bearer_id in usable for item in ticked))
    change.permit()
    return stores, ticked


def _without_kept(
    change: Change, stores: Stores, ticked: Sequence[Item], bound: Collection[int] = ()
) -> tuple[list[Item], str]:
    """Return the stacks that are neither kept nor `bound` by what they hold, and a sentence on the rest."""
    kept = [item for item in ticked if item.state == State.KEPT or item.pk in bound]
    free = [item for item in ticked if item not in kept]
    if not kept:
        return free, ""
    require(bool(free), "That is marked as kept, or holds something that is. Mark it as carried first.")
    change.mention(*(stores.members[item.bearer_id or 0] for item in kept))
    return free, f" What is kept stays: {_described(stores, kept)}."


def _outermost(stores: Stores, things: Sequence[Item]) -> list[Item]:
    """Return those of the things that are inside none of the others, since contents go with a container."""
    ids = {item.pk for item in things}
    return [item for item in things if not any(outer.pk in ids for outer in stores.containers_of(item))]


def _move(change: Change, stores: Stores, things: Sequence[Item], to: Destination) -> str:
    """Move the things, and return them in words."""
    for item in _outermost(stores, things):
        items.move(change, item, to)
    return _described(stores, things)


def _described(stores: Stores, things: Sequence[Item]) -> str:
    """Return stacks totalled, with whose they were: "9 × Torch and Rope (from Ann and Bo)"."""
    names: dict[str, str] = {}
    totals = Counter[str]()
    for item in things:
        totals[names.setdefault(*common_name(stores.seat.system, item.name))] += item.quantity
    bearers = dict.fromkeys(item.bearer_id or 0 for item in things)
    what = words.listed([items.described(name, total) for name, total in totals.items()], MAX_NAMED)
    return f"{what} (from {words.listed([stores.members[pk].name for pk in bearers])})"
