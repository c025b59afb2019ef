"""Adding a table of roads to a map with no hexes, or making a map of one."""

from movement_site.campaigns.changes import Change
from movement_site.maps.loading import load_road_map
from movement_site.maps.models import SPAN, WIDEST_HEX, Map, Marker, Road
from movement_site.maps.operations import markers, roads
from movement_site.roster.models import Place
from rules.importing.names import likeness
from rules.loads.gear import to_thousandths
from rules.maps.geometry import hex_number
from rules.maps.roadmap import RoadMap
from rules.text import words
from rules.text.refusals import require


def add(change: Change, map: Map, drawn: RoadMap, whole: RoadMap) -> str:
    """Save the places and roads that `whole` has and `drawn` lacks. An unsaved map is made first.

    The laying out is slow, so it was done before the lock; it holds only if the map is still as `drawn`.
    """
    if is_new := not map.pk:
        scale = to_thousandths(round(whole.unit_miles * SPAN, 3))
        change.save(map, has_hexes=False, scale=min(max(scale, 1), to_thousandths(WIDEST_HEX)))
    else:
        map = roads.fresh_map(change, map)
        require(load_road_map(change.seat, map) == drawn, "The map has just been changed. Save it again.")
    change.is_secret = not is_new
    on_roster, taken = markers.places_by_likeness(change), markers.spots_taken(change, map)
    by_spot = {marker.spot: marker for marker in change.seat.visible(Marker).filter(map=map)}
    new_places = {hex_number(spot): place for spot, place in whole.places.items() if spot not in drawn.places}
    made = [Place(name=place.name) for place in new_places.values() if likeness(place.name) not in on_roster]
    change.create(made)
    on_roster |= {likeness(place.name): place for place in made}
    for number, (name, point, *_) in new_places.items():
        x, y = round(point[0]), round(point[1])
        taken.add(spot := markers.new_spot(name, (x, y), taken))
        by_spot[number] = Marker(map=map, place=on_roster[likeness(name)], spot=spot, x=x, y=y)
    change.create([by_spot[number] for number in new_places])
    new_roads = [
        Road(
            map=map,
            start=by_spot[hex_number(road.start)],
            end=by_spot[hex_number(road.end)],
            kind=road.kind,
            terrain=road.terrain,
            name=road.name,
            bends=roads.as_stored(road.points[1:-1]),
            typed_length=to_thousandths(road.miles),
        )
        for road in whole.roads[len(drawn.roads) :]
    ]
    change.create(new_roads)
    roads.check_room(change, map)
    if is_new:
        change.mention_only(map)
        return f"Added the map {map}."
    return (
        f"Added {words.count(len(new_places), 'place')} and {words.count(len(new_roads), 'road')} to {map}."
    )
