"""The form behind the GM's drawing tools."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.maps.forms.places import note_field
from movement_site.maps.operations.drawing import CONCEAL, CUT, ERASE, NAME, PLACE, REVEAL, TURN, brush_for
from movement_site.ui.fields import FlagField, NameField, SelectField
from movement_site.ui.forms import Form
from rules.maps.geometry import Hex, neighbours
from rules.maps.hexmap import CLEAR, LONGEST_LABEL, PATHS
from rules.maps.layout import Layout
from rules.maps.terrain import TerrainRules

MAX_AT_ONCE = 2000
OTHER_TOOLS = {
    "Places and paths": {
        PLACE: "Place",
        NAME: "Name",
        **dict(reversed(PATHS.items())),
        CUT: "Erase path",
        TURN: "Turn river",
    },
    "What players see": {REVEAL: "Reveal", CONCEAL: "Conceal"},
}


class DrawForm(Form):
    """One use of a tool on some hexes."""

    tool = SelectField()
    hexes = forms.CharField(
        widget=forms.TextInput({"autocomplete": "off", "placeholder": "0203 0204"}),
        error_messages={"required": "Pick a hex."},
    )
    name = NameField(max_length=LONGEST_LABEL, required=False)
    note = note_field()
    is_secret = FlagField("Secret until found")
    is_wide = FlagField("Wide brush")

    def __init__(
        self, terrain: TerrainRules, layout: Layout, data: Mapping[str, str] | None = None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.layout_of_map = layout
        self.terrain_by_brush = {brush_for(key): key for key in terrain.offered}
        paints = {brush: terrain.names[key] for brush, key in self.terrain_by_brush.items()}
        self.tools = {"Terrain": {**paints, ERASE: "No hex"}, **OTHER_TOOLS}
        self.brushes = [*paints, ERASE, REVEAL, CONCEAL]
        self.fields["tool"] = SelectField(
            choices=self.tools, initial="forest" if "forest" in paints else CLEAR
        )
        self.conditions = {"name": {"tool": [PLACE, NAME, *PATHS]}, "is_wide": {"tool": self.brushes}}
        self.conditions |= {name: {"tool": [PLACE]} for name in ("note", "is_secret")}
        self.fields["name"].widget.attrs |= {"list": "place-names", "autocomplete": "off"}

    def clean_hexes(self) -> list[Hex]:
        if len(numbers := self.cleaned_data["hexes"].replace(", ", " ").split()) > MAX_AT_ONCE:
            raise forms.ValidationError(f"Give at most {MAX_AT_ONCE:,} hexes at once.")
        try:
            hexes = [*map(self.layout_of_map.read, numbers)]
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if not all(map(self.layout_of_map.holds, hexes)):
            raise forms.ValidationError("That is further out than a map can reach.")
        return hexes

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if given.get("tool") in self.brushes and (hexes := given.get("hexes")):
            around = (
                [neighbour for place in hexes for neighbour in neighbours(place)] if given["is_wide"] else []
            )
            given["hexes"] = sorted(filter(self.layout_of_map.holds, {*hexes, *around}))
        if given.get("tool") in (NAME, PLACE) and len(given.get("hexes", ())) > 1:
            self.add_error("hexes", "Name one hex at a time.")
        return given
