"""A map's picture: taking one, choosing how to play on it, and sending its tiles."""

from functools import partial
from pathlib import PurePath
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.maps.backdrop import load_backdrop
from movement_site.maps.models import Map
from movement_site.maps.operations import pictures
from movement_site.pictures import storing
from movement_site.pictures.forms import PictureForm
from movement_site.pictures.pyramid import Square
from movement_site.pictures.views import submit_picture, tile_response
from movement_site.ui.http import Request, posted
from rules.text.limits import LONGEST_NAME
from rules.text.words import capitalised


def _map_name(file_name: str) -> str:
    name = " ".join(PurePath(file_name).stem.replace("-", " ").replace("_", " ").split()) or "New map"
    return capitalised(name)[:LONGEST_NAME]


def new_map(request: Request, seat: Seat, form: PictureForm) -> HttpResponse | None:
    """Make a map of a picture, and lead on to the two ways. Return None if that is refused."""
    map = Map(name=_map_name(form.cleaned_data["file"].name) if form.is_valid() else "")
    if not submit_picture(request, seat, form, partial(pictures.create, map=map)):
        return None
    # A request that was repeated made nothing.
    return redirect("map_ways", seat.campaign.pk, map.pk) if map.pk else redirect("maps", seat.campaign.pk)


def room_context(seat: Seat) -> dict[str, Any]:
    """Return what the maps page tells a GM of the room that pictures take, in megabytes."""
    used = storing.bytes_in(seat.campaign.pictures.all()) if seat.is_gm else 0
    if not used:
        return {}
    removed = storing.bytes_in(storing.removed_pictures(seat.campaign))
    figures = {"used": used, "removed": removed, "most": storing.MAX_CAMPAIGN_BYTES}
    return {"picture_room": {name: -(-size // storing.MEGABYTE) for name, size in figures.items()}}


@campaign_view("GET", gm_only=True)
def ways(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Show a map's picture, and ask whether it is played on hexes or on roads."""
    map = seat.get(Map, map_id)
    if (backdrop := load_backdrop(seat, map)) is None:
        return redirect(map)
    return render(request, "maps/ways.html", {"seat": seat, "map": map, "backdrop": backdrop})


@campaign_view("GET", "POST", gm_only=True)
def change_picture(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Add a picture to a map, or replace it."""
    map, form = seat.get(Map, map_id), PictureForm(posted(request), request.FILES or None)
    if submit_picture(request, seat, form, partial(pictures.set_picture, map=map)):
        map = seat.get(Map, map_id)
        backdrop = load_backdrop(seat, map)
        if backdrop and not backdrop.is_lined_up:
            return redirect("align_map", seat.campaign.pk, map.pk)
        return redirect(map)
    context = {"seat": seat, "map": map, "picture_form": form}
    return render(request, "maps/change_picture.html", context, status=422 if form.errors else 200)


@campaign_view("POST", gm_only=True)
def remove_picture(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    submit(request, seat, partial(pictures.remove_picture, map=seat.get(Map, map_id)))
    return redirect("map_settings", seat.campaign.pk, map_id)


@campaign_view("POST", gm_only=True)
def free_room(request: Request, seat: Seat) -> HttpResponse:
    submit(request, seat, pictures.free_room)
    return redirect("maps", seat.campaign.pk)


@campaign_view("GET")
def tile(request: Request, seat: Seat, map_id: int, level: int, across: int, down: int) -> HttpResponse:
    return tile_response(request, load_backdrop(seat, seat.get(Map, map_id)), Square(level, across, down))
