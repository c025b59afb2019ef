"""The forms for a grid's size and shape, and for lining it up with a floor plan."""

from collections.abc import Mapping, Sequence
from typing import Any

from movement_site.pictures.lining_up import MAX_CLICKS, ClicksForm
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import NumberField, SelectField
from rules.calculators.inputs import Whole
from rules.encounters import floor_plans
from rules.encounters.cells import MAX_SIDE, CellShape, Paper
from rules.encounters.floor_plans import PlanGrid
from rules.pictures.placement import Size, is_placement
from rules.text.refusals import Refused, require

AS_NOW, COUNTED, CLICKED = "now", "count", "clicks"
METHODS = {COUNTED: "Say how many fit across", CLICKED: "Click on the plan", AS_NOW: "Nudge the saved grid"}


def _shape_fields(shapes: Sequence[CellShape]) -> dict[str, SelectField]:
    """Return a field for the shape of a cell, if there is any choice."""
    choices = {shape.value: shape.label for shape in shapes}
    return {"cell_shape": SelectField(label="Cells", choices=choices)} if len(choices) > 1 else {}


class PaperForm(EditForm):
    """How many columns and rows a grid has, and of what shape."""

    def __init__(self, present: Paper, shapes: Sequence[CellShape], data: Mapping[str, str] | None) -> None:
        initial = {"columns": present.columns, "rows": present.rows, "cell_shape": present.shape.value}
        super().__init__(data, initial=initial)
        self.present = present
        self.fields |= {
            "columns": NumberField(Whole("Columns", least=1, most=MAX_SIDE)),
            "rows": NumberField(Whole("Rows", least=1, most=MAX_SIDE)),
            **_shape_fields(shapes),
        }

    def paper(self) -> Paper:
        given = self.cleaned_data
        return Paper(CellShape(given.get("cell_shape", self.present.shape)), given["columns"], given["rows"])


class LineUpForm(ClicksForm):
    """A count of a plan's cells, or clicks on it. Once valid, `grid` is None only while those are too few."""

    grid: PlanGrid | None = None

    def __init__(
        self, size: Size, present: PlanGrid, shapes: Sequence[CellShape], data: Mapping[str, str]
    ) -> None:
        self.present = present
        self.shape = next((shape for shape in shapes if shape == data.get("cell_shape")), present.paper.shape)
        self.has_squares = self.shape is CellShape.SQUARES
        super().__init__(size, data, "Corner" if self.has_squares else "Centre of hex")
        across = f"{'Squares' if self.has_squares else 'Hexes'} across it"
        self.fields |= {
            "method": SelectField(label="To line it up", choices=METHODS),
            **_shape_fields(shapes),
            "columns": NumberField(Whole(across, least=1, most=MAX_SIDE)),
        }
        conditions = {"columns": [COUNTED], "cell_shape": [COUNTED, CLICKED]}
        conditions |= {f"centre_{click}": [CLICKED] for click in range(1, MAX_CLICKS + 1)}
        self.conditions = {name: {"method": wanted} for name, wanted in conditions.items()}

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        try:
            self.grid = None if self.errors else self._fitted()
        except Refused as refusal:
            self.add_error(None, str(refusal))
        return given

    def _fitted(self) -> PlanGrid | None:
        method = self.cleaned_data["method"]
        if method == CLICKED:
            if not {1, 2} <= {*self.clicks}:
                return None
            placement, doubts = floor_plans.from_clicks(self.shape, [*self.clicks.values()])
            return floor_plans.covering(self.shape, self.size, self.nudged(placement))._replace(doubts=doubts)
        grid = self.present
        if method == COUNTED:
            grid = floor_plans.from_count(self.shape, self.size, self.cleaned_data["columns"])
        placement = self.nudged(grid.placement)
        require(is_placement([*placement]), "That moves or stretches the grid too far.")
        return grid._replace(placement=placement)
