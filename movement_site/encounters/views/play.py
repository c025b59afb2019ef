"""The posts that play an encounter."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import commit
from movement_site.campaigns.models import Event
from movement_site.campaigns.repeats import request_key
from movement_site.campaigns.submit import submit
from movement_site.encounters.forms.orders import step_ordered
from movement_site.encounters.forms.turns import ActionPanel
from movement_site.encounters.loading import LoadedEncounter, load_encounter
from movement_site.encounters.models import Combatant, Encounter
from movement_site.encounters.operations import revealing, steps
from movement_site.encounters.views.page import tracker_afresh, tracker_page
from movement_site.ui.http import Request, as_id, posted
from rules.text.refusals import Refused


def _take(
    request: Request, loaded: LoadedEncounter, row: Combatant | None, step: steps.Step
) -> HttpResponse | None:
    """Take a step, and answer with the tracker. If it is refused, leave a message and return None."""
    sent = posted(request) or {}
    dice, version = steps.Dice({**sent, "dice": "rest"}), sent.get("version", "")
    play = partial(steps.play, loaded=loaded, row=row, version=version, step=step, dice=dice)
    try:
        # Not `submit`: the page says what happened, and a notice would lie over the next options.
        event = commit(loaded.seat, play, request_key(request))
    except Refused as refusal:
        messages.error(request, str(refusal))
        return None
    if not request.htmx:
        return redirect(loaded.encounter)
    return tracker_page(
        request, _reloaded(request, loaded, event), has_moved_on=True, picked=row.pk if row else None
    )


def _reloaded(request: Request, before: LoadedEncounter, event: Event | None) -> LoadedEncounter:
    """Return an encounter as a step has left it, and load as little as possible.

    Most steps are the only change since the encounter was read, and touch nothing on the roster.
    """
    seat = before.seat
    if event and event.revision == before.revision + 1 == seat.campaign.revision:
        request.revision_made = event.revision
        if not any(
            row["model"].startswith("roster.") or row["model"] == "encounters.encounter" for row in event.rows
        ):
            return load_encounter(seat, before.encounter, after=before)
    return load_encounter(seat, seat.get(Encounter, before.encounter.pk))


@campaign_view("POST", gm_only=True)
def order_side(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    """Move a whole side, or repeat the last round."""
    encounter, step = seat.get(Encounter, encounter_id), step_ordered(request.POST)
    reply = _take(request, load_encounter(seat, encounter), None, step) if step else None
    return reply or tracker_afresh(request, seat, encounter)


@campaign_view("POST", gm_only=True)
def reveal(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    """Reveal what a button names: "combatants" or "features", and then their ids."""
    encounter, (kind, *ids) = seat.get(Encounter, encounter_id), request.POST.get("what", "").split(" ")
    submit(
        request,
        seat,
        partial(revealing.reveal, encounter=encounter, kind=kind, ids=[*filter(None, map(as_id, ids))]),
    )
    return tracker_afresh(request, seat, encounter)


@campaign_view("POST")
def take_turn(request: Request, seat: Seat, combatant_id: int) -> HttpResponse:
    row = seat.get_editable(Combatant, combatant_id)
    return _choose(request, seat, row.encounter, row)


@campaign_view("POST", gm_only=True)
def make_call(request: Request, seat: Seat, encounter_id: int) -> HttpResponse:
    """Take one of the GM's options, which concern no one combatant."""
    return _choose(request, seat, seat.get(Encounter, encounter_id), None)


def _choose(request: Request, seat: Seat, encounter: Encounter, row: Combatant | None) -> HttpResponse:
    """Answer a post from a panel of options.

    A button named `option` takes a step; any other post only shows what would follow.
    """
    sent = posted(request) or {}
    panel = ActionPanel(load_encounter(seat, encounter), row, sent)
    if sent.get("option") and panel.is_valid:
        if reply := _take(request, panel.loaded, row, panel.step):
            return reply
        # The refused step may have written to the rows that were loaded.
        panel = ActionPanel(load_encounter(seat, encounter), row, sent)
    is_stale = row and sent.get("version") != str(row.version)
    return tracker_page(request, panel.loaded, None if is_stale else panel)
