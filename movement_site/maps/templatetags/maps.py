"""How a journey's pages link to its map, though journeys know nothing of maps."""

from django import template

from movement_site.campaigns.access import Seat
from movement_site.journeys.models import Journey
from movement_site.maps.models import Route

register = template.Library()


@register.filter
def route_of(seat: Seat, journey: Journey) -> Route | None:
    """Return a journey's route on a map, if it has one that the seat may see."""
    return seat.visible(Route).filter(journey=journey).select_related("map").first()
