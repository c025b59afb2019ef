from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.delving.turns import DelveState, TurnAction, play_turn
from rules.delving.way_back import way_back
from rules.registry import SYSTEMS
from tests.rules.helpers import Game, fixed_dice

BECMI = SYSTEMS["becmi"]


def test_a_thousand_feet_with_one_torch():
    answer = Game(BECMI).answer("delve", feet_per_turn=90, feet=1000, torches=1)
    chance = 1 - Fraction(5, 6) ** 7
    assert dict(answer.result) == {
        "turns": 14,
        "checks": 7,
        "encounter_chance": chance,
        "light_turns": 6,
        "turns_in_dark": 8,
    }
    assert answer.figure == "14 turns"
    assert answer.sentence == (
        "The way out takes 14 turns (2 of them resting), and your light fails with 8 turns still to go. "
        "The chance of meeting something on the way is 72%."
    )


def test_all_the_light_is_added_up():
    result = Game(SYSTEMS["adnd"]).ask("delve", rate=12, feet=0, torches=2, oil_flasks=1, lit_turns=3)
    assert (result.turns, result.light_turns) == (0, 39)


@pytest.mark.parametrize("since_rest", range(8))
def test_the_turns_are_those_of_walking_it_and_resting_when_due(since_rest):
    rules = BECMI.delving
    for feet in range(0, 1500, 70):
        state = DelveState(0, Fraction(feet), since_rest)
        while state.distance:
            action = TurnAction.REST if rules.is_rest_due(state.turns_since_rest) else TurnAction.RETURN
            state = play_turn(rules, state, action, 90, fixed_dice([6])).state
        assert way_back(rules, 90, feet, 0, since_rest).result.turns == state.turns


def test_a_system_with_no_checks_tells_only_of_the_light():
    answer = way_back(SYSTEMS["wfrp1"].delving, 4, 4800, 12, 9)
    assert answer.sentence == (
        "The way out takes 10 turns at cautious pace, and your light lasts with 2 turns to spare."
    )


def test_more_than_ten_thousand_turns_are_refused():
    assert Game(BECMI).ask("delve", feet_per_turn=1, feet=8334).turns == 10_000
    with pytest.raises(ValidationError, match="more than 10,000 turns"):
        Game(BECMI).ask("delve", feet_per_turn=1, feet=8335)


def test_its_checks_are_rolled_until_one_brings_something():
    game, way = Game(BECMI), {"feet_per_turn": 90, "feet": 360}
    assert game.roll("delve", 6, 1, **way).sentence == "Something is met on turn 4 of the way out."
    assert game.roll("delve", 6, 2, **way).sentence == "Nothing is met on the way out."
    assert game.rolled_odds("delve", lambda outcome: outcome.failed, **way)[True] == Fraction(11, 36)
    assert game.roll("delve", feet_per_turn=90, feet=90) is None
