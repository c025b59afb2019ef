"""The GM's posts from a grid: a stroke of the brush, and a dragged token."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change, Operation
from movement_site.campaigns.submit import submit
from movement_site.encounters.forms.grid import PaintForm, PutForm
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import dragging, painting
from movement_site.encounters.views.page import tracker_afresh
from movement_site.ui.forms import Form
from movement_site.ui.http import Request, posted


@campaign_view("POST", gm_only=True)
def paint(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter = seat.get(Encounter, encounter_id)
    loaded = load_encounter(seat, encounter)
    form = PaintForm(loaded, posted(request))

    def stroke(change: Change) -> str:
        brush, cells = form.cleaned_data["brush"], form.cleaned_data["cells"]
        return (
            painting.paint(change, loaded, brush, cells)
            if brush
            else painting.erase(change, encounter, cells)
        )

    return _answer(request, seat, encounter, form, stroke, "paint")


@campaign_view("POST", gm_only=True)
def put(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    loaded = load_encounter(seat, seat.get(Encounter, encounter_id))
    form = PutForm(loaded, posted(request))

    def drop(change: Change) -> str:
        return dragging.put(change, loaded, form.cleaned_data["who"], form.cleaned_data["cell"])

    return _answer(request, seat, loaded.encounter, form, drop, "move")


def _answer(
    request: Request, seat: Seat, encounter: Encounter, form: Form, operation: Operation, verb: str
) -> HttpResponse:
    """Submit a form, and reply with the tracker. With no script, a refused form gets a page of its own."""
    if not encounter.is_on_grid:
        messages.error(request, "This encounter is on the line, so it has no cells.")
    elif not submit(request, seat, operation, form):
        if not request.htmx:
            context = {"seat": seat, "encounter": encounter, "form": form, "verb": verb}
            return render(request, "encounters/cells.html", context, status=422)
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    return tracker_afresh(request, seat, encounter)
