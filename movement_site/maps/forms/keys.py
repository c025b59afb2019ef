"""The form that takes a hex key for a map that there is already."""

from typing import Any

from django import forms

from movement_site.ui.fields import SIZE_LIMIT
from movement_site.ui.forms import Form
from rules.importing import hex_key
from rules.maps.hexmap import HexMap
from rules.maps.terrain import TerrainRules
from rules.text import files


class KeyForm(Form):
    """A sheet, or its rows. Once it is valid, its cleaned data has the `key` that was read."""

    file = forms.FileField(
        label="A sheet", required=False, allow_empty_file=True, widget=forms.FileInput(SIZE_LIMIT)
    )
    text = forms.CharField(
        label="Or its rows", required=False, strip=False, widget=forms.Textarea({"rows": 8, **SIZE_LIMIT})
    )

    def __init__(self, terrain: TerrainRules, hex_map: HexMap, *sent: Any) -> None:
        super().__init__(*sent)
        self.terrain, self.hex_map = terrain, hex_map

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        file, text = given.get("file"), given.get("text", "")
        if not (file or text.strip() or self.errors):
            self.add_error("file", "Choose a file, or paste its rows.")
        try:
            if not self.errors:
                data = file.read(files.MAX_BYTES + 1) if file else text
                given["key"] = hex_key.read(data, self.terrain.names, over=self.hex_map)
        except files.Unreadable as cause:
            self.add_error("file" if file else "text", str(cause))
        return given
