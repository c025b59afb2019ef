"""The page that lays a hex key on to a map."""

from django.http import Http404, HttpResponse
from django.shortcuts import render

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.keys import KeyForm
from movement_site.maps.loading import load_hex_map
from movement_site.maps.models import Map
from movement_site.maps.operations import keys
from movement_site.ui.http import Request, posted


@campaign_view("GET", "POST", gm_only=True)
def lay(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    map = seat.get(Map, map_id)
    if not map.has_hexes:
        raise Http404
    form = KeyForm(seat.system.terrain, load_hex_map(seat, map)[0], posted(request), request.FILES or None)
    is_laid = submit(request, seat, lambda change: keys.lay(change, map, form.cleaned_data["key"]), form)
    context = {"seat": seat, "map": map, "form": form, "laid": is_laid and form.cleaned_data.get("key")}
    return render(request, "maps/key.html", context, status=422 if form.errors else 200)
