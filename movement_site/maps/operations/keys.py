"""Bringing what a file says of hexes on to a map: their terrain and names, and the places of their notes."""

from collections import defaultdict
from collections.abc import Container, Mapping
from dataclasses import replace

from movement_site.campaigns.changes import Change, check_room
from movement_site.maps.loading import load_hex_map, load_markers, load_visible_map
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
    sentence = maps.create(change, map, replace(imported.hex_map, labels=_plain_names(imported)))
    _add_places(change, map, imported, ())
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
    before = visible_map.hex_map
    named = replace(key.hex_map, labels={**before.labels, **key.hex_map.labels})
    public = {
        spot
        for spot, name in before.labels.items()
        if spot in visible_map.known and spot not in before.secrets and not map.hidden
        if likeness(name) == likeness(named.labels[spot])
    }
    _add_places(change, map, key._replace(hex_map=named), public)
    _name_hexes(change, map, key, public)
    return f"Added a hex key of {words.count(len(key.hex_map.terrain), 'row')} to {map}."


def _plain_names(imported: ImportedMap) -> dict[Hex, str]:
    """Return the names of the hexes that have no note. The others are named by their places."""
    return {spot: name for spot, name in imported.hex_map.labels.items() if spot not in imported.notes}


def _name_hexes(change: Change, map: Map, key: ImportedMap, public: Container[Hex]) -> None:
    """Write a key's plain names, and leave none in its hexes that would give a hidden place away."""
    old, new = load_hex_map(change.seat, map, ())[0].labels, _plain_names(key)
    for marker in load_markers(change.seat, map):
        spot = marker.hex
        if marker.place.hidden and spot in key.hex_map.terrain and spot not in public:
            if _is_named_for(marker, map, new):
                del new[spot]
            if _is_named_for(marker, map, old):
                new.setdefault(spot, "")
    drawing.set_labels(change, map, new)


def _is_named_for(marker: Marker, map: Map, labels: Mapping[Hex, str]) -> bool:
    names = _place_names(labels[marker.hex], map.layout.number(marker.hex)) if marker.hex in labels else []
    return any(likeness(name) == likeness(marker.place.name) for name in names)


def _place_names(label: str, number: str) -> list[str]:
    """Return the name for a hex's place, and another for when that is taken."""
    return [label, f"{label[: LONGEST_NAME - 20]} at {number}"]


def _add_places(change: Change, map: Map, imported: ImportedMap, public: Container[Hex]) -> None:
    """Give each note to its hex's place: the roster's place of that name, or else a new one.

    A new one is secret until found, unless its hex is `public`: the players have read that name there.
    """
    if not imported.notes:
        return
    places, labels = places_by_likeness(change), imported.hex_map.labels
    spots = {likeness(marker.place.name): marker.hex for marker in load_markers(change.seat, map)}
    markers = []
    for spot, note in imported.notes.items():
        number = map.layout.number(spot)
        if label := labels.get(spot):
            names = _place_names(label, number)
        else:
            # Another map's hex of this number is not the same place.
            names = [f"Hex {number}", f"Hex {number} of {map}"[:LONGEST_NAME]]
            if likeness(names[0]) in places.keys() - spots.keys():
                del names[0]
        name = next((name for name in names if spots.get(likeness(name), spot) == spot), names[-1])
        is_secret = spot not in public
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
