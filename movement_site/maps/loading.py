"""A map as one seat may know it. All that a page shows or works out starts from this."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby

from django.db.models import Exists, OuterRef

from movement_site.campaigns.access import Seat
from movement_site.maps.models import Chunk, Line, Map, Marker, Route, Step, as_hexes
from movement_site.maps.tracks import Footprint, load_footprints, present_step
from movement_site.roster.models import Entry, Group
from rules.maps.following import hex_index
from rules.maps.geometry import Hex, read_hex
from rules.maps.hexmap import HexMap


@dataclass(frozen=True)
class VisibleTrack:
    """Where one group has been on a map, as a seat may know it."""

    group: Group | None  # None if it has been disbanded
    passed: Sequence[Hex]
    is_here: bool  # whether it has anyone in it, and is still in the last of those
    believed: Sequence[Hex] = ()  # for the GM, while it is astray: where the players think it has been


@dataclass(frozen=True)
class VisibleMap:
    """A map and the groups on it, as a seat may know them."""

    map: Map
    hex_map: HexMap
    tracks: Sequence[VisibleTrack]
    unseen: Collection[Hex] = ()  # for the GM: what the players have not seen
    markers: Sequence[Marker] = ()  # each with its place
    known: Collection[Hex] = ()  # to the players. On a map with no hexes, all is known if it `is_revealed`


def load_markers(seat: Seat, map: Map) -> list[Marker]:
    """Return the markers of the places that a seat may see, in unrevealed hexes too."""
    return list(seat.visible(Marker).filter(map=map).select_related("place"))


def load_hex_map(seat: Seat, map: Map, markers: Sequence[Marker] | None = None) -> tuple[HexMap, set[Hex]]:
    """Return the whole of a map, unrevealed hexes too, and the hexes that the GM has revealed.

    A hex is named for its first place that is not hidden, or else by its label, or else for a hidden place.
    """
    terrain, labels, revealed = dict[Hex, str](), dict[Hex, str](), set[Hex]()
    for chunk in seat.visible(Chunk).filter(map=map):
        terrain |= chunk.hexes
        labels |= {read_hex(number): label for number, label in chunk.labels.items()}
        revealed |= chunk.revealed_hexes
    hidden = dict[Hex, str]()
    for marker in reversed(load_markers(seat, map) if markers is None else markers):
        if marker.hex in terrain:
            (hidden if marker.place.hidden else labels)[marker.hex] = marker.place.name
    paths = [line.path for line in seat.visible(Line).filter(map=map)]
    hex_map = HexMap(terrain, hidden | labels, paths, map.layout, hidden.keys() - labels.keys())
    return hex_map, set(terrain) if map.is_revealed else revealed


def hex_of(map: Map, marker: Marker) -> Hex:
    """Return the hex that must be known for the players to see a marker."""
    return marker.hex if map.has_hexes else map.layout.hex_under(marker.point)


def load_visible_map(seat: Seat, map: Map) -> VisibleMap:
    """Return a map as the seat may know it.

    A player gets the hexes that the GM has revealed, and those that a followed group has been through.
    """
    markers, by_group = load_markers(seat, map), load_footprints(seat, map)
    hex_map, known = load_hex_map(seat, map, markers)
    guessed, visited = dict[Hex, str](), set[Hex]()
    for believed, place, is_followed, is_planned, is_between in chain.from_iterable(by_group.values()):
        if not is_followed or is_between:
            continue
        if believed == place:
            visited.add(place)
        # A gap would show that they are lost, and the true terrain would show what they never saw,
        # unless a plan that they can read has told them of it already.
        elif terrain := hex_map.terrain.get(believed if is_planned else place):
            guessed[believed] = terrain
    if map.has_hexes:
        known |= visited
    else:
        known |= {
            hex_of(map, marker) for marker in markers if marker.hex in visited and not marker.place.hidden
        }
    members = seat.visible(Entry).filter(group=OuterRef("pk"))
    groups = seat.visible(Group).annotate(has_members=Exists(members)).in_bulk([pk for pk in by_group if pk])
    peopled = {pk for pk, group in groups.items() if group.has_members}
    tracks = [
        _track(seat, map, groups.get(pk or 0), footprints, has_members=pk in peopled)
        for pk, footprints in by_group.items()
    ]
    if seat.is_gm:
        return VisibleMap(map, hex_map, tracks, hex_map.terrain.keys() - known, markers, known)
    seen = [marker for marker in markers if map.is_revealed or hex_of(map, marker) in known]
    return VisibleMap(map, hex_map.only(known, guessed), tracks, (), seen, known)


def _track(
    seat: Seat, map: Map, group: Group | None, footprints: Sequence[Footprint], *, has_members: bool
) -> VisibleTrack:
    step = present_step(seat, group) if group and has_members else None
    is_here = step is not None and step.map_id == map.pk
    believed = _without_halts(footprint.believed for footprint in footprints)
    if not seat.is_gm:
        return VisibleTrack(group, believed, is_here)
    passed = _without_halts(footprint.place for footprint in footprints)
    return VisibleTrack(group, passed, is_here, believed if believed[-1] != passed[-1] else ())


def _without_halts(hexes: Iterable[Hex]) -> list[Hex]:
    return [place for place, _ in groupby(hexes)]


def way_ahead(seat: Seat, visible_map: VisibleMap, journey_id: int, here: Hex | None = None) -> list[Hex]:
    """Return the hexes of a journey's route that the seat may see on a map, from `here` if that is on it."""
    routes = seat.visible(Route).filter(map=visible_map.map, journey=journey_id)
    route = (routes if seat.is_gm else routes.filter(journey__hidden=False)).first()
    if route is None:
        return []
    hexes, last = as_hexes(route.hexes), seat.visible(Step).filter(route=route).last()
    if here in hexes:
        behind = hex_index(Fraction(last.along)) if last else 0
        hexes = hexes[hexes.index(here, behind if here in hexes[behind:] else 0) :]
    return [place for place in hexes if place in visible_map.hex_map.terrain]
