"""Taking steps of an encounter back."""

from functools import partial

from django.db import transaction

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import commit
from movement_site.campaigns.models import Campaign, Event
from movement_site.campaigns.undo import undo
from movement_site.encounters.models import (
    Encounter,
    EncounterStep,
)
from movement_site.encounters.operations.steps import has_step_after
from rules.text.refusals import Refused


@transaction.atomic
def take_back(seat: Seat, encounter: Encounter, step_id: int, newest_shown: int) -> int:
    """Undo a step and all since, or none of them, and return how many that is.

    `newest_shown` is the event number of the newest step that the page knew of. A later one stops it.
    """
    # `commit` locks too late: a step could be taken between this check and the first undo.
    Campaign.objects.select_for_update().filter(pk=seat.campaign.pk).first()
    if (step := encounter.steps.filter(pk=step_id).first()) is None:
        raise Refused("That has been undone already.")
    if has_step_after(encounter, newest_shown):
        raise Refused("Nothing was undone, because another step has just been taken. Look again.")
    later = dict(
        encounter.steps.filter(event_number__gte=step.event_number).values_list("event_number", "pk")
    )
    events = [
        event
        for event in seat.events().filter(revision__gte=step.event_number).iterator()
        if event.revision in later and _wrote(event, later[event.revision])
    ]
    if len(events) < len(later):
        raise Refused("That cannot be undone: the log does not go back so far.")
    for event in events:
        commit(seat, partial(undo, event=event))
    return len(events)


def _wrote(event: Event, step_id: int) -> bool:
    """Whether this event wrote that step."""
    return any((row["model"], row["id"]) == (EncounterStep._meta.label_lower, step_id) for row in event.rows)
