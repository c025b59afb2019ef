"""The front page's question: a few travellers, one overland leg, and nothing saved."""

import json
from collections.abc import Mapping
from fractions import Fraction

from django import forms

from movement_site.roster.forms.entries import figures, override_field
from movement_site.ui.fields import NumberField, SelectField
from movement_site.ui.forms import Form, SchemaForm, opening, prefixed
from movement_site.ui.rows import Row, Rows, as_data
from rules import itinerary
from rules.inputs import Exact, asks
from rules.march import March, Way
from rules.party import Bearer, Party
from rules.stats import Kind
from rules.system import System

MOST_ROWS = 20
HEAVIEST = 10_000_000
GROUP = 1
HEADINGS = {Kind.CHARACTER: "Walkers", Kind.MOUNT: "Animals"}


class TravellerForm(Form):
    def __init__(self, system: System, row: Row, prefix: str) -> None:
        super().__init__(prefixed(prefix, row), prefix=prefix)
        catalogues = {kind: system.catalogues[kind] for kind in HEADINGS}
        self.kind = next(
            (kind for kind, each in catalogues.items() if row.get("type") in each.listings), Kind.CHARACTER
        )
        self.catalogue = catalogues[self.kind]
        self.type = row["type"] if row.get("type") in self.catalogue.listings else ""

        blocks = {
            type: listing.stats for each in catalogues.values() for type, listing in each.listings.items()
        }
        own = {
            name: override_field(self.catalogue, self.type, name)
            for name in system.quick_stats
            if name in asks(self.catalogue.stat_block)
        }
        numbers = [name for name, field in own.items() if isinstance(field, NumberField)]
        self.fields["type"] = SelectField(
            label="Who",
            choices={HEADINGS[kind]: each.labels for kind, each in catalogues.items()},
            widget=forms.Select({"data-figures": json.dumps(figures(blocks, numbers))}),
        )
        self.fields["load"] = NumberField(Exact("Load", system.weight_unit, most=HEAVIEST), required=False)
        self.fields.update(own)
        self.quick_stats = list(own)

    def bearer(self, number: int) -> Bearer:
        cleaned = self.cleaned_data
        overrides = {name: cleaned[name] for name in self.quick_stats if cleaned[name] not in (None, "")}
        name = f"The {self.catalogue.labels[self.type].lower()}"
        load = cleaned["load"] or Fraction(0)
        return Bearer(number, name, self.kind, self.catalogue.stats(self.type, overrides), load, group=GROUP)


class Question:
    def __init__(self, system: System, data: Mapping[str, str]) -> None:
        self.system = system
        if not data.keys() - {"system"}:
            data = as_data("party", [{"type": type, "load": str(load)} for type, load in system.quick_party])
        self.rows = Rows(
            "party",
            data,
            make_form=lambda row, prefix: TravellerForm(system, row, prefix),
            new_row=self._new_row,
            most=MOST_ROWS,
        )
        self.leg = SchemaForm(system.legs[0], opening(system.legs[0]) | dict(data))
        self.options = SchemaForm(
            system.travel_options, {**opening(system.travel_options), **data, "system": system.slug}
        )
        # The system is part of the question, so that a link to it means the same to anyone.
        self.options.fields["system"] = forms.CharField(required=False, widget=forms.HiddenInput)
        self.forms: list[forms.Form] = [*self.rows, self.leg, self.options]

    def _new_row(self, kind: str) -> Row:
        catalogue = self.system.catalogues[Kind.MOUNT if kind == Kind.MOUNT else Kind.CHARACTER]
        return {"type": next(iter(catalogue.listings)), "load": "0"}

    def answer(self) -> tuple[March, itinerary.Itinerary] | None:
        if not (self.rows and self.rows.is_valid() and self.leg.is_valid() and self.options.is_valid()):
            return None
        party = Party(
            [row.bearer(number) for number, row in enumerate(self.rows, 1)], self.system.weight_unit
        )
        timed = itinerary.plan(party, [itinerary.PlannedLeg(self.leg.value, GROUP)], self.options.value)
        return March(party.leaders(GROUP), Way.LAND), timed
