"""The chronicle, as a page and as a Markdown file."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.text import slugify

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.journeys.models import Journey
from movement_site.today.chronicle import as_markdown, chronicle, dates
from movement_site.ui.http import Request, as_id, attachment

DATES_A_PAGE = 30


@campaign_view("GET")
def story(request: Request, seat: Seat) -> HttpResponse:
    """Show the chronicle, or with `?journey=` the days of one journey."""
    journey_id = as_id(request.GET.get("journey", ""))
    journey = seat.get(Journey, journey_id) if journey_id else None
    page = Paginator(dates(seat, journey)[::-1], DATES_A_PAGE).get_page(request.GET.get("page"))
    context = {"seat": seat, "journey": journey, "page": page, "story": chronicle(seat, list(page), journey)}
    return render(request, "today/chronicle.html", context)


@campaign_view("GET")
def download(request: Request, seat: Seat) -> HttpResponse:
    """Download the chronicle. With `?for=players`, a GM gets the version that the players would."""
    name, suffix = seat.campaign.name, ""
    if seat.is_gm and request.GET.get("for") == "players":
        seat, suffix = seat.as_player(), "-for-players"
    text = as_markdown(name, chronicle(seat, dates(seat)))
    return attachment(text, "text/markdown; charset=utf-8", f"{slugify(name) or 'chronicle'}{suffix}.md")
