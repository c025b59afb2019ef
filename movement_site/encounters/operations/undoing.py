"""Taking steps of an encounter back."""

from django.db.models import QuerySet

from movement_site.campaigns.changes import Change
from movement_site.campaigns.models import Event
from movement_site.campaigns.undo import undo_together
from movement_site.encounters.models import Combatant, Encounter, EncounterStep
from rules.text.refusals import Refused, require

UNDONE_ALREADY = "That has been undone already."
OVERTAKEN = "Nothing was undone, because another step has just been taken. Look again."


def steps_from(step: EncounterStep) -> QuerySet[EncounterStep]:
    """Return a step, those that were taken together with it, and all since, the newest first."""
    return EncounterStep.objects.filter(encounter=step.encounter_id, event_number__gte=step.event_number)


def take_back(change: Change, encounter: Encounter, step_id: int, newest_shown: int) -> str:
    """Undo a step and all since, as one change.

    `newest_shown` is the event number of the newest step that the page knew of. A later one stops it.
    """
    if (step := encounter.steps.filter(pk=step_id).first()) is None:
        raise Refused(UNDONE_ALREADY)
    going = dict(steps_from(step).values_list("event_number", "pk"))
    require(max(going) <= newest_shown, OVERTAKEN)
    return undo_together(change, _events_of(change, going))


def take_back_own(change: Change, row: Combatant, step_id: int) -> str:
    """Undo the step that the seat took for a combatant, if it is the last that they can see.

    Hidden steps that have been taken since neither stop it nor go with it.
    """
    steps = change.seat.visible(EncounterStep).filter(encounter=row.encounter_id)
    if (step := steps.filter(pk=step_id, combatant=row).first()) is None:
        raise Refused(UNDONE_ALREADY)
    require(not steps.filter(event_number__gt=step.event_number).exists(), OVERTAKEN)
    events = _events_of(change, {step.event_number: step.pk})
    require(change.seat.may_undo(events[0]), "Someone else took that step, so only a GM can undo it.")
    return undo_together(change, events)


def _events_of(change: Change, steps: dict[int, int]) -> list[Event]:
    """Return the events that wrote some steps, oldest first. The steps' ids are given by event number."""
    since = change.campaign.events.filter(revision__range=(min(steps), max(steps))).order_by("revision")
    events = [
        event
        for event in since.iterator()
        if event.revision in steps and _wrote(event, steps[event.revision])
    ]
    require(len(events) == len(steps), "That cannot be undone: the log does not go back so far.")
    return events


def _wrote(event: Event, step_id: int) -> bool:
    """Whether this event wrote that step."""
    return any((row["model"], row["id"]) == (EncounterStep._meta.label_lower, step_id) for row in event.rows)
