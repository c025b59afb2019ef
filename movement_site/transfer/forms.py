from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from movement_site.roster.models import Group
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules import words
from rules.files import MOST_BYTES, TOO_LARGE
from rules.sheets.records import Reading

MOST_NAMED = 8


class FileField(forms.FileField):
    """Cleaned to the file's content, or to enough of it to show that it is too large."""

    default_error_messages = {"required": "Choose a file.", "empty": "The file is empty."}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"data-most-bytes": MOST_BYTES, "data-too-large": TOO_LARGE}

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data)
        return file.read(MOST_BYTES + 1) if file else b""


class CampaignFileForm(Form):
    file = FileField(label="The campaign’s file", widget=forms.FileInput)


class RosterFileForm(Form):
    file = FileField(label="A file", required=False, widget=forms.FileInput)
    pasted = forms.CharField(
        label="Or rows pasted from a spreadsheet",
        help_text="Include the row of headings.",
        required=False,
        strip=False,  # a tab at the start is an empty cell
        widget=forms.Textarea({"rows": 6, "spellcheck": "false", "wrap": "off"}),
    )

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["pasted"].strip()):
            self.add_error("file", "Choose a file, or paste some rows.")
        return self.cleaned_data

    def source(self) -> tuple[str, bytes]:
        """The field that was used, and what it held."""
        if self.cleaned_data["file"]:
            return "file", self.cleaned_data["file"]
        return "pasted", self.cleaned_data["pasted"].encode()


class SaveRosterForm(Form):
    """It asks only what the file leaves open."""

    def __init__(
        self,
        reading: Reading,
        clashes: Sequence[str],
        groups: Sequence[Group],
        data: Mapping[str, str] | None,
    ) -> None:
        super().__init__(data)
        self.groups = {str(group.pk): group for group in groups}
        if clashes:
            who = f"{words.listed(clashes, MOST_NAMED)} {'are' if clashes[1:] else 'is'}"
            self.fields["existing"] = SelectField(
                label=f"{who} on the roster already",
                choices={"replace": "Replace: the file’s stats and gear take over", "add": "Add: keep both"},
                widget=forms.RadioSelect,
                error_messages={"required": "Choose whether to replace or add."},
            )
        if groups and any(entry.group is None for entry in reading.entries):
            self.fields["group"] = SelectField(
                label="Those with no group join",
                required=False,
                choices={**{key: group.name for key, group in self.groups.items()}, "": "No group"},
                initial="" if "group" in reading.columns else groups[0].pk,
            )

    def choices(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        return {
            "replace": cleaned.get("existing") == "replace",
            "group": self.groups.get(cleaned.get("group", "")),
        }
