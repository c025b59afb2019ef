"""How a journey's or a place's pages link to its map, though they know nothing of maps."""

from django import template

from movement_site.campaigns.access import Seat
from movement_site.journeys.models import Journey
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Marker, Route
from movement_site.roster.models import Place

register = template.Library()


@register.filter
def route_of(seat: Seat, journey: Journey) -> Route | None:
    """Return a journey's route on a map, if it has one that the seat may see."""
    return seat.visible(Route).filter(journey=journey).select_related("map").first()


@register.filter
def markers_of(seat: Seat, place: Place) -> list[Marker]:
    """Return a place's markers, on each map where the seat can see it."""
    markers = seat.visible(Marker).filter(place=place).select_related("map")
    return [
        marker for marker in markers if seat.is_gm or marker in load_visible_map(seat, marker.map).markers
    ]
