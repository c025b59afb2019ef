"""The GM's page for one place on a map."""

from functools import partial

from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.places import MarkerForm, MoorForm
from movement_site.maps.models import Marker
from movement_site.maps.operations import hex_places, markers
from movement_site.maps.places import load_cards
from movement_site.ui.http import Request, posted


@campaign_view("GET", "POST", gm_only=True)
def edit(request: Request, seat: Seat, marker_id: int) -> HttpResponse:
    marker = seat.get(Marker, marker_id)
    form = MarkerForm(marker, posted(request))

    def save(change: Change) -> str:
        given = form.cleaned_data
        if given.get("hex", marker.hex) != marker.hex:
            hex_places.require_hex(change, marker.map, given["hex"], "hex")
            markers.move(change, marker, given["hex"])
        return markers.edit(change, marker, given["name"], note=given["note"], is_secret=given["is_secret"])

    if submit(request, seat, save, form):
        return redirect(marker)
    return _page(request, seat, marker, form, MoorForm(seat, None))


@campaign_view("POST", gm_only=True)
def moor(request: Request, seat: Seat, marker_id: int) -> HttpResponse:
    marker, form = seat.get(Marker, marker_id), MoorForm(seat, posted(request))
    if submit(request, seat, lambda change: markers.moor(change, marker, form.vessel), form):
        return redirect(marker)
    return _page(request, seat, marker, MarkerForm(marker, None), form)


@campaign_view("POST", gm_only=True)
def take_off(request: Request, seat: Seat, marker_id: int) -> HttpResponse:
    marker = seat.get(Marker, marker_id)
    submit(request, seat, partial(markers.take_off, marker=marker))
    return redirect(marker.map)


def _page(
    request: Request, seat: Seat, marker: Marker, form: MarkerForm, moor_form: MoorForm
) -> HttpResponse:
    context = {"seat": seat, "card": load_cards(seat, [marker])[0], "form": form, "moor_form": moor_form}
    return render(request, "maps/place.html", context, status=422 if form.errors or moor_form.errors else 200)
