"""The places, as the roster lists them: each with a summary of what is there."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple, cast

from django.db.models import QuerySet
from django.dispatch import Signal

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Group, Item, Place
from movement_site.roster.operations.items import described
from rules.interface.system import System
from rules.loads.gear import from_thousandths
from rules.loads.worth import exact_worth
from rules.text import words

MAX_NAMED = 4

# Sent with a `seat` and a `group`. A receiver returns the places that the group stands in.
asking_where = Signal()


class PlaceSummary(NamedTuple):
    """What a place's row shows while it is closed."""

    place: Place
    things: str = "Nothing is here."
    weight: str = ""
    worth: str = ""

    @property
    def key(self) -> str:
        return f"place-{self.place.pk}"


def contents_of(seat: Seat, place: Place) -> QuerySet[Item]:
    """Return what a seat can see at a place."""
    return seat.visible(Item).filter(place=place).select_related("place", "bearer__group")


def places_at_hand(seat: Seat, group: Group) -> list[Place]:
    """Return the places that a group stands in, as far as the seat knows."""
    answers = asking_where.send(None, seat=seat, group=group)
    return [place for _, places in answers for place in cast("list[Place]", places)]


def nearest_first(seat: Seat, group: Group | None, places: Iterable[Place]) -> list[Place]:
    """Return some places, beginning with any that a group stands in."""
    offered = list(places)
    here = places_at_hand(seat, group) if group and offered[1:] else []
    return sorted(offered, key=lambda place: here.index(place) if place in here else len(here))


def place_rows(seat: Seat) -> list[PlaceSummary]:
    """Return a row for each place that a seat can see."""
    places = seat.visible(Place).in_bulk()
    items = list(seat.visible(Item).filter(place__in=places))
    for item in items:
        item.place = places[item.place_id]
    filled = {summary.place.pk: summary for summary in summaries(seat.system, items)}
    return [filled.get(pk) or PlaceSummary(place) for pk, place in places.items()]


def summaries(system: System, items: Iterable[Item]) -> list[PlaceSummary]:
    """Return a summary of these items for each place at which some of them are."""
    by_place = defaultdict(list)
    for item in items:
        if item.place and item.quantity:
            by_place[item.place].append(item)
    return [PlaceSummary(place, *in_brief(system, there)) for place, there in by_place.items()]


def in_brief(system: System, items: Sequence[Item]) -> tuple[str, str, str]:
    """Return some items in words, the dearest first; then their weight, and their worth if they have one."""
    counts, worths = Counter[str](), Counter[str]()
    for item in items:
        counts[item.name] += item.quantity
        worths[item.name] += item.quantity * item.worth
    things = [described(name, counts[name]) for name, _ in worths.most_common()]
    weight = from_thousandths(sum(item.quantity * item.weight for item in items))
    worth = Fraction(sum(exact_worth(item.worth, item.quantity) for item in items))
    return words.listed(things, MAX_NAMED), system.weighed(weight), system.as_money(worth) if worth else ""
