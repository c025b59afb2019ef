"""The picture that lies under an encounter's grid. Whoever sees the encounter sees all of it."""

from typing import NamedTuple

from movement_site.encounters import outlines
from movement_site.encounters.models import Encounter
from movement_site.pictures.backdrop import Backdrop
from rules.encounters.floor_plans import PlanGrid
from rules.pictures.fitting import inverse
from rules.pictures.placement import Placement


def load_floor_plan(encounter: Encounter) -> Backdrop | None:
    """Return an encounter's floor plan, or None if it has none or is played on the line."""
    picture = encounter.stored_picture() if encounter.is_on_grid else None
    if picture is None:
        return None
    return Backdrop(encounter, picture, Placement(*encounter.placement_figures), "floor_plan_tile")


class TrialGrid(NamedTuple):
    """A grid that is being lined up, and the matrix that takes its units to the plan's pixels."""

    matrix: str
    edge: str
    repeat: outlines.Point
    lines: str


def trial_grid(grid: PlanGrid) -> TrialGrid:
    shape = grid.paper.shape
    lines = outlines.in_each_cell(shape, outlines.cell_outline(shape))
    matrix = inverse(grid.placement).matrix
    return TrialGrid(matrix, outlines.paper_border(grid.paper), outlines.repeat_size(shape), lines)
