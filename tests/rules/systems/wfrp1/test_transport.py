import pytest

from tests.rules.helpers import origin_of, wfrp1

PRINTED = {"ship_round_rate": "printed"}


def speeds(kind, readings=None, **given):
    result = wfrp1.ask("transport", readings, kind=kind, **given)
    return result.yards_per_round, result.yards_per_turn, result.mph


@pytest.mark.parametrize(
    ("kind", "movement", "figures"),
    [
        ("pony", 7, (28, 168, 6.25)),
        ("mule", 7, (28, 168, 6.25)),
        ("riding_horse", 8, (32, 192, 7.25)),
        ("warhorse", 8, (32, 192, 7.25)),
        ("draft_horse", 6, (24, 144, 5.25)),
        ("cart", 6, (24, 144, 5.25)),
        ("wagon", 3, (12, 72, 2.75)),
        ("coach", 4, (16, 96, 3.5)),
        ("rowing_boat", 3, (12, 72, 2.75)),
        ("small_sailing_boat", 4, (16, 96, 3.5)),
        ("barge", 2, (8, 48, 1.75)),
        ("sailing_ship", 5, (20, 120, 4.5)),
    ],
)
def test_transport_moves_as_a_walker_of_its_movement(kind, movement, figures):
    assert wfrp1.ask("transport", kind=kind).movement == movement
    assert speeds(kind) == figures


def test_cautious_transport_halves_standard_speed_rather_than_reading_the_cautious_column():
    assert speeds("mule", pace="cautious") == (14, 84, 3.125)


@pytest.mark.parametrize(
    ("current", "wind", "figures"),
    [
        ("with", "none", (20, 120, 4.375)),
        ("none", "against", (12, 72, 2.625)),
        ("with", "with", (24, 144, 5.25)),
        ("against", "against", (8, 48, 1.75)),
        ("with", "against", (16, 96, 3.5)),
    ],
)
def test_current_and_wind_add_up_by_quarters(current, wind, figures):
    assert speeds("small_sailing_boat", current=current, wind=wind) == figures


@pytest.mark.parametrize(("kind", "yards"), [("rowing_boat", 15), ("barge", 10), ("coach", 16), ("pony", 28)])
def test_only_sails_feel_the_wind_and_only_boats_the_current(kind, yards):
    assert wfrp1.ask("transport", kind=kind, current="with", wind="with").yards_per_round == yards


def test_the_printed_ship_is_faster_only_by_the_round():
    assert speeds("sailing_ship", PRINTED) == (50, 120, 4.5)
    assert speeds("sailing_ship", PRINTED, pace="cautious") == (25, 60, 2.25)
    assert speeds("barge", PRINTED) == (8, 48, 1.75)


def test_only_the_ship_notes_the_other_readings_yards():
    assert (
        wfrp1.answer("transport", kind="sailing_ship")
        .notes[0]
        .endswith("50 yards for “Distance in a round” (now 20 yards).")
    )
    assert (
        wfrp1.answer("transport", PRINTED, kind="sailing_ship")
        .notes[0]
        .endswith("20 yards for “Distance in a round” (now 50 yards).")
    )
    assert wfrp1.answer("transport", kind="barge").notes == []


def test_miles_per_hour_for_transport_are_a_ruling():
    assert origin_of("miles per hour", wfrp1.answer("transport", kind="coach").steps) == "ruling"
