"""BECMI's forecast at sea under a campaign's own winds, against brute force."""

from fractions import Fraction

import pytest

from rules.systems.becmi.journeys.daily_travel import TRAVEL
from tests.rules.helpers import becmi
from tests.rules.journeys import brute_forecast
from tests.rules.journeys.test_forecast import assert_agrees, sea

ROLLS = range(2, 12)
CALM = dict.fromkeys(ROLLS, 0)
SIXTHS = {
    "all alike": dict.fromkeys(ROLLS, 6),
    "all feeble": dict.fromkeys(ROLLS, 1),
    "only on a 2": CALM | {2: 24},
    "only on an 11": CALM | {11: 24},
    "calm on a 7": dict.fromkeys(ROLLS, 9) | {7: 0},
    "in no order": dict(zip(ROLLS, [12, 0, 24, 3, 3, 1, 12, 0, 3, 6], strict=True)),
}
VOYAGES = {
    "one water": [sea(100, "sail_boat", coast=2)],
    "two waters": [sea(40, "longship", gale="ride_out"), sea(50, "longship", coast=5)],
    "a galley": [sea(40, "large_galley", coast=2), sea(30, "large_galley")],
}


def with_winds(sixths, **tables):
    return becmi.with_tables(winds={str(roll): {"speed": f"{n}/6"} for roll, n in sixths.items()}, **tables)


def forecast_of(game, legs):
    given = game.system.calculator("journey").inputs(legs=legs)
    return TRAVEL.forecast(given.remaining(game.system.ruleset))


@pytest.mark.parametrize("voyage", VOYAGES)
@pytest.mark.parametrize("winds", SIXTHS)
def test_the_forecast_is_what_brute_force_finds(winds, voyage, monkeypatch):
    monkeypatch.setattr(brute_forecast, "WIND_IN_SIXTHS", SIXTHS[winds])
    forecast = forecast_of(with_winds(SIXTHS[winds]), VOYAGES[voyage])
    assert_agrees(forecast, *brute_forecast.brute_force(VOYAGES[voyage]))
    assert not forecast.notes


@pytest.mark.parametrize("voyage", VOYAGES)
@pytest.mark.parametrize("chance", [0, 0.25, 1])
def test_other_dangers_are_what_brute_force_finds(chance, voyage, monkeypatch):
    gales = {"sinks": chance, "breaks_up": chance, "swamped": chance, "reaches_beach": 0.5}
    leaks = {"sailing_ship": chance, "oared": chance}
    speeds = {"damaged_speed": Fraction(1, 4), "tired_rowers": 0}
    monkeypatch.setattr(brute_forecast, "AT_SEA", gales | leaks | speeds)
    game = becmi.with_tables(gales=gales, shipping_water=leaks | {"speed": 0.25}, tired_rowers=0)
    assert_agrees(forecast_of(game, VOYAGES[voyage]), *brute_forecast.brute_force(VOYAGES[voyage]))


def test_with_no_wind_at_all_a_galley_rows(monkeypatch):
    monkeypatch.setattr(brute_forecast, "WIND_IN_SIXTHS", CALM)
    legs = VOYAGES["a galley"]
    assert_agrees(forecast_of(with_winds(CALM), legs), *brute_forecast.brute_force(legs))


def test_with_no_wind_at_all_a_sail_boat_is_refused():
    with pytest.raises(ValueError, match="No wind ever moves the vessel"):
        with_winds(CALM).ask("journey", legs=[sea(10, "sail_boat")])


def test_uneven_winds_time_a_voyage_by_its_average_and_so_limit_its_length():
    game = with_winds(SIXTHS["only on a 2"])  # 288 miles, one day in 36
    assert game.ask("journey", legs=[sea(80, "sail_boat")]).travel_days == 10
    with pytest.raises(ValueError, match="This takes 401 days"):
        game.ask("journey", legs=[sea(3208, "sail_boat")])


def test_the_longest_voyage_in_the_most_uneven_winds_keeps_its_mean():
    # It needs 12 runs of 288 miles, and waits 36 days for each.
    game = with_winds(SIXTHS["only on a 2"], shipping_water={"sailing_ship": 0})
    forecast = forecast_of(game, [sea(3200, "sail_boat")])
    assert float(forecast.mean_day) == pytest.approx(432)


def test_too_many_voyages_in_very_uneven_winds_are_refused():
    legs = [sea(1, "sail_boat"), sea(1, "small_sailing_ship")] * 10
    with pytest.raises(ValueError, match="too many separate voyages"):
        with_winds(SIXTHS["only on a 2"]).ask("journey", legs=legs)
