from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.calculators.calculator import Origin
from rules.calculators.inputs import input_specs
from rules.systems.adnd.system import ADND
from tests.rules.helpers import adnd, enumerated, origin_of

PRINTED = {"barbarian_share": "printed"}


def barbarian(max_hp, damage, hours=6):
    return {"hours": hours, "constitution": 16, "barbarian": True, "max_hp": max_hp, "damage": damage}


@pytest.mark.parametrize(
    ("max_hp", "damage", "remaining", "printed"),
    [
        (45, 0, "9", "9"),
        (45, 23, "4.4", "4.59"),
        (45, 45, "0", "9"),
        (45, 60, "0", "9"),
        (8, 1, "7.875", "1.17"),  # 0.125 rounds up
        (300, 1, "8.97", "0"),
    ],
)
def test_a_hurt_barbarian_lasts_a_share_of_nine_hours(max_hp, damage, remaining, printed):
    assert adnd.ask("endurance", **barbarian(max_hp, damage)).safe_hours == Fraction(remaining)
    assert adnd.ask("endurance", PRINTED, **barbarian(max_hp, damage)).safe_hours == Fraction(printed)


def test_anyone_else_lasts_an_hour_however_hurt():
    assert adnd.ask("endurance", hours=2, constitution=18, max_hp=45, damage=23).safe_hours == 1


def test_a_barbarian_must_give_maximum_hit_points():
    with pytest.raises(ValidationError) as caught:
        adnd.ask("endurance", hours=2, constitution=12, barbarian=True)
    assert [error["loc"] for error in caught.value.errors()] == [("max_hp",)]


@pytest.mark.parametrize(("readings", "shown", "noted"), [(None, "4.4", "4.59"), (PRINTED, "4.59", "4.4")])
def test_the_page_opens_on_the_sources_example_with_both_readings(readings, shown, noted):
    declared = input_specs(ADND.calculator("endurance").inputs)
    examples = {name: ask.example for name, ask in declared.items() if ask.example is not None}
    answer = adnd.answer("endurance", readings, **examples)
    assert answer.figure == f"{shown} hours safe"
    assert f"{noted} hours" in answer.notes[-1]


@pytest.mark.parametrize(("hours", "checks"), [(0, 0), (1, 0), (1.001, 1), (2, 1), (2.001, 2), (8, 7)])
def test_each_hour_begun_past_the_safe_time_takes_a_check(hours, checks):
    assert adnd.ask("endurance", hours=hours, constitution=12).checks == checks


@pytest.mark.parametrize(("hours", "checks"), [(4.4, 0), (4.41, 1), (5.4, 1), (5.41, 2)])
def test_a_barbarians_hours_are_counted_from_the_end_of_the_safe_time(hours, checks):
    assert adnd.ask("endurance", **barbarian(45, 23, hours)).checks == checks


@pytest.mark.parametrize("constitution", [3, 4, 12, 18, 24])
def test_one_failed_check_of_three_is_a_collapse(constitution):
    passes = enumerated(lambda *faces: sum(faces) <= constitution, 6, 6, 6, 6).get(True, 0)
    answer = adnd.answer("endurance", hours=4, constitution=constitution)
    assert answer.result.collapse_chance == answer.mishap == 1 - passes**3


def test_a_collapse_lasts_three_ten_sided_dice_and_five_rounds():
    rounds = enumerated(lambda *faces: sum(faces) + 5, 10, 10, 10)
    assert adnd.ask("endurance", hours=2, constitution=12).unconscious_rounds == rounds

    def rounds_read_out(outcome):
        return int(outcome.sentence.split("unconscious for ")[1].split()[0])

    assert adnd.rolled_odds("endurance", rounds_read_out, hours=2, constitution=3) == rounds


def test_rolled_collapses_come_as_often_as_stated():
    rolled = adnd.rolled_odds("endurance", lambda outcome: outcome.failed, hours=2, constitution=22)
    assert (
        rolled[True] == adnd.ask("endurance", hours=2, constitution=22).collapse_chance == Fraction(5, 1296)
    )


def test_rolling_stops_at_the_first_failure():
    outcome = adnd.roll("endurance", *[4, 4, 4, 4], *[4, 4, 4, 5], *[1, 2, 10], **barbarian(45, 23, hours=9))
    assert outcome.failed
    assert outcome.sentence == (
        "Collapses after 5.4 hours: unconscious for 18 rounds, and must then rest for 4 hours."
    )


def test_within_the_safe_time_there_is_nothing_to_roll_or_chart():
    assert adnd.roll("endurance", hours=1, constitution=3) is None
    result = adnd.ask("endurance", hours=1, constitution=3)
    assert (result.collapse_chance, result.charts(), min(result.unconscious_rounds)) == (0, [], 8)


@pytest.mark.parametrize(
    ("fields", "miles"),
    [
        ({"hours": 1, "constitution": 12}, ["1½", "1⅞", "1⅞", "1⅞"]),
        # Walking: 2 fast hours and 6 slow. Sleeping: 3 fast hours.
        ({"hours": 8, "constitution": 12}, ["12", "8¼", "5⅝", "15"]),
        (barbarian(45, 23), ["9", "9.45", "8¼", "11¼"]),
        (barbarian(45, 45), ["9", "4½", "0", "11¼"]),
    ],
)
def test_the_choices_are_set_side_by_side_with_their_miles(fields, miles):
    (table,) = adnd.answer("endurance", **fields).tables
    assert [row[1] for row in table.rows] == miles


def test_only_pushing_on_risks_a_collapse():
    (table,) = adnd.answer("endurance", hours=2, constitution=12).tables
    assert [row[2] for row in table.rows] == ["0%", "0%", "0%", "66%"]


def test_someone_too_slow_for_the_pace_is_told_so():
    assert "whose rate is 9″" in adnd.answer("endurance", hours=2, constitution=12, rate=9).notes[0]
    assert not adnd.answer("endurance", hours=2, constitution=12).notes


def test_each_step_says_where_it_comes_from():
    steps = adnd.answer("endurance", **barbarian(45, 60)).steps
    assert origin_of("unhurt barbarian", steps) is origin_of("sleep for 2", steps) is Origin.CORE
    assert origin_of("check passes if", steps) is Origin.ADDED
    for ours in ("Damage beyond", "same rules as anyone else", "each further hour", "⅛ mph"):
        assert origin_of(ours, steps) is Origin.RULING
