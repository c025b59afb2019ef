"""Changing the order of turns."""

from functools import partial

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.encounters.models import Combatant
from movement_site.encounters.operations import combatants
from movement_site.encounters.views.page import tracker_afresh
from movement_site.ui.http import Request


@campaign_view("POST", gm_only=True)
def reorder(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    row = seat.get(Combatant, combatant_id)
    submit(request, seat, partial(combatants.shift, row=row, by=1 if "later" in request.POST else -1))
    return tracker_afresh(request, seat, row.encounter)
