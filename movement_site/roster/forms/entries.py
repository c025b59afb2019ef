"""The forms for an entry's stats, its sharing, and its copies."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from django import forms

from movement_site.accounts.models import User
from movement_site.campaigns.access import Seat
from movement_site.roster.forms.places import place_field
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry
from movement_site.ui.conflicts import EditForm, starts_in
from movement_site.ui.fields import FlagField, NameField, NumberField, SelectField, as_text, field_for
from movement_site.ui.forms import Form, SchemaForm
from rules.calculators.inputs import Flag, InputSpec, Whole, input_specs, to_json
from rules.loads.stats import Catalogue, Kind, StatBlock
from rules.text.limits import LONGEST_NAME

MAX_COPIES = 100
MADE_UP = "made-up"
HIDDEN = "Hidden from the players"
FROM_GEAR = "From the gear"
SHARED = "Any player may use its baggage"


def override_field(catalogue: Catalogue, type: str, name: str) -> forms.Field:
    """Return the field for a stat that may be left empty, so that the catalogue's figure applies."""
    field = field_for(input_specs(catalogue.stat_block)[name], required=False, blank_label="As usual")
    if isinstance(field, NumberField):
        field.widget.attrs["placeholder"] = as_text(getattr(catalogue.stats(type), name))
    return field


def gear_override_field(spec: InputSpec) -> forms.Field:
    """Return the field for a stat that follows the gear while it is left empty.

    So a flag needs three choices, and not a tick.
    """
    if isinstance(spec, Flag):
        choices = {"": FROM_GEAR, "true": "Yes", "false": "No"}
        return forms.TypedChoiceField(
            label=spec.label,
            choices=choices,
            coerce=lambda text: text == "true",
            required=False,
            error_messages=SelectField.default_error_messages,
        )
    field = field_for(spec, required=False, blank_label=FROM_GEAR)
    if isinstance(field, NumberField):
        field.widget.attrs["placeholder"] = FROM_GEAR
    return field


def placeholders_by_type(stats: Mapping[str, StatBlock], names: Iterable[str]) -> dict[str, dict[str, str]]:
    """Return some stats of each type, for the script that changes placeholders when a type is picked."""
    return {
        type: {name: as_text(getattr(block, name, None)) for name in names} for type, block in stats.items()
    }


class EntryForm(EditForm, SchemaForm[StatBlock]):
    """An entry's name, its type, and the stats in which it differs from that type."""

    more_label = "More figures"

    name = NameField()

    def __init__(self, entry: Entry, data: Mapping[str, str] | None, *, has_gear: bool = True) -> None:
        self.catalogue = catalogue = entry.catalogue
        self.gear_stats = catalogue.stat_block.gear_stats if has_gear else ()
        is_retyped = data and data.get("type") != starts_in(data).get("type")
        self.shown_type = data.get("type", "") if data and is_retyped else entry.type
        if self.shown_type not in catalogue.listings:
            self.shown_type = ""
        own = entry.stats_without_gear
        stats = {name: getattr(own, name) for name in entry.overrides}
        stats |= {name: as_text(stats[name]) for name in self.gear_stats if name in stats}
        initial = {"name": entry.name, "type": entry.type or MADE_UP, **stats}
        super().__init__(
            catalogue.stat_block, data, initial=initial, auto_id=f"entry-{entry.pk or entry.kind}-%s"
        )

        # What depends on a stat must be shown while the gear decides that stat, as it may well apply.
        self.conditions = {
            name: {
                other: [*values, ""] if other in self.gear_stats else values for other, values in when.items()
            }
            for name, when in self.conditions.items()
        }
        blocks = {type or MADE_UP: catalogue.stats(type) for type in [*catalogue.listings, ""]}
        numbers = [
            name
            for name, field in self.fields.items()
            if isinstance(field, NumberField) and name not in self.gear_stats
        ]
        self.fields["type"] = SelectField(
            label=catalogue.type_label,
            choices={**catalogue.labels, MADE_UP: "Made up"},
            widget=forms.Select(
                {
                    "data-figures": json.dumps(
                        placeholders_by_type(blocks, set(numbers) & input_specs(self.schema).keys())
                    )
                }
            ),
        )
        self.order_fields(["name", "type"])

    def make_field(self, name: str) -> forms.Field:
        if name in self.gear_stats:
            return gear_override_field(self.declared[name])
        return override_field(self.catalogue, self.shown_type, name)

    def build(self) -> StatBlock:
        return self.catalogue.stats(self.shown_type, self.given())

    def entry_values(self) -> dict[str, Any]:
        """Return the name, type and overrides to store. An unticked flag is no override."""
        unticked = [
            name
            for name, spec in input_specs(self.schema).items()
            if isinstance(spec, Flag) and name not in self.gear_stats
        ]
        overrides = {
            name: to_json(value) for name, value in self.given().items() if value or name not in unticked
        }
        return {"name": self.cleaned_data["name"], "type": self.shown_type, "overrides": overrides}


class NewEntryForm(EntryForm):
    """A new entry, with its group and how many of it to add."""

    opened = ""  # there is nothing yet for anyone else to change

    name = NameField(required=False, help_text="If left empty, it is named after its type.")
    copies = NumberField(Whole("How many", least=1, most=MAX_COPIES), initial=1)
    group = SelectField()  # holds its place in the order; the choices come with the roster

    def __init__(self, roster: Roster, entry: Entry, data: Mapping[str, str] | None) -> None:
        super().__init__(entry, data)
        self.entry = entry
        self.fields["group"] = SelectField(label="Group", required=False, choices=group_choices(roster))
        self.initial["group"] = next(iter(roster.groups), "")
        if roster.seat.is_gm:
            self.fields["hidden"] = FlagField(HIDDEN)
            if entry.kind != Kind.CHARACTER:
                self.fields["is_shared"] = FlagField(SHARED, initial=True)
        self.fields["name"].widget.attrs["autofocus"] = data is None

    def fill_entry(self) -> Entry:
        """Return the unsaved entry, with the form's values set on it."""
        for name, value in self.entry_values().items():
            setattr(self.entry, name, value)
        self.entry.name = self.entry.name or self.entry.type_label
        self.entry.group_id = int(self.cleaned_data["group"] or 0) or None
        self.entry.is_shared = self.cleaned_data.get("is_shared", False)
        self.entry.hidden = self.cleaned_data.get("hidden", False)
        return self.entry


def group_choices(roster: Roster) -> dict[str, str]:
    return {**roster.group_names, "": "No group"}


class SharingForm(EditForm):
    """Who plays an entry, whether any player may use its baggage, and whether it is hidden."""

    owner = SelectField()  # holds its place in the order; the choices come with the campaign
    is_shared = FlagField(SHARED)
    hidden = FlagField(HIDDEN)

    def __init__(self, seat: Seat, entry: Entry, data: Mapping[str, str] | None) -> None:
        self.users = {str(member.user_id): member.user for member in seat.members()}
        owner = key if (key := str(entry.owner_id)) in self.users else ""
        initial = {"owner": owner, "is_shared": entry.is_shared, "hidden": entry.hidden}
        super().__init__(data, initial=initial, auto_id=f"sharing-{entry.pk}-%s")
        choices = {"": "The GM", **{key: user.username for key, user in self.users.items()}}
        self.fields["owner"] = SelectField(label="Played by", required=False, choices=choices)

    def clean_owner(self) -> User | None:
        return self.users.get(self.cleaned_data["owner"])


class CopiesForm(Form):
    """How many copies of an entry to add."""

    more = NumberField(Whole("How many more", least=1, most=MAX_COPIES), initial=9)


class RemovalForm(Form):
    """Where the gear of an entry that is being removed stays, if the button named `leave` is pressed."""

    def __init__(self, entry: Entry, data: Mapping[str, str] | None) -> None:
        initial = {"place": f"{entry}’s cache"[:LONGEST_NAME]}
        super().__init__(data, initial=initial, auto_id=f"remove-{entry.pk}-%s")
        self.fields["place"] = place_field("Leave the gear at", required="leave" in self.data)

    @property
    def place_name(self) -> str:
        return self.cleaned_data["place"] if "leave" in self.data else ""
