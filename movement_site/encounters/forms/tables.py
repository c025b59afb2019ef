"""The forms for an encounter table, and for a creature of the GM's own."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms

from movement_site.campaigns.access import Seat
from movement_site.encounters.models import NOT_TERRAINS, UNDERGROUND, Creature, EncounterTable
from movement_site.roster.models import Place
from movement_site.ui.conflicts import EditForm
from movement_site.ui.fields import NameField, NumberField, SelectField
from rules.encounters.own_creatures import CREATURE_KINDS
from rules.encounters.tables import MAX_LINES, read_table
from rules.text.refusals import Refused


class TableForm(EditForm):
    """Where a table applies, and its lines."""

    def __init__(self, seat: Seat, row: EncounterTable, data: Mapping[str, str] | None) -> None:
        super().__init__(data, auto_id="table-%s")
        self.places = {f"place-{place.pk}": place for place in seat.visible(Place)}
        terrain = seat.system.terrain
        keys = ["", *terrain.offered, UNDERGROUND, row.terrain]
        labels = {**terrain.names, **NOT_TERRAINS}
        choices: list[tuple[str, Any]] = [(key, labels[key]) for key in dict.fromkeys(keys)]
        if self.places:
            choices.append(("Places", [(key, place.label) for key, place in self.places.items()]))
        self.fields |= {
            "where": SelectField(
                label="For",
                choices=choices,
                required=False,
                initial=f"place-{row.place_id}" if row.place_id else row.terrain,
            ),
            "text": forms.CharField(
                label="Lines",
                initial=row.text,
                required=False,  # the reader says what to type
                strip=False,  # so that a message counts lines as the box shows them
                widget=forms.Textarea(
                    {"rows": 8, "placeholder": "1-3 2d6 goblins\n4-5 1d4+1 wolves\n6 an ogre"}
                ),
                help_text=f"On each line: the roll, how many, and what. Up to {MAX_LINES} lines, "
                "which cover one die or a sum such as 2–12.",
            ),
        }

    def clean_text(self) -> str:
        text = "\n".join(self.cleaned_data["text"].splitlines())
        try:
            read_table(text)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from None
        return text.strip()

    def values(self) -> dict[str, Any]:
        place = self.places.get(where := self.cleaned_data["where"])
        return {"terrain": "" if place else where, "place": place, "text": self.cleaned_data["text"]}


class CreatureForm(EditForm):
    """A creature's name and speed, and perhaps its plural and kind."""

    def __init__(self, seat: Seat, row: Creature, data: Mapping[str, str] | None, name: str = "") -> None:
        """`name` is one for a new creature's form to open with."""
        super().__init__(data, auto_id="creature-%s")
        self.fields |= {
            "name": NameField(initial=row.name or name),
            "speed": NumberField(seat.system.meetings.speed, initial=Fraction(row.speed) if row.pk else None),
            "plural": NameField(
                label="Plural", initial=row.plural, required=False, help_text="If it is unusual."
            ),
            "kind": SelectField(
                label="Kind", choices={"": "As usual", **CREATURE_KINDS}, initial=row.kind, required=False
            ),
        }
