"""SVG path data. A hex is 40 units wide and 34 high; hexes.js and the patterns use the same figures."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from rules.maps.geometry import STEPS, Hex, column_depth
from rules.maps.layout import ACROSS, CORNERS, DOWN

# How the side that faces each neighbour runs from its corner, going clockwise.
SIDES = ("l10-17", "h20", "l10 17", "l-10 17", "h-20", "l-10-17")
MARGIN = 50
SMALLEST = (540, 380)  # so that a few hexes are not blown up to fill the page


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


def centre(place: Hex) -> Point:
    column, depth = column_depth(place)
    return Point(column * ACROSS, depth * DOWN)


def frame(hexes: Collection[Hex]) -> Frame:
    """Return the frame that holds these hexes, with a margin."""
    columns, depths = zip(*map(column_depth, hexes or [0]), strict=True)
    width = max((max(columns) - min(columns)) * ACROSS + 2 * MARGIN, SMALLEST[0])
    height = max((max(depths) - min(depths)) * DOWN + 2 * MARGIN, SMALLEST[1])
    left = ((min(columns) + max(columns)) * ACROSS - width) // 2
    return Frame(left, ((min(depths) + max(depths)) * DOWN - height) // 2, width, height)


def _corner(place: Hex, side: int) -> str:
    x, y = centre(place)
    return f"M{x + CORNERS[side][0]} {y + CORNERS[side][1]}"


def sides(pairs: Iterable[tuple[Hex, int]]) -> str:
    """Return the path of some hex sides, each given as a hex and the side's number."""
    return "".join(_corner(place, side) + SIDES[side] for place, side in pairs)


def outline(hexes: Iterable[Hex]) -> str:
    """Return the path around each region of hexes and its holes, far less than a shape for each hex."""
    inside, parts = set(hexes), []
    edges = {(place, side) for place in inside for side in range(6) if place + STEPS[side] not in inside}
    for place, side in sorted(edges):
        if (place, side) not in edges:
            continue
        parts.append(_corner(place, side))
        while (place, side) in edges:
            edges.remove((place, side))
            parts.append(SIDES[side])
            beyond = place + STEPS[(side + 1) % 6]
            place, side = (beyond, (side - 1) % 6) if beyond in inside else (place, (side + 1) % 6)
        parts[-1] = "z"
    return "".join(parts)


def _between(one: Hex, other: Hex) -> str:
    start, end = centre(one), centre(other)
    return f"{(start.x + end.x) // 2} {(start.y + end.y) // 2}"


def bend(before: Hex, place: Hex, after: Hex) -> str:
    """Return a path's curve across one hex. Where it begins or ends there, the hex is its own neighbour."""
    return f"M{_between(before, place)}Q{centre(place)} {_between(place, after)}"


def arrow(place: Hex, after: Hex) -> str:
    """Return an arrowhead on the side between two hexes, which points at the second."""
    start, end = centre(place), centre(after)
    x, y = (end.x - start.x) / 9, (end.y - start.y) / 9
    return (
        f"M{_between(place, after)}m{-x - y:.1f} {x - y:.1f}l{x + y:.1f} {y - x:.1f}l{y - x:.1f} {-x - y:.1f}"
    )


def line(hexes: Sequence[Hex]) -> str:
    """Return a line through the centres of hexes. It breaks wherever two are not neighbours."""
    parts = []
    for before, place in zip([None, *hexes], hexes, strict=False):
        parts.append(f"{' ' if before is not None and place - before in (0, *STEPS) else 'M'}{centre(place)}")
    return "".join(parts)
