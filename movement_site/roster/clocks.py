"""Whose date a viewer sees, and what happens to the dates of groups that split or join."""

from collections.abc import Collection, Iterable

from django.dispatch import Signal

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.roster.models import Entry, Group
from rules.dates.clock import Clock

FIRST_MORNING = Clock(1)

# Sent with `change`, `source` and `group`, so that the apps above can put `group` where `source` is.
group_split_off = Signal()
# Sent with `change`, `entry` and `source`, so that they can note what `entry` did while it was in `source`.
entry_leaving = Signal()


def _own_among(seat: Seat, groups: Collection[Group], entries: Iterable[Entry]) -> Group | None:
    by_id = {group.pk: group for group in groups}
    owned = () if seat.is_gm else (entry.group_id for entry in entries if entry.owner_id == seat.user.pk)
    in_the_open = (group.pk for group in groups if not group.hidden)
    wanted = (seat.chosen_group, *owned, *in_the_open, *by_id)
    return next((by_id[pk] for pk in wanted if pk in by_id), None)


def own_group(
    seat: Seat, groups: Collection[Group] | None = None, entries: Iterable[Entry] | None = None
) -> Group | None:
    """Return the group that a viewer last chose, or else their character's, or else the first.

    A caller that has the visible groups and entries already passes them, to save the queries.
    """
    return _own_among(
        seat,
        list(seat.visible(Group)) if groups is None else groups,
        seat.visible(Entry).filter(owner=seat.user) if entries is None else entries,
    )


def clock_for(seat: Seat, entry: Entry | None = None) -> Clock:
    """Return the time by an entry's group. With none it is the viewer's, but never a hidden group's."""
    group = entry.group if entry else None
    group = group or own_group(seat, list(seat.visible(Group).filter(hidden=False)))
    return group.clock if group else FIRST_MORNING


def new_group(seat: Seat, name: str = "") -> Group:
    """Return an unsaved group that is level with the viewer's."""
    group = Group(name=name)
    group.clock = clock_for(seat)
    return group


def keep_time(change: Change, entry: Entry, group: Group | None) -> None:
    """Bring a group level with an entry that is about to join it.

    An empty group takes the time and place that the entry comes from. Otherwise the later time holds.
    What is hidden moves nothing that the players can see.
    """
    if entry.group:
        entry_leaving.send(Entry, change=change, entry=entry, source=change.fresh(entry.group))
    if not (entry.group and group) or (entry.is_unseen and not group.hidden):
        return
    source, group, members = change.fresh(entry.group), change.fresh(group), group.entries.all()
    if not (members if group.hidden else members.filter(hidden=False)).exists():
        change.save(group, clock=source.clock)
        group_split_off.send(Group, change=change, source=source, group=group)
    elif source.clock > group.clock:
        change.save(group, clock=source.clock)


def joining_told(change: Change, days: Collection[int]) -> str:
    """Return the words for a joining of groups that had these dates; empty if they were level."""
    if len(set(days)) < 2:
        return ""
    return f" Their dates differed, and they take the later: {change.campaign.calendar.date(max(days))}."
