"""The boxes that lining_up.js fills in, as a GM clicks on a picture and nudges a grid over it."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from movement_site.ui.fields import NumberField
from movement_site.ui.forms import Form
from rules.calculators.inputs import Exact
from rules.pictures.fitting import Nudge, nudged
from rules.pictures.placement import Placement, Point, Size

MAX_CLICKS = 6
PIXEL = re.compile(r"(\d{1,6}(?:\.\d{1,3})?) ?[, ] ?(\d{1,6}(?:\.\d{1,3})?)", re.ASCII)
NUDGES = {
    "right": Exact("Right", "pixels", least=-10_000, most=10_000),
    "down": Exact("Down", "pixels", least=-10_000, most=10_000),
    "wider": Exact("Wider", "%", least=-50, most=100),
    "taller": Exact("Taller", "%", least=-50, most=100),
}


class PixelField(forms.CharField):
    """A pixel of a picture, as its distances from the left and from the top."""

    def __init__(self, label: str, size: Size) -> None:
        self.size = size
        attributes = {"autocomplete": "off", "placeholder": "Click it", "data-pixel": True}
        super().__init__(label=label, required=False, widget=forms.TextInput(attributes))

    def clean(self, value: Any) -> Point | None:
        if not (text := super().clean(value)):
            return None
        if not (found := PIXEL.fullmatch(text)):
            raise forms.ValidationError("Give pixels from the left and from the top, such as 120, 85.")
        if float(found[1]) > self.size[0] or float(found[2]) > self.size[1]:
            raise forms.ValidationError("That is off the picture.")
        return float(found[1]), float(found[2])


class ClicksForm(Form):
    """Some points that were clicked on a picture, and the nudges that correct the grid through them."""

    def __init__(self, size: Size, data: Mapping[str, str], click_label: str) -> None:
        super().__init__(data)
        self.size = size
        for click in range(1, MAX_CLICKS + 1):
            self.fields[f"centre_{click}"] = PixelField(f"{click_label} {click}", size)
        self.fields |= {name: NumberField(spec, required=False) for name, spec in NUDGES.items()}

    def click_fields(self) -> list[forms.BoundField]:
        return [field for field in self if isinstance(field.field, PixelField)]

    def nudge_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in NUDGES]

    def has_faulty_nudge(self) -> bool:
        return any(field.errors for field in self.nudge_fields())

    @property
    def clicks(self) -> dict[int, Point]:
        """The pixels that have been given, by the number of their box."""
        given = {click: self.cleaned_data.get(f"centre_{click}") for click in range(1, MAX_CLICKS + 1)}
        return {click: pixel for click, pixel in given.items() if pixel}

    def nudged(self, placement: Placement) -> Placement:
        """Return a placement as the nudges leave it. It stretches about the first click."""
        nudge = Nudge(**{name: float(self.cleaned_data[name] or 0) for name in NUDGES})
        return nudged(placement, nudge, next(iter(self.clicks.values()), (0, 0))) if any(nudge) else placement
