"""The forms for an encounter, and for what lies on its board."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.encounters.forms.cells import CellField
from movement_site.encounters.models import (
    LEFT_OUTSIDE,
    Combatant,
    Encounter,
    Feature,
    as_json,
    distance_text,
)
from movement_site.encounters.operations.combatants import copies, members
from movement_site.encounters.operations.encounters import has_begun
from movement_site.roster.forms.entries import HIDDEN
from movement_site.roster.loading import Roster
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import FlagField, NameField, NumberField, SelectField
from movement_site.ui.forms import Form, SchemaForm
from rules.calculators.inputs import Exact, Inputs, Whole
from rules.encounters.features import THICKNESS
from rules.encounters.places import FURTHEST
from rules.encounters.scene import Side

KINDS = {
    "": "A fight",
    Side.PARTY.value: "A chase: the party flees",
    Side.FOES.value: "A chase: the foes flee",
}
BOARDS = {"": "A grid", "line": "The line, which has heights"}
LONGEST_FEATURE = 10_000
ON_THE_SPOT = "new"


def position_field(encounter: Encounter, label: str, help: str = "", **options: Any) -> forms.Field:
    """Return a field for a place on an encounter's board: a cell, or a distance in the system's unit."""
    if encounter.is_on_grid:
        return CellField(
            encounter.paper, label=label, help_text=f"A cell, such as C7. {help}".strip(), **options
        )
    unit = encounter.campaign.system.rounds.unit.many
    return NumberField(Exact(label, unit, least=-FURTHEST, most=FURTHEST, help=help), **options)


def _gap_field(seat: Seat) -> NumberField:
    spec = Whole("Starting gap", seat.system.rounds.unit.many, most=FURTHEST)
    return NumberField(spec, initial=seat.system.meetings.usual_gap)


class NewEncounterForm(Form):
    """A new fight or chase, and who is on each side."""

    name = NameField(required=False, help_text="If empty, “Fight” or “Chase”.")
    quarry = SelectField(label="It is", choices=KINDS, required=False)

    board = SelectField(label="Played on", choices=BOARDS, required=False)

    conditions = {"board": {"quarry": [""]}} | {
        name: {"foes": [ON_THE_SPOT]} for name in ("foe_name", "foe_type", "copies")
    }

    def __init__(self, roster: Roster, data: Mapping[str, str] | None) -> None:
        super().__init__(data)
        self.roster, groups = roster, roster.group_names | {"": "Nobody yet"}
        types = [
            (f"{kind.capitalize()}s", [(f"{kind}:{type}", label) for type, label in catalogue.labels.items()])
            for kind, catalogue in roster.seat.system.catalogues.items()
        ]
        self.fields |= {
            "gap": _gap_field(roster.seat),
            "party": SelectField(
                label="The party", choices=groups, required=False, initial=next(iter(groups))
            ),
            "foes": SelectField(
                label="The foes",
                choices={ON_THE_SPOT: "New foes"} | groups,
                required=False,
                initial=ON_THE_SPOT,
            ),
            "foe_name": NameField("Called", initial="Bandit"),
            "foe_type": SelectField(label="Type", choices=types),
            "copies": NumberField(Whole("How many", least=1, most=Combatant.max_per_encounter), initial=3),
            "foes_hidden": FlagField(
                "The foes are hidden", help_text="Players see the encounter, but not them."
            ),
            "hidden": FlagField("The whole encounter is hidden from the players"),
        }

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        if cleaned.get("party") and cleaned["party"] == cleaned.get("foes"):
            self.add_error("foes", "That group is the party already.")
        return cleaned

    def encounter(self) -> Encounter:
        given = {name: self.cleaned_data[name] for name in ("quarry", "gap", "hidden")}
        return Encounter(name=self.cleaned_data["name"] or ("Chase" if given["quarry"] else "Fight"), **given)

    def sides(self) -> dict[Side, list[Combatant]]:
        sides = {side: self._side(self.cleaned_data[side]) for side in Side}
        for row in sides[Side.FOES]:
            row.hidden = self.cleaned_data["foes_hidden"]
        return sides

    def _side(self, chosen: str) -> list[Combatant]:
        if chosen != ON_THE_SPOT:
            return (
                [Combatant(entry_id=pk) for pk in members(self.roster.party, int(chosen))] if chosen else []
            )
        kind, type = self.cleaned_data["foe_type"].split(":")
        return copies(
            {"name": self.cleaned_data["foe_name"], "kind": kind, "type": type}, self.cleaned_data["copies"]
        )


class EncounterForm(EditForm, SchemaForm[Inputs]):
    """The settings of a saved encounter, with those that its system adds."""

    name = NameField()
    quarry = SelectField(label="It is", choices=KINDS, required=False)

    def __init__(self, seat: Seat, encounter: Encounter, data: Mapping[str, str] | None) -> None:
        own = {name: getattr(encounter, name) for name in ("name", "quarry", "gap", "hidden", "left_outside")}
        super().__init__(seat.system.rounds.setting, data, initial=encounter.setting | own)
        if not has_begun(encounter):
            self.fields["gap"] = _gap_field(seat)
        if encounter.left_outside:
            self.fields["left_outside"] = SelectField(
                label="Left outside", choices={"": "Nothing", **LEFT_OUTSIDE}, required=False
            )
        self.fields["hidden"] = FlagField(HIDDEN)
        self.order_fields(["name", "quarry", "gap"])

    def values(self) -> dict[str, object]:
        own = {name: value for name, value in self.cleaned_data.items() if name not in self.declared}
        return own | {"setting": as_json(self.value)}


class FeatureForm(EditForm, SchemaForm[Inputs]):
    """The details that a system asks about a feature, and on the line its place. On a grid it is painted."""

    name = NameField(required=False, help_text="If it has one.")

    def __init__(self, seat: Seat, feature: Feature, data: Mapping[str, str] | None) -> None:
        rules, kind = seat.system.rounds, feature.kind
        details = rules.features[kind].model_validate(feature.details)
        own = {"name": feature.name, "hidden": feature.hidden}
        if feature.pk:
            own |= {"start": Fraction(feature.start), "length": Fraction(feature.length)}
        super().__init__(type(details), data, initial=dict(details) | own)
        self.is_painted = feature.encounter.is_on_grid
        if not self.is_painted:
            self.fields["start"] = position_field(
                feature.encounter, "From" if kind.has_length else "At", "Its left edge."
            )
        if kind.has_length and not self.is_painted:
            self.fields["length"] = NumberField(
                Exact("Across", rules.unit.many, above=0, most=LONGEST_FEATURE)
            )
        self.fields["hidden"] = FlagField(
            HIDDEN, help_text="It hinders nobody in sight until it is revealed."
        )
        self.order_fields(["name", "start", "length"])

    def values(self) -> dict[str, object]:
        cleaned = self.cleaned_data
        values = {"name": cleaned["name"], "details": as_json(self.value), "hidden": cleaned["hidden"]}
        if self.is_painted:
            return values
        return values | {
            "start": distance_text(cleaned["start"]),
            "length": distance_text(cleaned.get("length", THICKNESS)),
        }
