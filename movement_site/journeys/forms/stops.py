"""The forms for the stops on a leg."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.journeys.models import Stop, new_key
from movement_site.ui.fields import AmountField, FlagField, NameField, SelectField, amount_text, as_text
from movement_site.ui.forms import SchemaForm, opening, prefixed
from movement_site.ui.rows import Row, Rows
from rules.calculators.inputs import Exact, Inputs, to_json
from rules.journeys.legs import LONGEST_LEG, Leg
from rules.loads.gear import from_thousandths
from rules.text.digest import digest
from rules.text.words import count

MAX_ON_A_LEG = 20


class StopForm(SchemaForm[Any]):
    """One stop, with the inputs of its hazard that are the same for everyone.

    Its own fields have names that no hazard's inputs do.
    """

    def __init__(self, seat: Seat, leg: type[Leg], row: Row, prefix: str, length: Fraction | None) -> None:
        """`length` is the leg's, if that could be read."""
        system, self._length, self._unit = seat.system, length, leg.measure.removesuffix("s")
        self.hazard = row.get("hazard", "") if row.get("hazard") in system.hazards else ""
        calculator = system.calculator(self.hazard)
        schema, personal = (calculator.inputs, calculator.personal or ()) if calculator else (Inputs, ())
        start = opening(schema, examples=row.keys() <= {"hazard"})
        self.key = row.get("key") or new_key()
        super().__init__(
            schema, prefixed(prefix, start | row | {"key": self.key}), without=personal, prefix=prefix
        )
        self.title = system.hazards.get(self.hazard, "Stop")
        self.fields["key"] = forms.SlugField(max_length=50, widget=forms.HiddenInput)
        self.fields["hazard"] = SelectField(
            choices={slug: slug for slug in system.hazards}, required=False, widget=forms.HiddenInput
        )
        self.fields["stop_name"] = NameField("Called", required=False)
        self.fields["stop_name"].widget.attrs["placeholder"] = self.title
        self.fields["at"] = AmountField(Exact("After", leg.measure, most=LONGEST_LEG), required=False)
        self.fields["at"].widget.attrs["placeholder"] = "the leg"
        if calculator:
            self.fields["with_animals"] = FlagField("Animals too")
        if seat.is_gm:
            self.fields["is_hidden"] = FlagField("Secret")
        self.order_fields(["stop_name", "at"])

    @property
    def called(self) -> str:
        return self["stop_name"].value() or self.title

    def clean(self) -> dict[str, Any]:
        at = self.cleaned_data.get("at")
        if at and self._length and from_thousandths(at) > self._length:
            self.add_error(
                "at", f"The leg is only {count(self._length, self._unit)} long. Leave this empty for its end."
            )
        return super().clean()

    def draft(self, saved_id: int | None) -> Stop:
        cleaned = self.cleaned_data
        return Stop(
            id=saved_id,
            name=cleaned["stop_name"],
            at=cleaned["at"],
            hazard=self.hazard,
            details={name: to_json(value) for name, value in self.given().items()},
            with_animals=cleaned.get("with_animals", False),
            hidden=cleaned.get("is_hidden", False),
        )


def stop_rows(
    seat: Seat, leg: type[Leg], leg_prefix: str, data: Mapping[str, str], length: Fraction | None
) -> Rows[StopForm]:
    """Return the list of forms for one leg's stops."""
    return Rows(
        f"{leg_prefix}-stops",
        data,
        make_form=lambda row, prefix: StopForm(seat, leg, row, prefix, length),
        new_row=lambda hazard: {"hazard": hazard},
        most=MAX_ON_A_LEG,
    )


def stop_key(stop: Stop) -> str:
    """Return the key by which forms know a saved stop, wherever it is on its leg."""
    return digest(stop.pk)


def saved_row(stop: Stop) -> Row:
    """Return a saved stop as its form would send it."""
    own = {
        "key": stop_key(stop),
        "stop_name": stop.name,
        "hazard": stop.hazard,
        "with_animals": stop.with_animals,
        "is_hidden": stop.hidden,
    }
    at = "" if stop.at is None else amount_text(stop.at)
    return {name: as_text(value) for name, value in (stop.details | own).items()} | {"at": at}
