"""The page on which the GM lines up a grid of hexes with a map's picture."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.submit import submit
from movement_site.maps.backdrop import load_backdrop
from movement_site.maps.forms.alignment import AS_NOW, NUMBERED, AlignForm
from movement_site.maps.models import Map
from movement_site.maps.operations import alignment
from movement_site.maps.overlay import Overlay
from movement_site.maps.trial_grid import trial_grid
from movement_site.maps.views.page import has_picture
from movement_site.ui.fields import amount_text
from movement_site.ui.http import Request, posted, queried
from movement_site.ui.live import render_live
from rules.maps.hexmap import HexMap
from rules.pictures.placement import first_placement
from rules.text.refusals import Refused

USUAL_COLUMNS = "30"


@campaign_view("GET", "POST", gm_only=True)
def align(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Show the grid that the form gives over the picture; or save it, and go on to painting."""
    map = seat.get(Map, map_id)
    if not (map.has_hexes and (backdrop := load_backdrop(seat, map))):
        messages.error(request, "Only a map of hexes that has a picture can be lined up.")
        return redirect("map_settings", seat.campaign.pk, map.pk)
    size, present = (backdrop.picture.width, backdrop.picture.height), alignment.present_grid(backdrop)
    opening = {
        "method": AS_NOW if present else NUMBERED,
        "tops": "pointy" if map.layout.is_pointy else "flat",
        "columns": USUAL_COLUMNS,
        "is_trimmed": "true",
        "scale": amount_text(map.scale),
    }
    form = AlignForm(size, present, posted(request) or opening | queried(request))

    def save(change: Change) -> str:
        if form.unnumbered_clicks:
            raise Refused("Type this hex’s number.", f"number_{form.unnumbered_clicks[0]}")
        if form.grid is None:
            raise Refused("Click the centres of two hexes or more.")
        return alignment.line_up(change, map, form.grid, form.cleaned_data["scale"], form.bounds)

    form.is_valid()
    if request.method == "POST" and "preview" not in request.POST and submit(request, seat, save, form):
        return redirect("draw_map", seat.campaign.pk, map.pk)
    # The picture keeps still, as it was uploaded, and the grid moves over it.
    shown = first_placement(*size)
    overlay = Overlay(HexMap({}), seat.system.terrain, None, backdrop=replace(backdrop, placement=shown))
    for click, pixel in form.clicks.items():
        overlay.pin_at("stop", shown.on_map(pixel), str(click))
    context = {"seat": seat, "map": map, "form": form, "overlay": overlay, "pixel_size": repr(shown.a)}
    context["tiles"] = None if has_picture(request) else []
    if form.grid:
        context["trial"] = trial_grid(
            form.grid, form.hexes, size, form.clicks.values(), is_trimmed=bool(form.left_out)
        )
    return render_live(request, "maps/align.html", context, [form], redraw=True)
