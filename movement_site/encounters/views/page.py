"""An encounter's tracker, which also answers every post that is made from it."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.encounters.forms.endings import EndingForm
from movement_site.encounters.forms.turns import ActionPanel
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import Encounter
from movement_site.encounters.story import load_story
from movement_site.encounters.tracker import Tracker
from movement_site.ui.http import Request, as_id, query_of_open_page


@campaign_view("GET")
def encounter(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    return tracker_page(request, load_encounter(seat, seat.get(Encounter, encounter_id)))


def tracker_page(
    request: Request,
    loaded: LoadedEncounter,
    sent: ActionPanel | None = None,
    *,
    has_moved_on: bool = False,
    picked: int | None = None,
    ending_form: EndingForm | None = None,
) -> HttpResponse:
    """Answer with the tracker. If turns go by side, `picked` or the address says whose options it shows."""
    in_address = _picked_in_address(request)
    tracker = Tracker(loaded, sent, picked or in_address)
    context = {
        "seat": loaded.seat,
        "encounter": loaded.encounter,
        "tracker": tracker,
        "story": load_story(loaded, request.GET.get("page")),
        "feature_kinds": loaded.encounter.feature_kinds,
        "has_moved_on": has_moved_on,
        "ending_form": ending_form,
        "undo_next": loaded.encounter.get_absolute_url(),
    }
    page = "encounters/ended.html" if loaded.encounter.ending else "encounters/encounter.html"
    template = page + ("#tracker" if request.htmx else "")
    is_refused = (sent and not sent.is_valid) or (ending_form and ending_form.errors)
    response = render(request, template, context, status=422 if is_refused else 200)
    if has_moved_on and in_address and not (tracker.current and tracker.current.id == in_address):
        replace_url(response, loaded.encounter.get_absolute_url())  # or they would go first in every round
    return response


def _picked_in_address(request: Request) -> int | None:
    """Return whom the tracker's address picks. A post from it has that address in a header."""
    query = request.GET or query_of_open_page(request)
    return as_id(query.get("who", ""))


def tracker_afresh(
    request: Request, seat: Seat, encounter: Encounter, *, has_moved_on: bool = False
) -> HttpResponse:
    """Answer a post with the tracker, loaded afresh."""
    if not request.htmx:
        return redirect(encounter)
    return tracker_page(
        request, load_encounter(seat, seat.get(Encounter, encounter.pk)), has_moved_on=has_moved_on
    )
