"""How the tracker finds the encounter on Today that it was opened from, though it knows nothing of Today."""

from django import template

from movement_site.campaigns.access import Seat
from movement_site.encounters.models import Encounter
from movement_site.today.models import Meeting

register = template.Library()


@register.filter
def meeting_in(seat: Seat, encounter: Encounter) -> Meeting | None:
    return seat.visible(Meeting).filter(encounter=encounter).first() if seat.is_gm else None
