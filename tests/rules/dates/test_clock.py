from fractions import Fraction

import pytest

from rules.dates.clock import Clock, duration, read_time
from rules.text.refusals import Refused


def at(time, day=1):
    return Clock(day, Fraction(read_time(time)))


def test_time_runs_over_midnight_both_ways():
    assert at("23:30").after(40) == at("0:10", 2)
    assert at("0:10", 2).after(-40) == at("23:30")
    assert at("23:30").minutes_until(at("0:10", 2)) == 40


@pytest.mark.parametrize(
    ("time", "share"), [("5:00", 1), ("8:00", 1), ("13:00", Fraction(1, 2)), ("21:00", 0)]
)
def test_daylight_runs_from_8_to_18(time, share):
    assert at(time).daylight == share


@pytest.mark.parametrize(
    ("start", "end"), [("6:00", "13:00"), ("10:00", "15:00"), ("16:00", "18:00"), ("21:00", "21:00")]
)
def test_half_a_days_travel_is_five_hours_between_setting_out_and_making_camp(start, end):
    assert at(start).after_travel(Fraction(1, 2)) == at(end)


def test_a_day_of_travel_can_begin_until_noon_but_only_once():
    assert at("11:59").next_start(has_played_today=False) == at("11:59")
    assert at("noon").next_start(has_played_today=False) == at("8:00", 2)
    assert at("9:00").next_start(has_played_today=True) == at("8:00", 2)


def test_the_time_in_words():
    clocks = [at(time) for time in ("4:05", "5:00", "12:00", "18:00", "22:00")]
    assert [clock.time for clock in clocks] == ["4:05", "5:00", "12:00", "18:00", "22:00"]


def test_a_length_of_time_in_words():
    assert [*map(duration, (0, 40, 60, 130))] == ["0 minutes", "40 minutes", "1 hour", "2 hours 10 minutes"]


@pytest.mark.parametrize(
    ("text", "minute"),
    [("14:30", 870), ("2.30 pm", 870), ("1430", 870), ("12 am", 0), ("12 P.M.", 720), (" Dawn ", 360)],
)
def test_a_time_is_read_as_people_write_it(text, minute):
    assert read_time(text) == minute


@pytest.mark.parametrize("text", ["", "soon", "24:00", "13 pm", "0 am", "9:60"])
def test_what_is_no_time_is_refused(text):
    with pytest.raises(Refused):
        read_time(text)
