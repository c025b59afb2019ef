"""The posts that play an encounter."""

from functools import partial

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import commit
from movement_site.campaigns.models import Event
from movement_site.campaigns.repeats import request_key
from movement_site.encounters.forms.turns import ActionPanel
from movement_site.encounters.loading import load_encounter
from movement_site.encounters.models import Combatant, Encounter
from movement_site.encounters.operations import steps
from movement_site.encounters.views.page import tracker_page
from movement_site.ui.http import Request, posted
from rules.text.refusals import Refused


def _after_step(request: Request, panel: ActionPanel, event: Event | None) -> HttpResponse:
    """Answer a step with the tracker, and load as little as possible.

    Most steps are the only change since the encounter was read, and touch only the combatants and the story.
    """
    before, seat = panel.loaded, panel.loaded.seat
    if not request.htmx:
        return redirect(before.encounter)
    is_plain = False
    if event and event.revision == before.revision + 1 == seat.campaign.revision:
        request.revision_made = event.revision
        is_plain = not any(row["model"].startswith("roster.") for row in event.rows)
    if is_plain:
        loaded = load_encounter(seat, before.encounter, after=before)
    else:
        loaded = load_encounter(seat, seat.get(Encounter, before.encounter.pk))
    return tracker_page(request, loaded, has_moved_on=True, picked=panel.row.pk if panel.row else None)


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
        dice, version = steps.Dice({**sent, "dice": "rest"}), sent.get("version", "")
        play = partial(
            steps.play, loaded=panel.loaded, row=row, version=version, action=panel.action, dice=dice
        )
        try:
            # Not `submit`: the page says what happened, and a notice would lie over the next options.
            event = commit(seat, play, request_key(request))
        except Refused as refusal:
            messages.error(request, str(refusal))
            # The refused step may have written to the rows that were loaded.
            panel = ActionPanel(load_encounter(seat, encounter), row, sent)
        else:
            return _after_step(request, panel, event)
    is_stale = row and sent.get("version") != str(row.version)
    return tracker_page(request, panel.loaded, None if is_stale else panel)
