"""The form that takes a table of roads, shows it again beside its preview, and saves it."""

from collections.abc import Collection, Mapping
from pathlib import PurePath
from typing import Any

from django import forms

from movement_site.ui.fields import SIZE_LIMIT, FlagField, NameField
from movement_site.ui.forms import Form
from rules.importing import road_table
from rules.maps.terrain import TerrainRules
from rules.text import files
from rules.text.digest import digest
from rules.text.limits import LONGEST_NAME

EXAMPLE = "From,To,Miles,By\nOakby,Fenwick,28,road\nFenwick,Saltby,60,river"


class RoadTableForm(Form):
    """A table as text or in a file. Once that has been read, `table` is what it holds."""

    text = forms.CharField(
        label="The table",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7, "placeholder": EXAMPLE, "spellcheck": "false", **SIZE_LIMIT}),
    )
    file = forms.FileField(
        label="Or a CSV or XLSX file",
        required=False,
        allow_empty_file=True,
        widget=forms.FileInput(SIZE_LIMIT),
    )

    table: road_table.RoadTable | None = None

    def __init__(
        self, terrain: TerrainRules, known: Collection[str], data: Mapping[str, str] | None, sent_files: Any
    ) -> None:
        """`known` has the names of the campaign's places."""
        super().__init__(data, sent_files)
        self.terrain, self.known, self.replaced = terrain, known, {}

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        file, text = given.get("file"), given.get("text", "")
        if "text" in self.errors or "file" in self.errors:
            return given
        if not (file or text.strip()):
            self.add_error("text", "Paste a table, or choose a file.")
            return given
        data = file.read(files.MAX_BYTES + 1) if file else files.as_bytes(text)
        try:
            self.table = table = road_table.read(data, self.terrain.names, self.known)
            if data.startswith(files.ZIP):
                data = road_table.write(table.places, table.roads, self.terrain.names)
            # A file cannot be sent back, so its text takes its place, where it can also be put right.
            self.replaced["text"] = files.decode(data)
        except files.Unreadable as cause:
            self.add_error("file" if file else "text", str(cause))
        return given

    @property
    def mark(self) -> str:
        """A digest of what was read. Only what has been previewed is saved."""
        return digest((sorted(self.table.places), self.table.roads)) if self.table else ""


class NewRoadMapForm(RoadTableForm):
    """A table, and the settings of the map that it makes."""

    name = NameField(required=False)
    is_revealed = FlagField("Players see all of it")
    hidden = FlagField("Hide the whole map from players")

    def clean_name(self) -> str:
        file = self.cleaned_data.get("file")
        stem = " ".join(PurePath(file.name).stem.replace("-", " ").replace("_", " ").split()) if file else ""
        self.replaced["name"] = name = (
            self.cleaned_data["name"] or stem[:LONGEST_NAME].capitalize() or "New map"
        )
        return str(name)
