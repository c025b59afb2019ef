"""Small maps of places and roads for tests."""

from fractions import Fraction

from rules.maps.geometry import hex_at
from rules.maps.roadmap import MapPlace, MapRoad, RoadMap


def spot(name):
    return hex_at(1, ord(name))


def road_map(*lines):
    """A map from lines such as "A B 24 road forest". Its places lie in a row, 10 miles apart."""
    places, roads = {}, []
    for number, line in enumerate(lines):
        start, end, miles, kind, terrain = [*line.split(), "clear"][:5]
        places |= {spot(name): MapPlace(name, (100 * (ord(name) - 64), 100)) for name in (start, end)}
        points = [places[spot(start)].point, places[spot(end)].point]
        roads.append(MapRoad(f"r{number}", spot(start), spot(end), kind, terrain, points, Fraction(miles)))
    return RoadMap(places, roads, Fraction(1, 10))
