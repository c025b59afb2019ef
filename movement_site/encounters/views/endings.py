"""The posts that end an encounter and reopen it."""

from functools import partial

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.encounters.forms.endings import EndingForm
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import endings
from movement_site.encounters.views.page import tracker_afresh, tracker_page
from movement_site.ui.http import Request, posted


@campaign_view("POST", gm_only=True)
def end(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter, form = seat.get(Encounter, encounter_id), EndingForm(posted(request))
    if not form.is_valid():
        return tracker_page(request, load_encounter(seat, encounter), ending_form=form)
    submit(request, seat, partial(endings.end, encounter=encounter, ending=form.chosen()))
    return tracker_afresh(request, seat, encounter, has_moved_on=True)


@campaign_view("POST", gm_only=True)
def reopen(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter = seat.get(Encounter, encounter_id)
    submit(request, seat, partial(endings.reopen, encounter=encounter))
    return tracker_afresh(request, seat, encounter, has_moved_on=True)
