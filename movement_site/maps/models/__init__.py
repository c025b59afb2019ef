"""Maps, the places and roads on them, and where parties go."""

from movement_site.maps.models.maps import (
    SEEN,
    SPAN,
    UNSEEN,
    WIDEST_HEX,
    Chunk,
    Line,
    Map,
    as_hexes,
    as_numbers,
)
from movement_site.maps.models.places import Marker, Road
from movement_site.maps.models.tracks import HEADINGS, Route, Step

__all__ = [
    "HEADINGS",
    "SEEN",
    "SPAN",
    "UNSEEN",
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
]
