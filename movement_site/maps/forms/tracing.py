"""The forms with which the GM draws a map of places and roads."""

from collections.abc import Mapping
from fractions import Fraction
from math import dist
from typing import Any

from django import forms

from movement_site.maps.forms.drawing import MAX_AT_ONCE
from movement_site.maps.forms.points import PointsField, points_text
from movement_site.maps.models import SPAN, WIDEST_HEX, Marker, Road
from movement_site.maps.operations.drawing import CONCEAL, REVEAL
from movement_site.roster.models.items import LONGEST_NOTE
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import AmountField, FlagField, NameField, NumberField, SelectField, amount_text
from movement_site.ui.forms import Form
from rules.calculators.inputs import Exact
from rules.loads.gear import to_thousandths
from rules.maps.geometry import Hex, neighbours, read_hex
from rules.maps.hexmap import CLEAR, LONGEST_LABEL, ROAD, TRAIL, WATER
from rules.maps.road_tracks import lattice
from rules.maps.roadmap import LONGEST_ROAD, MAX_BENDS, ROAD_KINDS, miles_of
from rules.maps.terrain import TerrainRules
from rules.text import words

PLACE, JUNCTION, MOVE, PICK = "place", "junction", "move", "pick"
TOOLS = {
    "Places": {PLACE: "Place", JUNCTION: "Junction", MOVE: "Move", PICK: "Change or remove"},
    "Roads": ROAD_KINDS,
    "What players see": {REVEAL: "Reveal", CONCEAL: "Conceal"},
}
BRUSHES = {"0": "Fine", "2": "Medium", "5": "Wide"}  # by the steps that each reaches
LENGTH = Exact("Length", "miles", above=0, most=LONGEST_ROAD)


def _terrain_field(terrain: TerrainRules, also: str = "") -> SelectField:
    keys = {*terrain.offered, also} - {WATER}
    land = {key: name for key, name in terrain.names.items() if key in keys}
    return SelectField(label="Terrain", choices=land, initial=CLEAR)


class NoteField(forms.CharField):
    """The GM's note on a place."""

    def __init__(self) -> None:
        super().__init__(
            label="Your note", max_length=LONGEST_NOTE, required=False, widget=forms.Textarea({"rows": 2})
        )

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # with a maxlength, a browser would cut a long paste short without saying so


class TraceForm(Form):
    """One use of a tool."""

    drawn_apart = ["tool", "is_secret", "miles", "road_name", "start", "end", "bends"]

    def __init__(
        self, terrain: TerrainRules, size: tuple[int, int], data: Mapping[str, str] | None, **options: Any
    ) -> None:
        super().__init__(data, **options)
        self.size, self.tools = size, TOOLS
        self.fields = {
            "tool": SelectField(choices=TOOLS, initial=PLACE),
            "name": NameField(widget=forms.TextInput({"list": "roster-places"})),
            "at": PointsField("At", 1, size),
            "note": NoteField(),
            "is_secret": FlagField("Secret until found"),
            "terrain": _terrain_field(terrain),
            "miles": AmountField(LENGTH, required=False, widget=forms.TextInput({"placeholder": "As drawn"})),
            "road_name": NameField("Its name", LONGEST_LABEL, required=False),
            "start": NameField("From"),
            "end": NameField("To"),
            "bends": PointsField("Bends", MAX_BENDS, required=False),
            "reach": SelectField(label="Brush", choices=BRUSHES, initial="2"),
            "hexes": forms.CharField(label="Patches", error_messages={"required": "Drag over the map."}),
        }
        tools_by_field = {
            "name": [PLACE, MOVE],
            "at": [PLACE, MOVE, JUNCTION],
            **{name: [PLACE] for name in ("note", "is_secret")},
            "terrain": [ROAD, TRAIL],
            **{name: [*ROAD_KINDS] for name in ("miles", "road_name", "start", "end", "bends")},
            **{name: [REVEAL, CONCEAL] for name in ("reach", "hexes")},
        }
        self.conditions = {name: {"tool": tools} for name, tools in tools_by_field.items()}
        self.fields["terrain"].label = "Next road’s terrain"

    @property
    def typed_road(self) -> list[forms.BoundField]:
        """The next road's boxes that are folded away, so as not to be taken for those of the last."""
        return [self[name] for name in ("miles", "road_name", "start", "end", "bends")]

    @property
    def has_typed_road_errors(self) -> bool:
        return any(field.errors for field in self.typed_road)

    def clean_hexes(self) -> set[Hex]:
        """Return the hexes of the lattice that the brush has covered."""
        if len(numbers := self.cleaned_data["hexes"].split()) > MAX_AT_ONCE:
            raise forms.ValidationError(f"Give at most {MAX_AT_ONCE:,} patches at once.")
        try:
            hexes = {*map(read_hex, numbers)}
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        for _ in range(int(self.cleaned_data.get("reach", 0))):
            hexes |= {neighbour for place in hexes for neighbour in neighbours(place)}
        return hexes & lattice(*self.size)

    def road_values(self) -> dict[str, Any]:
        given = self.cleaned_data
        return {
            **{name: given[name] for name in ("start", "end", "bends")},
            "kind": given["tool"],
            "terrain": given.get("terrain", CLEAR),
            "name": given["road_name"],
            "typed_length": given["miles"] or 0,
        }


class PickedPlaceForm(EditForm):
    """A place that the GM has picked. Its boxes are its own, so typing cannot pass to the next one picked."""

    name = NameField()
    note = NoteField()
    is_secret = FlagField("Secret until found")

    def __init__(self, marker: Marker, data: Mapping[str, str] | None) -> None:
        place = marker.place
        stored = {"name": place.name, "note": place.note, "is_secret": marker.is_secret_until_found}
        super().__init__(data, initial=stored, prefix=f"place{marker.pk}")


class PickedRoadForm(EditForm):
    """A road that the GM has picked."""

    rare = ["bends"]

    def __init__(self, terrain: TerrainRules, road: Road, data: Mapping[str, str] | None) -> None:
        stored = {name: getattr(road, name) for name in ("kind", "terrain", "name")}
        stored |= {
            "bends": points_text(road.bends),
            "miles": amount_text(road.typed_length) if road.typed_length else "",
        }
        super().__init__(data, initial=stored, prefix=f"road{road.pk}")
        drawn = f"{words.rounded(miles_of(road.points, road.map.unit_miles))}, as drawn"
        self.fields = {
            "miles": AmountField(LENGTH, required=False, widget=forms.TextInput({"placeholder": drawn})),
            "kind": SelectField(label="Kind", choices=ROAD_KINDS),
            "terrain": _terrain_field(terrain, also=road.terrain),
            "name": NameField(max_length=LONGEST_LABEL, required=False),
            "bends": PointsField("Bends", MAX_BENDS, required=False, initial=stored["bends"]),
        }
        self.conditions = {"terrain": {"kind": [ROAD, TRAIL]}}


class ScaleForm(Form):
    """Two points, and the miles between them. Once it is valid, `scale` is that of a Map."""

    points = PointsField("Two points", 2)
    miles = NumberField(Exact("The distance between them", "miles", above=0, most=2 * LONGEST_ROAD))

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if "points" in given and len({*given["points"]}) < 2:
            self.add_error("points", "Click two points, well apart.")
        if not self.errors:
            self.scale = to_thousandths(round(given["miles"] * SPAN / Fraction(dist(*given["points"])), 3))
            if not 0 < self.scale <= to_thousandths(WIDEST_HEX):
                self.add_error("miles", f"That would make the map too {'large' if self.scale else 'small'}.")
        return given
