"""What there is at the places of a map, as one seat may know it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max
from django.dispatch import receiver

from movement_site.campaigns.access import Seat
from movement_site.maps.loading import load_visible_map
from movement_site.maps.models import Marker, Step
from movement_site.maps.tracks import markers_at, present_step
from movement_site.roster import place_list
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.place_list import PlaceSummary
from rules.maps.geometry import Hex


class PlaceCard(NamedTuple):
    """One place on a map, with what is stored and what is moored there."""

    marker: Marker
    stored: PlaceSummary | None
    vessels: Sequence[Entry]
    note: str  # empty for a player


def load_cards(seat: Seat, markers: Sequence[Marker]) -> list[PlaceCard]:
    """Return a card for each of some markers of one map, which the seat must be able to see."""
    if not markers:
        return []
    items = seat.visible(Item).filter(place__in=[marker.place_id for marker in markers])
    stored = {
        found.place.pk: found for found in place_list.summaries(seat.system, items.select_related("place"))
    }
    moored = _moorings(seat, markers[0].map_id)
    return [
        PlaceCard(
            marker, stored.get(marker.place_id), moored[marker.hex], marker.place.note if seat.is_gm else ""
        )
        for marker in markers
    ]


def _moorings(seat: Seat, map_id: int) -> dict[Hex | None, list[Entry]]:
    """Return the vessels that lie on a map, by their hex or spot. One that is being carried lies nowhere."""
    steps = seat.visible(Step).filter(map=map_id, vessel__in=seat.visible(Entry).filter(carried_by=None))
    latest = steps.order_by().values("vessel").annotate(last=Max("pk")).values("last")
    found = defaultdict(list)
    for step in seat.visible(Step).filter(pk__in=latest).select_related("day", "vessel").order_by("vessel"):
        assert step.vessel
        found[step.spot_reached(as_believed=not seat.is_gm)].append(step.vessel)
    return found


@receiver(place_list.asking_where)
def _places_of(seat: Seat, group: Group, **_: object) -> list[Place]:
    """Return the places that a group stands in. A player gets only those that are on their map."""
    step = present_step(seat, group)
    if step is None:
        return []
    markers = markers_at(seat, step)
    if markers and not seat.is_gm:
        seen = load_visible_map(seat, step.map).markers
        markers = [marker for marker in markers if marker in seen]
    return [marker.place for marker in markers]
