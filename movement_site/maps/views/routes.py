"""The page that finds a route, and the post that makes a journey of it."""

from functools import partial
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.journeys.models import Journey
from movement_site.maps.forms.fields import place_text
from movement_site.maps.forms.routes import RouteForm
from movement_site.maps.loading import VisibleMap, load_visible_map
from movement_site.maps.models import Map, Marker
from movement_site.maps.operations import routes
from movement_site.maps.overlay import Overlay
from movement_site.maps.places import load_cards
from movement_site.maps.views.page import page_context
from movement_site.roster.loading import Roster, load_roster
from movement_site.ui.forms import submitted_values
from movement_site.ui.http import Request, as_id, posted, queried
from movement_site.ui.live import render_live
from rules.journeys.legs import Impassable
from rules.maps.road_routes import RoadRoute


def _opening(roster: Roster, visible_map: VisibleMap) -> dict[str, str]:
    """Return the values that the form opens with: the viewer's group, and where it is or has last been."""
    if (group := roster.own_group) is None:
        return {"group": ""}
    places = [track.passed[-1] for track in visible_map.tracks if track.group == group]
    if road_map := visible_map.road_map:
        names = [road_map.name_of(spot) for spot in places if spot in road_map.places]
        return {"group": str(group.pk)} | ({"start": names[0]} if names else {})
    start = next((place for place in places if place in visible_map.hex_map.terrain), None)
    return {"group": str(group.pk)} | (
        {} if start is None else {"start": place_text(visible_map.hex_map, start)}
    )


def _starting_at(visible_map: VisibleMap, place_id: int | None) -> dict[str, str]:
    """Return the form's start for a link from one of the roster's places, if the seat can see it there."""
    marker = next((marker for marker in visible_map.markers if marker.place_id == place_id), None)
    if marker is None:
        return {}
    return {
        "start": marker.place.name if visible_map.road_map else place_text(visible_map.hex_map, marker.hex)
    }


@campaign_view("GET")
def find(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Show the routes between two places, and how far the group can go from the first."""
    roster, visible_map = load_roster(seat), load_visible_map(seat, seat.get(Map, map_id))
    opening = _opening(roster, visible_map) | _starting_at(visible_map, as_id(request.GET.get("place", "")))
    form = RouteForm(roster, visible_map, opening | queried(request))
    overlay = Overlay.over(seat, visible_map)
    context = page_context(request, seat, visible_map, overlay) | {
        "roster": roster,
        "form": form,
        "submitted": submitted_values([form]),
    }
    overlay.follow_all(visible_map.tracks, roster.own_group)
    if journey_id := as_id(request.GET.get("journey", "")):
        overlay.draw_way_ahead(seat, visible_map, journey_id)
    if form.is_valid() and form.cleaned_data["start"] is not None:
        overlay.shade(form.reach())
        context["group_speed"] = roster.group_speed(form.travellers.group)
    if form.has_both_ends:
        try:
            proposals = form.proposals()
        except Impassable as cause:
            context["obstacle"] = str(cause)
        else:
            context["proposals"] = [
                (kind, proposal, proposal.answer(form.days_ahead)) for kind, proposal in proposals.items()
            ]
            for kind, proposal in reversed(proposals.items()):
                if isinstance(proposal.route, RoadRoute) and (road_map := visible_map.road_map):
                    overlay.draw_lines(
                        kind, [road_map.line_under(way.begins) for way in proposal.route.passages]
                    )
                else:
                    overlay.draw(kind, proposal.route.hexes)
            if "safest" in proposals:
                context["trade"] = proposals["safest"].trade_against(proposals["fastest"])
    _pin_places(overlay, form)
    context["place_cards"] = load_cards(seat, _picked(visible_map, form))
    return render_live(request, "maps/route.html", context, [form], redraw=True)


def _picked(visible_map: VisibleMap, form: RouteForm) -> list[Marker]:
    """Return the markers at the route's end, and then those at its start."""
    ends = dict.fromkeys(form.cleaned_data.get(name) for name in ("end", "start"))
    return [marker for spot in ends for marker in visible_map.markers if marker.hex == spot]


def _pin_places(overlay: Overlay, form: RouteForm) -> None:
    given = form.cleaned_data
    for number, place in enumerate(given.get("via", ()), 1):
        overlay.pin("stop", place, str(number))
    for name, kind, text in [("berth", "berth", ""), ("start", "stop", "A"), ("end", "stop", "B")]:
        if given.get(name) is not None:
            overlay.pin(kind, given[name], text)


@campaign_view("POST")
def plan(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Save the chosen route as a journey.

    The route is found again, so that nothing that the sender may not see can be asked for.
    """
    map, journey = seat.get(Map, map_id), Journey()
    form = RouteForm(load_roster(seat), load_visible_map(seat, map), posted(request) or {})
    try:
        if form.has_both_ends:
            proposals = form.proposals()
            chosen = proposals.get(request.POST.get("which", ""), proposals["fastest"])
            if submit(request, seat, partial(routes.plan, map=map, journey=journey, proposal=chosen)):
                return redirect(journey) if journey.pk else redirect("journeys", seat.campaign.pk)
    except Impassable as cause:
        messages.error(request, str(cause))
    return redirect(f"{map.get_absolute_url()}?{urlencode(submitted_values([form]))}")
