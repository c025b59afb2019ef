"""The page that lists a campaign's maps and journeys."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.journeys.forecast import forecasts_of
from movement_site.journeys.loading import load_plans
from movement_site.journeys.models import Journey
from movement_site.maps.models import Map
from movement_site.roster.loading import load_roster
from movement_site.ui.http import Request

PLANS_A_PAGE = 12


@campaign_view("GET")
def travel(request: Request, seat: Seat) -> HttpResponse:
    """Show the maps, and a page of journeys with the forecast of each."""
    roster = load_roster(seat)
    page = Paginator(seat.visible_with_marks(Journey), PLANS_A_PAGE).get_page(request.GET.get("page"))
    forecasts = forecasts_of(roster, load_plans(seat, list(page)))
    context = {
        "seat": seat,
        "roster": roster,
        "maps": seat.visible(Map),
        "page": page,
        "forecasts": forecasts,
    }
    return render(request, "home/travel.html", context)
