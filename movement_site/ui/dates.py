"""The form field for a date in a campaign's calendar."""

import re
from functools import cached_property
from typing import Any

from django import forms

from movement_site.ui.fields import as_text
from movement_site.ui.forms import BoundField
from rules.dates.calendar import Calendar
from rules.text.refusals import Refused

EXAMPLE_DAYS_AHEAD = 11


class BoundDate(BoundField):
    """A date's box, whose initial value is the date and not the day's number.

    An EditForm sends initial values to the page as text, and reads them back as if they had been typed.
    A number would be refused then, and would mean nothing to whoever is shown a conflict.
    """

    @cached_property
    def initial(self) -> Any:
        stored = self.form.get_initial_for_field(self.field, self.name)
        if isinstance(stored, str) and re.fullmatch("[0-9]{1,9}", stored):
            stored = int(stored)
        return self.field.prepare_value(stored)


class DateField(forms.Field):
    """A date as a person types it, cleaned to the day's number. Its initial value is such a number."""

    bound_field_class = BoundDate
    default_error_messages = {"required": "Enter a date."}

    def __init__(self, calendar: Calendar, today: int, label: str, **options: Any) -> None:
        self.calendar, self.today = calendar, today
        super().__init__(label=label, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        example = self.calendar.date(self.today + EXAMPLE_DAYS_AHEAD)
        return {"autocomplete": "off", "placeholder": f"{example}, or in 6 days"}

    def to_python(self, value: Any) -> int | None:
        if not (text := self.prepare_value(value).strip()):
            return None
        try:
            return self.calendar.read(text, self.today)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def prepare_value(self, value: Any) -> str:
        return self.calendar.dated(value) if isinstance(value, int) else as_text(value)

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return not self.disabled and self.to_python(initial) != self.to_python(data)
        except forms.ValidationError:
            return True
