from collections.abc import Mapping, Sequence

from django import forms

from movement_site.journeys.models import Journey, Leg
from movement_site.roster.loading import Roster
from movement_site.ui.fields import AmountField, NameField, SelectField, amount_text, as_text
from movement_site.ui.forms import SchemaForm, opening, prefixed
from movement_site.ui.rows import Row, Rows, as_data
from rules import legs as leg_rules
from rules.inputs import Exact, Inputs
from rules.march import Way
from rules.stats import Kind

HEAVIEST_EXTRA = 1_000_000_000


def _vessels(roster: Roster) -> dict[str, dict[str, str]]:
    """An entry's id, or a catalogue's type."""
    ours = {str(entry.pk): entry.name for entry in roster.entries.values() if entry.kind == Kind.VESSEL}
    choices = {"On the roster": ours, "Hired": roster.seat.system.catalogues[Kind.VESSEL].labels}
    return {heading: options for heading, options in choices.items() if options}


class JourneyForm(SchemaForm[leg_rules.TravelOptions]):
    name = NameField("Journey")

    def __init__(self, roster: Roster, data: Mapping[str, str]) -> None:
        super().__init__(roster.seat.system.travel_options, data)
        self.fields["group"] = SelectField(
            label="Who travels", choices={"": "Choose a group…", **roster.group_names}
        )
        self.order_fields(["name", "group"])

    def draft(self) -> Journey:
        cleaned = self.cleaned_data
        return Journey(name=cleaned["name"], group_id=int(cleaned["group"]), options=self.value.model_dump())


class LegForm(SchemaForm[leg_rules.Leg]):
    more_label = "Another group, extra load and more"

    name = NameField("Name", required=False)

    def __init__(self, roster: Roster, row: Row, prefix: str) -> None:
        system = roster.seat.system
        self.kind = system.leg_kinds.get(row.get("kind", ""), system.legs[0])
        super().__init__(self.kind, prefixed(prefix, opening(self.kind) | row), prefix=prefix)
        self.fields["kind"] = SelectField(
            choices={slug: slug for slug in system.leg_kinds}, widget=forms.HiddenInput
        )
        self.fields["name"].widget.attrs["placeholder"] = self.kind.title
        if self.kind.way is Way.WATER:
            self.fields["vessel"] = SelectField(
                label="Vessel", choices={"": "Choose a vessel…", **_vessels(roster)}
            )
        if self.kind.way is not None:
            choices = {"": "The journey’s group", **roster.group_names}
            self.fields["group"] = SelectField(label="Who travels this leg", required=False, choices=choices)
            extra = Exact("Extra load", system.weight_unit, most=HEAVIEST_EXTRA, help="On this leg alone.")
            self.fields["extra_load"] = AmountField(extra, required=False)
            self.rare = ["group", "extra_load", *self.rare]
        self.order_fields(["name", "miles", "vessel"])

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def way(self) -> Way | None:
        return self.kind.way

    def draft(self) -> Leg:
        cleaned = self.cleaned_data
        vessel = cleaned.get("vessel", "")
        return Leg(
            name=cleaned["name"],
            kind=self.kind.slug,
            details=self.value.model_dump(),
            group_id=int(cleaned.get("group") or 0) or None,
            vessel_id=int(vessel) if vessel.isdecimal() else None,
            hired_vessel="" if vessel.isdecimal() else vessel,
            extra_load=cleaned.get("extra_load") or 0,
        )


def leg_rows(roster: Roster, data: Mapping[str, str]) -> Rows[LegForm]:
    first_vessel = next((key for options in _vessels(roster).values() for key in options), "")
    return Rows(
        "legs",
        data,
        make_form=lambda row, prefix: LegForm(roster, row, prefix),
        new_row=lambda kind: {"kind": kind, "vessel": first_vessel},
        most=leg_rules.MOST_LEGS,
    )


def saved_data(roster: Roster, journey: Journey, legs: Sequence[Leg]) -> dict[str, str]:
    """A saved plan, as its forms would send it."""
    system = roster.seat.system

    def texts(values: Inputs) -> Row:
        return {name: as_text(value) for name, value in values}

    rows = [
        {
            **texts(system.leg_kinds[leg.kind].model_validate(leg.details)),
            "kind": leg.kind,
            "name": leg.name,
            "group": as_text(leg.group_id),
            "vessel": leg.hired_vessel or as_text(leg.vessel_id),
            "extra_load": amount_text(leg.extra_load) if leg.extra_load else "",
        }
        for leg in legs
    ]
    options = texts(system.travel_options.model_validate(journey.options))
    return {**options, "name": journey.name, "group": as_text(journey.group_id), **as_data("legs", rows)}
