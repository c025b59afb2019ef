"""The box for a date, in a form that two people may edit."""

import pytest

from movement_site.ui.conflicts import EditForm
from movement_site.ui.dates import DateField
from rules.dates.presets import THYATIAN
from rules.dates.texts import read_calendar


def due_form(stored, data=None):
    form = EditForm(data, initial={"due": stored})
    form.fields["due"] = DateField(read_calendar(THYATIAN), 1, "Due", required=False)
    return form


def sent(typed, *, opened_on=20, stored=20):
    return due_form(stored, {"due": typed, "opened": due_form(opened_on).opened})


@pytest.mark.parametrize("stored", [20, "20"])
def test_a_stored_day_is_shown_as_its_date(stored):
    box = str(due_form(stored)["due"])
    assert 'value="20 Thaumont 1000"' in box
    assert 'placeholder="12 Thaumont, or in 6 days"' in box


@pytest.mark.parametrize(("typed", "day"), [("2 Flaurmont", 30), ("+6", 7), (" ", None)])
def test_a_date_is_cleaned_to_its_day(typed, day):
    form = sent(typed)
    assert form.is_valid()
    assert (form.cleaned_data["due"], form.has_changed()) == (day, True)


def test_a_bare_number_is_refused_even_if_it_is_the_stored_day():
    assert "unclear" in sent("20").errors["due"][0]


def test_a_date_that_was_left_alone_takes_the_other_persons_change():
    form = sent("20 Thaumont 1000", stored=25)
    assert form.is_valid()
    assert form.cleaned_data["due"] == 25


def test_a_conflict_shows_dates():
    form = sent("21 Thaumont", stored=25)
    assert not form.is_valid()
    assert form.conflict.rows == [["Due", "25 Thaumont 1000", "21 Thaumont"]]
