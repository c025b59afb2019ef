"""How a picture is cut. Level 0 is its full size, and each level above is half as wide and high.

A pixel of any level is the average of one square of the picture, and depends on nothing outside that square.
The small levels are stored exactly. The large ones are JPEG with no chroma subsampling, in which each `BLOCK`
depends only on its own pixels. `serving` relies on both, to send nothing that a hidden pixel has touched.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

TILE = 512  # pixels
BLOCK = 8
MAX_EXACT_PIXELS = 5_100_000  # so the largest picture is exact at a quarter of its width

Box = tuple[int, int, int, int]  # left, top, right and bottom


class Square(NamedTuple):
    """Which tile of a pyramid."""

    level: int
    across: int
    down: int


class Pyramid(NamedTuple):
    """The levels and tiles of a picture of some size."""

    width: int
    height: int

    def size(self, level: int) -> tuple[int, int]:
        return -(-self.width >> level), -(-self.height >> level)

    @property
    def top(self) -> int:
        """The first level that is one tile."""
        return ((max(self) - 1) // TILE).bit_length()

    @property
    def first_exact(self) -> int:
        """The largest level that is stored without loss, as all above it are."""
        return next(level for level in range(self.top + 1) if self._pixels(level) <= MAX_EXACT_PIXELS)

    def squares(self, level: int) -> Iterator[Square]:
        columns, rows = (range(-(-side // TILE)) for side in self.size(level))
        return (Square(level, across, down) for down, across in product(rows, columns))

    def has(self, square: Square) -> bool:
        return square.level <= self.top and square in self.squares(square.level)

    def box(self, square: Square) -> Box:
        """Return where a tile is, in the pixels of its level."""
        (width, height), left, top = self.size(square.level), square.across * TILE, square.down * TILE
        return left, top, min(left + TILE, width), min(top + TILE, height)

    def _pixels(self, level: int) -> int:
        width, height = self.size(level)
        return width * height
