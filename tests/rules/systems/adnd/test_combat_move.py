from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from tests.rules.helpers import adnd, enumerated, origin_of

# Each kind of move, as those of the result's flags that are set.
STRIKE, MOVE, RUN, TOO_FAR = {"legal", "can_act"}, {"legal"}, {"legal", "running"}, set()


def kind_of_move(rate, hexes, **fields):
    result = adnd.ask("combat_move", rate=rate, hexes=hexes, dexterity=10, **fields)
    return {flag for flag in ("legal", "can_act", "running") if getattr(result, flag)}


@pytest.mark.parametrize(("rate", "with_a_blow"), [(15, 4), (12, 3), (9, 2), (6, 1), (4, 0)])
def test_one_hex_more_costs_the_blow_and_two_more_are_a_run(rate, with_a_blow):
    moves = [kind_of_move(rate, hexes) for hexes in range(with_a_blow + 4)]
    assert moves == [STRIKE] * (with_a_blow + 1) + [MOVE, RUN, TOO_FAR]


@pytest.mark.parametrize(
    ("rate", "run"), [(48, 6), (14.9, 5), (11.9, 4), (8.9, 3), (5.9, 2), (3.9, 2), (0.5, 2)]
)
def test_any_other_rate_uses_the_row_below_it_or_the_last(rate, run):
    assert kind_of_move(rate, run) == RUN


def test_turning_around_uses_a_hex_but_covers_no_ground():
    assert [kind_of_move(12, hexes, turn_around=True) for hexes in (2, 3, 4, 5)] == [
        STRIKE,
        MOVE,
        RUN,
        TOO_FAR,
    ]
    assert kind_of_move(4, 0, turn_around=True) == MOVE
    assert adnd.ask("combat_move", rate=12, hexes=3, dexterity=10, turn_around=True).feet == 10


@pytest.mark.parametrize("dexterity", [3, 4, 9, 14, 18, 23, 24])
def test_a_runner_falls_when_four_dice_beat_dexterity(dexterity):
    falls = enumerated(lambda *faces: sum(faces) > dexterity, 6, 6, 6, 6)
    run = {"rate": 9, "hexes": 4, "dexterity": dexterity}
    answer = adnd.answer("combat_move", **run)
    assert answer.result.fall_chance == answer.mishap == falls.get(True, 0)
    assert adnd.rolled_odds("combat_move", lambda outcome: outcome.failed, **run) == falls


def test_a_roll_equal_to_dexterity_passes():
    run = {"rate": 12, "hexes": 5, "dexterity": 14}
    assert adnd.roll("combat_move", 3, 3, 4, 4, **run).sentence == "Runs 5 hexes without falling."
    assert adnd.roll("combat_move", 3, 4, 4, 4, **run).sentence == "Runs, and falls."


@pytest.mark.parametrize("hexes", [3, 4, 6])
def test_only_a_run_risks_a_fall(hexes):
    move = {"rate": 12, "hexes": hexes, "dexterity": 3}
    assert adnd.ask("combat_move", **move).fall_chance == 0
    assert adnd.roll("combat_move", **move) is None


def test_a_move_too_far_is_answered_with_its_reason():
    answer = adnd.answer("combat_move", rate=12, hexes=5, dexterity=10, turn_around=True)
    assert answer.sentence == "That takes 6 hexes, with the turn; even a run allows only 5."
    assert answer.result.feet == Fraction(50, 3)


def test_the_check_in_the_slowest_rows_is_a_ruling():
    slow = adnd.answer("combat_move", rate=7, hexes=3, dexterity=10).steps
    assert origin_of("gives no dice", slow) is origin_of("row for 6″", slow) is Origin.RULING
    quick = adnd.answer("combat_move", rate=9, hexes=4, dexterity=10).steps
    assert origin_of("check passes if", quick) is Origin.ADDED
    assert Origin.RULING not in {step.origin for step in quick}
