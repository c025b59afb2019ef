"""The page on which the GM draws a map."""

from functools import partial

from django.contrib import messages
from django.db.models import Q
from django.http import HttpResponse

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.changes import Change
from movement_site.campaigns.models import Event
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.drawing import DrawForm
from movement_site.maps.loading import VisibleMap, load_visible_map
from movement_site.maps.models import Chunk, Line, Map, Marker
from movement_site.maps.operations import drawing, guessing, hex_places
from movement_site.maps.overlay import Overlay
from movement_site.maps.views.page import page_context, render_page
from movement_site.maps.views.tracing import trace
from movement_site.roster.models import Place
from movement_site.ui.http import Request, posted
from rules.text import words
from rules.text.refusals import Refused

EVENTS_SEARCHED = 200
UNSURE_LISTED = 4


@campaign_view("GET", "POST", gm_only=True)
def draw(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    map = seat.get(Map, map_id)
    if not map.has_hexes:
        return trace(request, seat, map)
    is_filling_in = "fill_in" in request.POST
    form = DrawForm(seat.system.terrain, map.layout, None if is_filling_in else posted(request))

    def apply(change: Change) -> str:
        given = form.cleaned_data
        if given["tool"] == drawing.PLACE:
            return hex_places.put(
                change, map, given["hexes"][0], given["name"], given["note"], given["is_secret"]
            )
        return drawing.apply(change, map, given["tool"], given["hexes"], given.get("name", ""))

    if is_filling_in:
        _fill_in(request, seat, map)
    elif submit(request, seat, apply, form):
        kept = {name: form.cleaned_data.get(name) for name in ("tool", "is_wide", "is_secret")}
        form = DrawForm(seat.system.terrain, map.layout, initial=kept)
    visible_map = load_visible_map(seat, map)
    overlay = Overlay.over(seat, visible_map)
    context = page_context(request, seat, visible_map, overlay, fog=True)
    context |= {"form": form, "last_stroke": _last_stroke(seat, map), "unsure": _listed(visible_map)}
    context["places_to_put"] = seat.visible(Place).exclude(markers__map=map)
    return render_page(request, "maps/draw.html", context, 422 if form.errors else 200)


def _fill_in(request: Request, seat: Seat, map: Map) -> None:
    try:
        guesses = guessing.guess(seat, map)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return
    submit(request, seat, partial(guessing.fill_in, map=map, guesses=guesses))
    if not messages.get_messages(request):  # as neither a change nor a refusal has been announced
        messages.info(request, "The guesses are the same as before. Paint any that are wrong, and try again.")


def _listed(visible_map: VisibleMap) -> str:
    """Return the numbers of the first few unsure hexes, for a GM who types them."""
    numbers = [*map(visible_map.map.layout.number, sorted(visible_map.unsure))]
    return words.listed(numbers, most=UNSURE_LISTED)


def _last_stroke(seat: Seat, map: Map) -> Event | None:
    """Return the latest stroke that has not been undone, so that Undo can be pressed again and again."""
    recent = seat.events().filter(revision__gt=seat.campaign.revision - EVENTS_SEARCHED)
    is_drawn = Q(rows__0__model__in=[model._meta.label_lower for model in (Chunk, Line, Marker)])
    is_drawn &= Q(rows__0__after__map_id=map.pk) | Q(rows__0__before__map_id=map.pk)
    # A place is written before its marker.
    is_placed = Q(rows__0__model=Place._meta.label_lower, rows__1__model=Marker._meta.label_lower)
    is_placed &= Q(rows__1__after__map_id=map.pk, rows__1__before__map_id__isnull=True)
    return recent.filter(is_drawn | is_placed, undoes=None, undone_by=None).defer("rows").first()
