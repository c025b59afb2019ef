"""Changing the order of turns."""

from functools import partial

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.encounters.models import Combatant, Encounter
from movement_site.encounters.operations import order
from movement_site.encounters.views.page import tracker_afresh
from movement_site.ui.http import Request, as_id


@campaign_view("POST", gm_only=True)
def reorder(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    """Move a combatant `earlier` or `later` by one place, or to `before` another's id or "end"."""
    row = seat.get(Combatant, combatant_id)
    if before := request.POST.get("before"):
        next_id = None if before == "end" else as_id(before) or 0
        submit(request, seat, partial(order.put_before, row=row, next_id=next_id))
    else:
        submit(request, seat, partial(order.shift, row=row, by=1 if "later" in request.POST else -1))
    return tracker_afresh(request, seat, row.encounter)


@campaign_view("POST", gm_only=True)
def by_side(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    encounter, is_by_side = seat.get(Encounter, encounter_id), request.POST.get("by_side") == "true"
    submit(request, seat, partial(order.take_turns_by_side, encounter=encounter, is_by_side=is_by_side))
    return tracker_afresh(request, seat, encounter)
