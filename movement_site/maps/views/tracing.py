"""The page on which the GM draws a map of places and roads."""

from functools import partial

from django.http import Http404, HttpResponse
from django_htmx.http import replace_url

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change, Operation
from movement_site.campaigns.models import Event
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.tracing import JUNCTION, MOVE, PLACE, PickedPlaceForm, PickedRoadForm, TraceForm
from movement_site.maps.loading import load_visible_map, paper_size
from movement_site.maps.models import Chunk, Map, Marker, Road
from movement_site.maps.operations import markers, roads
from movement_site.maps.operations.drawing import CONCEAL, REVEAL
from movement_site.maps.overlay import Overlay
from movement_site.maps.views.page import page_context, render_page
from movement_site.roster.models import Place
from movement_site.ui.http import Request, as_id, posted
from rules.maps.geometry import hex_number
from rules.maps.roadmap import ROAD_KINDS, RoadMap
from rules.text.refusals import Refused

EVENTS_SEARCHED = 50
KEPT = ("tool", "terrain", "reach")  # from one use of a tool to the next


def trace(request: Request, seat: Seat, map: Map) -> HttpResponse:
    """Show the tools, and the place or road that the address picks. A post with `act` is for that one."""
    picked, data = _picked(seat, map, request.GET.get("picked", "")), posted(request)
    is_for_picked = data is not None and "act" in data
    form = TraceForm(seat.system.terrain, paper_size(map), None if is_for_picked else data)
    picked_form = _form_for(seat, picked, data if is_for_picked else None)
    if is_for_picked:
        if not (picked and picked_form):
            raise Http404
        if _act(request, seat, picked, picked_form):
            picked = _picked(seat, map, request.GET["picked"])
            picked_form = _form_for(seat, picked, None)
    elif submit(request, seat, partial(_use_tool, form=form, road=(road := Road(map=map))), form):
        kept = {name: request.POST[name] for name in KEPT if name in request.POST}
        form = TraceForm(seat.system.terrain, paper_size(map), None, initial=kept)
        # A new road is picked, so that its length can be typed over at once.
        picked = road if road.pk else None
        picked_form = _form_for(seat, picked, None)

    visible_map = load_visible_map(seat, map)
    overlay = Overlay.over(seat, visible_map)
    key = f"road-{picked.pk}" if isinstance(picked, Road) else picked.spot if picked else ""
    if isinstance(picked, Road):
        overlay.draw_line("picked", picked.points)
    elif picked:
        overlay.pin_at("stop", picked.point)
    address = f"{request.path}?picked={key}" if key else request.path
    context = page_context(request, seat, visible_map, overlay, fog=True) | {
        "form": form,
        "picked": picked,
        "picked_key": key,
        "picked_form": picked_form,
        "address": address,
        "choices": _choices(visible_map.road_map or RoadMap()),
        "roster_places": seat.visible(Place).exclude(markers__map=map).values_list("name", flat=True),
        "last_stroke": _last_change(seat, map),
    }
    has_errors = form.errors or (picked_form and picked_form.errors)
    response = render_page(request, "maps/trace.html", context, 422 if has_errors else 200)
    return replace_url(response, address) if request.htmx else response


def _picked(seat: Seat, map: Map, key: str) -> Marker | Road | None:
    """Return the road that "road-12" names, or the marker that has a spot."""
    if key.startswith("road-"):
        return seat.visible(Road).filter(map=map, pk=as_id(key.removeprefix("road-")) or 0).first()
    return seat.visible(Marker).filter(map=map, spot=key).first() if key and key.isprintable() else None


def _form_for(
    seat: Seat, picked: Marker | Road | None, data: dict[str, str] | None
) -> PickedPlaceForm | PickedRoadForm | None:
    if isinstance(picked, Road):
        return PickedRoadForm(seat.system.terrain, picked, data)
    return PickedPlaceForm(picked, data) if picked else None


def _act(request: Request, seat: Seat, picked: Marker | Road, form: PickedPlaceForm | PickedRoadForm) -> bool:
    """Save, turn or remove what is picked, and return whether that was accepted."""
    act = request.POST["act"]
    if act == "remove":
        removal: Operation = (
            partial(roads.remove, road=picked)
            if isinstance(picked, Road)
            else partial(markers.take_off, marker=picked)
        )
        return submit(request, seat, removal)

    def save(change: Change) -> str:
        if isinstance(picked, Marker):
            return markers.edit(change, picked, **form.cleaned_data)
        given = dict(form.cleaned_data)
        length = given.pop("miles") or 0
        return (roads.turn if act == "turn" else roads.edit)(change, picked, typed_length=length, **given)

    return submit(request, seat, save, form)


def _use_tool(change: Change, form: TraceForm, road: Road) -> str:
    """Use the form's tool. `road` is unsaved, and is the one that a tool for roads saves."""
    given, map = form.cleaned_data, road.map
    tool = given["tool"]
    if tool in ROAD_KINDS:
        return roads.trace(change, road, **form.road_values())
    if tool in (REVEAL, CONCEAL):
        return roads.brush(change, map, given["hexes"], tool == REVEAL)
    if tool == PLACE:
        return roads.add_place(change, map, given["name"], given["at"][0], given["note"], given["is_secret"])
    if tool == MOVE:
        return roads.move_place(change, map, given["name"], given["at"][0])
    if tool == JUNCTION:
        return roads.add_junction(change, map, given["at"][0])
    raise Refused("Click a place or a road, or choose one from the list.")


def _choices(road_map: RoadMap) -> dict[str, list[tuple[str, str]]]:
    """Return all that can be picked, as pairs of a label and a key under their headings."""
    name_of = road_map.name_of
    return {
        "Places": sorted((place.name, hex_number(spot)) for spot, place in road_map.places.items()),
        "Roads": sorted(
            (f"{name_of(road.start)} to {name_of(road.end)}, by {road.kind}", f"road-{road.id}")
            for road in road_map.roads
        ),
    }


def _last_change(seat: Seat, map: Map) -> Event | None:
    """Return the latest use of a tool that has not been undone, so that Undo can be pressed again and again.

    Those are the secret changes that write only to the map's parts and to the places on it.
    """
    recent = seat.events().filter(revision__gt=seat.campaign.revision - EVENTS_SEARCHED, hidden=True)
    places = {*seat.visible(Marker).filter(map=map).values_list("place", flat=True)}
    for event in recent.filter(undoes=None, undone_by=None).iterator(chunk_size=5):
        rows = [(row["model"], row["id"], row["after"] or row["before"]) for row in event.rows]
        on_map = [
            values.get("map_id") == map.pk or (model == Place._meta.label_lower and pk in places)
            for model, pk, values in rows
            if model in (row_type._meta.label_lower for row_type in (Chunk, Marker, Road, Place))
        ]
        if rows and len(on_map) == len(rows) and all(on_map):
            return event
    return None
