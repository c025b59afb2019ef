"""Maps, the places and roads on them, and where parties go."""

from movement_site.maps.models.maps import (
    GUESSED,
    PAINTED,
    SEEN,
    SPAN,
    UNSEEN,
    UNSURE,
    WIDEST_HEX,
    Chunk,
    Line,
    Map,
    as_hexes,
    as_numbers,
)
from movement_site.maps.models.places import FURTHEST_POINT, Marker, Road
from movement_site.maps.models.tracks import HEADINGS, Route, Step, as_on_road, read_whereabouts

__all__ = [
    "FURTHEST_POINT",
    "GUESSED",
    "HEADINGS",
    "PAINTED",
    "SEEN",
    "SPAN",
    "UNSEEN",
    "UNSURE",
    "WIDEST_HEX",
    "Chunk",
    "Line",
    "Map",
    "Marker",
    "Road",
    "Route",
    "Step",
    "as_hexes",
    "as_numbers",
    "as_on_road",
    "read_whereabouts",
]
