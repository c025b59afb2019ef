"""Putting the roster's places on a map of either kind, and mooring vessels at them.

The log's lines are for the GM alone, or they would tell the players of country that they have not seen.
"""

from collections.abc import Collection
from itertools import count

from movement_site.campaigns.changes import Change
from movement_site.maps.models import Map, Marker, Step
from movement_site.roster.models import Entry, Place
from movement_site.roster.models.items import LONGEST_NOTE
from rules.importing.names import likeness
from rules.maps.geometry import FURTHEST, Hex, hex_at, hex_number
from rules.text.digest import digest
from rules.text.refusals import Refused

Where = Hex | tuple[int, int]  # a hex; or on a map with no hexes, a point in its units


def places_by_likeness(change: Change) -> dict[str, Place]:
    """Return the campaign's places by the likeness of their names. Of namesakes, one not hidden is given."""
    return {likeness(place.name): place for place in change.seat.visible(Place).order_by("-hidden", "-pk")}


def new_spot(name: str, point: tuple[int, int], taken: Collection[str]) -> str:
    """Return a spot for a marker on a map with no hexes. A serial number would count the hidden ones."""
    figures = (int(digest((name, point, attempt)), 16) for attempt in count())
    spots = (hex_number(hex_at(*divmod(figure % FURTHEST**2, FURTHEST))) for figure in figures)
    return next(spot for spot in spots if spot not in taken)


def spots_taken(change: Change, map: Map) -> set[str]:
    """Return the spots of a map's markers, and those of any that were taken off after a group was there."""
    trodden = change.seat.visible(Step).filter(map=map).order_by().values_list("place", flat=True).distinct()
    return {*trodden, *change.seat.visible(Marker).filter(map=map).values_list("spot", flat=True)}


def add_marker(
    change: Change, map: Map, name: str, where: Where, *, note: str = "", is_secret: bool = False
) -> Marker:
    """Put the place of that name on a map, making it if the roster has none, and return its marker.

    A place that is hidden already stays so. It is found on arrival only with `is_secret`.
    """
    change.is_secret = True
    place = places_by_likeness(change).get(likeness(name)) or Place(name=name)
    if place.pk and change.seat.visible(Marker).filter(map=map, place=place).exists():
        raise Refused(f"{place} is on this map already.", "name")
    change.save(place, note=with_note(place.note, note), hidden=place.hidden or is_secret)
    marker = Marker(map=map, place=place, is_findable=is_secret)
    if isinstance(where, tuple):
        spot = new_spot(place.name, where, spots_taken(change, map))
        return change.save(marker, spot=spot, x=where[0], y=where[1])
    return change.save(marker, spot=hex_number(where))


def with_note(old: str, new: str) -> str:
    """Return a place's note with more added, so that nothing that the GM wrote is lost."""
    if new in old:
        return old
    joined = new if old in new else f"{old}\n\n{new}"
    if len(joined) > LONGEST_NOTE:
        raise Refused("That place has a note already, and the two together are too long.", "note")
    return joined


def put(change: Change, map: Map, name: str, where: Where, *, note: str = "", is_secret: bool = False) -> str:
    """Put a place on a map, as `add_marker` does."""
    marker = add_marker(change, change.fresh(map), name, where, note=note, is_secret=is_secret)
    return f"Put {marker.place} on {map}."


def edit(
    change: Change, marker: Marker, name: str, *, note: str | None = None, is_secret: bool | None = None
) -> str:
    """Rename a marker's place, on the roster too, and change its note or its secrecy if those are given."""
    marker, change.is_secret = change.fresh(marker), True
    place, old_name = marker.place, marker.place.name
    if likeness(name) != likeness(old_name) and likeness(name) in places_by_likeness(change):
        raise Refused("There is a place of that name already.", "name")
    if is_secret is not None and is_secret != marker.is_secret_until_found:
        change.save(marker, is_findable=is_secret, found_by=None)
        place.hidden = is_secret
    change.save(place, name=name, note=place.note if note is None else note)
    return f"Changed {place} on {marker.map}." if name == old_name else f"Renamed {old_name} to {name}."


def move(change: Change, marker: Marker, where: Where) -> str:
    marker, change.is_secret = change.fresh(marker), True
    if isinstance(where, tuple):
        change.save(marker, x=where[0], y=where[1])
    else:
        change.save(marker, spot=hex_number(where))
    return f"Moved {marker.place} on {marker.map}."


def take_off(change: Change, marker: Marker) -> str:
    """Take a place off a map, with its roads. It stays on the roster."""
    marker, change.is_secret = change.fresh(marker), True
    sentence = f"Took {marker.place} off {marker.map}. It is still on the roster."
    change.delete(marker)
    return sentence


def moor(change: Change, marker: Marker, vessel: Entry) -> str:
    """Say that a vessel lies at a place."""
    marker, vessel, change.is_secret = change.fresh(marker), change.fresh(vessel), True
    change.save(Step(map=marker.map, vessel=vessel, number=0, place=marker.spot, believed=marker.spot))
    return f"Moored {vessel} at {marker.place}."
