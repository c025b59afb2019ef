from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.calculators.rolling import Effect
from tests.rules.helpers import enumerated, origin_of, system24

ROLLS = [
    (0, 12, 12, 0),
    (1, 10, 12, 2),
    (2, 10, 10, 4),
    (3, 8, 10, 6),
    (4, 8, 8, 8),
    (5, 6, 8, 10),
    (6, 6, 6, 12),
]


@pytest.mark.parametrize(("rank", "first", "second", "bonus"), ROLLS)
def test_a_check_succeeds_on_the_dc_or_more(rank, first, second, bonus):
    totals = enumerated(lambda a, b: a + b + bonus, first, second)
    for dc in range(27):
        expected = sum(chance for total, chance in totals.items() if total >= dc)
        answer = system24.answer("check", rank=rank, dc=dc)
        assert (answer.result.success_chance, answer.mishap) == (expected, 1 - expected)


@pytest.mark.parametrize(
    ("rank", "partial", "ways"),
    [(0, 23, 144), (1, 21, 120), (2, 19, 100), (3, 17, 80), (4, 15, 64), (5, 13, 48), (6, 11, 36)],
)
@pytest.mark.parametrize("dc", [2, 20, 25])
def test_crits_do_not_depend_on_success(rank, partial, ways, dc):
    result = system24.ask("check", rank=rank, dc=dc)
    assert result.partial_crit_chance == Fraction(partial, ways)
    assert result.double_crit_chance == Fraction(1, ways)


@pytest.mark.parametrize(
    ("given", "dc"),
    [
        ({"dc": 10, "pressure": 3}, 13),
        ({"dc": 10, "pressure": 3, "double_pressure": True}, 16),
        ({"defender_rank": 0}, 13),
        ({"defender_rank": 6, "pressure": 1}, 20),
        ({"terrain": "rubble"}, 10),
        ({"terrain": "ice_or_mud"}, 12),
        ({"terrain": "collapsing_ground"}, 14),
        ({"terrain": "moving_hazard"}, 16),
        ({"defender_rank": 0, "dc": 5}, 13),
        ({"terrain": "rubble", "defender_rank": 3, "dc": 5}, 10),
    ],
)
def test_the_dc_comes_from_terrain_or_a_defender_or_the_gm_and_pressure_raises_it(given, dc):
    result = system24.ask("check", rank=0, **given)
    assert result.dc == dc
    assert result.success_chance == enumerated(lambda a, b: a + b >= dc, 12, 12)[True]


@pytest.mark.parametrize(
    ("given", "fault"),
    [({"rank": 0}, "dc"), ({"rank": 7, "dc": 10}, "rank"), ({"rank": -1, "dc": 10}, "rank")],
)
def test_a_check_needs_a_dc_and_a_rank_of_the_game(given, fault):
    with pytest.raises(ValidationError) as caught:
        system24.ask("check", **given)
    assert [error["loc"] for error in caught.value.errors()] == [(fault,)]


def test_the_working_says_where_each_rule_comes_from():
    steps = system24.answer("check", rank=1, terrain="rubble").steps
    words = [
        "takes an Athletics check",
        "Rubble is DC 10",
        "skills page",
        "is a Partial Crit",
        "is a Double Crit",
        "either crit",
    ]
    assert [origin_of(word, steps) for word in words] == [
        "core",
        "added",
        "ruling",
        "added",
        "ruling",
        "core",
    ]


def test_a_roll_shows_both_dice_and_the_bonus():
    assert system24.roll("check", 3, 5, rank=1, dc=10).sentence == "3 + 5 + 2 = 10 against DC 10: a success."


def test_only_a_dies_own_highest_face_is_a_crit():
    assert "Crit" not in system24.roll("check", 9, 10, rank=1, dc=10).sentence
    assert "Partial Crit" in system24.roll("check", 10, 10, rank=1, dc=10).sentence


def test_both_crits_slip_enemies_and_a_double_looks_magnificent():
    partial, double = (system24.roll("check", 12, face, rank=0, dc=10).sentence for face in (1, 12))
    assert "defence actions can be ignored" in partial
    assert "defence actions can be ignored" in double
    assert "magnificent" not in partial
    assert "magnificent" in double


def test_a_crit_does_not_cancel_the_terrain():
    outcome = system24.roll("check", 12, 1, rank=0, terrain="moving_hazard")
    assert outcome.failed
    assert "Partial Crit" in outcome.sentence


@pytest.mark.parametrize("given", [{"terrain": "rubble"}, {"dc": 10}])
def test_failing_on_terrain_offers_a_leg_injury(given):
    assert system24.roll("check", 4, 5, rank=0, **given).effects == [
        Effect("leg_injuries", 1, "A leg injury", True)
    ]
    assert not system24.roll("check", 5, 5, rank=0, **given).effects


def test_losing_a_contest_hurts_no_leg():
    outcome = system24.roll("check", 6, 6, rank=0, defender_rank=0)
    assert outcome.failed is True
    assert list(outcome.effects) == []


@pytest.mark.parametrize(
    ("slug", "given"),
    [
        ("check", {"rank": 3, "dc": 12, "pressure": 2, "double_pressure": True}),
        ("swim", {"rank": 1, "stamina": 0, "carrying": True, "rounds_without_air": 2}),
        ("climb", {"rank": 5, "mr": 6, "surface": "overhang"}),
        ("leap", {"rank": 2, "feet": 14}),
    ],
)
def test_rolls_fail_as_often_as_the_answer_says(slug, given):
    assert (
        system24.rolled_odds(slug, lambda outcome: outcome.failed, **given)[True]
        == system24.answer(slug, **given).mishap
    )
