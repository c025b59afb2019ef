"""The campaign's dates in templates. Every template has these without loading."""

from django import template

from movement_site.campaigns.access import Seat
from movement_site.roster.clocks import FIRST_MORNING, own_group

register = template.Library()


@register.simple_tag(takes_context=True)
def own_date(context: template.Context) -> str:
    """Return the viewer's date. A page that has loaded the `roster` needs no query for it."""
    seat: Seat = context["seat"]
    group = context["roster"].own_group if "roster" in context else own_group(seat)
    return seat.campaign.calendar.date(group.day if group else FIRST_MORNING.day)


@register.filter
def dated(day: int, seat: Seat) -> str:
    """Return a day's date without its year."""
    return seat.campaign.calendar.date(day)
