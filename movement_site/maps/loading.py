"""A map as one seat may know it. All that a page shows or works out starts from this."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from movement_site.campaigns.access import Seat
from movement_site.maps.models import (
    SEEN,
    SPAN,
    UNSURE,
    Chunk,
    Line,
    Map,
    Marker,
    Road,
    Route,
    Step,
    as_hexes,
)
from movement_site.maps.tracks import (
    Footprint,
    RoadFootprint,
    is_on,
    load_footprints,
    load_road_footprints,
    present_step,
)
from movement_site.roster.models import Entry, Group
from rules.loads.gear import from_thousandths
from rules.maps import road_following, road_tracks
from rules.maps.following import hex_index
from rules.maps.geometry import Hex, read_hex
from rules.maps.hexmap import HexMap
from rules.maps.layout import USUAL_LAYOUT
from rules.maps.roadmap import MapPlace, MapRoad, RoadMap, Spot, Whereabouts, miles_of
from rules.pictures.placement import Point

ROAD_MAP_SIZE = (2000, 1400)  # in its units, with no picture


class RoadTrack(NamedTuple):
    """What is drawn of a group on a map with no hexes."""

    lines: Sequence[Sequence[Point]]
    point: Point | None  # None if the place where it stands has been removed
    in_words: str  # "at Altdorf"


@dataclass(frozen=True)
class VisibleTrack:
    """Where one group has been on a map, as a seat may know it."""

    group: Group | None  # None if it has been disbanded
    passed: Sequence[Hex]
    is_here: bool  # whether it has anyone in it, and is still in the last of those
    believed: Sequence[Hex] = ()  # for the GM, while it is astray: where the players think it has been
    # On a map with no hexes, `passed` has the spots of the places nearest, and these have what to draw.
    on_roads: RoadTrack | None = None
    believed_on_roads: RoadTrack | None = None


@dataclass(frozen=True)
class VisibleMap:
    """A map and the groups on it, as a seat may know them."""

    map: Map
    hex_map: HexMap
    tracks: Sequence[VisibleTrack]
    unseen: Collection[Hex] = ()  # for the GM: what the players have not seen
    known: Collection[Hex] = ()  # what the players have seen, which is all that they get of a picture
    road_map: RoadMap | None = None  # on a map with no hexes, whose `hex_map` is empty
    unseen_places: Collection[Spot] = ()  # for the GM: those of `road_map` that the players cannot see
    markers: Sequence[Marker] = ()  # on either kind of map, each with its place
    unsure: Collection[Hex] = ()  # for the GM: the guesses from the picture that are worth checking

    @property
    def chart(self) -> HexMap | RoadMap:
        """The map of whichever kind it is."""
        return self.road_map or self.hex_map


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


def paper_size(map: Map) -> tuple[int, int]:
    """Return the width and height within which a map with no hexes is drawn. A picture may be upright."""
    width, height = ROAD_MAP_SIZE
    return width, width if map.picture else height


def load_road_map(seat: Seat, map: Map, markers: Sequence[Marker] | None = None) -> RoadMap:
    """Return the whole of a map with no hexes, whoever asks. Show a player only what is cut from it."""
    seat, unit_miles = seat.with_all_sight(), from_thousandths(map.scale) / SPAN
    markers = load_markers(seat, map) if markers is None else markers
    spots = {marker.pk: marker.hex for marker in markers}
    places = {
        spots[marker.pk]: MapPlace(marker.place.name, (marker.x, marker.y), marker.pk, marker.place.hidden)
        for marker in markers
    }
    roads = []
    for road in seat.visible(Road).filter(map=map, start__map=map, end__map=map):
        start, end = spots[road.start_id], spots[road.end_id]
        points = [places[start].point, *((x, y) for x, y in road.bends), places[end].point]
        miles = from_thousandths(road.typed_length) or miles_of(points, unit_miles)
        roads.append(
            MapRoad(road.key, start, end, road.kind, road.terrain, points, miles, road.name, road.pk)
        )
    return RoadMap(places, roads, unit_miles)


def load_visible_map(seat: Seat, map: Map) -> VisibleMap:
    """Return a map as the seat may know it.

    A player gets the hexes that the GM has revealed, and those that a followed group has been through.
    """
    if not map.has_hexes:
        return _load_visible_road_map(seat, map)
    markers = load_markers(seat, map)
    (hex_map, known), by_group = load_hex_map(seat, map, markers), load_footprints(seat, map)
    known |= _explored(by_group.values())
    guessed: dict[Hex, str] = {}
    for believed, place, is_followed, is_planned in chain.from_iterable(by_group.values()):
        # A gap would show that they are lost, and the true terrain would show what they never saw,
        # unless a plan that they can read has told them of it already.
        terrain = hex_map.terrain.get(believed if is_planned else place)
        if terrain and is_followed and believed != place:
            guessed[believed] = terrain
    tracks = [
        _track(seat, group, by_group[pk], is_here) for pk, group, is_here in _groups(seat, map, by_group)
    ]
    if seat.is_gm:
        unseen, unsure = hex_map.terrain.keys() - known, _load_unsure(seat, map)
        return VisibleMap(map, hex_map, tracks, unseen, known, markers=markers, unsure=unsure)
    markers = [marker for marker in markers if marker.hex in known]
    return VisibleMap(map, hex_map.only(known, guessed), tracks, known=known, markers=markers)


def load_known(seat: Seat, map: Map) -> set[Hex]:
    """Return only the `known` of the seat's `VisibleMap`, for a map that is not revealed as a whole."""
    if not map.has_hexes:
        by_group = load_road_footprints(seat, map)
        return _load_revealed(seat, map) | _seen_from_roads(map, load_road_map(seat, map), by_group.values())
    return _load_revealed(seat, map) | _explored(load_footprints(seat, map).values())


def _load_revealed(seat: Seat, map: Map) -> set[Hex]:
    chunks = seat.visible(Chunk).filter(map=map, revealed__contains=SEEN)
    return {place for chunk in chunks for place in chunk.revealed_hexes}


def _explored(tracks: Iterable[Sequence[Footprint]]) -> set[Hex]:
    """Return the hexes that the players have been through, and knew that they were in."""
    footprints = chain.from_iterable(tracks)
    return {place for believed, place, is_followed, _ in footprints if is_followed and believed == place}


def _seen_from_roads(map: Map, road_map: RoadMap, tracks: Iterable[Sequence[RoadFootprint]]) -> set[Hex]:
    """Return the part of a map with no hexes that the players have seen on their way."""
    seen = set[Hex]()
    for footprints in tracks:
        for is_followed, run in groupby(footprints, lambda footprint: footprint.is_followed):
            if is_followed:
                seen |= road_tracks.seen_from(road_map, _until_lost([*run]), has_picture=bool(map.picture))
    return seen


def _load_unsure(seat: Seat, map: Map) -> set[Hex]:
    """Return the unsure guesses, which matter only while there is a picture to check them against."""
    chunks = seat.visible(Chunk).filter(map=map, origins__contains=UNSURE) if map.picture else ()
    return {place for chunk in chunks for place in chunk.hexes_from(UNSURE)}


def _load_visible_road_map(seat: Seat, map: Map) -> VisibleMap:
    markers = load_markers(seat.with_all_sight(), map)
    road_map, by_group = load_road_map(seat, map, markers), load_road_footprints(seat, map)
    under_places = {USUAL_LAYOUT.hex_under(place.point) for place in road_map.places.values()}
    whole = road_tracks.lattice(*paper_size(map))
    known = set(whole) if map.is_revealed else _load_revealed(seat, map)
    known |= _seen_from_roads(map, road_map, by_group.values())
    seen = road_tracks.places_within(road_map, under_places if map.is_revealed else known)
    tracks = [
        _road_track(seat, road_map, road_map.places if seat.is_gm else seen, group, by_group[pk], is_here)
        for pk, group, is_here in _groups(seat, map, by_group)
    ]
    if seat.is_gm:
        return VisibleMap(
            map, HexMap({}), tracks, whole - known, known, road_map, road_map.places.keys() - seen, markers
        )
    markers = [marker for marker in markers if marker.hex in seen]
    return VisibleMap(map, HexMap({}), tracks, known=known, road_map=road_map.only(seen), markers=markers)


def _until_lost(footprints: Sequence[RoadFootprint]) -> list[Whereabouts]:
    """Return where a group has truly been, but for the points that would show it where it went astray."""
    return [footprint.true for footprint in footprints if footprint.true == footprint.believed]


def _groups(seat: Seat, map: Map, ids: Collection[int | None]) -> list[tuple[int | None, Group | None, bool]]:
    """Return each of these ids with its group, and whether that has anyone in it and is still on the map."""
    members = seat.visible(Entry).filter(group=OuterRef("pk"))
    groups = seat.visible(Group).annotate(has_members=Exists(members)).in_bulk([pk for pk in ids if pk])
    steps = {pk: present_step(seat, group) for pk, group in groups.items() if group.has_members}
    here = {pk for pk, step in steps.items() if step and step.map_id == map.pk}
    return [(pk, groups.get(pk or 0), pk in here) for pk in ids]


def _road_track(
    seat: Seat,
    road_map: RoadMap,
    seen: Collection[Spot],
    group: Group | None,
    footprints: Sequence[RoadFootprint],
    is_here: bool,
) -> VisibleTrack:
    def drawn(track: Sequence[Whereabouts]) -> RoadTrack:
        lines = road_tracks.lines_of(road_map, road_tracks.stretches(track))
        return RoadTrack(
            lines, road_map.point_of(track[-1]), road_following.in_words(road_map, seen, track[-1])
        )

    believed = [footprint.believed for footprint in footprints]
    known = [footprint.true for footprint in footprints] if seat.is_gm else believed
    passed = _without_halts(where.nearest for where in known)
    mistaken = drawn(believed) if believed[-1] != known[-1] else None
    return VisibleTrack(group, passed, is_here, (), drawn(known), mistaken)


def _track(seat: Seat, group: Group | None, footprints: Sequence[Footprint], is_here: bool) -> VisibleTrack:
    believed = _without_halts(footprint.believed for footprint in footprints)
    if not seat.is_gm:
        return VisibleTrack(group, believed, is_here)
    passed = _without_halts(footprint.place for footprint in footprints)
    return VisibleTrack(group, passed, is_here, believed if believed[-1] != passed[-1] else ())


def _without_halts(hexes: Iterable[Hex]) -> list[Hex]:
    return [place for place, _ in groupby(hexes)]


def _planned_route(seat: Seat, map: Map, journey_id: int) -> Route | None:
    routes = seat.visible(Route).filter(map=map, journey=journey_id)
    return (routes if seat.is_gm else routes.filter(journey__hidden=False)).first()


def roads_ahead(
    seat: Seat, visible_map: VisibleMap, journey_id: int, step: Step | None = None
) -> list[list[Point]]:
    """Return the lines of a journey's roads that the seat may see, from `step` if that is on its route."""
    route, road_map = _planned_route(seat, visible_map.map, journey_id), visible_map.road_map
    if route is None or road_map is None:
        return []
    along = Fraction(route.begins_at)
    if step and is_on(route, step):
        lead = step.whereabouts(as_believed=not seat.is_gm).share - step.whereabouts().share
        along = Fraction(step.along) + 2 * lead
    return road_tracks.lines_of(road_map, route.course.beyond(along))


def way_ahead(seat: Seat, visible_map: VisibleMap, journey_id: int, here: Hex | None = None) -> list[Hex]:
    """Return the hexes of a journey's route that the seat may see on a map, from `here` if that is on it."""
    if (route := _planned_route(seat, visible_map.map, journey_id)) is None:
        return []
    hexes, last = as_hexes(route.hexes), seat.visible(Step).filter(route=route).last()
    if here in hexes:
        behind = hex_index(Fraction(last.along)) if last else 0
        hexes = hexes[hexes.index(here, behind if here in hexes[behind:] else 0) :]
    return [place for place in hexes if place in visible_map.hex_map.terrain]
