"""The forms for one place on a map."""

from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.maps.models import Marker
from movement_site.roster.models import Entry
from movement_site.roster.models.items import LONGEST_NOTE
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import FlagField, NameField, SelectField
from movement_site.ui.forms import Form
from rules.loads.stats import Kind
from rules.maps.geometry import Hex


def note_field() -> forms.CharField:
    return forms.CharField(
        label="Note, for the GM alone",
        required=False,
        max_length=LONGEST_NOTE,
        widget=forms.Textarea({"rows": 3}),
    )


class MarkerForm(EditForm):
    """A place's name, note and secrecy, and on a hex map its hex."""

    name = NameField()
    hex = forms.CharField(max_length=12)
    note = note_field()
    is_secret = FlagField("Secret until found")

    def __init__(self, marker: Marker, data: Mapping[str, str] | None, **options: Any) -> None:
        self.map, place = marker.map, marker.place
        initial = {"name": place.name, "note": place.note, "is_secret": marker.is_secret_until_found}
        super().__init__(data, initial=initial | {"hex": self.map.layout.number(marker.hex)}, **options)
        if not self.map.has_hexes:
            del self.fields["hex"]

    def clean_hex(self) -> Hex:
        try:
            return self.map.layout.read(self.cleaned_data["hex"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class MoorForm(Form):
    """Which vessel lies at a place."""

    def __init__(self, seat: Seat, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        vessels = seat.visible(Entry).filter(kind=Kind.VESSEL, carried_by=None)
        self.vessels = {str(vessel.pk): vessel for vessel in vessels}
        self.fields["vessel"] = SelectField(
            choices={key: vessel.name for key, vessel in self.vessels.items()}
        )

    @property
    def vessel(self) -> Entry:
        return self.vessels[self.cleaned_data["vessel"]]
