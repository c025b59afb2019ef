from collections.abc import Mapping
from typing import Any

from movement_site.ui.fields import SelectField
from movement_site.ui.forms import SchemaForm, opening
from rules.calculator import Answer, Calculator


class CalculatorForm(SchemaForm[Any]):
    """A calculator's inputs and switches. What `values` leaves out takes its default."""

    def __init__(self, calculator: Calculator[Any, Any], values: Mapping[str, str]) -> None:
        defaults = {switch.id: switch.default for switch in calculator.switches}
        start = opening(calculator.inputs, examples=not values) | defaults
        super().__init__(calculator.inputs, {**start, **values})
        self.calculator = calculator
        for switch in calculator.switches:
            choices = {reading: text[0].upper() + text[1:] for reading, text in switch.readings.items()}
            self.fields[switch.id] = SelectField(label=switch.title, choices=choices, initial=switch.default)
        self.rare = [*self.rare, *defaults]

    def answer(self) -> Answer[Any] | None:
        if not self.is_valid():
            return None
        readings = {switch.id: self.cleaned_data[switch.id] for switch in self.calculator.switches}
        return self.calculator.answer(self.value, readings)
