"""The labels on a load bar."""

from fractions import Fraction

import pytest

from movement_site.ui.drawings import load_bar


@pytest.mark.parametrize(
    ("limits", "labels"),
    [
        ((400, 600, 800, 1600), ["400", "600", "800", "1,600"]),
        ((400, 500, 800, 1600), ["400", "", "800", "1,600"]),
    ],
)
def test_a_tick_is_labelled_where_there_is_room(limits, labels):
    assert [tick.label for tick in load_bar(Fraction(0), [*map(Fraction, limits)]).ticks] == labels
