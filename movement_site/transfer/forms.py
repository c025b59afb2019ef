"""The forms that take a file to import, and that ask how to save it."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.conf import settings

from movement_site.roster.models import Entry, Group
from movement_site.transfer.arrivals import IfPresent
from movement_site.ui.fields import SIZE_LIMIT, SelectField
from movement_site.ui.forms import Form
from rules.interface.records import RosterRecord
from rules.text import words
from rules.text.files import MAX_BYTES

MAX_NAMED = 8
LARGEST_CAMPAIGN_FILE = settings.LARGER_REQUESTS["import_campaign"]
CAMPAIGN_TOO_LARGE = f"A campaign’s file can be at most {LARGEST_CAMPAIGN_FILE >> 20} MB, with its pictures."


class FileField(forms.FileField):
    """A file, cleaned to its content, or to enough of that to show that it is too large."""

    default_error_messages = {"required": "Choose a file.", "empty": "The file is empty."}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return dict(SIZE_LIMIT)

    def clean(self, data: Any, initial: Any = None) -> bytes:
        file = super().clean(data)
        return file.read(MAX_BYTES + 1) if file else b""


class CampaignFileForm(Form):
    """A campaign's file to import."""

    file = forms.FileField(
        label="The campaign’s file",
        widget=forms.FileInput(
            {"data-most-bytes": LARGEST_CAMPAIGN_FILE, "data-too-large": CAMPAIGN_TOO_LARGE}
        ),
        error_messages=FileField.default_error_messages,
    )


class RosterFileForm(Form):
    """A roster to import, as pasted text or as a file."""

    pasted = forms.CharField(
        label="Paste character sheets",
        help_text="Or a list of gear, or a spreadsheet’s rows with their headings.",
        required=False,
        strip=False,  # a tab at the start is an empty cell
        widget=forms.Textarea({"rows": 12, "spellcheck": "false", **SIZE_LIMIT}),
    )
    file = FileField(label="Or choose a file", required=False, widget=forms.FileInput)

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.cleaned_data["file"] or self.cleaned_data["pasted"].strip()):
            self.add_error("file", "Paste some text, or choose a file.")
        return self.cleaned_data

    def source(self) -> tuple[str, bytes]:
        """Return the name of the field that was used, and what it held."""
        if self.cleaned_data["file"]:
            return "file", self.cleaned_data["file"]
        return "pasted", self.cleaned_data["pasted"].encode()


class SaveRosterForm(Form):
    """What a file leaves open: whether to replace entries that are there, and which group to join."""

    def __init__(
        self,
        roster_record: RosterRecord,
        present: Sequence[Entry | None],
        groups: Sequence[Group],
        target: Entry | None,
        data: Mapping[str, str] | None,
    ) -> None:
        super().__init__(data)
        self.groups = {str(group.pk): group for group in groups}
        self.is_empty = not (roster_record.entries or roster_record.groups)
        matched = [
            (record, entry) for record, entry in zip(roster_record.entries, present, strict=True) if entry
        ]
        # A bare list is more gear. A whole sheet is all of someone's gear.
        is_a_list = any(not record.is_named for record, _ in matched)
        self.usual_choice = IfPresent.MERGE if is_a_list else IfPresent.REPLACE
        has_nothing_to_lose = target and [entry for _, entry in matched] == [target] and not target.stacks
        if matched and not has_nothing_to_lose:
            names = [entry.name for _, entry in matched]
            who = f"{words.listed(names, MAX_NAMED)} {'are' if names[1:] else 'is'}"
            choices = {
                IfPresent.REPLACE.value: "Replace their gear and stats with what was read",
                IfPresent.MERGE.value: "Add to it: keep the gear that is there too",
                **({} if target else {IfPresent.ADD.value: "Keep both, as separate entries"}),
            }
            self.fields["existing"] = SelectField(
                label=f"{who} on the roster already",
                choices=choices,
                initial=self.usual_choice.value if target else None,
                widget=forms.RadioSelect,
                error_messages={"required": "Choose whether to replace or add."},
            )
        if groups and any(entry.group is None for entry in roster_record.entries):
            self.fields["group"] = SelectField(
                label="Put those with no group in",
                required=False,
                choices={**{key: group.name for key, group in self.groups.items()}, "": "No group"},
                initial="" if "group" in roster_record.columns else groups[0].pk,
            )

    def show_unchecked(self) -> None:
        """Show what was sent without complaint, for a page that is only being worked out again."""
        self.initial = {name: self.data[name] for name in self.fields if name in self.data}
        self.is_bound = False

    def clean(self) -> dict[str, Any]:
        if self.is_empty:
            raise forms.ValidationError("Everything is skipped, so there is nothing to save.")
        return self.cleaned_data

    def choice(self) -> IfPresent:
        """Return what was chosen for entries that are on the roster, or else what is usual."""
        chosen = self.data.get("existing") if "existing" in self.fields else None
        return next((choice for choice in IfPresent if choice == chosen), self.usual_choice)

    def group(self) -> Group | None:
        return self.groups.get(self.cleaned_data.get("group", ""))
