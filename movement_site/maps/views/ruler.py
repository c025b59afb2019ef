"""The page that measures a line on a map."""

from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.maps.forms.ruler import RulerForm
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Map
from movement_site.maps.overlay import Overlay
from movement_site.maps.views.page import page_context
from movement_site.roster.loading import load_roster
from movement_site.ui.http import Request, queried
from movement_site.ui.live import render_live


@campaign_view("GET")
def measure(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    roster, visible_map = load_roster(seat), load_visible_map(seat, seat.get(Map, map_id))
    opening = {"group": str(roster.own_group.pk) if roster.own_group else ""}
    form = RulerForm(roster, visible_map, opening | queried(request))
    overlay = Overlay.over(seat, visible_map)
    context = page_context(request, seat, visible_map, overlay)
    overlay.follow_all(visible_map.tracks, roster.own_group)
    context |= {"form": form, "measurement": form.measurement()}
    if form.is_valid():
        context["group"] = roster.groups[int(form.cleaned_data["group"])]
    return render_live(request, "maps/ruler.html", context, [form], redraw=True)
