"""The form that lines up a grid of hexes with a map's picture."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.maps.models import WIDEST_HEX
from movement_site.pictures.lining_up import MAX_CLICKS, ClicksForm
from movement_site.ui.fields import AmountField, FlagField, NumberField, SelectField
from rules.calculators.inputs import Exact, Whole
from rules.maps import alignment
from rules.maps.alignment import Bounds, Grid
from rules.maps.geometry import Hex, column_row, read_hex
from rules.pictures.placement import Size
from rules.text.refusals import Refused, require

AS_NOW, NUMBERED, UNNUMBERED, NO_HEXES = "now", "numbered", "unnumbered", "none"
METHODS = {NUMBERED: "Numbered hexes", UNNUMBERED: "Unnumbered hexes", NO_HEXES: "No hexes"}
STAGGERS = {"": None, "even": False, "odd": True}
MAX_NUMBERED = 3


class HexNumberField(forms.CharField):
    """A hex's number, cleaned to its column and its row."""

    def __init__(self, label: str) -> None:
        super().__init__(label=label, required=False, widget=forms.TextInput({"autocomplete": "off"}))

    def clean(self, value: Any) -> tuple[int, int] | None:
        try:
            return column_row(read_hex(text)) if (text := super().clean(value)) else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class AlignForm(ClicksForm):
    """Some hex centres on a picture. Once it is valid, `grid` is None only while they are too few."""

    grid: Grid | None = None
    hexes: set[Hex]  # those of the grid that lie on the picture, and within any bounds
    bounds: Bounds | None = None
    left_out = 0  # the hexes beyond those

    def __init__(self, size: Size, present: Grid | None, data: Mapping[str, str]) -> None:
        super().__init__(size, data, "Centre of hex")
        self.present = present
        methods = ({AS_NOW: "A saved grid"} if present else {}) | METHODS
        staggers = {"": "Tell from the clicks", "even": "The even ones", "odd": "The odd ones"}
        self.fields |= {
            "method": SelectField(label="The picture has", choices=methods),
            "tops": SelectField(label="Hex tops", choices={"flat": "Flat", "pointy": "Pointy"}),
            "columns": NumberField(Whole("Hexes across it", least=1, most=1000)),
            "stagger": SelectField(
                label="Columns set lower, or rows set to the right", choices=staggers, required=False
            ),
            "is_trimmed": FlagField("Keep only the hexes between the numbers clicked"),
            "first": HexNumberField("First hex to keep"),
            "last": HexNumberField("Last hex to keep"),
            "scale": AmountField(Exact("Each hex", "miles", above=0, most=WIDEST_HEX)),
        }
        conditions = {
            "tops": [*METHODS],
            "columns": [NO_HEXES],
            "stagger": [NUMBERED],
            "is_trimmed": [NUMBERED],
        }
        for click in range(1, MAX_CLICKS + 1):
            conditions[f"centre_{click}"] = [UNNUMBERED, NUMBERED] if click <= MAX_NUMBERED else [UNNUMBERED]
            if click <= MAX_NUMBERED:
                self.fields[f"number_{click}"] = HexNumberField(f"Number of hex {click}")
                conditions[f"number_{click}"] = [NUMBERED]
        self.conditions = {name: {"method": wanted} for name, wanted in conditions.items()}

    def click_fields(self) -> list[forms.BoundField]:
        names = (f"{box}_{click}" for click in range(1, MAX_CLICKS + 1) for box in ("centre", "number"))
        return [self[name] for name in names if name in self.fields]

    @property
    def unnumbered_clicks(self) -> list[int]:
        """Those that still lack the number that they need."""
        is_numbered = self.cleaned_data.get("method") == NUMBERED
        return [
            click for click in self.clicks if is_numbered and not self.cleaned_data.get(f"number_{click}")
        ]

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        try:
            if self.errors.keys() <= {"scale"} and (grid := self._fitted()):
                grid = grid._replace(placement=self.nudged(grid.placement))
                if given["method"] in (UNNUMBERED, NO_HEXES):
                    grid = alignment.numbered_from_the_corner(grid, self.size)
                self.hexes = alignment.hexes_on(grid, self.size)
                self._trim(grid)
                alignment.require_in_bounds(grid, self.hexes)
                self.grid = grid
        except Refused as refusal:
            self.add_error(None, str(refusal))
        return given

    def _trim(self, grid: Grid) -> None:
        """Leave out the picture's margin. A typed first or last hex wins over the numbers clicked."""
        given = self.cleaned_data
        if given["first"] or given["last"]:
            require(given["first"] and given["last"], "Give both the first and the last hex to keep.")
            self.bounds = Bounds.between([given["first"], given["last"]])
        elif given.get("is_trimmed"):
            clicked = [number for click in self.clicks if (number := given[f"number_{click}"])]
            self.bounds = alignment.between_corners(grid, self.hexes, clicked)
        if self.bounds:
            kept = self.bounds.within(grid.layout, self.hexes)
            require(kept, f"No hex from {self.bounds} lies on the picture.")
            self.hexes, self.left_out = kept, len(self.hexes) - len(kept)

    def _fitted(self) -> Grid | None:
        given = self.cleaned_data
        if given["method"] == AS_NOW:
            return self.present
        is_pointy = given["tops"] == "pointy"
        if given["method"] == NO_HEXES:
            return alignment.from_count(self.size, given["columns"], is_pointy)
        clicks = {click: pixel for click, pixel in self.clicks.items() if click not in self.unnumbered_clicks}
        if given["method"] == UNNUMBERED:
            return alignment.from_neighbours([*clicks.values()], is_pointy) if {1, 2} <= {*clicks} else None
        if len(clicks) < 2:
            return None
        numbers = [given[f"number_{click}"] for click in clicks]
        return alignment.from_numbers([*clicks.values()], numbers, is_pointy, STAGGERS[given["stagger"]])
