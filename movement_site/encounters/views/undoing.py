"""Going back in an encounter."""

from django.contrib import messages
from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import undoing
from movement_site.encounters.views.page import tracker_afresh
from movement_site.ui.http import Request, as_id
from rules.text.refusals import Refused
from rules.text.words import count


@campaign_view("POST", gm_only=True)
def take_back(request: Request, seat: Seat, encounter_id: int, step_id: int) -> HttpResponse:
    """Undo a step, and all since that the page showed."""
    encounter, newest_shown = seat.get(Encounter, encounter_id), as_id(request.POST.get("newest", "")) or 0
    try:
        undone = undoing.take_back(seat, encounter, step_id, newest_shown)
    except Refused as refusal:
        messages.error(request, str(refusal))
    else:
        messages.success(request, f"Undid {count(undone, 'step')}.")
    return tracker_afresh(request, seat, encounter)
