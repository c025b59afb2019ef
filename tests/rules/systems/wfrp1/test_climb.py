from fractions import Fraction

import pytest

from tests.rules.helpers import origin_of, wfrp1

HALF_SCORE = {"climb_rate": "half_score"}


def climb(readings=None, **given):
    return wfrp1.answer("climb", readings, **{"movement": 4, "yards": 10} | given)


@pytest.mark.parametrize(("yards", "rounds"), [(0.1, 1), (8, 2), (8.1, 3), (100, 25)])
def test_a_climb_goes_at_movement_in_yards_with_one_test_however_long(yards, rounds):
    assert dict(climb(yards=yards).result) == {
        "possible": True,
        "yards_per_round": 4,
        "rounds": rounds,
        "risk_tests": 1,
        "safe_chance": Fraction(1, 2),
    }


def test_half_rate_can_be_read_as_half_the_score():
    result = climb(HALF_SCORE, movement=3).result
    assert (result.yards_per_round, result.rounds) == (Fraction(3, 2), 7)


def test_a_note_gives_the_other_readings_rate_and_rounds():
    assert climb().notes[0] == (
        "Climbing at “half rate” can be read another way: half of the M score, in yards a round. "
        "That would give 2 yards for “Distance in a round” (now 4 yards) and 5 for “Rounds” (now 3)."
    )
    assert climb(HALF_SCORE).notes[0].endswith("(now 2 yards) and 3 for “Rounds” (now 5).")
    assert climb(surface="abseil").notes == []


def test_a_bare_sheer_surface_is_refused_with_its_reason_and_no_figures():
    answer = climb(surface="sheer")
    assert answer.result.possible is False
    assert answer.result.yards_per_round is None
    assert answer.result.rounds is None
    assert answer.result.risk_tests is None
    assert answer.result.safe_chance is None
    assert "ropes, grapples or the Scale Sheer Surface skill" in answer.sentence


@pytest.mark.parametrize("help", ["has_gear", "scale_sheer_surface"])
def test_gear_or_the_skill_opens_a_sheer_surface(help):
    assert climb(surface="sheer", **{help: True}).result.possible


@pytest.mark.parametrize(
    ("surface", "hands", "origin"),
    [
        ("fixed_ladder", 1, "core"),
        ("rope", 2, "core"),
        ("ordinary", 2, "ruling"),
        ("sheer", 2, "ruling"),
        ("abseil", 2, "ruling"),
    ],
)
def test_only_a_fixed_ladder_can_be_climbed_with_one_hand(surface, hands, origin):
    assert climb(surface=surface, has_gear=True, free_hands=hands).result.possible
    refused = climb(surface=surface, has_gear=True, free_hands=hands - 1)
    assert not refused.result.possible
    assert origin_of("free hand", refused.steps) == origin


@pytest.mark.parametrize(
    ("yards", "rounds", "tests"), [(9.9, 1, 1), (10, 1, 2), (19.9, 1, 2), (20, 1, 3), (20.1, 2, 3)]
)
def test_abseiling_adds_a_test_for_each_full_ten_yards(yards, rounds, tests):
    result = climb(surface="abseil", yards=yards).result
    assert (result.yards_per_round, result.rounds, result.risk_tests) == (20, rounds, tests)
    assert result.safe_chance == Fraction(1, 2**tests)


def test_nobody_climbs_at_movement_zero():
    assert not climb(movement=0).result.possible
