"""Where everyone stands on a grid: at the start, after a change of board, and when a cell is wanted twice."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from rules.encounters.cells import MAX_SIDE, Cell, Paper
from rules.encounters.features import GRID_KINDS, is_rough
from rules.encounters.grid import Grid
from rules.encounters.places import LEFT, RIGHT, Place
from rules.encounters.scene import Combatant, Scene, Side, StateT
from rules.text.refusals import Refused

USUAL_COLUMNS, USUAL_ROWS = 30, 20
MARGIN = 6  # cells of room behind each side, where the grid can have it
NO_ROOM = "There is no free cell left on the grid."


class TooFarApart(Refused):
    """The combatants will not fit on the largest grid."""


class Stance(NamedTuple):
    """Where someone stands, and which way they face."""

    at: Place
    heading: int


def _clamped(paper: Paper, cell: Cell) -> Cell:
    column, row = paper.shape.column_row(cell)
    return paper.shape.cell_at(min(max(column, 0), paper.columns - 1), min(max(row, 0), paper.rows - 1))


def nearest_free(grid: Grid, wanted: Cell, taken: Collection[Cell]) -> Cell:
    """Return the wanted cell if it is free and not solid, or else the nearest that is. Raises Refused.

    One on this side of the walls is better than one beyond, and open ground better than any other.
    """
    shape, paper = grid.shape, grid.paper
    start = _clamped(paper, wanted)
    if start in grid.floor and start not in taken:
        return start

    def distance(cell: Cell) -> tuple[int, Cell]:
        right, down = shape.offset(cell - start)
        return right**2 + down**2, cell

    firm = (
        grid.floor.difference(*(cells for feature, cells in grid.patches if not is_rough(feature)))
        if grid.patches
        else grid.floor
    )
    bare = Grid((), paper, grid.cell_size)
    for walls, over, allowed in [
        (grid, grid.floor, firm),
        (bare, paper.cells, firm),
        (bare, paper.cells, grid.floor),
    ]:
        for ring in walls.rings([start], over):
            if free := [cell for cell in ring if cell in allowed and cell not in taken]:
                return min(free, key=distance)
    raise Refused(NO_ROOM)


def resettled(scene: Scene[Any], newcomers: Collection[int] = ()) -> dict[int, Stance]:
    """Return a new stance, by id, for whoever is off the grid, in a wall or in another's cell.

    The newcomers give way to the rest. The hidden give way to all, so that they displace nobody in sight.
    """
    grid = scene.board
    if not isinstance(grid, Grid):
        return {}
    drivers = [who for who in scene.combatants if scene.drives(who)]
    drivers.sort(key=lambda who: (who.hidden, not who.takes_turns, who.id in newcomers))
    cells: dict[int, Cell] = {}
    taken: set[Cell] = set()
    for is_hidden, board in [(False, grid.public), (True, grid)]:
        these = [who for who in drivers if who.hidden == is_hidden]
        for who in these:  # whoever can stay, stays
            if (cell := int(who.at)) in board.floor and not (who.takes_turns and cell in taken):
                cells[who.id] = cell
                taken |= {cell} if who.takes_turns else set()
        for who in these:
            if who.id not in cells:
                cells[who.id] = nearest_free(board, int(who.at), taken)
                taken.add(cells[who.id])
    stances = {
        who.id: Stance(
            Place(cells[scene.driver_of(who).id]),
            who.heading if who.heading in grid.shape.directions else RIGHT,
        )
        for who in scene.combatants
    }
    return {who.id: stances[who.id] for who in scene.combatants if stances[who.id] != (who.at, who.heading)}


def brought_in(scene: Scene[StateT]) -> Scene[StateT]:
    """Return the scene with everyone on the board, and facing one of its ways."""
    board = scene.board

    def stance(who: Combatant[StateT]) -> Stance:
        if not isinstance(board, Grid):
            return Stance(who.at, who.heading if who.heading == LEFT else RIGHT)
        cell = (
            int(who.at)
            if who.at.denominator == 1 and int(who.at) in board.paper.cells
            else _clamped(board.paper, int(who.at))
        )
        return Stance(Place(cell), who.heading if who.heading in board.shape.directions else RIGHT)

    astray = {who.id: found for who in scene.combatants if (found := stance(who)) != (who.at, who.heading)}
    return (
        replace(
            scene,
            combatants=[
                replace(who, **astray[who.id]._asdict()) if who.id in astray else who
                for who in scene.combatants
            ],
        )
        if astray
        else scene
    )


def stepped_aside(
    grid: Grid, path: Sequence[Cell], hidden: Collection[Cell], taken: Collection[Cell]
) -> dict[Cell, Cell]:
    """Return where each hidden creature goes whose cell a path enters, by the cell that it was in."""
    out_of_bounds, moved = {*path, *hidden, *taken}, {}
    for cell in dict.fromkeys(path):
        if cell in hidden:
            try:
                moved[cell] = nearest_free(grid, cell, out_of_bounds)
            except Refused:
                continue  # a refusal would give it away
            out_of_bounds.add(moved[cell])
    return moved


class Layout(NamedTuple):
    """What is on the line, laid out on a grid."""

    paper: Paper
    stances: Mapping[int, Stance]  # by combatant. They may still need to be `resettled`.
    bands: Mapping[int, frozenset[Cell]]  # the cells of each feature that comes along


def onto_grid(scene: Scene[Any], paper: Paper, cell_size: Fraction, *, in_files: bool) -> Layout:
    """Lay out a scene that is on the line, on a grid at least as large as `paper`. Raises Refused.

    Those who stand together form one rank or, `in_files`, a column in their marching order. Each feature
    becomes a band across the grid, but heights stay on the line.
    """
    features = [feature for feature in scene.board.features if feature.kind in GRID_KINDS]

    def cells_along(place: Place) -> int:
        return math.ceil(place / cell_size)

    def column_of(place: Place) -> int:
        """Whoever is at the far edge of an obstacle is past it, so that takes a column more on a grid."""
        passed = (
            feature
            for feature in features
            if not is_rough(feature) and feature.end <= place and not feature.hidden
        )
        return cells_along(place) + sum(
            2 if cells_along(feature.end) == cells_along(feature.start) else 1 for feature in passed
        )

    huddles: dict[tuple[Side, Place, bool], list[Combatant[Any]]] = {}
    for who in scene.combatants:
        if scene.drives(who):
            huddles.setdefault((who.side, who.at, who.hidden), []).append(who)
    spots: dict[int, tuple[int, int]] = {}  # a column, and a row counted from the middle
    for (_, at, _), huddle in huddles.items():
        abreast = min(len(huddle), max(2, math.isqrt(len(huddle))) if in_files else USUAL_ROWS // 2)
        for index, who in enumerate(huddle):
            rank, file = divmod(index, abreast)
            spots[who.id] = column_of(at) - rank * who.heading, file - abreast // 2

    seen = (
        [spots[who.id][0] for who in scene.public.combatants if who.id in spots]
        or [column for column, _ in spots.values()]
        or [0]
    )
    span = max(seen) - min(seen) + 1
    if span > MAX_SIDE:
        raise TooFarApart(
            f"They are too far apart for a grid of {MAX_SIDE} cells. Close in on the line first."
        )
    if paper.columns < span or not paper.rows:
        columns = min(max(span + 2 * MARGIN, USUAL_COLUMNS), MAX_SIDE)
        paper = Paper(paper.shape, columns, max(paper.rows, USUAL_ROWS))
    shift, cell_at = (paper.columns - span) // 2 - min(seen), paper.shape.cell_at

    stances = {}
    for who in scene.combatants:
        column, row = spots[scene.driver_of(who).id]
        column = min(max(column + shift, 0), paper.columns - 1)
        stances[who.id] = Stance(Place(cell_at(column, paper.rows // 2 + row)), who.heading)
    bands = {}
    for feature in features:
        first = column_of(feature.start) + 1 + shift
        width = max(cells_along(feature.end) - cells_along(feature.start), 1)
        columns_covered = range(max(first, 0), min(first + width, paper.columns))
        bands[feature.id] = frozenset(
            cell_at(column, row) for column in columns_covered for row in range(paper.rows)
        )
    return Layout(paper, stances, {id: cells for id, cells in bands.items() if cells})


def onto_line(scene: Scene[Any]) -> dict[int, Stance]:
    """Return everyone's stance on the line, by id, each as far from the nearest enemy as on the grid."""
    in_front = scene.quarry or Side.FOES

    def from_the_enemy(who: Combatant[Any]) -> Fraction:
        return scene.public.distance_to_enemy(who, who.at) or Fraction(0)

    gap = scene.public.gap or Fraction(0)
    return {
        who.id: Stance(from_the_enemy(who), RIGHT if scene.quarry else LEFT)
        if who.side is in_front
        else Stance(gap - from_the_enemy(who), RIGHT)
        for who in scene.combatants
    }
