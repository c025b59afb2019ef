"""Setting the scale of a map of places and roads. A new picture becomes such a map by it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.tracing import ScaleForm
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map
from movement_site.maps.operations import roads
from movement_site.maps.overlay import Overlay
from movement_site.maps.views.page import page_context
from movement_site.ui.http import Request, posted
from rules.text.refusals import Refused


@campaign_view("GET", "POST", gm_only=True)
def set_up(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    map, form = seat.get(Map, map_id), ScaleForm(posted(request))
    try:
        values = roads.without_hexes(seat, map)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(map)
    if submit(request, seat, lambda change: roads.set_scale(change, map, form.scale), form):
        return redirect("draw_map", seat.campaign.pk, map.pk)
    has_scale = not map.has_hexes
    for name, value in values.items():  # to show it as it will be
        setattr(map, name, value)
    visible_map = load_visible_map(seat, map)
    overlay = Overlay.over(seat, visible_map)
    if not has_scale:
        overlay.hex_miles = None
    context = page_context(request, seat, visible_map, overlay) | {"form": form, "has_scale": has_scale}
    return render(request, "maps/scale.html", context, status=422 if form.errors else 200)
