"""The form that a calculator's declaration turns into."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms

from movement_site.calculators.lists import RowList, dice_inputs, roll_as_text
from movement_site.ui.fields import SelectField, as_text
from movement_site.ui.forms import SchemaForm, has_rows, opening
from rules.calculators.calculator import Answer, Calculator, Readings, Switch
from rules.calculators.inputs import Inputs, input_specs
from rules.calculators.lists import Many
from rules.text.words import capitalised


def switch_field(switch: Switch, **options: Any) -> SelectField:
    """Return the field that chooses one of a switch's readings."""
    choices = {reading: capitalised(text) for reading, text in switch.readings.items()}
    return SelectField(label=switch.title, choices=choices, **options)


class CalculatorForm(SchemaForm[Any]):
    """A calculator's inputs and switches.

    What `values` leaves out comes from `known` and the calculator's ruleset, or else takes its default.
    """

    def __init__(
        self,
        calculator: Calculator[Any, Any],
        values: Mapping[str, str],
        *,
        known: Mapping[str, Any] | None = None,
        without: Collection[str] = (),
    ) -> None:
        schema: type[Inputs] = calculator.inputs
        declared, known = input_specs(schema), known or {}
        usual = {switch.id: calculator.ruleset[switch] for switch in calculator.switches}
        start = opening(schema, examples=not values.keys() & declared.keys())
        start |= {name: as_text(known[name]) for name in start if name in known}
        self.dice = dice_inputs(schema)
        self.rolled = {name: roll_as_text(dice) for name, dice in self.dice.items() if "throw" in values}
        super().__init__(schema, {**start, **usual, **values, **self.rolled}, without=without)
        self.calculator = calculator
        for switch in calculator.switches:
            self.fields[switch.id] = switch_field(switch, initial=usual[switch.id])
        self.rare = [*self.rare, *usual]
        self.lists = [
            RowList(name, spec, values, known.get(name, spec.example or ()))
            for name, spec in declared.items()
            if isinstance(spec, Many) and has_rows(spec)
        ]
        for rows in self.lists:
            # So that a list with no rows left is not taken for one that was never sent.
            self.fields[f"{rows.name}-rows"] = forms.CharField(required=False, widget=forms.HiddenInput)

    @property
    def with_rows(self) -> list[forms.Form]:
        """Return this form, followed by the form of each row in its lists."""
        return [self, *(row for rows in self.lists for row in rows)]

    @property
    def needs_redrawing(self) -> bool:
        """Return whether the request changed the form itself, by rolling dice or rearranging rows."""
        return bool(self.rolled) or any(rows.were_rearranged for rows in self.lists)

    def is_ready(self) -> bool:
        for rows in self.lists:
            if rows.error:
                self.add_error(None, rows.error)
        return super().is_ready() and all(rows.is_valid() for rows in self.lists)

    def is_valid(self) -> bool:
        return super().is_valid() and all(rows.is_valid() for rows in self.lists)

    def given(self) -> dict[str, Any]:
        return super().given() | {rows.name: [row.element() for row in rows] for rows in self.lists}

    @property
    def readings(self) -> Readings:
        return {switch.id: self.cleaned_data[switch.id] for switch in self.calculator.switches}

    def answer(self) -> Answer[Any] | None:
        """Return the calculator's answer, or None if the form is not valid."""
        return self.calculator.answer(self.value, self.readings) if self.is_valid() else None
