"""How a map's hexes are drawn and numbered.

Every map is stored and searched on the one grid of `geometry`. A layout turns that grid over for pointy tops,
and gives its hexes the map's own numbers. A point is in the map's units, in which a hex is 40 by 34.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rules.maps import geometry
from rules.maps.geometry import COLUMN, Hex, column_depth, column_row, hex_at, hex_number, read_hex
from rules.pictures.placement import Point

ACROSS, DOWN = 30, 17  # from one column to the next, and half a hex
CORNERS = ((-20, 0), (-10, -17), (10, -17), (20, 0), (10, 17), (-10, 17))
# What each of the grid's directions is called where the hexes have pointy tops.
POINTY_DIRECTIONS = {
    "north-west": "north-west",
    "north": "west",
    "north-east": "south-west",
    "south-east": "south-east",
    "south": "east",
    "south-west": "north-east",
}

HORIZONTAL, SWAPPED = "horizontal", "swap-even-odd"  # the options of Text Mapper for Obsidian


class Layout(NamedTuple):
    """The way up that a map's hexes lie, and what they are called."""

    is_pointy: bool = False  # so the grid's columns are the map's rows
    is_swapped: bool = False  # the grid's odd columns count as the lower ones, and not its even ones
    across: int = 0  # added to the column of every hex's number
    down: int = 0  # and to its row

    @property
    def figures(self) -> dict[str, int]:
        """Those of its fields that are not as usual, by name."""
        return {name: figure for name, figure in self._asdict().items() if figure}

    @property
    def options(self) -> list[str]:
        """The options under which Text Mapper gives its hexes, by their own numbers, the same neighbours."""
        is_shifted = (self.down if self.is_pointy else self.across) % 2 == 1
        wanted = {HORIZONTAL: self.is_pointy, SWAPPED: self.is_swapped != is_shifted}
        return [option for option, is_wanted in wanted.items() if is_wanted]

    def column_row(self, place: Hex) -> tuple[int, int]:
        """Return the column and the row that a hex has on this map."""
        line, depth = column_depth(place)
        along = (depth + 1) // 2 if self.is_swapped else depth // 2
        column, row = (along, line) if self.is_pointy else (line, along)
        return column + self.across, row + self.down

    def hex_at(self, column: int, row: int) -> Hex:
        """Return the hex that has this column and row on this map."""
        column, row = column - self.across, row - self.down
        line, along = (row, column) if self.is_pointy else (column, row)
        return hex_at(line, along - 1 if self.is_swapped and line % 2 == 0 else along)

    def number(self, place: Hex) -> str:
        """Return a hex's number as this map writes it."""
        return hex_number(hex_at(*self.column_row(place)))

    def read(self, number: str) -> Hex:
        """Return the hex that has this number on this map. Raises ValueError."""
        return self.hex_at(*column_row(read_hex(number)))

    def holds(self, place: Hex) -> bool:
        """Return whether a hex is near enough both to be stored and to have a number."""
        return geometry.is_in_bounds(place) and max(map(abs, self.column_row(place))) <= geometry.FURTHEST

    def direction(self, step: int) -> str:
        """Return the compass name of a step on this map."""
        name = geometry.direction(step)
        return POINTY_DIRECTIONS[name] if self.is_pointy else name

    def veered(self, step: int, sixths: int) -> int:
        """Return a step turned to the right as this map shows it. Pointy tops are the grid in a mirror."""
        return geometry.turned(step, -sixths if self.is_pointy else sixths)

    def through(self, waypoints: Sequence[Hex]) -> Iterator[Hex]:
        """Yield every hex of a path, as Text Mapper joins its waypoints: by the map's own numbers."""
        # It tries the neighbours clockwise from the north-west.
        steps = [self.veered(geometry.STEPS[0], sixths) for sixths in range(6)]
        yield from waypoints[:1]
        for here, end in pairwise(waypoints):
            goal = self.column_row(end)
            while here != end:
                if end - here in steps:
                    here = end
                else:
                    here = min((here + step for step in steps), key=partial(self._gap, goal))
                yield here

    def _gap(self, goal: tuple[int, int], place: Hex) -> int:
        column, row = self.column_row(place)
        return (column - goal[0]) ** 2 + (row - goal[1]) ** 2

    def centre(self, place: Hex) -> tuple[int, int]:
        column, depth = column_depth(place)
        return self._turned(column * ACROSS, depth * DOWN)

    def corner(self, place: Hex, index: int) -> tuple[int, int]:
        (column, depth), (right, down) = column_depth(place), CORNERS[index]
        return self._turned(column * ACROSS + right, depth * DOWN + down)

    def corners(self, place: Hex) -> list[tuple[int, int]]:
        x, y = self.centre(place)
        return [(x + right, y + down) for right, down in (self._turned(*corner) for corner in CORNERS)]

    def hex_under(self, point: Point) -> Hex:
        """Return the hex in which a point lies."""
        x, y = point[::-1] if self.is_pointy else point
        nearest = []
        for column in (int(x // ACROSS), int(x // ACROSS) + 1):
            lower = 1 - column % 2
            depth = 2 * round((y / DOWN - lower) / 2) + lower
            nearest.append(((column * ACROSS - x) ** 2 + (depth * DOWN - y) ** 2, column * COLUMN + depth))
        return min(nearest)[1]

    def _turned(self, x: int, y: int) -> tuple[int, int]:
        return (y, x) if self.is_pointy else (x, y)


USUAL_LAYOUT = Layout()
