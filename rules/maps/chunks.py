"""A map cut into squares, so that a change to one hex touches one small piece.

A square is stored as a letter for each hex. The usual terrains have fixed letters. The keys of any others
follow the letters, each after a space, and take the `SPARE_LETTERS` in that order.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import ascii_letters, digits

from rules.maps.geometry import Hex, column_depth, hex_at

SIDE = 16
MAX_CHUNKS = 1000  # of one map; 200 × 200 hexes make 169
TOO_SCATTERED = "The hexes are scattered too widely to make one map."
NOTHING = "-"
TERRAIN_BY_LETTER = {
    ".": "clear",
    ",": "grassland",
    "f": "forest",
    "h": "hills",
    "M": "mountain",
    "s": "swamp",
    "j": "jungle",
    "d": "desert",
    "b": "broken",
    "~": "water",
}
SPARE_LETTERS = [letter for letter in digits + ascii_letters if letter not in TERRAIN_BY_LETTER]

Square = tuple[int, int]


def square_of(place: Hex) -> Square:
    column, depth = column_depth(place)
    return column // SIDE, depth // (2 * SIDE)


def by_square(hexes: Iterable[Hex]) -> dict[Square, list[Hex]]:
    found: dict[Square, list[Hex]] = {}
    for place in hexes:
        found.setdefault(square_of(place), []).append(place)
    return found


@lru_cache(MAX_CHUNKS)
def hexes_of(square: Square) -> tuple[Hex, ...]:
    """Return the hexes of a square, row by row."""
    left, top = square[0] * SIDE, square[1] * SIDE
    return tuple(hex_at(left + across, top + down) for down in range(SIDE) for across in range(SIDE))


def pack(square: Square, terrain: Mapping[Hex, str]) -> str:
    """Return a square's terrain as it is stored, with its letters in the order of `hexes_of`."""
    kinds = [terrain.get(place) for place in hexes_of(square)]
    others = sorted({*filter(None, kinds)}.difference(TERRAIN_BY_LETTER.values()))
    letters = {kind: letter for letter, kind in _legend(others).items()}
    return " ".join(["".join(letters[kind] if kind else NOTHING for kind in kinds), *others])


def unpack(square: Square, packed: str) -> dict[Hex, str]:
    """Return the terrain of each hex that a packed square holds."""
    letters, *others = packed.split(" ")
    legend, pairs = _legend(others), zip(hexes_of(square), letters, strict=True)
    return {place: legend[letter] for place, letter in pairs if letter != NOTHING}


def count_hexes(packed: str) -> Counter[str]:
    """Return how many hexes of each terrain a packed square holds."""
    letters, *others = packed.split(" ")
    legend = _legend(others)
    return Counter({legend[letter]: letters.count(letter) for letter in sorted({*letters} - {NOTHING})})


def is_packed(text: str) -> bool:
    """Return whether some text is a packed square, whatever terrains it names."""
    letters, *others = text.split(" ")
    legend = _legend(others)
    is_legend_sound = all(others) and len({*legend.values()}) == len(TERRAIN_BY_LETTER) + len(others)
    return is_legend_sound and len(letters) == SIDE**2 and {*letters} <= {NOTHING, *legend}


def _legend(others: Iterable[str]) -> dict[str, str]:
    return TERRAIN_BY_LETTER | dict(zip(SPARE_LETTERS, others, strict=False))
