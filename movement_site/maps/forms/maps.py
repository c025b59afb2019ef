"""The forms that make a map, import one, or change its settings."""

import base64
import zlib
from collections.abc import Mapping
from pathlib import PurePath
from typing import Any

from django import forms

from movement_site.maps.models import WIDEST_HEX, Map
from movement_site.pictures.forms import PICTURE_LIMIT
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import SIZE_LIMIT, AmountField, FlagField, NameField, NumberField, SelectField
from movement_site.ui.forms import Form
from rules.calculators.inputs import Exact, Whole
from rules.importing import map_files
from rules.maps import text_mapper
from rules.maps.hexmap import CLEAR, MAX_HEXES, TOO_MANY_HEXES, USUAL_MILES, HexMap
from rules.maps.imported import ImportedMap
from rules.maps.layout import Layout
from rules.maps.terrain import TerrainRules
from rules.text import files
from rules.text.limits import LONGEST_NAME

LONGEST_SIDE = 1000
LAYOUTS = {
    "flat": ("Flat tops, even columns lower", Layout()),
    "flat-odd": ("Flat tops, odd columns lower", Layout(is_swapped=True)),
    "pointy": ("Pointy tops, even rows to the right", Layout(is_pointy=True)),
    "pointy-odd": ("Pointy tops, odd rows to the right", Layout(is_pointy=True, is_swapped=True)),
}


class MapForm(Form):
    """The settings that every map has."""

    name = NameField()
    scale = AmountField(Exact("Each hex", "miles", above=0, most=WIDEST_HEX), initial=USUAL_MILES)
    is_revealed = FlagField("Players see every hex")
    hidden = FlagField("Hide the whole map from players")

    def values(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in MapForm.base_fields if name in self.fields}


class SettingsForm(MapForm, EditForm):
    """The settings of a saved map."""

    def __init__(self, map: Map, data: Mapping[str, str] | None) -> None:
        stored = {name: getattr(map, name) for name in MapForm.base_fields}
        super().__init__(data, initial=stored | {"scale": map.hex_miles})
        if not map.has_hexes:  # its scale is set by clicking, on a page of its own
            del self.fields["scale"]
            self.fields["is_revealed"].label = "Players see all of it"


class BlankForm(MapForm):
    """A new map, all of one terrain."""

    columns = NumberField(Whole("Columns", least=1, most=LONGEST_SIDE), initial=20)
    rows = NumberField(Whole("Rows", least=1, most=LONGEST_SIDE), initial=14)
    hexes = SelectField(choices={key: label for key, (label, _) in LAYOUTS.items()}, required=False)

    def __init__(self, terrain: TerrainRules, data: Mapping[str, str] | None = None) -> None:
        super().__init__(data)
        self.fields["terrain"] = SelectField(label="Filled with", choices=terrain.offered, initial=CLEAR)

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if given.get("columns", 0) * given.get("rows", 0) > MAX_HEXES:
            self.add_error("rows", TOO_MANY_HEXES)
        return given

    def hex_map(self) -> HexMap:
        columns, rows = (range(1, self.cleaned_data[name] + 1) for name in ("columns", "rows"))
        _, layout = LAYOUTS[self.cleaned_data["hexes"] or "flat"]
        terrain = {layout.hex_at(x, y): self.cleaned_data["terrain"] for x in columns for y in rows}
        return HexMap(terrain, layout=layout)


class UploadForm(Form):
    """A map's file, or its text. Once it is valid, `next` holds the opening values of an ImportForm.

    If instead it has several `blocks`, one of those must be chosen and sent, with its `title`.
    """

    file = forms.FileField(
        label="A picture, a hex key, a Text Mapper file or an Obsidian note",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(PICTURE_LIMIT),
    )
    text = forms.CharField(
        label="Or its text", required=False, strip=False, widget=forms.Textarea({"rows": 4, **SIZE_LIMIT})
    )

    def __init__(self, terrain: TerrainRules, *sent: Any) -> None:
        super().__init__(*sent)
        self.terrain = terrain

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        file, text = given.get("file"), given.get("text", "")
        if not (file or text.strip() or self.errors):
            self.add_error("file", "Choose a file, or paste its text.")
        try:
            if not self.errors:
                data = file.read(files.MAX_BYTES + 1) if file else text.encode()
                self.blocks = map_files.blocks_in(data)
                if len(self.blocks) > 1:
                    return given
                self.imported_map = map_files.read(data, self.terrain.names)
                name = PurePath(file.name).stem.replace("-", " ").replace("_", " ") if file else "New map"
                self.next = {
                    "name": (self.data.get("title") or name.capitalize())[:LONGEST_NAME],
                    "packed": packed_text(self.imported_map),
                }
        except files.Unreadable as cause:
            self.add_error("file" if file else "text", str(cause))
        return given


def packed_text(imported_map: ImportedMap) -> str:
    """Return a map compressed into text for a hidden field.

    What was read travels in the form that confirms it, so that nothing is stored until then.
    """
    text = text_mapper.write(imported_map.hex_map, "", notes=imported_map.notes).encode()
    if len(text) > 2 * files.MAX_BYTES:
        raise files.Unreadable("The labels come to more text than one map can hold.")
    return base64.b64encode(zlib.compress(text), b"-_").decode()


class ImportForm(MapForm):
    """The settings for a map that has been read, with the map itself in a hidden field."""

    packed = forms.CharField(widget=forms.HiddenInput)

    def offer_layouts(self, hex_map: HexMap) -> None:
        """Ask how the hexes lie, which a key does not say. Paths would break in any layout but their own."""
        if not hex_map.paths:
            own = next(key for key, (_, layout) in LAYOUTS.items() if layout == hex_map.layout)
            choices = {key: label for key, (label, _) in LAYOUTS.items()}
            self.fields["hexes"] = SelectField(choices=choices, initial=own, required=False)

    def as_laid(self, imported_map: ImportedMap) -> ImportedMap:
        chosen = self.cleaned_data.get("hexes")
        return imported_map.laid_as(LAYOUTS[chosen][1]) if chosen else imported_map

    def imported_map(self, terrain: TerrainRules) -> ImportedMap | None:
        """Return the map that was sent back, or None if it is damaged."""
        try:
            squeezed = base64.b64decode(self.data.get("packed", ""), b"-_")
            text = zlib.decompressobj().decompress(squeezed, 2 * files.MAX_BYTES).decode()
            return text_mapper.read(text, terrain.names) if "\0" not in text else None
        except (ValueError, zlib.error, files.Unreadable):
            return None
