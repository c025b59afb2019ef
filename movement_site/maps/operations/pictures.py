"""Giving a map a picture, taking it away, and freeing the room of those that were taken away."""

from movement_site.campaigns.changes import Change
from movement_site.maps.models import Map
from movement_site.pictures.models import Picture
from movement_site.pictures.storing import removed_pictures
from rules.loads.gear import to_thousandths
from rules.maps.hexmap import USUAL_MILES
from rules.pictures.placement import first_placement
from rules.text import words
from rules.text.refusals import require


def create(change: Change, map: Map, picture: Picture) -> str:
    """Save a new map that is only a picture so far."""
    placement = first_placement(picture.width, picture.height)
    change.save(map, scale=to_thousandths(USUAL_MILES), picture=picture.key, placement_figures=[*placement])
    return f"Added the map {map}."


def set_picture(change: Change, map: Map, picture: Picture) -> str:
    """Put a picture under a map. A copy of the last one at another size lies where that did."""
    map, placement = change.fresh(map), first_placement(picture.width, picture.height)
    old = map.stored_picture()
    if old and map.placement and map.placement != first_placement(old.width, old.height):
        placement = map.placement.for_copy(old.pyramid, picture.pyramid) or placement
    change.save(map, picture=picture.key, placement_figures=[*placement])
    map.clean()
    return f"Replaced the picture of {map}." if old else f"Gave {map} a picture."


def remove_picture(change: Change, map: Map) -> str:
    map = change.save(change.fresh(map), picture="", placement_figures=[])
    return f"Removed the picture of {map}."


def free_room(change: Change) -> str:
    """Delete the pictures that only the log names. This cannot be undone, and nor can their removal now."""
    change.seat.require_gm()
    removed = removed_pictures(change.campaign)
    count = removed.count()
    require(count > 0, "No removed picture is being kept.")
    removed.delete()
    change.is_noteworthy = change.is_secret = True
    return f"Deleted {words.count(count, 'removed picture')} for good."
