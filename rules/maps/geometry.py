"""Flat-topped hexes, with even columns half a hex lower.

A hex is one number, made of its column and its depth in half hexes. So each direction is a number to add,
whatever the column, and a search handles nothing but integers.
"""

import re
from collections.abc import Collection
from functools import partial
from itertools import pairwise

Hex = int

FURTHEST = 9999  # column or row, either side of 0
COLUMN = 1 << 16
# Clockwise, in the order in which Text Mapper tries them.
DIRECTIONS = {
    "north-west": -COLUMN - 1,
    "north": -2,
    "north-east": COLUMN - 1,
    "south-east": COLUMN + 1,
    "south": 2,
    "south-west": -COLUMN + 1,
}
STEPS = tuple(DIRECTIONS.values())
NUMBERED = re.compile(r"(-?\d\d)(-?\d\d)|(-?\d{1,4}) ?[.,] ?(-?\d{1,4})", re.ASCII)


def hex_at(column: int, row: int) -> Hex:
    return column * COLUMN + 2 * row + 1 - column % 2


def column_depth(place: Hex) -> tuple[int, int]:
    """Return a hex's column, and its depth in half hexes."""
    column, depth = divmod(place + COLUMN // 2, COLUMN)
    return column, depth - COLUMN // 2


def column_row(place: Hex) -> tuple[int, int]:
    column, depth = column_depth(place)
    return column, depth // 2


def extent(hexes: Collection[Hex]) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the least and the greatest column of some hexes, and the least and the greatest depth."""
    depths = [column_depth(place)[1] for place in {place % COLUMN for place in hexes}]
    return (column_depth(min(hexes))[0], column_depth(max(hexes))[0]), (min(depths), max(depths))


def hex_number(place: Hex) -> str:
    """Return a hex's number as it is written: 0203, -01-01 or 100.100."""
    parts = column_row(place)
    joint = "." if max(map(abs, parts)) > 99 else ""
    return joint.join(f"{part:03}" if part < 0 else f"{part:02}" for part in parts)


def read_hex(text: str) -> Hex:
    """Return the hex that a number such as 0203 or 2,3 names. Raises ValueError."""
    if not (found := NUMBERED.fullmatch(text)):
        raise ValueError("A hex’s number is its column and then its row, such as 0203.")
    return hex_at(int(found[1] or found[3]), int(found[2] or found[4]))


def is_in_bounds(place: Hex) -> bool:
    return max(map(abs, column_row(place))) <= FURTHEST


def neighbours(place: Hex) -> list[Hex]:
    return [place + step for step in STEPS]


def turned(step: int, sixths: int) -> int:
    """Return a step turned by so many sixths of a circle to the right; or if negative, to the left."""
    return STEPS[(STEPS.index(step) + sixths) % 6]


def direction(step: int) -> str:
    """Return the compass name of a step."""
    return list(DIRECTIONS)[STEPS.index(step)]


def distance(start: Hex, end: Hex) -> int:
    """Return the fewest steps between two hexes."""
    across, down = map(abs, column_depth(end - start))
    return across + max(down - across, 0) // 2


def straight(*places: Hex) -> list[Hex]:
    """Return the hexes of a shortest path from each place to the next, closest to the line between them."""
    line = [places[0]]
    for start, end in pairwise(places):
        while line[-1] != end:
            line.append(min(neighbours(line[-1]), key=partial(_wandering, start, end)))
    return line


def _wandering(start: Hex, end: Hex, place: Hex) -> tuple[int, int]:
    """Return a sort key for a hex: its distance from `end`, then how far it lies off the straight line."""
    (across, down), (column, depth) = column_depth(end - start), column_depth(place - start)
    return distance(place, end), abs(column * down - depth * across)
