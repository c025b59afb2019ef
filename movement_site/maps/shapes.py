"""SVG path data. A hex is 40 units wide and 34 high; hexes.js and the patterns use the same figures."""

from collections.abc import Collection, Iterable, Sequence
from math import ceil, floor
from typing import NamedTuple

from rules.maps.geometry import STEPS, Hex, extent
from rules.maps.layout import ACROSS, DOWN, Layout

# How the side that faces each neighbour runs from its corner, going clockwise.
SIDES = ("l10-17", "h20", "l10 17", "l-10 17", "h-20", "l-10-17")
POINTY_SIDES = ("l-17 10", "v20", "l17 10", "l17-10", "v-20", "l-17-10")  # the same, in a mirror
QUESTION_MARK = "m0 6a7 7 0 1 1 0 .1zm4.6-2a2.4 2.4 0 1 1 3.6 2l-1.2 1v1m0 2.4v.4"
MARGIN = 50
SMALLEST = (540, 380)  # so that a few hexes are not blown up to fill the page
SMALLEST_OF_A_PICTURE = (260, 200)  # whose own names can be read only from closer


class Point(NamedTuple):
    """A place in the picture, in SVG units."""

    x: int
    y: int

    def __str__(self) -> str:
        return f"{self.x} {self.y}"


class Frame(NamedTuple):
    """The picture's SVG viewBox."""

    left: int
    top: int
    width: int
    height: int

    def __str__(self) -> str:
        return " ".join(map(str, self))


def centre(place: Hex, layout: Layout) -> Point:
    return Point(*layout.centre(place))


def frame(hexes: Collection[Hex], layout: Layout, smallest: tuple[int, int] = SMALLEST) -> Frame:
    """Return the frame that holds these hexes, with a margin."""
    (first, last), (highest, lowest) = extent(hexes or [0])
    spans = [(first * ACROSS, last * ACROSS), (highest * DOWN, lowest * DOWN)]
    (left, right), (top, bottom) = spans[::-1] if layout.is_pointy else spans
    width, height = max(right - left + 2 * MARGIN, smallest[0]), max(bottom - top + 2 * MARGIN, smallest[1])
    return Frame((left + right - width) // 2, (top + bottom - height) // 2, width, height)


def turn(layout: Layout) -> str:
    """Return the SVG transform that gives flat hexes a map's way up. Done twice, it undoes itself."""
    return "matrix(0 1 1 0 0 0)" if layout.is_pointy else "scale(1)"


def frame_around(points: Iterable[tuple[float, float]]) -> Frame:
    """Return the smallest frame that holds these points."""
    across, down = zip(*points, strict=True)
    left, top = floor(min(across)), floor(min(down))
    return Frame(left, top, ceil(max(across)) - left, ceil(max(down)) - top)


def _corner(place: Hex, side: int, layout: Layout) -> str:
    x, y = layout.corner(place, side)
    return f"M{x} {y}"


def sides(pairs: Iterable[tuple[Hex, int]], layout: Layout) -> str:
    """Return the path of some hex sides, each given as a hex and the side's number."""
    runs = POINTY_SIDES if layout.is_pointy else SIDES
    return "".join(_corner(place, side, layout) + runs[side] for place, side in pairs)


def outline(hexes: Iterable[Hex], layout: Layout) -> str:
    """Return the path around each region of hexes and its holes, far less than a shape for each hex."""
    inside, parts, runs = set(hexes), [], POINTY_SIDES if layout.is_pointy else SIDES
    # Every loop has a side of each direction, so those of one are enough to find the loops and to end them.
    untraced = {place for place in inside if place + STEPS[0] not in inside}
    for place in sorted(untraced):
        if place not in untraced:
            continue
        side = 0
        parts.append(_corner(place, side, layout))
        while side != 0 or place in untraced:
            if side == 0:
                untraced.remove(place)
            parts.append(runs[side])
            beyond = place + STEPS[(side + 1) % 6]
            place, side = (beyond, (side - 1) % 6) if beyond in inside else (place, (side + 1) % 6)
        parts[-1] = "z"
    return "".join(parts)


def question_marks(hexes: Iterable[Hex], layout: Layout) -> str:
    """Return a badge with a question mark for each hex, off its middle so that the picture's symbol shows."""
    return "".join(f"M{centre(place, layout)}{QUESTION_MARK}" for place in hexes)


def _between(one: Hex, other: Hex, layout: Layout) -> str:
    (x, y), (other_x, other_y) = layout.centre(one), layout.centre(other)
    return f"{(x + other_x) // 2} {(y + other_y) // 2}"


def bend(before: Hex, place: Hex, after: Hex, layout: Layout) -> str:
    """Return a path's curve across one hex. Where it begins or ends there, the hex is its own neighbour."""
    return f"M{_between(before, place, layout)}Q{centre(place, layout)} {_between(place, after, layout)}"


def arrow(place: Hex, after: Hex, layout: Layout) -> str:
    """Return an arrowhead on the side between two hexes, which points at the second."""
    start, end = centre(place, layout), centre(after, layout)
    x, y = (end.x - start.x) / 9, (end.y - start.y) / 9
    barbs = f"m{-x - y:.1f} {x - y:.1f}l{x + y:.1f} {y - x:.1f}l{y - x:.1f} {-x - y:.1f}"
    return f"M{_between(place, after, layout)}{barbs}"


def line(hexes: Sequence[Hex], layout: Layout) -> str:
    """Return a line through the centres of hexes. It breaks wherever two are not neighbours."""
    parts = []
    for before, place in zip([None, *hexes], hexes, strict=False):
        is_joined = before is not None and place - before in (0, *STEPS)
        parts.append(f"{' ' if is_joined else 'M'}{centre(place, layout)}")
    return "".join(parts)
