"""The calendars that a GM types."""

import pytest

from rules.dates.calendar import Calendar, Month
from rules.dates.presets import THYATIAN, calendar_title
from rules.dates.texts import CalendarTexts, read_calendar
from rules.text.refusals import Refused

OWN = CalendarTexts("Frost 30\nFeast of the Moon 1 outside the week\nThaw 30", "Sun, Star", "1 Frost 1")


def test_empty_texts_are_no_calendar():
    assert {read_calendar(CalendarTexts(" ", "\n", ""))} == {Calendar()}


@pytest.mark.parametrize(
    "line", ["Frost, 28", "Frost (28 days)", "Frost\t28", "1. Frost - 28", "1\tFrost\t28", "• Frost: 28"]
)
def test_ways_to_write_a_month(line):
    assert read_calendar(OWN._replace(months=line)).months == (Month("Frost", 28, "winter"),)


@pytest.mark.parametrize(
    "text", ["Sun Star Sky", "Sun\tStar\tSky", "1. Sun\n2. Star\n3. Sky", "Sun, Star, and Sky."]
)
def test_ways_to_write_the_week(text):
    assert read_calendar(OWN._replace(weekdays=text)).weekdays == ("Sun", "Star", "Sky")


def test_a_season_may_be_given_and_a_festival_follows_it():
    calendar = read_calendar(
        OWN._replace(months="Eve 2 festival\nFrost 30 Fall\nFair 3 festival\nThaw 9 summer")
    )
    assert [month.season for month in calendar.months] == ["summer", "autumn", "autumn", "summer"]


def test_a_name_of_several_words_is_read_in_a_date():
    assert read_calendar(OWN).read("the feast of the moon, 2", today=1) == 92


def test_day_1_may_be_given_a_weekday():
    calendar = read_calendar(THYATIAN._replace(start="Moldain, 12 Thaumont 1000 AC"))
    assert (calendar.dated(1), calendar.weekday(1), calendar.weekday(5)) == (
        "12 Thaumont 1000",
        "Moldain",
        "Lunadain",
    )


def test_a_preset_keeps_its_name_until_its_months_or_week_change():
    assert calendar_title(read_calendar(THYATIAN._replace(start="2 Felmont 9"))) == "the Thyatian calendar"
    assert calendar_title(read_calendar(THYATIAN._replace(weekdays=""))) == "a calendar of its own"


@pytest.mark.parametrize(
    ("field", "text", "reason"),
    [
        ("months", "", "List the months"),
        ("months", "Frost 30\n\nThaw", "Line 3: Give one name and then one number"),
        ("months", "Frost 30, Thaw 30", "one name and then one number"),
        ("months", "Frost 0", "from 1 to 1,000 days"),
        ("months", "Frost -3", "from 1 to 1,000 days"),
        ("months", "Frost 4 weeks", "not “weeks”"),
        ("months", "Frost 30 winter spring", "only one season"),
        ("months", "Frost 30\nfrost 30", "there twice"),
        ("months", "Days 30", "its own meaning"),
        ("months", "Frost 3 festival", "at least one month"),
        ("months", "Frost 3\n" * 101, "at most 100"),
        ("weekdays", "Sun, Frost", "there twice"),
        ("weekdays", "Day 1, Day 2", "only letters"),
        ("start", "", "such as “1 Frost 1000”"),
        ("start", "3 Thaw", "Give the year"),
        ("start", "31 Thaw 5", "Thaw has 30 days"),
        ("start", "Sun, Feast of the Moon 5", "outside the week"),
    ],
)
def test_a_fault_is_put_down_to_its_text(field, text, reason):
    with pytest.raises(Refused, match=reason) as refusal:
        read_calendar(OWN._replace(**{field: text}))
    assert refusal.value.field == field
