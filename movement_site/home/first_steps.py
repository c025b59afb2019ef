"""The three steps that lead a GM out of an empty campaign.

Whether a step is done is read from the campaign. The session holds only that this GM has seen the campaign
empty, so a campaign that is in play is never asked about, and costs no query.
"""

from typing import NamedTuple

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import Exists
from django.urls import reverse

from movement_site.campaigns.access import Seat
from movement_site.campaigns.models import Campaign, Invite
from movement_site.journeys.models import Journey
from movement_site.maps.models import Map
from movement_site.roster.models import Entry


class FirstStep(NamedTuple):
    """One thing for a new campaign's GM to do, and the page on which it is done."""

    title: str
    hint: str
    address: str
    is_done: bool


def _session_key(seat: Seat) -> str:
    return f"first-steps-{seat.campaign.pk}"


def steps_to_show(session: SessionBase, seat: Seat, *, is_roster_empty: bool) -> list[FirstStep]:
    """Return the steps, from when a GM sees an empty roster until they are all done or skipped."""
    if not seat.is_gm:
        return []
    if _session_key(seat) not in session:
        if not is_roster_empty:
            return []
        session[_session_key(seat)] = True
    steps = _load_steps(seat)
    if all(step.is_done for step in steps):
        stop_showing(session, seat)
        return []
    return steps


def stop_showing(session: SessionBase, seat: Seat) -> None:
    session.pop(_session_key(seat), None)


def _load_steps(seat: Seat) -> list[FirstStep]:
    campaign = seat.campaign
    has_party, has_map, has_journey, has_invite, has_others = Campaign.objects.values_list(
        Exists(seat.visible(Entry)),
        Exists(seat.visible(Map)),
        Exists(seat.visible(Journey)),
        Exists(Invite.open().filter(campaign=campaign)),
        Exists(seat.members().exclude(user=seat.user)),
    ).get(pk=campaign.pk)
    return [
        FirstStep(
            "Paste the party",
            "Paste your character sheets as they are, and see how fast the party goes.",
            reverse("import_roster", args=[campaign.pk]),
            has_party,
        ),
        FirstStep(
            "Add a map or a journey",
            "Upload or draw a map, or list the legs of a journey, and see when the party arrives.",
            reverse("journeys", args=[campaign.pk]),
            has_map or has_journey,
        ),
        FirstStep(
            "Invite the players",
            "With an invite’s link or QR code, players follow the game on their phones.",
            reverse("people", args=[campaign.pk]),
            has_invite or has_others,
        ),
    ]
