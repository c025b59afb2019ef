"""Undoing an event is itself a change, so it is logged, checked, and can be undone in turn."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from django.db import models

from movement_site.campaigns.changes import COUNTERS, Change, same, snapshot
from movement_site.campaigns.merging import merge
from movement_site.campaigns.models import Campaign, Event, Tracked
from movement_site.campaigns.secrecy import Snapshot, model_named, secret_lines
from movement_site.hosting.storage.bulk import among
from rules.text.refusals import Refused

Rows = Mapping[Any, Mapping[int, Any]]  # by model, then by id


def undone_since(campaign: Campaign, revision: int) -> set[int]:
    """Return the revisions that stand undone, from this one on. An undo that is undone does not count."""
    undone: set[int] = set()
    undoings = campaign.events.filter(revision__gt=revision, undoes__isnull=False).order_by("-revision")
    for own, first, rest in undoings.values_list("revision", "undoes__revision", "also_undoes"):
        if own not in undone:
            undone.update([first, *rest])
    return undone


def is_undone(campaign: Campaign, event: Event) -> bool:
    return event.revision in undone_since(campaign, event.revision)


def _may_edit(change: Change, row: object) -> bool:
    return isinstance(row, Tracked) and change.seat.may_edit(row)


def _name(change: Change, model: Any, row: dict[str, Any]) -> str:
    """Return what a refusal calls a logged row, which is nothing in particular to one who cannot see it."""
    if model is Campaign:
        return "that rule or setting"
    if change.seat.is_gm or (
        issubclass(model, Tracked) and change.seat.visible(model).filter(pk=row["id"]).exists()
    ):
        return (row["after"] or row["before"]).get("name") or f"a {model._meta.verbose_name}"
    return "something"


def _with_later_settings(change: Change, row: dict[str, Any]) -> dict[str, Any]:
    """Return a logged change to the campaign itself, as if it had been made after all the later ones.

    That one row holds the name, the calendar and every house rule, and each can be undone by itself.
    """
    present = snapshot(change.campaign)
    before, after = ({**row[state], "revision": present["revision"]} for state in ("before", "after"))
    undone, has_conflict = merge(after, before, present)
    if has_conflict or undone == present:
        return row
    try:
        Campaign(**undone).clean()
    except Refused:
        return row
    return {**row, "before": undone, "after": present}


def _own_part(model: Any, row: dict[str, Any]) -> dict[str, Any]:
    """Return a logged change without the part of its row that it left alone, if the row has two parts."""
    before, after = row["before"], row["after"]
    if not (model.undone_apart and before and after):
        return row
    changed = {name for name in after if name not in COUNTERS and before.get(name) != after[name]}
    parts = {name in model.undone_apart for name in changed}
    kept = [name for name in after if (name in model.undone_apart) in parts]
    return {
        **row,
        "before": {name: before[name] for name in kept if name in before},
        "after": {name: after[name] for name in kept},
    }


def undo(change: Change, event: Event) -> str:
    """Put an event's rows back as they were, or refuse if any has changed since."""
    return undo_together(change, [event])


def undo_together(change: Change, events: Sequence[Event]) -> str:
    """Undo some events, given oldest first, as one change. It is refused if undoing them in turn would be.

    Its line tells only of those that the players can see, if there are any, so it gives nothing away.
    """
    change.seat.require(all(map(change.seat.may_undo, events)))
    change.permit()
    seen = _seen_by_players(change, events) or events
    ids: dict[Any, set[int]] = defaultdict(set)
    for row in (row for event in events for row in event.rows):
        ids[model_named(row["model"])].add(row["id"])
    if not change.seat.is_gm and any(getattr(model, "is_undone_by_gm_only", False) for model in ids):
        raise Refused("Only a GM can undo what was played.")
    current = {
        model: {row.pk: row for row in model.objects.filter(pk__in=among(wanted)).order_by()}
        for model, wanted in ids.items()
    }
    tracked = [row for rows in current.values() for row in rows.values() if isinstance(row, Tracked)]
    if not change.seat.is_gm and any(row.has_rolled_dice() for row in tracked):
        raise Refused("That rolled dice, so only a GM can undo it.")
    earlier = _states_before(change, events, current)

    # What a player handed on is theirs once it is back, so either state of a row will do.
    is_theirs = change.seat.is_gm or any(_may_edit(change, row) for row in tracked)
    # Restore before deleting, so that nothing restored still points at what is deleted.
    restored = _restore(change, earlier, current)
    if not (is_theirs or any(_may_edit(change, row) for row in restored)):
        raise Refused("That is no longer yours to change, so only a GM can undo it.")
    for model in sorted(earlier, key=lambda model: not _would_be_unlinked(model, earlier)):
        change.delete(*(row for row_id, row in current[model].items() if not earlier[model][row_id]))

    expected = {(model, row_id) for model, wanted in ids.items() for row_id in wanted}
    if change.differences.keys() - expected:
        raise Refused("That cannot be undone: later changes depend on it. Undo those first.")
    # Its line repeats an event's, so it is about the same rows.
    told = seen[0]
    change.undoes = [told, *(event for event in events if event is not told)]
    change.is_secret = told.hidden
    change.subjects = {(model_named(subject.model), subject.row_id) for subject in told.subjects.all()}
    return f"Undid{', with all that followed' if seen[1:] else ''}: {told.sentence}"


def _seen_by_players(change: Change, events: Sequence[Event]) -> Sequence[Event]:
    if len(events) == 1:
        return events
    lines = change.campaign.events.filter(revision__gte=events[0].revision)
    seen = set(lines.exclude(secret_lines(change.campaign)).values_list("pk", flat=True))
    return [event for event in events if event.pk in seen]


def _states_before(change: Change, events: Sequence[Event], current: Rows) -> Rows:
    """Return each row's columns from before the events, or None. Refuse if anything else changed them."""
    states: dict[Any, dict[int, Snapshot | None]] = {
        model: {row_id: snapshot(row) for row_id, row in rows.items()} for model, rows in current.items()
    }
    for event in reversed(events):
        for logged in event.rows:
            model = model_named(logged["model"])
            row = _with_later_settings(change, logged) if model is Campaign else _own_part(model, logged)
            state = states[model].get(row["id"])
            if not same(row["after"], state):
                if is_undone(change.campaign, event):
                    raise Refused("That has been undone already.")
                name = _name(change, model, logged)
                raise Refused(
                    f"That cannot be undone: {name} has changed since. Undo the later change first."
                )
            states[model][row["id"]] = row["before"] and {**(state or {}), **row["before"]}
    return states


def _restore(change: Change, earlier: Rows, current: Rows) -> list[models.Model]:
    """Write back the rows that existed before, and return them."""
    restored = []
    for model, states in earlier.items():
        present, missing = list[Any](), list[Any]()
        for row_id, state in states.items():
            if state:
                row = current[model].get(row_id) or model()
                for name, value in state.items():  # which may name a column that has since been dropped
                    if (model, name) != (Campaign, "revision"):
                        setattr(row, name, value)
                (present if row_id in current[model] else missing).append(row)
        change.save_all(present)
        change.restore(missing)
        restored += present + missing
    return restored


def _would_be_unlinked(model: Any, others: Collection[Any]) -> bool:
    """Whether deleting rows of the other models may unlink this one's, which is slow, so it goes first."""
    return any(
        field.related_model in others and field.remote_field.on_delete is models.SET_NULL
        for field in model._meta.concrete_fields
        if field.is_relation
    )
