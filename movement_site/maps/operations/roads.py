"""Tracing and changing the roads of a map with no hexes.

The log's lines are for the GM alone, or they would tell the players of country that they have not seen.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.maps.loading import load_road_map
from movement_site.maps.models import Chunk, Map, Marker, Road
from movement_site.maps.operations import markers
from movement_site.maps.operations.maps import marks
from rules.importing.names import likeness, quoted
from rules.loads.gear import from_thousandths, to_thousandths
from rules.maps import chunks
from rules.maps.geometry import Hex
from rules.maps.hexmap import CLEAR, ROAD, TRAIL
from rules.maps.junctions import junction_name, nearest_cut
from rules.maps.road_rows import Position
from rules.maps.roadmap import MAX_PLACES, ROAD_KINDS, miles_of
from rules.pictures.placement import Point, first_placement
from rules.text import words
from rules.text.refusals import Refused, require


def fresh_map(change: Change, map: Map) -> Map:
    """Return a map of places and roads as it is now, and make the change secret."""
    map, change.is_secret = change.fresh(map), True
    require(not map.has_hexes, f"{map} has just been given hexes.")
    return map


def check_room(change: Change, map: Map) -> None:
    """Refuse a map with too many places. Its roads are counted whenever one is saved."""
    if change.seat.visible(Marker).filter(map=map).count() > MAX_PLACES:
        raise Refused(f"A map holds at most {MAX_PLACES:,} places.")


def marker_named(change: Change, map: Map, name: str, field: str) -> Marker:
    """Return a map's marker by name. A page can so name a place that it has sent, and not yet heard of."""
    on_it = change.seat.visible(Marker).filter(map=map).select_related("place")
    found = [marker for marker in on_it if likeness(marker.place.name) == likeness(name)]
    if not found:
        raise Refused(f"There is no place called {quoted(name)} on this map.", field)
    if found[1:]:
        raise Refused(f"Several places are called {quoted(name)}. Rename one first.", field)
    return found[0]


def add_place(change: Change, map: Map, name: str, point: Position, note: str, is_secret: bool) -> str:
    sentence = markers.put(change, fresh_map(change, map), name, point, note=note, is_secret=is_secret)
    check_room(change, map)
    return sentence


def move_place(change: Change, map: Map, name: str, point: Position) -> str:
    return markers.move(change, marker_named(change, fresh_map(change, map), name, "name"), point)


def as_stored(bends: Iterable[Point]) -> list[list[int]]:
    return [[round(x), round(y)] for x, y in bends]


def _described(road: Road) -> str:
    return f"{ROAD_KINDS[road.kind].lower()} from {road.start.place} to {road.end.place}"


def _save(change: Change, road: Road, bends: Iterable[Point], **values: Any) -> Road:
    """Save a road. One by water has no terrain, so that it never keeps a house rule from removing one."""
    if values["kind"] not in (ROAD, TRAIL):
        values["terrain"] = CLEAR
    change.save(road, bends=as_stored(bends), **values).clean()
    return road


def trace(change: Change, road: Road, start: str, end: str, bends: Sequence[Point], **values: Any) -> str:
    """Save a new road between the places of these names."""
    map = fresh_map(change, road.map)
    road.start, road.end = marker_named(change, map, start, "start"), marker_named(change, map, end, "end")
    if road.start == road.end:
        raise Refused("A road must lead to another place.", "end")
    _save(change, road, bends, **values)
    miles = from_thousandths(road.typed_length) or miles_of(road.points, map.unit_miles)
    return f"Traced a {_described(road)} on {map}: {words.about(miles, 'mile')}."


def edit(change: Change, road: Road, bends: Sequence[Point], **values: Any) -> str:
    road, change.is_secret = change.fresh(road), True
    return f"Changed the {_described(_save(change, road, bends, **values))} on {road.map}."


def turn(change: Change, road: Road, bends: Sequence[Point], **values: Any) -> str:
    """Change a road as `edit` does, and make it run the other way."""
    road, change.is_secret = change.fresh(road), True
    _save(change, road, bends[::-1], start=road.end, end=road.start, **values)
    return f"Reversed the flow of what is now the {_described(road)}."


def remove(change: Change, road: Road) -> str:
    road, change.is_secret = change.fresh(road), True
    sentence = f"Removed the {_described(road)} on {road.map}."
    change.delete(road)
    return sentence


def add_junction(change: Change, map: Map, point: Point) -> str:
    """Cut the nearest road in two, at a new place that is drawn with no name.

    On a road to a hidden place the junction is secret too, or half of that road would come into view.
    """
    map = fresh_map(change, map)
    if not (cut := nearest_cut(load_road_map(change.seat, map).roads, point)):
        raise Refused("There is no road to put it on.", "at")
    if not 0 < cut.share < 1:
        raise Refused("There is a place there already.", "at")
    road = change.seat.visible(Road).get(pk=cut.road.id)
    sentence, is_secret = _described(road), road.start.place.hidden or road.end.place.hidden
    name = junction_name(markers.places_by_likeness(change))
    junction = markers.add_marker(change, map, name, cut.point, is_secret=is_secret)
    first = second = 0
    if road.typed_length:
        first = to_thousandths(round(cut.road.miles * cut.share, 1)) or 1
        second = max(road.typed_length - first, 1)
    shared = {"map": map, "kind": road.kind, "terrain": road.terrain, "name": road.name}
    change.save(
        Road(start=road.start, end=junction, **shared), bends=as_stored(cut.before), typed_length=first
    )
    change.save(Road(start=junction, end=road.end, **shared), bends=as_stored(cut.after), typed_length=second)
    change.delete(road)
    check_room(change, map)
    return f"Put {name} on the {sentence}."


def mark_seen(change: Change, map: Map, hexes: Collection[Hex], is_seen: bool) -> None:
    """Reveal or conceal hexes of a map's lattice."""
    stored = {chunk.square: chunk for chunk in change.seat.visible(Chunk).filter(map=map)}
    for square, inside in chunks.by_square(sorted(hexes)).items():
        chunk = stored.get(square) or Chunk(map=map, across=square[0], down=square[1])
        if is_seen or chunk.pk:
            seen = chunk.revealed_hexes | {*inside} if is_seen else chunk.revealed_hexes - {*inside}
            change.save(chunk, revealed=marks(square, seen))


def brush(change: Change, map: Map, hexes: Collection[Hex], is_seen: bool) -> str:
    map = fresh_map(change, map)
    require(not map.is_revealed, "The players see all of this map. Change that in its settings first.")
    mark_seen(change, map, hexes, is_seen)
    return f"{'Revealed' if is_seen else 'Concealed'} a part of {map}."


def without_hexes(seat: Seat, map: Map) -> dict[str, Any]:
    """Return the values that make a map one of places and roads. Refuse if its hexes are in use."""
    if not map.has_hexes:
        return {}
    is_painted = any(chunk.hexes for chunk in seat.visible(Chunk).filter(map=map))
    if is_painted or any(rows.exists() for rows in (map.lines, map.markers, map.routes, map.steps)):
        raise Refused(f"{map} has hexes. For places and roads, upload its picture again as a new map.")
    picture = map.stored_picture()
    placement = [*first_placement(picture.width, picture.height)] if picture else []
    return {"has_hexes": False, "layout_figures": {}, "placement_figures": placement}


def set_scale(change: Change, map: Map, scale: int) -> str:
    """Set the scale of a map of places and roads. A map with no hexes painted becomes one."""
    map = change.fresh(map)
    if values := without_hexes(change.seat, map):
        change.delete(*change.seat.visible(Chunk).filter(map=map))  # or what they reveal would move
    change.save(map, scale=scale, **values)
    return f"Set the scale of {map}."
