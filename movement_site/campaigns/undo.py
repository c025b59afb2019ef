"""Undoing an event is itself a change, so it is logged, checked, and can be undone in turn."""

from collections import defaultdict
from typing import Any

from django.apps import apps

from movement_site.campaigns.changes import Change, same, snapshot
from movement_site.campaigns.merging import merge
from movement_site.campaigns.models import Campaign, Event, Tracked
from rules.text.refusals import Refused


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


def undo(change: Change, event: Event) -> str:
    """Put an event's rows back as they were, or refuse if any has changed since."""
    change.seat.require(change.seat.may_undo(event))
    change.permit()
    logged: dict[Any, list[dict[str, Any]]] = defaultdict(list)
    for row in event.rows:
        model = apps.get_model(row["model"])
        logged[model].append(_with_later_settings(change, row) if model is Campaign else row)
    if not change.seat.is_gm and any(getattr(model, "is_undone_by_gm_only", False) for model in logged):
        raise Refused("Only a GM can undo what was played.")
    current = {model: model.objects.in_bulk([row["id"] for row in rows]) for model, rows in logged.items()}

    for model, rows in logged.items():
        for row in rows:
            present = current[model].get(row["id"])
            if not same(row["after"], present and snapshot(present)):
                if event.undone_by.exists():
                    raise Refused("That has been undone already.")
                name = _name(change, model, row)
                raise Refused(
                    f"That cannot be undone: {name} has changed since. Undo the later change first."
                )

    # What a player handed on is theirs once it is back, so either state of a row will do.
    is_theirs = any(_may_edit(change, row) for rows in current.values() for row in rows.values())
    restored = []
    # Restore before deleting, so that nothing restored still points at what is deleted.
    for model, rows in logged.items():
        for row in rows:
            if row["before"]:
                values = {name: value for name, value in row["before"].items() if name != "revision"}
                restored.append(change.save(current[model].get(row["id"]) or model(), **values))
    if not (change.seat.is_gm or is_theirs or any(_may_edit(change, row) for row in restored)):
        raise Refused("That is no longer yours to change, so only a GM can undo it.")
    for model, rows in logged.items():
        change.delete(*(current[model][row["id"]] for row in rows if not row["before"]))

    expected = {(model, row["id"]) for model, rows in logged.items() for row in rows}
    if change.differences.keys() - expected:
        raise Refused("That cannot be undone: other things have come to depend on it. Undo those first.")
    # Its line repeats the event's, so it is about the same rows.
    change.undoes, change.is_secret = event, event.hidden
    change.subjects = {(apps.get_model(subject.model), subject.row_id) for subject in event.subjects.all()}
    return f"Undid: {event.sentence}"
