"""Form fields for what `rules` declares, and for names and weights."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from django import forms
from django.http import QueryDict

from rules.calculators.inputs import Choice, Colour, Exact, InputSpec, Text, Whole
from rules.calculators.lists import Several
from rules.journeys.weather import Twelfths
from rules.loads.gear import SCALE, from_thousandths, to_thousandths
from rules.text.files import MAX_BYTES, TOO_LARGE
from rules.text.limits import LONGEST_NAME
from rules.text.typed import read_number, write_number
from rules.text.typed_units import without_unit

# The attributes of a box that takes a file or its text, which transfer.js checks before it is sent.
SIZE_LIMIT = {"data-most-bytes": MAX_BYTES, "data-too-large": TOO_LARGE}


def as_text(value: object) -> str:
    """Return a value as a form would send it."""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, Fraction):
        return write_number(value)
    if isinstance(value, list | tuple):
        return ",".join(map(as_text, value))
    return "" if value is None else str(value)


class NameField(forms.CharField):
    """A line of text, with its runs of white space made single spaces."""

    default_error_messages = {
        "required": "Enter a name.",
        "max_length": "Use at most %(limit_value)d characters.",
    }

    def __init__(self, label: str = "Name", max_length: int = LONGEST_NAME, **options: Any) -> None:
        super().__init__(label=label, max_length=max_length, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # No maxlength: a browser would cut a long paste short without saying so.
        return {"autocomplete": "off"}

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class NumberField(forms.Field):
    """An exact number, checked against its `InputSpec`.

    It is a text box, since a browser's number box hides what was typed when it is not a number.
    """

    default_error_messages = {"required": "Enter a number."}

    def __init__(self, spec: Exact, **options: Any) -> None:
        self.spec = spec
        super().__init__(label=spec.label, help_text=spec.help, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        if isinstance(widget, forms.Select):
            return {}
        # A phone's number pads have no minus sign, and no stroke for a fraction.
        needs_keyboard = self.spec.least < 0 or isinstance(self.spec, Twelfths)
        pad = "text" if needs_keyboard else "numeric" if isinstance(self.spec, Whole) else "decimal"
        return {"inputmode": pad, "autocomplete": "off"}

    def to_python(self, value: Any) -> Any:
        if not (text := as_text(value).strip()):
            return None
        try:
            return self.spec.check(read_number(without_unit(text, self.spec.unit)))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def prepare_value(self, value: Any) -> str:
        return as_text(value)


class AmountField(NumberField):
    """A weight or a worth, cleaned to whole thousandths."""

    def to_python(self, value: Any) -> int | None:
        if (amount := super().to_python(value)) is None:
            return None
        if (amount * SCALE).denominator != 1:
            raise forms.ValidationError("Use at most three decimal places.")
        return to_thousandths(amount)


def amount_text(thousandths: int) -> str:
    """Return a stored weight or worth as it would be typed."""
    return write_number(from_thousandths(thousandths))


class FlagField(forms.BooleanField):
    """A checkbox that may be left unticked."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(
            label=label, required=False, widget=forms.CheckboxInput({"value": "true"}), **options
        )


class ColourField(forms.Field):
    """A colour, or None if none was chosen."""

    # A browser's colour box cannot be empty, so this all but white stands for nothing.
    UNCHOSEN = "#fefffe"

    widget = forms.ColorInput
    default_error_messages = {"required": "Choose a colour."}

    def __init__(self, spec: Colour, **options: Any) -> None:
        self.spec = spec
        super().__init__(label=spec.label, help_text=spec.help, **options)

    def to_python(self, value: Any) -> str | None:
        if (text := as_text(value).strip()) in ("", self.UNCHOSEN):
            return None
        try:
            return self.spec.check(text)
        except ValueError as error:
            raise forms.ValidationError(str(error)) from error

    def prepare_value(self, value: Any) -> str:
        return as_text(value) or self.UNCHOSEN


class SelectField(forms.ChoiceField):
    """A choice of one, with plainer error messages than Django's."""

    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "That is not one of the choices; it may have been removed.",
    }


class Ticks(forms.CheckboxSelectMultiple):
    """A list of checkboxes.

    Each box has a name of its own, as a form's values are one to a name. A link joins them with commas.
    """

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        return super().create_option(f"{name}-{value}", value, *args, **kwargs)

    def value_from_datadict(self, data: Mapping[str, Any], files: object, name: str) -> list[str]:
        ticked = [value for key, value in data.items() if key.startswith(f"{name}-")]
        joined = ",".join(data.getlist(name)) if isinstance(data, QueryDict) else data.get(name, "")
        return [*filter(None, dict.fromkeys([*joined.split(","), *ticked]))]


class TicksField(forms.MultipleChoiceField):
    """A choice of several."""

    widget = Ticks
    default_error_messages = SelectField.default_error_messages | {"required": "Tick at least one."}


def field_for(spec: InputSpec, *, required: bool, blank_label: str = "") -> forms.Field:
    """Return the form field for a declared input. `blank_label` names the choice of nothing."""
    if isinstance(spec, Whole) and spec.names:
        names = [(str(value), name) for value, name in spec.names.items()]
        if blank_label:
            names.insert(0, ("", blank_label))
        return NumberField(spec, required=required, widget=forms.Select(choices=names))
    if isinstance(spec, Exact):
        return NumberField(spec, required=required)
    if isinstance(spec, Choice):
        blank = spec.blank or blank_label
        choices = {"": blank, **spec.options} if blank else spec.options
        return SelectField(label=spec.label, help_text=spec.help, choices=choices, required=required)
    if isinstance(spec, Several):
        return TicksField(label=spec.label, help_text=spec.help, choices=spec.options, required=False)
    if isinstance(spec, Colour):
        return ColourField(spec, required=required)
    if isinstance(spec, Text):
        return NameField(spec.label, spec.longest, help_text=spec.help, required=required)
    return FlagField(spec.label, help_text=spec.help)
