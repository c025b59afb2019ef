"""Between a campaign's roster and the plain values that a sheet holds."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import fields
from typing import TypeVar

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change, check_room
from movement_site.roster import nesting
from movement_site.roster.models import Entry, Group, Item
from movement_site.roster.operations.placing import last_position
from rules import words
from rules.gear import State
from rules.sheets.names import likeness
from rules.sheets.records import EntryRecord, GroupRecord, ItemRecord, Reading
from rules.stats import Kind

RowT = TypeVar("RowT")

ITEM_FIELDS = [each.name for each in fields(ItemRecord) if each.name not in ("inside", "state")]


def as_seen_by(seat: Seat) -> Reading:
    """A link to something that the seat cannot see is left out."""
    groups, entries = list(seat.visible(Group)), list(seat.visible(Entry))
    gear: dict[int, list[Item]] = defaultdict(list)
    for item in seat.visible(Item):
        gear[item.bearer_id].append(item)
    group_places, places = _places(groups), _places(entries)
    records = [
        EntryRecord(
            name=entry.name,
            kind=Kind(entry.kind),
            type=entry.type,
            overrides=entry.overrides,
            items=_item_records(gear[entry.pk]),
            group=group_places.get(entry.group_id),
            carried_by=places.get(entry.carried_by_id),
            hitched_to=places.get(entry.hitched_to_id),
            hidden=entry.hidden,
            is_shared=entry.is_shared,
        )
        for entry in entries
    ]
    return Reading(records, [GroupRecord(group.name, group.hidden) for group in groups])


def _places(rows: Sequence[Group | Entry | Item]) -> dict[int | None, int]:
    return {row.pk: at for at, row in enumerate(rows)}


def _item_records(items: Sequence[Item]) -> list[ItemRecord]:
    places = _places(items)
    return [
        ItemRecord(
            **{name: getattr(item, name) for name in ITEM_FIELDS},
            state=State(item.state),
            inside=places.get(item.inside_id),
        )
        for item in items
    ]


def namesakes(seat: Seat, reading: Reading) -> list[Entry | None]:
    """For each entry that was read, the one of its name and kind on the roster."""
    present = (((likeness(entry.name), entry.kind), entry) for entry in seat.visible(Entry))
    return _paired([(likeness(each.name), each.kind.value) for each in reading.entries], present)


def _paired(keys: Sequence[Hashable], present: Iterable[tuple[Hashable, RowT]]) -> list[RowT | None]:
    """The second with a key goes with the second row that has it."""
    waiting = defaultdict(list)
    for key, row in present:
        waiting[key].append(row)
    return [waiting[key].pop(0) if waiting[key] else None for key in keys]


def bring_in(change: Change, reading: Reading, *, replace: bool, group: Group | None) -> str:
    """New entries that the file puts in no group join `group`."""
    group = group and change.fresh(group)
    old = namesakes(change.seat, reading) if replace else [None for _ in reading.entries]
    replaced = [entry for entry in old if entry]
    change.delete(*Item.objects.filter(bearer__in=replaced))
    check_room(change.campaign, Entry, len(old) - len(replaced))
    check_room(change.campaign, Item, reading.item_count)

    groups, back = _groups(change, reading.groups), last_position(change)
    entries = []
    for position, (record, entry) in enumerate(zip(reading.entries, old, strict=True), back + 1):
        entry = entry or Entry(kind=record.kind.value, position=position, group=group)
        if record.group is not None:
            entry.group = groups[record.group]
        elif "group" in reading.columns:
            entry.group = group
        entries.append(change.save(entry, **_own_values(record, reading)))
        _give(change, entry, record.items)
    for record, entry in zip(reading.entries, entries, strict=True):
        _link(change, entry, record, entries, reading)
    _regroup_followers(change)

    what = f"{_entries(len(entries))} with {words.count(reading.item_count, 'item')}"
    return f"Imported {what}, replacing {words.number(len(replaced))}." if replaced else f"Imported {what}."


def _entries(count: int) -> str:
    return "1 entry" if count == 1 else f"{words.number(count)} entries"


def _groups(change: Change, records: Sequence[GroupRecord]) -> list[Group]:
    present = ((likeness(group.name), group) for group in change.seat.visible(Group))
    found = _paired([likeness(record.name) for record in records], present)
    return [
        change.save(group or Group(name=record.name), hidden=record.hidden or bool(group and group.hidden))
        for record, group in zip(records, found, strict=True)
    ]


def _own_values(record: EntryRecord, reading: Reading) -> dict[str, object]:
    values = {"name": record.name, "type": record.type, "overrides": record.overrides}
    flags = {"hidden": ("hidden", record.hidden), "shared": ("is_shared", record.is_shared)}
    return {**values, **dict(flags[column] for column in flags if column in reading.columns)}


def _give(change: Change, bearer: Entry, records: Sequence[ItemRecord]) -> None:
    items: list[Item] = []
    for at, record in enumerate(records):
        inside = items[record.inside] if record.inside is not None and record.inside < at else None
        values = {name: getattr(record, name) for name in ITEM_FIELDS}
        items.append(change.save(Item(bearer=bearer, inside=inside, state=record.state.value, **values)))
    for at, record in enumerate(records):
        if record.inside is not None and record.inside > at:
            change.save(items[at], inside=items[record.inside])


def _link(
    change: Change, entry: Entry, record: EntryRecord, entries: Sequence[Entry], reading: Reading
) -> None:
    if record.parent is not None:
        parent, is_carried = entries[record.parent], record.carried_by is not None
        change.save(
            entry, carried_by=parent if is_carried else None, hitched_to=None if is_carried else parent
        )
    elif entry.parent_id and ("rides" if entry.carried_by_id else "pulls") in reading.columns:
        change.save(entry, carried_by=None, hitched_to=None)


def _regroup_followers(change: Change) -> None:
    """Whoever rides or draws a replaced entry goes where that has gone."""
    parents = Entry.parents(change.campaign)
    entries = change.seat.visible(Entry).in_bulk()
    for follower in parents:
        root = follower
        for _ in range(nesting.DEEPEST):
            root = parents.get(root, root)
        if entries[follower].group_id != entries[root].group_id:
            change.save(entries[follower], group_id=entries[root].group_id)
