"""What becomes of each entry that was read: it is new, or it changes one that is on the roster."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations.places import UNNAMED
from movement_site.transfer.loading import by_bearer, item_records, with_place_names
from rules.importing.mending import valid_overrides
from rules.importing.names import likeness
from rules.interface.records import EntryRecord, RosterRecord
from rules.loads.gear import State
from rules.loads.stats import Kind


class IfPresent(StrEnum):
    """What to do with an entry that is on the roster already."""

    REPLACE = "replace"
    MERGE = "merge"  # its gear stays, and the file's is added
    ADD = "add"  # it is left alone, and the file's is another


@dataclass
class Arrival:
    """An entry that was read, and what it will do to the one on the roster, if there is one."""

    record: EntryRecord  # with the type and stats that it will have, and the gear that it is given
    entry: Entry | None = None  # that it changes
    removed_items: list[Item] = field(default_factory=list)
    kept_items: list[Item] = field(default_factory=list)

    def as_it_will_be(self) -> EntryRecord:
        """Return the record with the gear that is kept added to the gear that was read."""
        start = len(self.record.items)
        kept = item_records(self.kept_items)
        for item in kept:
            item.inside = None if item.inside is None else item.inside + start
        return replace(self.record, items=[*self.record.items, *kept])


def namesakes(seat: Seat, roster_record: RosterRecord, target: Entry | None = None) -> list[Entry | None]:
    """Return, for each entry that was read, the one on the roster that it stands for.

    That is the next of its name, and of its kind if the file gives one. `target` is the entry that the text
    was pasted into, which stands for the first that could be it if none has its name.
    """
    waiting: dict[str, list[Entry]] = defaultdict(list)
    for entry in sorted(seat.visible(Entry), key=lambda entry: entry != target):  # the target comes first
        entry.campaign = seat.campaign
        if seat.may_edit(entry) or entry == target:
            waiting[likeness(entry.name)].append(entry)
    found: list[Entry | None] = []
    for record in roster_record.entries:
        candidates = waiting[likeness(record.name)] if record.is_named else []
        found.append(namesake := next((entry for entry in candidates if _could_be(record, entry)), None))
        if namesake:
            candidates.remove(namesake)
    if target and target not in found:
        free = (
            at
            for at, record in enumerate(roster_record.entries)
            if _could_be(record, target) and not (found[at] and found[1:])
        )
        if (at := next(free, None)) is not None:
            found[at] = seat.get(Entry, target.pk)
    return found


def _could_be(record: EntryRecord, entry: Entry) -> bool:
    return not record.gives_type or record.kind == entry.kind


def arrivals(
    seat: Seat, roster_record: RosterRecord, present: Sequence[Entry | None], choice: IfPresent
) -> list[Arrival]:
    """Return what becomes of each entry. Nothing changes that the file does not give."""
    if choice is IfPresent.ADD:
        return [Arrival(record) for record in roster_record.entries]
    gear = by_bearer(with_place_names(seat.visible(Item).filter(bearer__in=[*filter(None, present)])))
    found = []
    for record, entry in zip(roster_record.entries, present, strict=True):
        if entry is None:
            found.append(Arrival(record))
            continue
        items = gear[entry.pk]
        if choice is not IfPresent.REPLACE or not record.items:
            kept = {item.pk for item in items}
        else:  # a sheet says nothing of what is stored at a place that it does not name
            named = {likeness(item.place or UNNAMED) for item in record.items if item.state is State.STORED}
            kept = {item.pk for item in items if item.place_id and likeness(item.place_name) not in named}
        removed_items = [item for item in items if item.pk not in kept]
        kept_items = [item for item in items if item.pk in kept]
        found.append(Arrival(_merged(seat, record, entry), entry, removed_items, kept_items))
    return found


def _merged(seat: Seat, record: EntryRecord, entry: Entry) -> EntryRecord:
    """Return a record with an entry's name and kind, and the file's type and stats laid over its own."""
    kind = Kind(entry.kind)
    merged = replace(record, name=entry.name, kind=kind, type=entry.type, overrides=entry.overrides)
    if seat.may_edit(entry):  # of the party's baggage, a player may change only the gear
        merged.type = record.type if record.gives_type else entry.type
        merged.overrides = entry.overrides | valid_overrides(record.overrides, seat.system, kind)
    return merged
