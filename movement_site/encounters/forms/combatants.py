"""The forms that add combatants, and overrule one."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.encounters.forms.setting_up import position_field
from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import HEADINGS, SIDES, Combatant, Encounter, as_json, distance_text
from movement_site.encounters.operations.combatants import copies, members
from movement_site.roster.forms.entries import HIDDEN, EntryForm
from movement_site.roster.models import Entry
from movement_site.ui.conflicts import EditForm, described
from movement_site.ui.fields import FlagField, NameField, NumberField, SelectField, TicksField
from movement_site.ui.forms import Form, SchemaForm
from rules.calculators.inputs import Inputs, Whole
from rules.encounters.board import PlaceSpec
from rules.encounters.scene import LAST_ROUND, Side
from rules.loads.stats import Kind


def _joining(encounter: Encounter) -> dict[str, forms.Field]:
    """Return the fields that say how newcomers join."""
    return {
        "side": SelectField(label="Side", choices=SIDES, initial=Side.FOES.value),
        "at": position_field(encounter, "At", "Empty is with their side.", required=False),
        "hidden": FlagField(HIDDEN),
    }


class EnlistForm(Form):
    """Adds groups and entries of the roster to an encounter."""

    def __init__(self, loaded: LoadedEncounter, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.roster = roster = loaded.roster
        present = {row.entry_id for row in loaded.rows.values()}
        groups = {
            str(pk): group.name
            for pk, group in roster.groups.items()
            if set(members(roster.party, pk)) - present
        }
        entries = {str(pk): entry.name for pk, entry in roster.entries.items() if pk not in present}
        for name, label, choices in [("groups", "Whole groups", groups), ("entries", "One by one", entries)]:
            if choices:
                self.fields[name] = TicksField(label=label, choices=choices, required=False)
        self.is_empty = not entries
        self.fields |= _joining(loaded.encounter)
        self.fields["side"] = SelectField(
            label="Side",
            choices={"": "Their own", **SIDES},
            required=False,
            help_text="Their own is their group’s, or the party if a player plays them.",
        )

    def clean(self) -> dict[str, Any]:
        if not (self.errors or self.rows()):
            raise forms.ValidationError("Tick a group, or someone in one.")
        return super().clean()

    def rows(self) -> list[Combatant]:
        cleaned = self.cleaned_data
        grouped = [pk for group in cleaned.get("groups", ()) for pk in members(self.roster.party, int(group))]
        ids = dict.fromkeys([*grouped, *map(int, cleaned.get("entries", ()))])
        return [Combatant(entry=self.roster.entries[pk], hidden=cleaned["hidden"]) for pk in ids]


class MakeForm(EntryForm):
    """Makes combatants on the spot, who are not on the roster."""

    opened = ""  # there is nothing yet for anyone else to change

    name = NameField(required=False, help_text="If empty, their type.")
    copies = NumberField(Whole("How many", least=1, most=Combatant.max_per_encounter), initial=1)

    def __init__(self, loaded: LoadedEncounter, kind: Kind, data: Mapping[str, str] | None) -> None:
        first = next(iter(loaded.seat.system.catalogues[kind].listings))
        super().__init__(
            Entry(campaign=loaded.seat.campaign, kind=kind.value, type=first), data, has_gear=False
        )
        self.kind, self.taken = kind, {str(row) for row in loaded.rows.values()}
        self.fields |= _joining(loaded.encounter)
        self.order_fields(["name", "type", "copies", "side", "at"])

    def rows(self) -> list[Combatant]:
        figures = self.entry_values() | {"kind": self.kind.value, "hidden": self.cleaned_data["hidden"]}
        figures["name"] = figures["name"] or self.catalogue.labels.get(figures["type"], "Foe")
        return copies(figures, self.cleaned_data["copies"], self.taken)


class OverruleForm(EditForm, SchemaForm[Inputs]):
    """All that the tracker keeps about a combatant."""

    def __init__(self, seat: Seat, row: Combatant, data: Mapping[str, str] | None) -> None:
        self.seat, self.row = seat, row
        state, encounter = seat.system.rounds.state.model_validate(row.memory), row.encounter
        directions = encounter.paper.shape.directions if encounter.is_on_grid else HEADINGS
        own: dict[str, forms.Field] = {
            "at": position_field(encounter, "At"),
            "heading": SelectField(
                label="Facing",
                choices={str(heading): text.capitalize() for heading, text in directions.items()},
            ),
            "side": SelectField(label="Side", choices=SIDES),
            "round": NumberField(Whole("Next turn in round", least=1, most=LAST_ROUND)),
            "is_out": FlagField("Out of action"),
            "hidden": FlagField(HIDDEN),
        }
        if row.awaits_rider:
            own["awaits_rider"] = FlagField("Takes no turns")
        initial = dict(state) | {name: getattr(row, name) for name in own} | {"at": Fraction(row.at)}
        super().__init__(type(state), data, initial=initial)
        specs = self.declared
        asked = {
            name: field for name, field in self.fields.items() if not isinstance(specs.get(name), PlaceSpec)
        }
        self.fields = own | asked

    def values(self) -> dict[str, object]:
        own = {name: self.cleaned_data[name] for name in ("side", "round", "is_out", "hidden")}
        if "awaits_rider" in self.fields and not self.cleaned_data["awaits_rider"]:
            own["intent"] = {}
        place = {"at": distance_text(self.cleaned_data["at"]), "heading": int(self.cleaned_data["heading"])}
        unasked = {name: value for name, value in self.row.memory.items() if name not in self.fields}
        return own | place | {"memory": unasked | as_json(self.value)}

    def changes(self) -> list[str]:
        """Return what was changed, in words for the log."""
        old, new = described(OverruleForm(self.seat, self.row, None)), described(self)
        changed = (label for label in {**new, **old} if old.get(label) != new.get(label))
        return [f"{label} ({new.get(label, 'no')})".lower() for label in changed]
