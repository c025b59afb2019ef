from fractions import Fraction

import pytest

from rules.calculators.results import Mean
from rules.text import words


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("0", "0"),
        ("1200", "1,200"),
        ("1/2", "½"),
        ("130/3", "43⅓"),
        ("1200.875", "1,200⅞"),
        ("399.8", "399.8"),
        ("0.001", "0.001"),
        ("999999999.999", "999,999,999.999"),
        ("-5/2", "−2½"),
        ("22/7", "3.1"),
    ],
)
def test_a_number_is_written_exactly_where_it_can_be(value, text):
    assert words.number(Fraction(value)) == text


@pytest.mark.parametrize(
    ("value", "text"),
    [("0", "0"), ("3", "3"), ("2.75", "2¾"), ("2.375", "2.4"), ("3.02", "3.0"), ("0.099", "under 0.1")],
)
def test_a_duration_is_rounded_without_passing_for_whole(value, text):
    assert words.rounded(Fraction(value)) == text


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        ("0", "0%"),
        ("1e-30", "under 1%"),
        ("0.01", "1%"),
        ("1/8", "13%"),
        ("1/3", "33%"),
        ("0.99", "99%"),
        ("0.9901", "over 99%"),
        ("1", "100%"),
    ],
)
def test_only_the_impossible_is_0_and_only_the_certain_100_percent(chance, text):
    assert words.percent(Fraction(chance)) == text


def test_a_modifier_shows_its_sign():
    assert [words.signed(value) for value in (25, 0, -15)] == ["+25", "0", "−15"]


def test_a_noun_is_singular_up_to_one():
    counts = [words.count(Fraction(value), "mile") for value in ("0", "1/2", "1", "3/2")]
    assert counts == ["0 miles", "½ mile", "1 mile", "1½ miles"]
    assert words.about(Fraction(19, 8), "day") == "2.4 days"


def test_a_long_list_of_names_is_cut_short():
    names = ["Ann", "Bo", "Cy", "Di"]
    lists = [words.listed(names[:many]) for many in range(5)]
    assert lists == ["", "Ann", "Ann and Bo", "Ann, Bo and Cy", "Ann, Bo and 2 others"]


def test_a_mean_of_one_is_singular_too():
    assert [Mean("Time", "days").text(days) for days in (1, 2)] == ["1 day", "2 days"]


@pytest.mark.parametrize(
    ("value", "unit", "expected"),
    [
        (1, "days", "day"),
        (-1, "miles a day", "mile a day"),
        (1, "inches", "inch"),
        (0, "days", "days"),
        (2, "days", "days"),
        (1, "cn", "cn"),
    ],
)
def test_a_unit_is_singular_for_one(value, unit, expected):
    assert words.unit_for(value, unit) == expected
