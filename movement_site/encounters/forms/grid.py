"""The GM's forms on a grid: a stroke of the brush, and a dragged token."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.encounters.brushes import ERASER, brushes
from movement_site.encounters.forms.cells import CellField, CellsField
from movement_site.encounters.loading import LoadedEncounter
from movement_site.ui.forms import Form
from rules.encounters.cells import MAX_SIDE
from rules.encounters.strokes import Stroke
from rules.text.refusals import Refused

STROKES = {stroke.value: stroke.capitalize() for stroke in Stroke}
NO_CELL = {"required": "Name a cell, such as C7."}


class PaintForm(Form):
    """One stroke. Once valid, `cells` is all that it covers, and `brush` is None for the eraser."""

    def __init__(self, loaded: LoadedEncounter, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.paper = loaded.encounter.paper
        self.brushes = {brush.key: brush for brush in brushes(loaded.rules, loaded.scene.board.features)}
        self.fields["brush"] = forms.ChoiceField(
            choices={key: brush.label for key, brush in self.brushes.items()} | {ERASER: "Eraser"},
            error_messages={"invalid_choice": "That brush is no longer in the palette."},
        )
        self.fields["stroke"] = forms.ChoiceField(choices=STROKES)
        self.fields["cells"] = CellsField(self.paper, MAX_SIDE**2, error_messages=NO_CELL)

    def clean(self) -> dict[str, Any]:
        values = super().clean()
        if not self.errors:
            values["brush"] = self.brushes.get(values["brush"])
            try:
                values["cells"] = Stroke(values["stroke"]).cells(self.paper.shape, values["cells"])
            except Refused as refusal:
                self.add_error("cells", str(refusal))
        return values


class PutForm(Form):
    """Who is put where."""

    def __init__(self, loaded: LoadedEncounter, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.fields["who"] = forms.TypedChoiceField(
            choices=[(who.id, who.name) for who in loaded.scene.combatants],
            coerce=int,
            error_messages={"invalid_choice": "They are no longer in this encounter."},
        )
        self.fields["cell"] = CellField(loaded.encounter.paper, error_messages=NO_CELL)
