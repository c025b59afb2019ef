"""All that the template needs to draw an encounter's grid for one seat."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from movement_site.encounters.brushes import Brush, brushes
from movement_site.encounters.floor_plan import load_floor_plan
from movement_site.encounters.forms.grid import STROKES
from movement_site.encounters.forms.turns import ActionPanel
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.outlines import (
    border,
    cell_outline,
    centres,
    in_each_cell,
    paper_border,
    repeat_size,
)
from movement_site.encounters.tokens import Token, lay_tokens
from rules.encounters.cells import PITCH, column_letters
from rules.encounters.paces import Effort
from rules.encounters.scene import Combatant
from rules.text.digest import digest

MARGIN = PITCH  # around the paper, for the columns' letters and the rows' numbers
RULER_STEPS = (20, 10, 5, 1)  # as the view draws back, only every so many lines are named
# What stands in each cell within reach, from the least effort to the most: a dot, a ring and two chevrons.
EFFORT_MARKS = (
    "m-1.5 0a1.5 1.5 0 1 0 3 0a1.5 1.5 0 1 0-3 0",
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "m-4-3l3 3-3 3m5-6l3 3-3 3",
)


class Area(NamedTuple):
    """Some cells that are drawn alike: a feature's, or those that take one effort to reach."""

    look: str
    label: str
    path: str
    hidden: bool = False


class RulerMark(NamedTuple):
    """The name of a column or a row."""

    at: int
    text: str
    step: int  # the largest of `RULER_STEPS` that it falls on


class Route(NamedTuple):
    """The way to the chosen cell."""

    line: str
    end: str


class GridDrawing:
    """A grid, what is on it, and where the one whose turn it is can go."""

    def __init__(
        self,
        loaded: LoadedEncounter,
        current: Combatant[Any] | None,
        ready: Collection[int],
        panel: ActionPanel | None,
    ) -> None:
        self.loaded, self.current, self.ready, self.panel = loaded, current, ready, panel
        self.paper = loaded.encounter.paper
        self.shape = self.paper.shape
        self.outline = cell_outline(self.shape)
        self.border = paper_border(self.paper)
        self.repeat = repeat_size(self.shape)
        self.floor_plan = load_floor_plan(loaded.encounter)

    @property
    def frame(self) -> str:
        """The left, top, width and height of all that is drawn."""
        x, y = self.shape.centre(self.shape.cell_at(self.paper.columns - 1, self.paper.rows - 1))
        return f"{-MARGIN} {-MARGIN} {x + PITCH + MARGIN} {y + PITCH + MARGIN}"

    @property
    def figures(self) -> str:
        """The columns and rows, and then the centres of A1, B1 and A2, as cells.js reads them."""
        first = centres(self.shape, [self.shape.cell_at(*place) for place in ((0, 0), (1, 0), (0, 1))])
        return " ".join(
            map(str, [self.paper.columns, self.paper.rows, *(part for xy in first for part in xy)])
        )

    @property
    def lines(self) -> str:
        return in_each_cell(self.shape, self.outline)

    @property
    def effort_marks(self) -> list[tuple[str, str]]:
        """For each effort, its mark alone and its mark in each cell."""
        return [(f"M17 17{mark}", in_each_cell(self.shape, mark)) for mark in EFFORT_MARKS]

    @property
    def columns(self) -> list[RulerMark]:
        places = centres(self.shape, [self.shape.cell_at(column, 0) for column in range(self.paper.columns)])
        return [RulerMark(x, column_letters(column), _step(column)) for column, (x, _) in enumerate(places)]

    @property
    def rows(self) -> list[RulerMark]:
        places = centres(self.shape, [self.shape.cell_at(0, row) for row in range(self.paper.rows)])
        return [RulerMark(y, str(row), _step(row)) for row, (_, y) in enumerate(places, 1)]

    @cached_property
    def brushes(self) -> list[Brush]:
        return brushes(self.loaded.rules, self.loaded.scene.board.features)

    @property
    def palette_mark(self) -> str:
        """A digest that changes when the palette must be drawn again."""
        return digest([(brush.key, brush.label, brush.look) for brush in self.brushes])

    @property
    def strokes(self) -> Mapping[str, str]:
        return STROKES

    @cached_property
    def ground(self) -> list[Area]:
        """The painted features, with the hidden ones on top."""
        return [
            Area(brush.look, brush.label, border(self.shape, cells), brush.feature.hidden)
            for brush in sorted(self.brushes, key=lambda brush: brush.feature.hidden)
            if (cells := brush.feature.cells & self.paper.cells)
        ]

    @cached_property
    def reach(self) -> list[Area]:
        cells = defaultdict(list)
        for cell, effort in self.panel.reach.items() if self.panel else ():
            cells[effort].append(cell)
        return [
            Area(f"effort-{number}", effort.label, border(self.shape, frozenset(cells[effort])))
            for number, effort in enumerate(Effort, 1)
            if effort in cells
        ]

    @property
    def route(self) -> Route | None:
        if not (self.panel and self.current and self.panel.path):
            return None
        points = [f"{x} {y}" for x, y in centres(self.shape, [int(self.current.at), *self.panel.path])]
        return Route(f"M{'L'.join(points)}", f"M{points[-1]}{self.outline}")

    @cached_property
    def tokens(self) -> Sequence[Token]:
        has_facing = self.loaded.rules.has_facing
        return lay_tokens(self.loaded.scene, self.shape, self.current, self.ready, has_facing=has_facing)

    @property
    def token_marks(self) -> set[str]:
        """The classes that some token has, so that the legend explains only those."""
        return {mark for token in self.tokens for mark in token.classes.split()}


def _step(line: int) -> int:
    return next(step for step in RULER_STEPS if line % step == 0)
