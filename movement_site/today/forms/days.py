"""The forms for a day that was played."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.journeys.models import LONGEST_NOTE, Day
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import FlagField, NumberField, TicksField
from rules.calculators.inputs import Exact
from rules.journeys.legs import LONGEST_LEG
from rules.journeys.morning import AT_SEA, MISHAPS
from rules.journeys.remaining import Mishap

ASHORE = (Mishap.LOST, Mishap.ENCOUNTER)


class NoteForm(EditForm):
    """The GM's note on a day."""

    note = forms.CharField(required=False, widget=forms.Textarea({"rows": 3}))
    note_hidden = FlagField("The note is only for the GM")
    hidden = FlagField("Hide the whole day from the players")

    def __init__(self, day: Day, data: Mapping[str, str] | None) -> None:
        super().__init__(
            data, initial={"note": day.note, "note_hidden": day.note_hidden, "hidden": day.hidden}
        )

    def clean_note(self) -> str:
        if len(note := "\n".join(self.cleaned_data["note"].splitlines())) > LONGEST_NOTE:
            raise forms.ValidationError(f"Use at most {LONGEST_NOTE:,} characters.")
        return note


class OverruleForm(EditForm):
    """What the GM says happened on a day, in place of what was rolled."""

    miles = NumberField(
        Exact("Distance covered", "miles", most=LONGEST_LEG, help="If empty, it follows from what happened."),
        required=False,
    )
    fed = FlagField("Food was found, so none is eaten")

    def __init__(self, day: Day, data: Mapping[str, str] | None, *, has_night_check: bool) -> None:
        super().__init__(data, initial={"mishaps": day.mishaps, "fed": day.fed})
        afloat = day.vessel_id or day.hired_vessel
        if not day.journey_id:
            del self.fields["miles"]  # off a route, the GM puts the group in a hex instead
        offered = {*ASHORE, *(AT_SEA if afloat else ()), *day.events}
        if has_night_check:
            offered.add(Mishap.NIGHT_ENCOUNTER)
        choices = {mishap.value: label for mishap, label in MISHAPS.items() if mishap in offered}
        self.fields["mishaps"] = TicksField(label="What happened", choices=choices, required=False)
        self.order_fields(["miles", "mishaps"])

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("miles") and Mishap.LOST in self.cleaned_data.get("mishaps", ()):
            self.add_error("miles", "A lost party makes no progress. Empty this, or untick Lost.")
        return super().clean()

    def clean_mishaps(self) -> list[Mishap]:
        return [*map(Mishap, self.cleaned_data["mishaps"])]
