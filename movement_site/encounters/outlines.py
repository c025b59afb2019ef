"""Cells as SVG paths. A set of cells is drawn by its border, so that a large one stays a short path."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import groupby, pairwise

from rules.encounters.cells import Cell, CellShape, Paper

Point = tuple[int, int]


def centres(shape: CellShape, cells: Iterable[Cell]) -> list[Point]:
    left, top = shape.centre(0)
    return [(left + right, top + down) for right, down in map(shape.offset, cells)]


def cell_outline(shape: CellShape) -> str:
    """Return the outline of one cell, as steps from its centre."""
    first = shape.corners[0]
    sides = (f"l{x - from_x} {y - from_y}" for (from_x, from_y), (x, y) in pairwise(shape.corners))
    return f"m{first[0]} {first[1]}{''.join(sides)}z"


def repeat_size(shape: CellShape) -> Point:
    """Return the size of two columns and two rows, after which the lines of any shape repeat."""
    return shape.offset(shape.cell_at(2, 2))


def in_each_cell(shape: CellShape, steps: str) -> str:
    """Return a path that draws the same steps from each centre, over the whole of one repeat."""
    cells = (shape.cell_at(column, row) for column in range(-1, 3) for row in range(-1, 3))
    return "".join(f"M{x} {y}{steps}" for x, y in centres(shape, cells))


@lru_cache(maxsize=128)
def border(shape: CellShape, cells: frozenset[Cell]) -> str:
    """Return the path around some cells, and around any holes in them."""
    edges: dict[Point, list[Point]] = defaultdict(list)
    for start, end in _outer_edges(shape, cells):
        edges[start].append(end)
    loops = []
    for start in sorted(edges):
        while edges[start]:
            corners = [start, edges[start].pop()]
            while corners[-1] != start:
                corners.append(edges[corners[-1]].pop())
            loops.append(_loop(corners))
    return "".join(loops)


@lru_cache(maxsize=64)
def paper_border(paper: Paper) -> str:
    return border.__wrapped__(paper.shape, paper.cells)


def _outer_edges(shape: CellShape, cells: Set[Cell]) -> Iterator[tuple[Point, Point]]:
    """Yield each edge that has one of the cells on one side only. All go the same way round."""
    steps = {shape.offset(step): step for step in shape.directions}
    for (x, y), (end_x, end_y) in pairwise((*shape.corners, shape.corners[0])):
        across = steps[x + end_x, y + end_y]
        for left, top in centres(shape, [cell for cell in cells if cell + across not in cells]):
            yield (left + x, top + y), (left + end_x, top + end_y)


def _loop(corners: list[Point]) -> str:
    """Return a closed path, with each straight run of edges as one line."""
    steps = ((x - from_x, y - from_y) for (from_x, from_y), (x, y) in pairwise(corners))
    runs = ((step, len(list(run))) for step, run in groupby(steps))
    lines = "".join(f"l{right * count} {down * count}" for (right, down), count in runs)
    return f"M{corners[0][0]} {corners[0][1]}{lines}z"
