"""A forecast in dates."""

from fractions import Fraction

import pytest

from rules.dates.calendar import Calendar
from rules.journeys.dated import DaysAhead, dated_arrival
from rules.journeys.legs import times_in_words
from rules.systems.becmi.journeys.daily_travel import TRAVEL
from tests.rules.dates.test_calendar import THYATIS
from tests.rules.journeys.test_forecast import VOYAGE, course_of, land

THREE_DAYS = course_of([land(54, "clear", guide=True)])


def answer(journey, today, first, *deadline):
    return dated_arrival(journey, TRAVEL.forecast(journey), DaysAhead(Calendar(), today, first), *deadline)


@pytest.mark.parametrize(
    ("first", "arrival"),
    [
        (10, "day 12: 54 miles in 3 days, counting today"),
        (11, "day 13: 54 miles in 3 days"),
    ],
)
def test_arrival_is_counted_from_the_next_day_of_travel(first, arrival):
    assert answer(THREE_DAYS, 10, first).sentence == f"Arrive on {arrival}."


@pytest.mark.parametrize(("first", "words"), [(10, "today"), (11, "tomorrow")])
def test_the_nearest_days_have_names(first, words):
    assert DaysAhead(Calendar(), 10, first).from_now(1) == words


@pytest.mark.parametrize(("date", "chance"), [(12, "100%"), (11, "0%"), (9, "too late")])
def test_a_deadline_is_a_date(date, chance):
    assert answer(THREE_DAYS, 10, 10, date, "The fair").sentence.endswith(f"The fair, day {date}: {chance}.")


def test_days_already_played_put_off_every_day_of_arrival():
    voyage = course_of(VOYAGE)
    fresh, later = answer(voyage, 1, 1, 3), answer(voyage, 6, 6, 8)
    assert (fresh.figure, later.figure) == ("Day 3", "Day 8")
    assert 0 < later.result.deadline_chance == fresh.result.deadline_chance < 1
    assert answer(voyage, 6, 6, 5).result.deadline_chance == 0


def test_the_figures_and_the_chart_speak_in_dates_too():
    result = answer(course_of(VOYAGE), 101, 101).result
    assert "Day 103" in dict(result.facts()).values()
    assert result.charts()[0].name(3) == "Day 103"


def test_the_chart_names_the_months_of_its_dates():
    voyage = course_of(VOYAGE)
    result = dated_arrival(voyage, TRAVEL.forecast(voyage), DaysAhead(THYATIS, 26, 26)).result
    assert result.charts()[0].label == "Day of arrival, in Thaumont and Flaurmont"


@pytest.mark.parametrize(
    ("days", "times"),
    [
        (["2/3", "3/2", "2"], ["⅔ day", "1½ days", "2 days"]),
        (["2/3", "3/5", "3/2", "2"], ["0.7 day", "0.6 day", "1.5 days", "2 days"]),
    ],
)
def test_the_times_of_legs_are_all_fractions_or_all_decimals(days, times):
    assert times_in_words([*map(Fraction, days)]) == times


def test_a_deadline_with_no_reason_is_called_the_deadline():
    assert answer(THREE_DAYS, 10, 10, 12).sentence.endswith("In time for the deadline, day 12: 100%.")
