"""The forms for sharing out a haul, and for picking up what is at a place."""

from collections.abc import Mapping
from fractions import Fraction

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.roster.forms.places import place_field
from movement_site.roster.remembered import gear_reader
from movement_site.ui.fields import SelectField
from movement_site.ui.forms import Form
from rules.importing.questions import Answers
from rules.importing.text.lines import LONGEST_LINE
from rules.importing.text.outline import read_list
from rules.interface.records import ItemRecord
from rules.loads.group_speed import GroupSpeed
from rules.text.files import Unreadable

MAX_THINGS = 200


class PickUpForm(Form):
    """The speed that a group is to keep to, as it takes on a load."""

    def __init__(self, group_speed: GroupSpeed, data: Mapping[str, str], auto_id: str = "id_%s") -> None:
        super().__init__({"keep": "", **data}, auto_id=auto_id)
        speeds = {
            str(rate): f"Keep to {group_speed.speed_at(rate).headline}" for rate in group_speed.keepable_rates
        }
        choices = {"": "Take it all, as fast as we can", **speeds}
        self.fields["keep"] = SelectField(label="Aim", required=False, choices=choices)

    def clean_keep(self) -> Fraction | None:
        return Fraction(self.cleaned_data["keep"]) if self.cleaned_data["keep"] else None


class HaulForm(PickUpForm):
    """What was found, the speed to keep to, and where anything left over stays."""

    loot = forms.CharField(
        label="What was found",
        required=False,
        max_length=LONGEST_LINE,
        widget=forms.Textarea({"rows": 5}),
    )

    def __init__(
        self, seat: Seat, group_speed: GroupSpeed, data: Mapping[str, str], auto_id: str = "id_%s"
    ) -> None:
        super().__init__(group_speed, {"place": "The hoard", **data}, auto_id)
        self.seat, self.answers = seat, Answers(data)
        example = f"3 gems (100 {seat.system.money_unit} each), a sword, a jade idol"
        self.fields["loot"].help_text = f"As you would write it: {example}."
        self.fields["place"] = place_field("Anything left stays at")

    def clean_loot(self) -> list[ItemRecord]:
        try:
            records = read_list(self.cleaned_data["loot"], gear_reader(self.seat, self.answers))
        except Unreadable as cause:
            raise forms.ValidationError(str(cause)) from None
        if len(records) > MAX_THINGS:
            raise forms.ValidationError(
                f"A haul may have at most {MAX_THINGS} kinds of thing. Share it out in parts."
            )
        if self.answers.has_errors:
            raise forms.ValidationError("A number in one of the answers cannot be read.")
        return records if any(record.quantity for record in records) else []
