"""What every page that shows a map has. The map's picture is sent once, and then only as it changes."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from movement_site.campaigns.access import Seat, campaign_view
from movement_site.maps.loading import VisibleMap, load_visible_map
from movement_site.maps.models import Map
from movement_site.maps.overlay import Overlay
from movement_site.maps.road_tiles import RoadTile, road_tiles
from movement_site.maps.tiles import Tile, tiles
from movement_site.ui.http import Request

LAYERS = ("ground", "names", "places")


def has_picture(request: Request) -> bool:
    """Return whether a request comes from a page that has been sent the map's picture already."""
    # A live refresh asks for a whole page, but like every request by htmx it says where it is.
    return bool(request.htmx or request.htmx.current_url)


def page_context(
    request: Request, seat: Seat, visible_map: VisibleMap, overlay: Overlay, *, fog: bool = False
) -> dict[str, Any]:
    """Return the context that every page with a map needs.

    With `fog`, the picture also marks what the players have not seen, and the unsure guesses.
    """
    return {
        "seat": seat,
        "map": visible_map.map,
        "overlay": overlay,
        "tiles": None if has_picture(request) else tiles_of(visible_map, fog=fog),
        "undo_next": request.get_full_path(),
    }


def tiles_of(visible_map: VisibleMap, *, fog: bool) -> Sequence[Tile | RoadTile]:
    """Return the picture of a map of either kind."""
    unseen = visible_map.unseen if fog else ()
    if visible_map.road_map:
        return road_tiles(visible_map.road_map, unseen, visible_map.unseen_places)
    return tiles(visible_map.hex_map, unseen, visible_map.unsure if fog else ())


def render_page(request: Request, template: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    """Render a page, or for htmx only its workbench."""
    return render(request, template + ("#workbench" if request.htmx else ""), context, status=status)


@campaign_view("GET")
def changed_tiles(request: Request, seat: Seat, map_id: int) -> HttpResponse:
    """Return every tile's mark, and the tiles whose marks the page does not say it has."""
    visible_map, had = load_visible_map(seat, seat.get(Map, map_id)), request.GET.get("have", "").split()
    current = tiles_of(visible_map, fog=bool(request.GET.get("fog")))
    fresh = {"tiles": [tile for tile in current if tile.mark not in had]}
    layers = {layer: render_to_string(f"maps/picture.html#{layer}", fresh) for layer in LAYERS}
    return JsonResponse({"marks": [tile.mark for tile in current], "layers": layers})
