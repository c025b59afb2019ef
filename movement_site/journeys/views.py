from collections import defaultdict
from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.journeys import operations
from movement_site.journeys.forms import JourneyForm, leg_rows, saved_data
from movement_site.journeys.models import Journey, Leg
from movement_site.journeys.timing import time_journey
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Group
from movement_site.ui.http import Request, as_id, posted
from movement_site.ui.live import render_live


@campaign_view("GET")
def index(request: Request, seat: Seat) -> HttpResponse:
    roster, legs = load_roster(seat), defaultdict(list)
    for leg in seat.visible(Leg):
        legs[leg.journey_id].append(leg)
    plans = [
        (journey, roster.groups.get(journey.group_id or 0), time_journey(roster, journey, legs[journey.pk]))
        for journey in seat.visible(Journey)
    ]
    return render(request, "journeys/index.html", {"seat": seat, "plans": plans})


@campaign_view("POST")
def new(request: Request, seat: Seat) -> HttpResponse:
    chosen = as_id(request.POST.get("group", ""))
    group = seat.visible(Group).first() if chosen is None else seat.get(Group, chosen)
    journey = Journey(name="New journey", group=group, options=seat.system.travel_options().model_dump())
    first_leg = leg_rows(load_roster(seat), {"legs": f"add:{seat.system.legs[0].slug}"}).forms[0]
    submit(request, seat, lambda change: operations.create(change, journey, [first_leg.draft()]), first_leg)
    # A repeated request made nothing, and has no plan of its own to open.
    return redirect(journey) if journey.pk else redirect("journeys", seat.campaign.pk)


@campaign_view("GET", "POST")
def plan(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    """Times the plan as it is typed. Only the button named `save` writes it."""
    journey, roster = seat.get(Journey, journey_id), load_roster(seat)
    legs = list(seat.visible(Leg).filter(journey=journey))
    data = posted(request) or saved_data(roster, journey, legs)
    form, rows = JourneyForm(roster, data), leg_rows(roster, data)

    opened = data.get("opened", "") if request.method == "POST" else operations.saved_digest(journey)
    itinerary, is_unsaved = None, request.method == "POST"
    if form.is_valid() and rows.is_valid():
        draft, drafted_legs = form.draft(), [row.draft() for row in rows]
        itinerary = time_journey(roster, draft, drafted_legs)
        is_unsaved = operations.differs([journey, *legs], [draft, *drafted_legs])
        if "save" in data:
            save = partial(operations.update, journey=journey, draft=draft, legs=drafted_legs, opened=opened)
            is_unsaved = not submit(request, seat, save)
            if not is_unsaved and not request.htmx:
                return redirect(journey)
            journey = seat.get(Journey, journey_id)
            opened = operations.saved_digest(journey)

    context = {
        "seat": seat,
        "journey": journey,
        "form": form,
        "rows": rows,
        "leg_kinds": {kind.slug: kind.title for kind in seat.system.legs},
        "itinerary": itinerary,
        "is_unsaved": is_unsaved,
        "opened": opened,
    }
    redraw = rows.were_rearranged or "save" in data
    return render_live(request, "journeys/plan.html", context, [form, *rows], redraw=redraw)


@campaign_view("POST")
def remove(request: Request, seat: Seat, journey_id: int) -> HttpResponse:
    journey = seat.get(Journey, journey_id)
    submit(request, seat, lambda change: operations.remove(change, journey))
    return redirect("journeys", seat.campaign.pk)
