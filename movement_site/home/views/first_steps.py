"""Skipping what is left of a new campaign's first steps."""

from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.home.first_steps import stop_showing
from movement_site.ui.http import Request


@campaign_view("POST", gm_only=True)
def skip(request: Request, seat: Seat) -> HttpResponse:
    stop_showing(request.session, seat)
    return redirect("today", seat.campaign.pk)
