"""Days to dates, and typed dates to days."""

import random

import pytest

from rules.dates.calendar import LAST_DAY, Calendar
from rules.dates.presets import GREYHAWK, IMPERIAL, THYATIAN
from rules.dates.texts import read_calendar
from rules.text.refusals import Refused

NONE = Calendar()
THYATIS, EMPIRE, FLANAESS = map(read_calendar, (THYATIAN, IMPERIAL, GREYHAWK))


def test_with_no_calendar_days_are_numbered():
    assert (NONE.date(12, today=900), NONE.dated(1200), NONE.short(12)) == ("Day 12", "Day 1,200", "12")
    assert (NONE.weekday(12), NONE.season(12)) == ("", "")


def test_the_presets_have_their_years():
    assert [calendar.year_length for calendar in (THYATIS, EMPIRE, FLANAESS)] == [336, 400, 364]


def test_a_date_has_its_year_only_when_today_is_in_another():
    assert (THYATIS.date(280, today=1), THYATIS.date(281, today=1)) == ("28 Kaldmont", "1 Nuwmont 1001")
    assert (THYATIS.date(281), THYATIS.dated(12), THYATIS.short(30)) == ("1 Nuwmont", "12 Thaumont 1000", "2")


def test_the_week_passes_over_a_festival_that_is_outside_it():
    assert [(EMPIRE.dated(day), EMPIRE.weekday(day)) for day in (333, 334, 335)] == [
        ("33 Vorhexen 2512", "Aubentag"),
        ("Hexenstag 2513", ""),
        ("1 Nachexen 2513", "Marktag"),
    ]


def test_a_festival_is_in_the_season_of_the_month_before():
    dates = ["1 Needfest", "28 Readying", "1 Coldeven", "1 Growfest", "1 Wealsun", "1 Brewfest", "1 Sunsebb"]
    seasons = [FLANAESS.season(FLANAESS.read(date, 1)) for date in dates]
    assert seasons == ["winter", "winter", "spring", "spring", "summer", "autumn", "winter"]


@pytest.mark.parametrize("calendar", [NONE, THYATIS, EMPIRE, FLANAESS])
def test_a_dated_day_is_read_back_whatever_today_is(calendar):
    dice = random.Random(17)
    for day in [*range(1, 402), LAST_DAY, *(dice.randint(1, LAST_DAY) for _ in range(200))]:
        today = dice.randint(1, LAST_DAY)
        assert calendar.read(calendar.dated(day), today) == day
        assert calendar.read(f"{calendar.weekday(day)} {calendar.dated(day)}", today) == day


@pytest.mark.parametrize(
    ("calendar", "text", "day"),
    [
        (THYATIS, "12 Thaumont", 12),
        (THYATIS, "Thaumont 12", 12),
        (THYATIS, "10 Thaumont", 10),
        (THYATIS, "9 Thaumont", 345),
        (THYATIS, "9 Thaumont 1000", 9),
        (THYATIS, "the 12th of thaumont, 1001", 348),
        (THYATIS, "Thaumont 12th, 1,001 A.C.", 348),
        (THYATIS, "Moldain, 11 Thaumont 1000 AC", 11),
        (THYATIS, "day 12", 12),
        (THYATIS, "Today", 10),
        (THYATIS, "tomorrow", 11),
        (THYATIS, "in 6 days", 16),
        (THYATIS, "6 days", 16),
        (THYATIS, "+6", 16),
        (THYATIS, "3 days ago", 7),
        (THYATIS, "in 2 weeks", 24),
        (EMPIRE, "in 2 weeks", 26),
        (EMPIRE, "Hexenstag", 334),
        (EMPIRE, "Mitterfrühl", 400),
        (FLANAESS, "Ready’reat 3", 248),
        (FLANAESS, "3 readyreat CY 576", 248),
        (NONE, "12", 12),
        (NONE, "in a week", 17),
    ],
)
def test_dates_typed_on_day_10(calendar, text, day):
    assert calendar.read(text, today=10) == day


@pytest.mark.parametrize(
    ("calendar", "text", "reason"),
    [
        (THYATIS, "12", "alone is unclear"),
        (THYATIS, " ", "Enter a date"),
        (THYATIS, "Moldain, 12 Thaumont 1000 AC", "12 Thaumont 1000 is Nytdain, not Moldain"),
        (THYATIS, "29 Thaumont", "Thaumont has 28 days"),
        (THYATIS, "0 Thaumont", "Thaumont has 28 days"),
        (THYATIS, "Thaumont", "Say which day"),
        (THYATIS, "Moldain", "Name the month"),
        (THYATIS, "12 Thamont", "Did you mean Thaumont"),
        (THYATIS, "12 Flaur", "Did you mean Flaurmont"),
        (THYATIS, "28 Vatermont 1000", "before the campaign’s first day, 1 Thaumont 1000"),
        (THYATIS, "1 Thaumont 99999", "after the last day"),
        (THYATIS, "12 Thaumont 1000 BC", "no “bc”"),
        (THYATIS, "12 Thaumont -1000", "negative"),
        (THYATIS, "Thaumont 12-14", "one date"),
        (THYATIS, "12 Thaumont Felmont", "only one date"),
        (THYATIS, "1 2 Thaumont", "too many numbers"),
        (EMPIRE, "Festag, Hexenstag", "outside the week"),
        (NONE, "12 Thaumont", "no calendar"),
        (NONE, "1.5 days", "fractions"),
        (NONE, "-3", "negative"),
        (NONE, "day 0", "before"),
        (NONE, "10,000,001", "after the last day"),
        (NONE, "9" * 5000, "at most 200 characters"),
    ],
)
def test_a_date_is_refused_with_its_cause(calendar, text, reason):
    with pytest.raises(Refused, match=reason):
        calendar.read(text, today=10)
