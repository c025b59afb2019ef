"""Groups, marching order, and who rides, draws or is aboard what."""

from collections.abc import Collection, Sequence

from django.db.models import Max, Q

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.roster import clocks, folding
from movement_site.roster.models import Character, Entry, Group
from rules.loads import nesting
from rules.loads.stats import Kind
from rules.text import words
from rules.text.refusals import require


def last_position(change: Change) -> int:
    """Return the highest position in the campaign's marching order, or 0."""
    return Entry.objects.filter(campaign=change.campaign).aggregate(last=Max("position"))["last"] or 0


def borne_how(carrier_kind: str) -> str:
    """Return the words for being on a carrier of some kind: "riding", "aboard" or "carried by"."""
    return {Kind.MOUNT: "riding", Kind.VEHICLE: "aboard", Kind.VESSEL: "aboard"}.get(
        Kind(carrier_kind), "carried by"
    )


def set_position(
    change: Change,
    entry: Entry,
    *,
    group: Group | None = None,
    carried_by: Entry | None = None,
    hitched_to: Entry | None = None,
) -> str:
    """Put an entry in a group, on a carrier or in harness. Those on it or drawing it come along.

    Whoever is carried or hitched is in the group of what carries them, or of what they draw.
    """
    entry = change.claim(entry)
    parent, named = carried_by or hitched_to, set(change.subjects)
    if parent:
        parent = change.fresh(parent)
        if (
            entry.group
            and entry.kind != Kind.VESSEL
            and change.seat.may_edit(parent)
            and _is_idle_vessel(change, parent)
        ):
            # Else boarding would take a party out of its group, and so away from its journeys.
            set_position(change, parent, group=entry.group)
        group = change.fresh(parent).group
    change.save(entry, carried_by=carried_by, hitched_to=hitched_to)
    regrouped, dates = entry.group != group, ""
    if regrouped:
        dates = clocks.joining_told(change, _dates_joined(group, [entry]))
        clocks.keep_time(change, entry, group)
        following = nesting.descendants(Entry.parents(change.campaign), entry.pk)
        change.save(entry, group=group, position=last_position(change) + 1)
        for follower in Entry.objects.filter(pk__in=following):
            change.save(follower, group=group)
    # Whoever came along goes unnamed.
    change.subjects = named
    change.mention(entry, parent, group)
    company = f"with {group}" if group else "in no group"
    if parent is None:
        return f"{entry} is {company}.{dates}"
    how = borne_how(parent.kind) if carried_by else "hitched to"
    return f"{entry} is {how} {parent}{f', and so {company}' if regrouped else ''}.{dates}"


def _dates_joined(group: Group | None, joining: Collection[Entry]) -> list[int]:
    """Return the dates of a group that has members, and of those about to join it. Secrets do not count."""
    if group is None:
        return []
    days = [entry.group.day for entry in joining if entry.group and (group.hidden or not entry.is_unseen)]
    return [*days, group.day] if group.entries.filter(hidden=False).exists() else days


def _is_idle_vessel(change: Change, entry: Entry) -> bool:
    """Return whether an entry is a vessel that nothing carries, with no character aboard."""
    if entry.kind != Kind.VESSEL or entry.parent_id:
        return False
    aboard = nesting.descendants(Entry.parents(change.campaign), entry.pk)
    return not change.seat.visible(Character).filter(pk__in=aboard).exists()


def set_riders(
    change: Change, carrier: Entry, riders: Collection[Entry], team: Collection[Entry] = ()
) -> str:
    """Make these a carrier's only riders and team. Any others get down, and stay in its group."""
    carrier = change.fresh(carrier)
    present = change.seat.visible(Entry).filter(Q(carried_by=carrier) | Q(hitched_to=carrier))
    for leaving in present.exclude(pk__in=[entry.pk for entry in (*riders, *team)]):
        set_position(change, leaving, group=carrier.group)
    ticked = {rider.pk for rider in riders}
    for rider in riders:
        if rider.parent_id not in ticked:  # whoever boards with their mount stays on it
            set_position(change, rider, carried_by=carrier)
    for animal in team:
        set_position(change, animal, hitched_to=carrier)
    change.mention_only(carrier, *riders, *team)
    drawn = f", drawn by {words.listed([animal.name for animal in team])}" if team else ""
    return f"{carrier} carries {words.listed([rider.name for rider in riders]) or 'nobody'}{drawn}."


def save_group(change: Change, group: Group, name: str, leaders: Collection[Entry], hidden: bool) -> str:
    """Create or change a group.

    `leaders` are to be its members that are neither carried nor hitched.
    """
    sentence = f"Changed the group {name}." if group.pk else f"Formed the group {name}."
    group = change.claim(group, as_loaded=True) if group.pk else group
    change.save(group, name=name, hidden=hidden)
    sentence += clocks.joining_told(change, _dates_joined(group, leaders))
    present = change.seat.visible(Entry).filter(group=group, carried_by=None, hitched_to=None)
    for leaving in present.exclude(pk__in=[leader.pk for leader in leaders]):
        set_position(change, leaving)
    for leader in leaders:
        set_position(change, leader, group=group)
    change.mention_only(group)
    return sentence


def disband(change: Change, group: Group) -> str:
    """Delete a group, leaving its members in none. If it was hidden, they and its journeys stay so."""
    group = change.fresh(group)
    for leader in group.entries.filter(carried_by=None, hitched_to=None):
        clocks.keep_time(change, leader, None)
    change.delete(group)
    return f"Disbanded {group}. Its members are in no group."


def rows_beside(seat: Seat, entry: Entry) -> list[list[Entry]]:
    """Return the roster's rows that share an entry's group and carrier, its own included."""
    entries = list(seat.visible(Entry))
    require(entry in entries, f"{entry} has just been removed.")
    entry = entries[entries.index(entry)]  # as it is now
    siblings = [
        other for other in entries if (other.group_id, other.parent_id) == (entry.group_id, entry.parent_id)
    ]
    return folding.entries_by_row(siblings, {other.parent_id for other in entries if other.parent_id})


def fold_of(seat: Seat, entry: Entry) -> Sequence[Entry]:
    """Return the entries that are folded into one row with an entry, itself included."""
    return next(row for row in rows_beside(seat, entry) if entry in row)


def _reorder(change: Change, siblings: Sequence[Entry]) -> None:
    """Put entries in this order, in the places that they hold among the campaign's others."""
    if len({entry.position for entry in siblings}) == len(siblings):
        places = zip(sorted(entry.position for entry in siblings), siblings, strict=True)
        order = list(places)
    else:  # copies share a position, so everyone is numbered afresh
        waiting, everyone = iter(siblings), Entry.objects.filter(campaign=change.campaign)
        order = list(enumerate(next(waiting) if entry in siblings else entry for entry in everyone))
    for position, entry in order:
        change.save(entry, position=position)


def shift(change: Change, entry: Entry, *, forward: bool, whole_fold: bool = False) -> str:
    """Swap an entry, or the fold that it is in, with the row before or behind it."""
    rows: list[list[Entry]] = []
    for row in rows_beside(change.seat, entry):
        rows += [[member] for member in row] if entry in row and not whole_fold else [row]
    at = next(at for at, row in enumerate(rows) if entry in row)
    to = at - 1 if forward else at + 1
    if 0 <= to < len(rows):
        rows[at], rows[to] = rows[to], rows[at]
        _reorder(change, [member for row in rows for member in row])
        change.mention_only(entry, *rows[at])
    who = folding.base_name(entry.name) if whole_fold else entry.name
    return f"Moved {who} {'forward' if forward else 'back'} in the marching order."
