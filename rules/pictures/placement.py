"""Where a picture lies under a drawing."""

from typing import NamedTuple

PICTURE_SIDE = 2000  # the longer one, until a picture is lined up, and on a map with no hexes

Point = tuple[float, float]
Size = tuple[int, int]  # of a picture, in pixels


class Placement(NamedTuple):
    """Where a picture lies under a drawing: SVG's matrix from the picture's pixels to the drawing's units."""

    a: float
    b: float
    c: float
    d: float
    e: float
    f: float

    @property
    def matrix(self) -> str:
        """Its figures as SVG's `matrix()` takes them."""
        return " ".join(map(repr, self))

    def on_map(self, pixel: Point) -> Point:
        x, y = pixel
        return self.a * x + self.c * y + self.e, self.b * x + self.d * y + self.f

    def stretched(self, across: float, down: float) -> "Placement":
        """Return the placement of the same picture, once each of its pixels is so many times as large."""
        return self._replace(a=self.a * across, b=self.b * across, c=self.c * down, d=self.d * down)

    def shifted(self, right: float, down: float) -> "Placement":
        return self._replace(e=self.e + right, f=self.f + down)

    def corners(self, size: Size) -> list[Point]:
        """Return where a picture's corners lie, clockwise from its top left."""
        width, height = size
        return [self.on_map(pixel) for pixel in ((0, 0), (width, 0), (width, height), (0, height))]

    def for_copy(self, size: Size, copy: Size) -> "Placement | None":
        """Return where a copy of the picture at another size lies, or None if it has another shape."""
        times = size[0] / copy[0]
        return self.stretched(times, size[1] / copy[1]) if abs(copy[1] * times / size[1] - 1) < 0.01 else None

    def on_picture(self, point: Point) -> Point:
        x, y, size = point[0] - self.e, point[1] - self.f, self.a * self.d - self.b * self.c
        return (self.d * x - self.c * y) / size, (self.a * y - self.b * x) / size


def first_placement(width: int, height: int) -> Placement:
    """Return where a picture lies on a map with no hexes, and on any other until it is lined up."""
    scale = PICTURE_SIDE / max(width, height)
    return Placement(scale, 0, 0, scale, 0, 0)


def is_placement(figures: object) -> bool:
    """Return whether stored figures are those of a placement that can be drawn and reversed."""
    if not (isinstance(figures, list) and len(figures) == len(Placement._fields)):
        return False
    if not all(type(figure) in (int, float) and abs(figure) <= 1_000_000 for figure in figures):
        return False
    a, b, c, d = figures[:4]
    return bool(max(map(abs, figures[:4])) <= PICTURE_SIDE and abs(a * d - b * c) >= 1e-8)


def is_within(size: Size, pixel: Point) -> bool:
    """Return whether a pixel is on a picture of this size."""
    return 0 <= pixel[0] <= size[0] and 0 <= pixel[1] <= size[1]
