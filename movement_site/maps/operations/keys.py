"""Bringing what a file says of hexes on to a map: their terrain and names, and the places of their notes."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace

from movement_site.campaigns.changes import Change, check_room
from movement_site.maps.loading import load_markers, load_visible_map
from movement_site.maps.models import Map, Marker
from movement_site.maps.operations import drawing, maps
from movement_site.maps.operations.markers import places_by_likeness, with_note
from movement_site.roster.models import Place
from rules.importing.names import likeness
from rules.maps.geometry import Hex, hex_number
from rules.maps.imported import ImportedMap
from rules.text import words
from rules.text.limits import LONGEST_NAME
from rules.text.refusals import require


def create(change: Change, map: Map, imported: ImportedMap) -> str:
    """Save a new map, with a place for each hex that has a note."""
    sentence = maps.create(change, map, imported.hex_map)
    _add_places(change, map, imported, imported.hex_map.terrain if map.is_revealed else ())
    change.mention_only(map)
    return sentence


def lay(change: Change, map: Map, key: ImportedMap) -> str:
    """Lay a hex key on to a map."""
    map, change.is_secret = change.fresh(map), True
    visible_map, repainted = load_visible_map(change.seat, map), defaultdict(list)
    terrain = visible_map.hex_map.terrain
    is_unchanged = map.layout == key.hex_map.layout and key.hex_map.terrain.keys() <= terrain.keys()
    require(is_unchanged, "The map has just been changed. Send the key again.")
    for place, kind in key.hex_map.terrain.items():
        if kind != terrain[place]:
            repainted[kind].append(place)
    for kind, hexes in repainted.items():
        drawing.apply(change, map, drawing.brush_for(kind), hexes, "")
    drawing.set_labels(change, map, key.hex_map.labels)
    named = replace(key.hex_map, labels={**visible_map.hex_map.labels, **key.hex_map.labels})
    _add_places(change, map, key._replace(hex_map=named), visible_map.known)
    return f"Laid a key of {words.count(len(key.hex_map.terrain), 'row')} on {map}."


def _add_places(change: Change, map: Map, imported: ImportedMap, known: Container[Hex]) -> None:
    """Give each note to its hex's place: the roster's place of that name, or else a new one.

    The roster lists places whatever is revealed, so a new one is secret until found unless the players
    can read its name on the map already.
    """
    if not imported.notes:
        return
    places, labels = places_by_likeness(change), imported.hex_map.labels
    spots = {likeness(marker.place.name): marker.hex for marker in load_markers(change.seat, map)}
    markers = []
    for spot, note in imported.notes.items():
        number = map.layout.number(spot)
        if label := labels.get(spot):
            names = [label, f"{label[: LONGEST_NAME - 20]} at {number}"]
        else:
            # Another map's hex of this number is not the same place.
            names = [f"Hex {number}", f"Hex {number} of {map}"[:LONGEST_NAME]]
            if likeness(names[0]) in places.keys() - spots.keys():
                del names[0]
        name = next((name for name in names if spots.get(likeness(name), spot) == spot), names[-1])
        is_secret = map.hidden or not label or spot not in known
        if place := places.get(likeness(name)):
            change.save(place, note=with_note(place.note, note))
        else:
            place = Place(name=name, note=note, hidden=is_secret)
        if likeness(name) not in spots:
            spots[likeness(name)] = spot
            is_findable = is_secret and not place.pk
            markers.append(Marker(map=map, place=place, spot=hex_number(spot), is_findable=is_findable))
    new_places = [marker.place for marker in markers if not marker.place.pk]
    check_room(change.campaign, Place, len(new_places))
    change.create(new_places)
    change.create(markers)
