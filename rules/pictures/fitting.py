"""Placing a picture from a few of its pixels whose places are known. It serves any grid."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from rules.pictures.placement import Placement, Point


class Match(NamedTuple):
    """A pixel of a picture, and the point at which it belongs."""

    pixel: Point
    point: Point


class Nudge(NamedTuple):
    """A correction by eye, which moves and stretches a grid over its picture."""

    right: float = 0  # these two in the picture's pixels
    down: float = 0
    wider: float = 0  # and these in per cent
    taller: float = 0


class Distortion(NamedTuple):
    """How far a placement is from only shifting and scaling its picture."""

    turn: float  # degrees
    skew: float  # these two are 0 if shapes are kept, and together 1 or more in a mirror
    squash: float

    @property
    def strain(self) -> float:
        return math.hypot(self.skew, self.squash)


def _about_their_middle(points: Sequence[Point]) -> tuple[complex, list[complex]]:
    middle = complex(fmean(x for x, _ in points), fmean(y for _, y in points))
    return middle, [complex(*point) - middle for point in points]


def spread(points: Sequence[Point]) -> tuple[float, float]:
    """Return the standard deviation of some points along the line that fits them best, and across it."""
    _, offsets = _about_their_middle(points)
    total, lean = sum(abs(offset) ** 2 for offset in offsets), abs(sum(offset**2 for offset in offsets))
    return math.sqrt((total + lean) / 2 / len(points)), math.sqrt(max(total - lean, 0) / 2 / len(points))


def fit(matches: Sequence[Match], *, may_turn: bool = True, may_strain: bool = False) -> Placement:
    """Return the placement that comes nearest to all the matches, by least squares.

    The pixels must not all be the same; and if it `may_strain` the picture, they must not lie in a line.
    """
    pixel_middle, pixels = _about_their_middle([match.pixel for match in matches])
    point_middle, points = _about_their_middle([match.point for match in matches])
    # As complex numbers, any affine map is `plain * pixel + mirrored * conjugate(pixel)` and a shift.
    total, lean = sum(abs(pixel) ** 2 for pixel in pixels), sum(pixel**2 for pixel in pixels)
    along = sum(point * pixel.conjugate() for pixel, point in zip(pixels, points, strict=True))
    against = sum(point * pixel for pixel, point in zip(pixels, points, strict=True))
    plain, mirrored = complex(along if may_turn else abs(along)) / total, 0j
    if may_strain:
        size = total**2 - abs(lean) ** 2
        plain = (along * total - against * lean.conjugate()) / size
        mirrored = (against * total - along * lean) / size
    across, down = plain + mirrored, (plain - mirrored) * 1j
    shift = point_middle - plain * pixel_middle - mirrored * pixel_middle.conjugate()
    return Placement(across.real, across.imag, down.real, down.imag, shift.real, shift.imag)


def worst_miss(placement: Placement, matches: Sequence[Match]) -> float:
    """Return the furthest that a placement puts any pixel from its point."""
    return max(math.dist(placement.on_map(pixel), point) for pixel, point in matches)


def distortion(placement: Placement) -> Distortion:
    a, b, c, d, _, _ = placement
    plain, mirrored = complex(a + d, b - c), complex(a - d, b + c)
    strain = mirrored / plain if plain else complex(1)
    return Distortion(math.degrees(math.atan2(plain.imag, plain.real)), abs(strain.imag), abs(strain.real))


def nudged(placement: Placement, nudge: Nudge, pivot: Point) -> Placement:
    """Return the placement that moves the grid over the picture, and stretches it about a pixel."""
    a, b, c, d, _, _ = placement
    wide, tall = 1 + nudge.wider / 100, 1 + nudge.taller / 100
    stretched = Placement(a / wide, b / wide, c / tall, d / tall, 0, 0)
    wanted, got = placement.on_map(pivot), stretched.on_map((pivot[0] + nudge.right, pivot[1] + nudge.down))
    return stretched._replace(e=wanted[0] - got[0], f=wanted[1] - got[1])


def inverse(placement: Placement) -> Placement:
    """Return the matrix that leads back, from the map's units to the picture's pixels."""
    a, b, c, d, _, _ = placement
    size = a * d - b * c
    return Placement(d / size, -b / size, -c / size, a / size, *placement.on_picture((0, 0)))
