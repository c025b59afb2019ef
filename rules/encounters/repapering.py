"""Where everyone stands when a grid is given another size or shape."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.encounters import placing
from rules.encounters.cells import MAX_SIDE, CellShape, Paper
from rules.encounters.grid import Grid
from rules.encounters.line import Line
from rules.encounters.places import Place
from rules.encounters.placing import Stance
from rules.encounters.scene import Scene, Side

WIDEST_GAP = MAX_SIDE - 30  # cells, which leaves room for the deepest ranks behind both sides


def in_shape(stance: Stance, old: CellShape, new: CellShape) -> Stance:
    """Return the same column and row among cells of another shape, facing the same way or the nearest."""
    right, down = old.offset(stance.heading)

    def likeness(step: int) -> tuple[bool, float]:
        x, y = new.offset(step)
        return new.directions[step] == old.directions[stance.heading], (x * right + y * down) / math.hypot(
            x, y
        )

    return Stance(Place(new.cell_at(*old.column_row(int(stance.at)))), max(new.directions, key=likeness))


def at_the_start(scene: Scene[Any], starts: Mapping[Side, Stance]) -> dict[int, Stance]:
    """Return everyone's stance, by id, with the sides formed up in the middle of the grid. Raises Refused.

    `starts` are on the line. The sides stand that far apart, or as far as the grid allows.
    """
    grid = scene.board
    if not isinstance(grid, Grid):
        return {}
    shape, furthest = grid.shape, min(grid.paper.columns - 1, WIDEST_GAP) * grid.cell_size
    on_line = {
        who.id: Stance(min(starts[who.side].at, furthest), starts[who.side].heading)
        for who in scene.combatants
    }
    widest = Paper(shape, MAX_SIDE, grid.paper.rows)
    line = replace(_standing(scene, on_line), board=Line(()))
    stances, spare = {}, (MAX_SIDE - grid.paper.columns + 1) // 2
    for id, (at, heading) in placing.onto_grid(line, widest, grid.cell_size, in_files=True).stances.items():
        column, row = shape.column_row(int(at))
        stances[id] = Stance(Place(shape.cell_at(column - spare, row)), heading)
    return stances | placing.resettled(_standing(scene, stances))


def _standing(scene: Scene[Any], stances: Mapping[int, Stance]) -> Scene[Any]:
    return replace(scene, combatants=[replace(who, **stances[who.id]._asdict()) for who in scene.combatants])
