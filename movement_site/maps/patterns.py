"""How each terrain is drawn: its colour, the symbol in each hex, and the ink of that symbol."""

from itertools import cycle
from typing import NamedTuple

from rules.maps.terrain import TerrainRules
from rules.maps.terrain_table import USUAL_NAMES

# For a campaign's own terrains, so that colour is not all that tells them apart.
SPARE_SYMBOLS = ("crosses", "rings", "slants", "diamonds", "chevrons", "stars")
DARKEST_FOR_DARK_INK = 110  # in brightness, of 255


class Pattern(NamedTuple):
    """The fill of one terrain."""

    key: str
    colour: str
    symbol: str
    ink: str  # the end of a CSS class


def patterns(terrain: TerrainRules) -> list[Pattern]:
    """Return a pattern for every terrain. A usual one keeps its own ink while it keeps its colour."""
    found, spare_symbols = [], cycle(SPARE_SYMBOLS)
    for key, colour in terrain.colours.items():
        is_usual = key in USUAL_NAMES
        symbol = key if is_usual else next(spare_symbols)
        ink = key if is_usual and colour == terrain.book.colours[key] else _ink_on(colour)
        found.append(Pattern(key, colour, symbol, ink))
    return found


def _ink_on(colour: str) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return "darker" if brightness >= DARKEST_FOR_DARK_INK else "lighter"
