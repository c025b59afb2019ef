"""Putting what was read from a file on a campaign's roster."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, partial
from typing import TypeVar

from movement_site.campaigns.changes import Change, check_room
from movement_site.roster.clocks import new_group
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations.places import place_named
from movement_site.roster.operations.positions import last_position
from movement_site.roster.remembered import remember
from movement_site.transfer.arrivals import IfPresent, arrivals, namesakes
from rules.importing.names import likeness
from rules.interface.records import EntryRecord, GroupRecord, ItemRecord, RosterRecord
from rules.loads import nesting
from rules.loads.gear import State
from rules.text import words

RowT = TypeVar("RowT")


def _paired(keys: Sequence[Hashable], present: Iterable[tuple[Hashable, RowT]]) -> list[RowT | None]:
    """Return the row for each key, or None. The second with a key goes with the second row that has it."""
    waiting = defaultdict(list)
    for key, row in present:
        waiting[key].append(row)
    return [waiting[key].pop(0) if waiting[key] else None for key in keys]


def import_roster(
    change: Change, roster_record: RosterRecord, choice: IfPresent, group: Group | None, target: Entry | None
) -> str:
    """Save what was read to the roster.

    New entries that the file puts in no group join `group`. `target` is what the text was pasted into.
    """
    seat, group = change.seat, group and change.fresh(group)
    if target:
        target = change.fresh(target)
        seat.require(seat.may_edit(Item(bearer=target)))
        change.permit()
        group = target.group
    arriving = arrivals(seat, roster_record, namesakes(seat, roster_record, target), choice)
    changed = [arrival.entry for arrival in arriving if arrival.entry]
    change.delete(*(item for arrival in arriving for item in arrival.removed_items))
    check_room(change.campaign, Entry, len(arriving) - len(changed))
    check_room(change.campaign, Item, roster_record.item_count)

    groups, back = _groups(change, roster_record.groups), last_position(change)
    records, owner, entries = [arrival.record for arrival in arriving], None if seat.is_gm else seat.user, []
    for position, (record, arrival) in enumerate(zip(records, arriving, strict=True), back + 1):
        entry = arrival.entry or Entry(kind=record.kind.value, position=position, group=group, owner=owner)
        if target and not arrival.entry:
            entry.hidden = target.hidden  # a hidden rider's horse would give them away
        if record.group is not None:
            entry.group = groups[record.group]
        elif "group" in roster_record.columns:
            entry.group = group
        for name, value in _own_values(record, roster_record).items():
            setattr(entry, name, value)
        entries.append(entry)
    change.save_all(changed)
    change.create([entry for entry in entries if not entry.pk])
    _give(change, entries, records)
    if not target:
        for record, entry in zip(records, entries, strict=True):
            _link(entry, record, entries, roster_record)
        change.save_all(entries)
        _regroup_followers(change)

    items = words.count(roster_record.item_count, "item")
    if entries == [target]:
        return f"Pasted {items} into {target}{', in place of its gear' if arriving[0].removed_items else ''}."
    verb = "replacing" if choice is IfPresent.REPLACE else "adding to"
    of_which = f", {verb} {words.number(len(changed))} already on the roster" if changed else ""
    return f"Imported {_entries(len(entries))} with {items}{of_which}."


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{words.number(count)} entries"


def _groups(change: Change, records: Sequence[GroupRecord]) -> list[Group]:
    """Return the saved group for each record: the one of that name, or a new one."""
    present = ((likeness(group.name), group) for group in change.seat.visible(Group))
    found = _paired([likeness(record.name) for record in records], present)
    return [
        change.save(
            group or new_group(change.seat, record.name),
            hidden=record.hidden or bool(group and group.hidden),
        )
        for record, group in zip(records, found, strict=True)
    ]


def _own_values(record: EntryRecord, roster_record: RosterRecord) -> dict[str, object]:
    """Return the fields to set on an entry. A flag is set only if the file has its column."""
    values = {"name": record.name, "type": record.type, "overrides": record.overrides}
    flags = {"hidden": ("hidden", record.hidden), "shared": ("is_shared", record.is_shared)}
    return {**values, **dict(flags[column] for column in flags if column in roster_record.columns)}


def _give(change: Change, bearers: Sequence[Entry], records: Sequence[EntryRecord]) -> None:
    """Create each bearer's items, in order. They go in waves, since an item needs its container's id."""
    gear = [
        [(item_record, Item.from_record(item_record, bearer=bearer)) for item_record in record.items]
        for bearer, record in zip(bearers, records, strict=True)
    ]
    waves: dict[int, list[tuple[Item, Item | None]]] = defaultdict(list)
    ahead_of_container, find_place = [], cache(partial(place_named, change))
    for pairs in gear:
        _store(pairs, find_place)
        wave = start = 0
        for at, (record, item) in enumerate(pairs):
            container = None if record.inside is None else pairs[record.inside][1]
            if container is None or container.place != item.place:
                container = None  # it is stored by itself, away from its container
            elif record.inside is not None and record.inside > at:
                ahead_of_container.append((item, container))
                container = None
            elif record.inside is not None and record.inside >= start:
                wave, start = wave + 1, at
            waves[wave].append((item, container))
    for _, packed in sorted(waves.items()):
        for item, container in packed:
            item.inside = container
        change.create([item for item, _ in packed])
    for item, container in ahead_of_container:
        item.inside = container
    change.save_all([item for item, _ in ahead_of_container])
    remember(change, (item for pairs in gear for _, item in pairs))


def _store(pairs: Sequence[tuple[ItemRecord, Item]], find_place: Callable[..., Place]) -> None:
    """Set the place of each of one bearer's new items that is stored, by itself or with its container."""
    for record, item in pairs:
        while record.state is not State.STORED and record.inside is not None:
            record = pairs[record.inside][0]
        if record.state is State.STORED:
            item.place = find_place(record.place, in_secret=bool(item.bearer and item.bearer.is_unseen))


def _link(entry: Entry, record: EntryRecord, entries: Sequence[Entry], roster_record: RosterRecord) -> None:
    """Set what an entry rides or draws, or clear that if the file's column for it is empty."""
    if record.parent is not None:
        parent, is_carried = entries[record.parent], record.carried_by is not None
        entry.carried_by, entry.hitched_to = (parent, None) if is_carried else (None, parent)
    elif entry.parent_id and ("rides" if entry.carried_by_id else "pulls") in roster_record.columns:
        entry.carried_by = entry.hitched_to = None


def _regroup_followers(change: Change) -> None:
    """Move whoever rides or draws an entry into the group that the entry is now in."""
    parents = Entry.parents(change.campaign)
    entries = change.seat.visible(Entry).in_bulk()
    for follower in parents:
        root = follower
        for _ in range(nesting.DEEPEST):
            root = parents.get(root, root)
        entries[follower].group_id = entries[root].group_id
    change.save_all([entries[follower] for follower in parents])
