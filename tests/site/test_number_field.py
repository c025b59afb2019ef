"""A box for a number, with a unit typed after the number."""

import pytest
from django import forms

from movement_site.ui.fields import NumberField
from rules.calculators.inputs import Exact


def cleaned(text, unit):
    return NumberField(Exact("Figure", unit, most=1000)).clean(text)


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ('12"', "inches"),
        ("12″", "inches"),
        ("12”", "inches"),
        ("12 in.", "inches"),
        ("12 LBS", "lb"),
        ("12cn", "cn"),
        ("12'", "ft a turn"),
        ("12 feet per turn", "ft a turn"),
        ("12%", "%"),
        ("12 days", "days"),
    ],
)
def test_a_box_takes_its_own_unit(text, unit):
    assert cleaned(text, unit) == 12


@pytest.mark.parametrize(
    ("text", "unit"),
    [
        ("12'", "inches"),
        ('12"', "ft"),
        ("12 kg", "lb"),
        ("12 lb", "cn"),
        ("12 ft a round", "ft a turn"),
        ("12 in", "in 6"),
        ("12m", "M"),
        ("12 lb", ""),
        ("lb", "lb"),
        ("2d10", "d10"),
    ],
)
def test_a_box_refuses_any_other_unit(text, unit):
    with pytest.raises(forms.ValidationError, match="Enter a number"):
        cleaned(text, unit)
