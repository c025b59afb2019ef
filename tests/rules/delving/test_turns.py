from fractions import Fraction

import pytest

from rules.delving.turns import DelveState, TurnAction, play_turn
from rules.registry import SYSTEMS
from rules.text.refusals import Refused
from tests.rules.helpers import fixed_dice


def play(system, state, action, *faces, rate=90, **how):
    dice_roller = fixed_dice(faces)
    result = play_turn(SYSTEMS[system].delving, state, TurnAction(action), rate, dice_roller, **how)
    assert len(dice_roller.throws) == len(faces)
    return result


@pytest.mark.parametrize(
    ("system", "rate", "pace", "minutes", "text"),
    [
        ("becmi", 90, "", 10, "90 ft"),
        ("adnd", 12, "", 10, "1,200 ft"),
        ("wfrp1", 4, "", 1, "48 yards"),
        ("wfrp1", 4, "standard", 1, "96 yards"),
        ("wfrp1", 4, "running", 10, "3,840 yards"),
        ("wfrp2", 4, "", 10, "480 yards"),
        ("system24", 6, "", 10, "0 ft"),
    ],
)
def test_the_distance_covered(system, rate, pace, minutes, text):
    rules = SYSTEMS[system].delving
    assert rules.unit.text(rules.distance(rate, pace, minutes)) == text


def test_an_advance_takes_time_and_leads_away():
    assert play("becmi", DelveState(), "advance") == (DelveState(10, 90, 1), 90, False)


def test_a_return_stops_at_the_way_out():
    assert play("becmi", DelveState(20, Fraction(50), 2), "return") == (DelveState(30, 0, 3), 50, False)


@pytest.mark.parametrize(("action", "since_rest"), [("search", 5), ("fight", 5), ("rest", 0)])
def test_other_turns_go_nowhere(action, since_rest):
    assert play("becmi", DelveState(40, Fraction(50), 4), action).state == (50, 50, since_rest)


@pytest.mark.parametrize(("system", "minutes"), [("becmi", 10), ("becmi", 30), ("adnd", 20), ("adnd", 50)])
def test_a_check_that_falls_due_brings_something_on_a_1(system, minutes):
    assert [play(system, DelveState(minutes), "rest", face).is_met for face in (1, 2)] == [True, False]


@pytest.mark.parametrize(
    ("system", "minutes"), [("becmi", 20), ("adnd", 10), ("wfrp1", 50), ("system24", 50)]
)
def test_no_die_is_rolled_between_checks(system, minutes):
    assert not play(system, DelveState(minutes), "search").is_met


def test_a_rest_is_due_after_five_turns_where_there_are_rests():
    assert [SYSTEMS["becmi"].delving.is_rest_due(turns) for turns in (4, 5, 9)] == [False, True, True]
    assert not SYSTEMS["wfrp2"].delving.is_rest_due(50)


def test_only_wfrp_goes_by_minutes():
    assert play("wfrp2", DelveState(9), "advance", rate=4, minutes=1).state == (10, 48, 1)
    with pytest.raises(Refused, match="turns of 10 minutes"):
        play("becmi", DelveState(), "advance", minutes=1)


def test_an_unknown_pace_is_refused():
    with pytest.raises(Refused, match="paces"):
        play("becmi", DelveState(), "advance", pace="running")
