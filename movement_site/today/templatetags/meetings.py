"""How the tracker learns that an encounter came from Today, though it knows nothing of Today."""

from django import template

from movement_site.campaigns.access import Seat
from movement_site.encounters.models import Encounter
from movement_site.today.models import Happening

register = template.Library()


@register.filter
def came_from_today(seat: Seat, encounter: Encounter) -> bool:
    """Return whether an encounter that is over has a line in the chronicle."""
    return seat.visible(Happening).filter(encounter=encounter).exists()
