"""Which parts of a picture lie wholly within some hexes."""

from collections.abc import Collection
from math import ceil, hypot

import numpy as np
from numpy.typing import NDArray

from rules.maps.geometry import COLUMN, STEPS, Hex, column_depth
from rules.maps.layout import ACROSS, DOWN, Layout
from rules.pictures.placement import Placement

# In the map's units. A cell that reaches no further from its middle can touch only its own hex's neighbours.
FURTHEST_REACH = 16
# A hex as it is drawn differs by less than this from the points that are nearest to its centre.
MARGIN = 0.2
MAX_CELLS = 2_500_000


def cells_within(
    hexes: Collection[Hex], layout: Layout, placement: Placement, box: tuple[int, int, int, int], side: float
) -> NDArray[np.bool_]:
    """Return, row by row, whether each square cell of a picture lies wholly within the hexes.

    A cell is `side` pixels wide, and `box` is the left, top, right and bottom of those wanted, in cells.
    """
    left, top, right, bottom = box
    a, b, c, d, e, f = placement
    if layout.is_pointy:
        a, b, c, d, e, f = b, a, d, c, f, e
    a, b, c, d = a * side, b * side, c * side, d * side
    parts = ceil(max(hypot(a + c, b + d), hypot(a - c, b - d)) / 2 / FURTHEST_REACH)
    if parts > 1:
        height, width = bottom - top, right - left
        if height * width * parts**2 > MAX_CELLS:  # so its hexes are far too small to see
            return np.zeros((height, width), bool)
        finer = (left * parts, top * parts, right * parts, bottom * parts)
        within = cells_within(hexes, layout, placement, finer, side / parts)
        return np.asarray(within.reshape(height, parts, width, parts).all(axis=(1, 3)))

    across, down = np.arange(left, right) + 0.5, np.arange(top, bottom)[:, None] + 0.5
    x, y = a * across + (c * down + e), b * across + (d * down + f)
    first_column, first_depth = int(x.min() // ACROSS) - 2, int(y.min() // DOWN) - 4
    columns = np.arange(first_column, int(x.max() // ACROSS) + 4)[:, None]
    depths = np.arange(first_depth, int(y.max() // DOWN) + 5)
    is_in = np.isin(columns * COLUMN + depths, np.fromiter(hexes, np.int64, len(hexes)))
    if not is_in.any() or is_in[(columns + depths) % 2 == 1].all():
        return np.full(x.shape, is_in.any())

    column, depth = _hexes_under(x, y)
    x, y = x - column * ACROSS, y - depth * DOWN
    index, flat = (column - first_column) * len(depths) + depth - first_depth, is_in.ravel()
    within = flat[index]
    for columns_on, depths_on in map(column_depth, STEPS):
        # A neighbour lies wholly beyond the line that is halfway to its centre.
        to_x, to_y = columns_on * ACROSS, depths_on * DOWN
        apart = hypot(to_x, to_y)
        reach = (abs(a * to_x + b * to_y) + abs(c * to_x + d * to_y)) / 2 + MARGIN * apart
        is_clear = x * to_x + y * to_y + reach < apart**2 / 2
        within &= is_clear | flat[index + columns_on * len(depths) + depths_on]
    return within


def _hexes_under(
    x: NDArray[np.float64], y: NDArray[np.float64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the column and the depth of the hex whose centre is nearest to each point."""
    # The odd columns' centres make one rectangular lattice, and the even columns' another.
    odd = 2 * np.rint((x / ACROSS - 1) / 2) + 1, 2 * np.rint(y / DOWN / 2)
    even = 2 * np.rint(x / ACROSS / 2), 2 * np.rint((y / DOWN - 1) / 2) + 1
    to_odd, to_even = ((column * ACROSS - x) ** 2 + (depth * DOWN - y) ** 2 for column, depth in (odd, even))
    column, depth = (
        np.where(to_odd < to_even, *pair).astype(np.int64) for pair in zip(odd, even, strict=True)
    )
    return column, depth
