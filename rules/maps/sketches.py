"""Maps that are written out in source code: a picture in letters, with hexes given by their numbers."""

from collections.abc import Mapping, Sequence

from rules.maps.chunks import TERRAIN_BY_LETTER
from rules.maps.geometry import Hex, distance, hex_at, read_hex
from rules.maps.hexmap import HexMap, Path
from rules.maps.layout import USUAL_LAYOUT


def read_hexes(numbers: str) -> list[Hex]:
    """Return the hexes that numbers such as "0203 0304" name."""
    return [*map(read_hex, numbers.split())]


def read_path(kind: str, waypoints: str, name: str = "") -> Path:
    """Return a road, trail or river through the hexes with these numbers."""
    return Path(kind, list(USUAL_LAYOUT.through(read_hexes(waypoints))), name)


def read_sketch(picture: str, places: Mapping[str, str], paths: Sequence[Path]) -> HexMap:
    """Return the map of a picture that has a letter for each hex, from 0101. Places go by hex number."""
    terrain = {
        hex_at(column, row): TERRAIN_BY_LETTER[letter]
        for row, letters in enumerate(picture.split(), 1)
        for column, letter in enumerate(letters, 1)
    }
    return HexMap(terrain, {read_hex(number): name for number, name in places.items()}, paths)


def country_around(hex_map: HexMap, numbers: str, steps: int) -> list[Hex]:
    """Return the hexes of a map that lie within so many steps of any hex with one of these numbers."""
    centres = read_hexes(numbers)
    return [place for place in hex_map.terrain if any(distance(place, centre) <= steps for centre in centres)]
