"""The forms that edit a plan: one for the journey, and one for each leg."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.journeys.forms.stops import saved_row, stop_key, stop_rows
from movement_site.journeys.loading import Plan
from movement_site.journeys.models import Journey, Leg, new_key
from movement_site.roster.clocks import FIRST_MORNING
from movement_site.roster.loading import Roster
from movement_site.ui.dates import DateField
from movement_site.ui.fields import (
    AmountField,
    FlagField,
    NameField,
    NumberField,
    SelectField,
    amount_text,
    as_text,
)
from movement_site.ui.forms import SchemaForm, opening, prefixed
from movement_site.ui.http import as_id
from movement_site.ui.rows import Row, Rows, as_data
from rules.calculators.inputs import Exact, Whole
from rules.dates.calendar import Calendar
from rules.journeys import legs as leg_rules
from rules.loads.group_speed import TravelMode
from rules.loads.stats import Kind
from rules.text.words import about

HEAVIEST_EXTRA = 1_000_000_000
LARGEST_CREW = 100_000
HIRE_HEADINGS = {Kind.VEHICLE: "A vehicle, with its team", Kind.MOUNT: "A mount for each on foot"}
FED_HELP = "By inns, a town or a ship’s table. Nothing is eaten from the packs."
OWN_FIELDS = ("name", "deadline", "occasion", "animals_eat", "crew", "hidden")


def vessel_choices(roster: Roster) -> dict[str, dict[str, str]]:
    """Return the vessels on offer, by heading. Each key is an entry's id, or a catalogue's type."""
    ours = {str(entry.pk): entry.name for entry in roster.entries.values() if entry.kind == Kind.VESSEL}
    choices = {"On the roster": ours, "Hired": roster.seat.system.catalogues[Kind.VESSEL].labels}
    return {heading: options for heading, options in choices.items() if options}


def hire_choices(roster: Roster) -> dict[str, dict[str, str]]:
    """Return what a land leg can hire, by heading. Each key is a catalogue's type."""
    catalogues = roster.seat.system.catalogues
    return {heading: catalogues[kind].labels for kind, heading in HIRE_HEADINGS.items()}


class JourneyForm(SchemaForm[leg_rules.TravelOptions]):
    """What holds for a whole journey, with its system's travel options."""

    more_label = "Travel options and who else eats"

    name = NameField("Journey")
    occasion = NameField("Reason for the deadline", required=False)
    crew = NumberField(Whole("Crew to feed", most=LARGEST_CREW), required=False, initial=0)
    animals_eat = FlagField("Each animal eats a ration a day")

    def __init__(self, roster: Roster, data: Mapping[str, str]) -> None:
        super().__init__(roster.seat.system.travel_options, data)
        self.fields["group"] = SelectField(
            label="Who travels", choices={"": "Choose a group…", **roster.group_names}
        )
        group = roster.groups.get(as_id(data.get("group", "")) or 0) or roster.own_group
        today, calendar = group.day if group else FIRST_MORNING.day, roster.seat.campaign.calendar
        self.fields["deadline"] = DateField(calendar, today, "Deadline", required=False)
        if roster.seat.is_gm:
            self.fields["hidden"] = FlagField("Hidden from the players")
        self.fields["occasion"].widget.attrs["placeholder"] = "before the new moon"
        self.rare = ["occasion", "crew", "animals_eat", "hidden", *self.declared]
        self.order_fields(["name", "group", "deadline"])

    @property
    def called(self) -> str:
        return as_text(self["name"].value())

    def clean_crew(self) -> int:
        return self.cleaned_data["crew"] or 0

    def draft(self) -> Journey:
        cleaned = self.cleaned_data
        own = {name: cleaned[name] for name in OWN_FIELDS if name in cleaned}
        return Journey(**own, group_id=int(cleaned["group"]), options=self.value.model_dump())


class LegForm(SchemaForm[leg_rules.Leg]):
    """One leg, with the inputs of its kind and the forms of its stops."""

    more_label = "Another group, extra load and more"

    name = NameField("Name", required=False)

    def __init__(self, roster: Roster, row: Row, prefix: str, progress: Mapping[str, Fraction]) -> None:
        system, row = roster.seat.system, {"key": new_key(), **row}
        self.kind = system.leg_kinds.get(row.get("kind", ""), system.legs[0])
        super().__init__(self.kind, prefixed(prefix, opening(self.kind) | row), prefix=prefix)
        self.key = row["key"]
        done = progress.get(self.key)
        self.behind = about(done, self.kind.measure.removesuffix("s")) if done else ""
        self.fields["key"] = forms.SlugField(max_length=50, widget=forms.HiddenInput)
        self.fields["kind"] = SelectField(
            choices={slug: slug for slug in system.leg_kinds}, widget=forms.HiddenInput
        )
        self.fields["name"].widget.attrs["placeholder"] = self.kind.title
        if self.kind.mode is TravelMode.WATER:
            self.fields["vessel"] = SelectField(
                label="Vessel", choices={"": "Choose a vessel…", **vessel_choices(roster)}
            )
        if self.kind.mode is TravelMode.LAND:
            self.fields["hired_transport"] = SelectField(
                label="Hired transport", required=False, choices={"": "Nothing", **hire_choices(roster)}
            )
        if self.kind.mode is not None:
            choices = {"": "The journey’s group", **roster.group_names}
            self.fields["group"] = SelectField(label="Who travels this leg", required=False, choices=choices)
            extra = Exact("Extra load", system.weight_unit, most=HEAVIEST_EXTRA, help="On this leg alone.")
            self.fields["extra_load"] = AmountField(extra, required=False)
            self.rare = ["group", "extra_load", *self.rare]
        self.fields["is_fed"] = FlagField("Meals provided", help_text=FED_HELP)
        self.order_fields(["name", "miles", "vessel"])
        self.full_clean()
        length = self.cleaned_data.get(self.kind.measure)
        self.stops = stop_rows(roster.seat, self.kind, prefix, self.data, length)

    @property
    def fault(self) -> str:
        """The first mistake in the leg or its stops, with the box that it is in; empty if there is none."""
        places = [("", self), *((f"{stop.called}, ", stop) for stop in self.stops)]
        for place, form in places:
            for name, messages in form.errors.items():
                box = str(form[name].label) if name in form.fields else "A detail"
                return f"{place}{box.lower() if place else box}: {messages[0]}"
        return self.stops.error

    @property
    def title(self) -> str:
        return self.kind.title

    @property
    def called(self) -> str:
        return self["name"].value() or self.title

    @property
    def mode(self) -> TravelMode | None:
        return self.kind.mode

    def draft(self) -> Leg:
        cleaned = self.cleaned_data
        vessel = cleaned.get("vessel", "")
        return Leg(
            key=cleaned["key"],
            name=cleaned["name"],
            kind=self.kind.slug,
            details=self.value.model_dump(),
            group_id=int(cleaned.get("group") or 0) or None,
            vessel_id=int(vessel) if vessel.isdecimal() else None,
            hired_vessel="" if vessel.isdecimal() else vessel,
            extra_load=cleaned.get("extra_load") or 0,
            hired_transport=cleaned.get("hired_transport", ""),
            is_fed=cleaned["is_fed"],
        )


class PlanForms:
    """The journey's form, and one for each leg that is not yet behind the party."""

    def __init__(
        self, roster: Roster, saved: Plan, data: Mapping[str, str], as_saved: Mapping[str, str] | None = None
    ) -> None:
        """`as_saved` has the keys, by prefix, of legs that need no form. None may have been moved."""
        self.saved, self.as_saved = saved, as_saved or {}
        if as_saved:
            data = {
                name: text for name, text in data.items() if "-".join(name.split("-")[:2]) not in as_saved
            }
        self.journey = JourneyForm(roster, data)
        first_vessel = next((key for options in vessel_choices(roster).values() for key in options), "")
        self.legs = Rows(
            "legs",
            data,
            make_form=lambda row, prefix: LegForm(roster, row, prefix, saved.done),
            new_row=lambda kind: {"kind": kind, "vessel": first_vessel},
            # A form that was opened earlier may still hold legs that are now behind.
            most=leg_rules.MAX_LEGS - len({leg.key for leg in saved.behind} - set(data.values())),
        )
        action, _, argument = data.get("legs", "").partition(":")
        self.has_new_leg = action == "add" and not self.legs.error
        self.leg_to_edit = argument if action == "edit" else ""  # its prefix
        self.lists: list[Rows[Any]] = [self.legs, *(leg.stops for leg in self.legs)]

    @property
    def all(self) -> list[forms.Form]:
        return [self.journey, *(form for rows in self.lists for form in rows)]

    @property
    def error(self) -> str:
        return next((rows.error for rows in self.lists if rows.error), "")

    @property
    def were_rearranged(self) -> bool:
        return any(rows.were_rearranged for rows in self.lists)

    def is_valid(self) -> bool:
        return self.journey.is_valid() and all(rows.is_valid() for rows in self.lists)

    def draft(self) -> Plan | None:
        """Return the unsaved plan that the forms describe, or None if any has errors.

        The legs that are behind the party stay as they are, even if a form was opened before they were.
        """
        if not self.is_valid():
            return None
        behind, stops = self.saved.behind, dict(self.saved.stops)
        legs = {leg.key: leg for leg in [*behind, *(self.saved.ahead if self.as_saved else ())]}
        done = {leg.key for leg in behind}
        for form in self.legs:
            if form.key not in done:
                done.add(form.key)
                ids = {stop_key(stop): stop.pk for stop in self.saved.stops.get(form.key, ())}
                legs[form.key] = form.draft()
                stops[form.key] = [stop.draft(ids.get(stop.key)) for stop in form.stops]
        return replace(self.saved, journey=self.journey.draft(), legs=list(legs.values()), stops=stops)


def saved_data(plan: Plan, calendar: Calendar) -> dict[str, str]:
    """Return a saved plan as its forms would send it."""

    def texts(values: Iterable[tuple[str, object]]) -> Row:
        return {name: as_text(value) for name, value in values}

    journey = plan.journey
    rows = [
        {
            **texts(plan.whole[leg.key]),
            **as_data("stops", [*map(saved_row, plan.stops.get(leg.key, ()))]),
            "key": leg.key,
            "kind": leg.kind,
            "name": leg.name,
            "group": as_text(leg.group_id),
            "vessel": leg.hired_vessel or as_text(leg.vessel_id),
            "extra_load": amount_text(leg.extra_load) if leg.extra_load else "",
            "hired_transport": leg.hired_transport,
            "is_fed": as_text(leg.is_fed),
        }
        for leg in plan.ahead
    ]
    return {
        **texts(plan.system.travel_options.model_validate(journey.options)),
        **texts((name, getattr(journey, name)) for name in OWN_FIELDS),
        "group": as_text(journey.group_id),
        "deadline": calendar.dated(journey.deadline) if journey.deadline else "",
        **as_data("legs", rows),
    }
