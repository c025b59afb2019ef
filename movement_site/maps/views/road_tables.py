"""A table of roads: making a map of one, adding one to a map, and exporting a map as one."""

from functools import partial
from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import slugify

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.campaigns.submit import submit
from movement_site.maps.forms.road_tables import NewRoadMapForm, RoadTableForm
from movement_site.maps.loading import ROAD_MAP_SIZE, load_road_map, load_visible_map, paper_size
from movement_site.maps.models import Map
from movement_site.maps.operations import road_tables
from movement_site.maps.overlay import Overlay
from movement_site.maps.road_tiles import road_tiles
from movement_site.roster.models import Place
from movement_site.ui.http import Request, attachment, posted
from rules.importing import road_table
from rules.importing.names import likeness
from rules.maps.hexmap import HexMap
from rules.maps.road_rows import rows_of, with_rows
from rules.maps.roadmap import RoadMap, Spot
from rules.text import files


def has_road_table(request: Request) -> bool:
    """Return whether the maps page's upload box was sent a table of roads."""
    data = files.as_bytes(request.POST.get("text", ""))
    if file := request.FILES.get("file"):
        data = file.read(files.MAX_BYTES + 1)
        file.seek(0)
    return b"text-mapper" not in data and road_table.is_road_table(data)


@campaign_view("GET", "POST", gm_only=True)
def new(request: Request, seat: Seat) -> HttpResponse:
    return table_page(request, seat, Map(has_hexes=False))


@campaign_view("GET", "POST", gm_only=True)
def add(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    map = seat.get(Map, map_id)
    return redirect(map) if map.has_hexes else table_page(request, seat, map)


def table_page(request: Request, seat: Seat, map: Map) -> HttpResponse:
    """Show what a table would make of a map, which may be unsaved. Save it if that has been shown already."""
    is_new, terrain = not map.pk, seat.system.terrain
    drawn = RoadMap() if is_new else load_road_map(seat, map)
    known = [
        *seat.visible(Place).values_list("name", flat=True),
        *(place.name for place in drawn.places.values()),
    ]
    form = (NewRoadMapForm if is_new else RoadTableForm)(
        terrain, known, posted(request), request.FILES or None
    )
    context: dict[str, Any] = {"seat": seat, "form": form, "target": None if is_new else map}
    if form.is_valid() and form.table:
        table = road_table.without_repeats(form.table, drawn)
        whole = with_rows(drawn, table.places, table.roads, ROAD_MAP_SIZE if is_new else paper_size(map))
        if request.POST.get("save") == form.mark:
            for name in ("name", "is_revealed", "hidden") if is_new else ():
                setattr(map, name, form.cleaned_data[name])
            if submit(request, seat, partial(road_tables.add, map=map, drawn=drawn, whole=whole), form):
                # A request that was repeated made nothing.
                return redirect(map) if map.pk else redirect("maps", seat.campaign.pk)
        hollow = _unseen_places(seat, map, drawn, whole)
        context |= {
            "table": table,
            "new_places": len(whole.places) - len(drawn.places),
            "was_changed": request.POST.get("save") not in (None, form.mark),
            "tiles": road_tiles(whole, unseen_places=hollow),
            "hollow_places": hollow,
            "overlay": Overlay(HexMap({}), terrain, whole.unit_miles, road_map=whole),
        }
    return render(request, "maps/road_table.html", context, status=422 if form.errors else 200)


def _unseen_places(seat: Seat, map: Map, drawn: RoadMap, whole: RoadMap) -> set[Spot]:
    """Return the places of a preview that are secret or, on a saved map, in country that is not revealed."""
    secrets = {likeness(place.name) for place in seat.visible(Place).filter(hidden=True)}
    new = {spot: place for spot, place in whole.places.items() if spot not in drawn.places}
    unseen = {spot for spot, place in new.items() if likeness(place.name) in secrets}
    if map.pk:
        visible_map = load_visible_map(seat, map)
        dark = {*visible_map.unseen}
        unseen |= {spot for spot, place in new.items() if map.layout.hex_under(place.point) in dark}
        unseen |= {*visible_map.unseen_places}
    return unseen


def export(seat: Seat, map: Map) -> HttpResponse:
    """Return what the seat may know of a map with no hexes, as a CSV file."""
    road_map = load_visible_map(seat, map).road_map or RoadMap()
    names = [place.name for place in road_map.places.values()]
    data = road_table.write(names, rows_of(road_map), seat.system.terrain.names)
    return attachment(data, "text/csv; charset=utf-8", f"{slugify(map.name) or 'map'}.csv")
