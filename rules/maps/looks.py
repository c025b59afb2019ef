"""What each hex looks like in a picture, as a few figures.

A plain mean of the colours would confuse a pale hex under a label with a dark hex. So the ground's colour is
a median, and what is drawn on it is measured apart: how much ink, of what colour, and in which directions.
"""

from collections.abc import Sequence
from math import ceil

import numpy as np
from numpy.typing import NDArray

from rules.maps.geometry import Hex
from rules.maps.layout import Layout
from rules.pictures.placement import Placement

Pixels = NDArray[np.uint8]  # rows, columns, and red, green and blue
Figures = NDArray[np.float32]

# A hex is sampled within a circle that keeps clear of its sides, even if the grid is a little out.
RADIUS, SPACING = 13, 1.6
_LINE = np.arange(-8, 9) * SPACING
_ACROSS, _DOWN = np.meshgrid(_LINE, _LINE)
_INSIDE = np.hypot(_ACROSS, _DOWN) <= RADIUS
_MIDDLE = (np.hypot(_ACROSS, _DOWN) <= RADIUS * 0.65)[_INSIDE]
LONGEST_READ = 4000  # pixels
HEXES_AT_ONCE = 1000  # to bound the memory

# In logarithms, a shadow changes the lightness alone, and by the same amount for ground and ink.
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + 40)
FAINTEST_INK = 0.06

# The figures: the ground's lightness and two hues; three amounts of ink and its two hues; four directions.
GROUND, INK, STROKES = slice(0, 3), slice(3, 8), slice(8, 12)
# For each figure, a difference that means little even on a perfectly clean picture.
LEAST_SPREAD = np.array([0.07, 0.015, 0.025, *[0.02] * 5, *[0.015] * 4], dtype=np.float32)


def size_to_read(longest: int, placement: Placement) -> int:
    """Return how long the longer side of a picture should be made, before it is sampled.

    That is about a pixel for each sample, so that no thin line falls between two and grain is averaged away.
    """
    units_a_pixel = abs(placement.a * placement.d - placement.b * placement.c) ** 0.5
    return min(longest, ceil(longest * units_a_pixel / SPACING * 1.25), LONGEST_READ)


def reduced(placement: Placement, size: Sequence[int], new_size: Sequence[int]) -> Placement:
    """Return the placement of a picture once it has been given a new width and height."""
    (a, b, c, d, e, f), across, down = placement, size[0] / new_size[0], size[1] / new_size[1]
    return Placement(a * across, b * across, c * down, d * down, e, f)


def looks_of(pixels: Pixels, placement: Placement, layout: Layout, hexes: Sequence[Hex]) -> Figures:
    """Return a row of figures for each hex. Beyond the picture's edge, the nearest pixel is taken."""
    centres = np.array([placement.on_picture(layout.centre(place)) for place in hexes], dtype=np.float32)
    unmoved = placement._replace(e=0, f=0)
    points = zip(_ACROSS.flat, _DOWN.flat, strict=True)
    offsets = np.array([*map(unmoved.on_picture, points)], dtype=np.float32)
    height, width, _ = pixels.shape
    rows = []
    for start in range(0, len(hexes), HEXES_AT_ONCE):
        batch = centres[start : start + HEXES_AT_ONCE]
        x = (batch[:, :1] + offsets[:, 0]).clip(0, width - 1).astype(np.intp)
        y = (batch[:, 1:] + offsets[:, 1]).clip(0, height - 1).astype(np.intp)
        samples = pixels.reshape(-1, 3).take((y * width + x).reshape(-1, *_INSIDE.shape), axis=0)
        rows.append(_figures(samples))
    return np.concatenate(rows)


def is_on_picture(pixels: Pixels, placement: Placement, layout: Layout, place: Hex) -> bool:
    x, y = placement.on_picture(layout.centre(place))
    return bool(0 <= x < pixels.shape[1] and 0 <= y < pixels.shape[0])


def _figures(samples: Pixels) -> Figures:
    """Return the figures of some hexes, from a square of samples for each."""
    red, green, blue = (_LOGARITHMS[samples[..., channel]] for channel in range(3))
    lightness = np.asarray(0.3 * red + 0.6 * green + 0.1 * blue, np.float32)
    colours = np.stack([lightness, red - green, (red + green) / 2 - blue])[..., _INSIDE]
    rim = np.sort(colours[..., ~_MIDDLE])  # since a bold symbol or a town may fill the middle
    ground = rim[..., rim.shape[-1] // 2]
    contrast, *tints = colours - ground[..., None]
    dark, pale = _ink(-contrast), _ink(contrast)
    amounts = [dark.mean(1), dark[:, _MIDDLE].mean(1), pale.mean(1)]
    hues = [(tint * (dark + pale)).mean(1) for tint in tints]
    return np.stack([*ground, *map(np.sqrt, amounts), *hues, *_strokes(lightness)], axis=1)


def _ink(contrast: Figures) -> Figures:
    return (contrast - FAINTEST_INK).clip(0, 0.5)


def _strokes(lightness: Figures) -> list[Figures]:
    """Return how much edge there is in each of four directions, which tells a peak from a wave."""
    across = (lightness[:, 1:-1, 2:] - lightness[:, 1:-1, :-2])[:, _INSIDE[1:-1, 1:-1]]
    down = (lightness[:, 2:, 1:-1] - lightness[:, :-2, 1:-1])[:, _INSIDE[1:-1, 1:-1]]
    upright, slant = np.abs(across) - np.abs(down), (np.abs(across + down) - np.abs(across - down)) * 0.7
    return [np.sqrt(_ink(edges).mean(1)) for edges in (upright, -upright, slant, -slant)]
