"""A day that was played must pass the check that an imported one gets."""

import pytest

from movement_site.journeys.models import Day
from tests.site.journeys.journey_table import QUIET, SEA, planned


@pytest.mark.parametrize(("wind", "speed"), [((1, 1), "0"), ((1, 2), "1/3"), ((3, 4), "1")])
def test_a_day_in_any_wind_is_sound(table, ann, wind, speed):
    day = table.play(planned(table, SEA | {"vessel": "small_sailing_ship"}), *wind, QUIET)
    day.clean()
    assert Day.objects.get().speed == speed
