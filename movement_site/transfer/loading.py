"""From a campaign's roster to the plain values that a sheet holds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import fields
from operator import attrgetter
from typing import Any

from django.db.models import F, QuerySet

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Entry, Group, Item
from rules.interface.records import EntryRecord, GroupRecord, ItemRecord, RosterRecord
from rules.loads.gear import State
from rules.loads.stats import Kind

CONVERTED = ("inside", "place", "state", "source")
ITEM_FIELDS = [field.name for field in fields(ItemRecord) if field.name not in CONVERTED]


def as_seen_by(seat: Seat) -> RosterRecord:
    """Return the roster that a seat may see, as records. A link to anything else is left out."""
    groups, entries = list(seat.visible(Group)), list(seat.visible(Entry))
    # Items come as tuples: models would cost far more.
    columns = ("pk", "bearer_id", "inside_id", "place_name", "state", *ITEM_FIELDS)
    gear = by_bearer(with_place_names(seat.visible(Item)).values_list(*columns, named=True))
    group_indexes, indexes = _indexes(groups), _indexes(entries)
    records = [
        EntryRecord(
            name=entry.name,
            kind=Kind(entry.kind),
            type=entry.type,
            overrides=entry.overrides,
            items=item_records(gear[entry.pk]),
            group=group_indexes.get(entry.group_id),
            carried_by=indexes.get(entry.carried_by_id),
            hitched_to=indexes.get(entry.hitched_to_id),
            hidden=entry.hidden,
            is_shared=entry.is_shared,
        )
        for entry in entries
    ]
    return RosterRecord(records, [GroupRecord(group.name, group.hidden) for group in groups])


def _indexes(rows: Sequence[Group | Entry]) -> dict[int | None, int]:
    """Return each row's index in the list, by its id."""
    return {row.pk: at for at, row in enumerate(rows)}


def with_place_names(items: QuerySet[Item]) -> QuerySet[Any]:
    return items.annotate(place_name=F("place__name"))


def by_bearer(items: Iterable[Any]) -> dict[int | None, list[Any]]:
    gear = defaultdict(list)
    for item in items:
        gear[item.bearer_id].append(item)
    return gear


def item_records(items: Sequence[Any]) -> list[ItemRecord]:
    """Return rows from `with_place_names` as records, which name a container by its index in the list."""
    indexes, own_values = _indexes(items), attrgetter(*ITEM_FIELDS)
    return [
        ItemRecord(
            **dict(zip(ITEM_FIELDS, own_values(item), strict=True)),
            state=State(item.state),
            place=item.place_name if item.state == State.STORED else "",
            inside=indexes.get(item.inside_id),
        )
        for item in items
    ]
