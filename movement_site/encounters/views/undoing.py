"""Going back in an encounter."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.encounters.models import Combatant, Encounter, EncounterStep
from movement_site.encounters.operations import undoing
from movement_site.encounters.views.page import tracker_afresh
from movement_site.ui.http import Request, as_id
from rules.text.words import count

STEPS_LISTED = 5  # of those that would go


@campaign_view("GET", "POST", gm_only=True)
def take_back(request: Request, seat: Seat, encounter_id: int, step_id: int) -> HttpResponse:
    """Ask whether to undo a step and all since. A post undoes them, if the page knew of them all."""
    encounter = seat.get(Encounter, encounter_id)
    if (step := encounter.steps.filter(pk=step_id).first()) is None:
        messages.error(request, undoing.UNDONE_ALREADY)
        return tracker_afresh(request, seat, encounter)
    if request.method == "GET":
        return _ask(request, seat, encounter, step)
    newest_shown, how_many = as_id(request.POST.get("newest", "")) or 0, undoing.steps_from(step).count()
    submit(
        request,
        seat,
        partial(undoing.take_back, encounter=encounter, step_id=step_id, newest_shown=newest_shown),
        notice=_undid(how_many),
    )
    return tracker_afresh(request, seat, encounter)


def _ask(request: Request, seat: Seat, encounter: Encounter, step: EncounterStep) -> HttpResponse:
    going = undoing.steps_from(step)
    how_many, first = going.count(), list(going.reverse()[:STEPS_LISTED])
    context = {
        "seat": seat,
        "encounter": encounter,
        "how_many": how_many,
        "first": first,
        "unlisted": how_many - len(first),
        "newest": going.first(),
        "kept": encounter.steps.filter(event_number__lt=step.event_number).first(),
    }
    return render(request, "encounters/take_back.html", context)


@campaign_view("POST")
def take_back_own(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    """Undo the last step, which a player took for their own combatant."""
    row, step_id = seat.get_editable(Combatant, combatant_id), as_id(request.POST.get("step", "")) or 0
    submit(request, seat, partial(undoing.take_back_own, row=row, step_id=step_id), notice=_undid(1))
    return tracker_afresh(request, seat, row.encounter)


def _undid(how_many: int) -> str:
    return f"Undid {count(how_many, 'step')}. To bring {'it' if how_many == 1 else 'them'} back:"
