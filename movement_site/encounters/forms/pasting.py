"""The forms for pasting rows of creatures, and of encounter tables."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.encounters.operations import lists
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.importing.lists.encounters import read_creatures, read_encounter_tables, table_terrains
from rules.importing.opening import shortened
from rules.text.files import Unreadable

WARNINGS_SHOWN = 20


class PasteForm(Form):
    """Rows in a box, which are read as the form is checked."""

    def __init__(self, seat: Seat, data: Mapping[str, str] | None, example: str, help_text: str) -> None:
        super().__init__(data, auto_id="paste-%s")
        self.system = seat.system
        self.warnings: list[str] = []
        self.fields["rows"] = forms.CharField(
            label="Rows",
            strip=False,  # so that a message counts rows as the box shows them
            widget=forms.Textarea({"rows": 8, "placeholder": example}),
            help_text=f"From a spreadsheet, CSV or Markdown, with a header. {help_text}",
        )

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.warnings = shortened(self.read(self.cleaned_data["rows"]), WARNINGS_SHOWN)
            except Unreadable as cause:
                self.add_error("rows", str(cause))
        return super().clean()

    @abstractmethod
    def read(self, rows: str) -> list[str]:
        """Read the rows, and return any warnings."""

    @abstractmethod
    def save(self, change: Change) -> str:
        """Save what was read, and return a sentence for the log."""


class PasteCreaturesForm(PasteForm):
    """Creatures, by name and speed."""

    def __init__(self, seat: Seat, data: Mapping[str, str] | None) -> None:
        example = f"Name,Speed\nBog wight,{seat.system.meetings.creatures[0].speed}"
        super().__init__(seat, data, example, "It may also have Plural, and Kind (person or animal).")

    def read(self, rows: str) -> list[str]:
        self.creatures, warnings = read_creatures(rows, self.system)
        return warnings

    def save(self, change: Change) -> str:
        return lists.paste_creatures(change, self.creatures)


class PasteTablesForm(PasteForm):
    """One encounter table, or those of several terrains."""

    def __init__(self, seat: Seat, data: Mapping[str, str] | None) -> None:
        super().__init__(
            seat,
            data,
            "Roll,Forest,Hills\n1-4,2d6 goblins,1d4 wolves\n5-6,an ogre,a troll",
            "Give Roll and Encounter, or Roll and a column for each terrain. It replaces a terrain’s table.",
        )
        self.terrains = table_terrains(self.system)
        self.fields["terrain"] = SelectField(
            label="For", choices=self.terrains, required=False, help_text="Where the rows name no terrain."
        )

    def read(self, rows: str) -> list[str]:
        self.texts, warnings = read_encounter_tables(rows, self.terrains, self.cleaned_data["terrain"])
        return warnings

    def save(self, change: Change) -> str:
        return lists.paste_tables(change, self.texts)
