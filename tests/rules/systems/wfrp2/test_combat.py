import pytest
from pydantic import ValidationError

from rules.calculators.calculator import Origin
from rules.systems.wfrp2.calculators.initiative import Combatant
from tests.rules.helpers import origin_of, wfrp2

BASIC_HALF = ["aim", "move", "ready", "stand_mount", "standard_attack"]
BASIC_FULL = ["charge_attack", "disengage", "swift_attack"]
VARYING = ["cast", "reload", "use_skill"]
ADVANCED_HALF = ["delay", "feint", "manoeuvre", "parrying_stance"]
ADVANCED_FULL = ["all_out_attack", "defensive_stance", "guarded_attack", "jump_leap", "run"]


def fight(*combatants):
    fields = ("name", "agility", "roll", "surprised")
    return wfrp2.answer(
        "initiative", combatants=[dict(zip(fields, combatant, strict=False)) for combatant in combatants]
    )


def turn(*actions, **more):
    rows = [{"action": action} if isinstance(action, str) else action for action in actions]
    return wfrp2.answer("turn", actions=rows, **more)


def left(*actions, **more):
    result = turn(*actions, **more).result
    assert result.legal == (result.half_actions_left is not None)
    return result.half_actions_left


def test_the_highest_agility_plus_roll_acts_first():
    assert fight(("Ann", 35, 1), ("Bo", 30, 7), ("Cy", 25, 10)).result.order == ["Bo", "Ann", "Cy"]


def test_a_tie_goes_to_the_higher_agility():
    answer = fight(("Ann", 30, 8), ("Bo", 35, 3))
    assert answer.result.order == ["Bo", "Ann"]
    assert origin_of("In a tie", answer.steps) is Origin.ADDED
    assert Origin.RULING not in [step.origin for step in answer.steps]


def test_a_dead_heat_goes_to_whoever_was_listed_first():
    answer = fight(("Zed", 30, 5), ("Ann", 30, 5), ("Mo", 30, 5))
    assert answer.result.order == ["Zed", "Ann", "Mo"]
    assert origin_of("order listed", answer.steps) is Origin.RULING


def test_the_surprised_keep_their_place_but_miss_round_one():
    answer = fight(("Ann", 30, 5), ("Bo", 40, 5, True))
    assert (answer.result.order, answer.result.first_round) == (["Bo", "Ann"], ["Ann"])
    assert answer.sentence == "In round 1, the order is Ann. Caught by surprise, Bo must wait for round 2."
    caught = Combatant(name="Bo", agility=40, roll=5, surprised=True)
    assert not caught.acts_in(1)
    assert caught.acts_in(2)
    assert caught.acts_in(3)


def test_namesakes_are_surprised_one_by_one():
    result = fight(("Orc", 25, 9, True), ("Ann", 30, 1), ("Orc", 25, 2)).result
    assert (result.order, result.first_round) == (["Orc", "Ann", "Orc"], ["Ann", "Orc"])


def test_nobody_acts_in_round_one_if_all_are_surprised():
    answer = fight(("Ann", 30, 5, True), ("Bo", 40, 5, True))
    assert answer.result.first_round == []
    assert answer.sentence == "Nobody acts in round 1. In round 2, the order is Bo and Ann."


@pytest.mark.parametrize("roll", [0, 11])
def test_initiative_is_rolled_on_a_d10(roll):
    with pytest.raises(ValidationError) as caught:
        fight(("Ann", 30, roll))
    assert caught.value.errors()[0]["loc"] == ("combatants", 0, "roll")


@pytest.mark.parametrize("action", BASIC_HALF + ADVANCED_HALF)
def test_a_half_action_leaves_another_whatever_length_is_given(action):
    assert left(action) == left({"action": action, "length": "full"}) == 1


@pytest.mark.parametrize("action", BASIC_FULL + ADVANCED_FULL)
def test_a_full_action_leaves_room_only_for_free_ones(action):
    assert left(action) == left("free", {"action": action, "length": "half"}, "free") == 0
    assert left(action, "aim") is None


@pytest.mark.parametrize("action", VARYING)
def test_an_action_that_varies_is_a_half_unless_it_is_said_to_be_full(action):
    assert (left(action), left({"action": action, "length": "full"})) == (1, 0)


@pytest.mark.parametrize(
    ("actions", "half_actions"),
    [
        ([], 2),
        (["free"] * 5, 2),
        (["move", "move"], 0),
        (["reload", "reload"], 0),
        (["cast", "standard_attack"], 0),
        (["feint", "standard_attack"], 0),
        (["move", "move", "move"], None),
        (["standard_attack", "standard_attack"], None),
        (["cast", "cast"], None),
    ],
)
def test_a_turn_is_two_half_actions_with_one_attack_and_one_cast_at_most(actions, half_actions):
    assert left(*actions) == half_actions


@pytest.mark.parametrize("attack", ["charge_attack", "swift_attack", "all_out_attack", "guarded_attack"])
def test_a_forbidden_turn_gives_every_reason(attack):
    assert turn(attack, "standard_attack").sentence == (
        "That takes 3 half actions, and a turn has 2. You may take only one attack action in a turn."
    )


def test_the_surprised_may_not_even_shout():
    assert [left(*actions, surprised=True) for actions in ([], ["free"], ["move"])] == [0, None, None]


def test_only_an_advanced_action_brings_the_advice_for_new_players():
    every = BASIC_HALF + BASIC_FULL + VARYING + ADVANCED_HALF + ADVANCED_FULL + ["free"]
    advised = [action for action in every if any("New players" in note for note in turn(action).notes)]
    assert advised == ADVANCED_HALF + ADVANCED_FULL


@pytest.mark.parametrize(
    ("needed", "steps", "finished", "progress", "wasted"),
    [
        (4, "", False, 0, 0),
        (4, "half full", False, 3, 0),
        (4, "half full half", True, 4, 0),
        (3, "full full", True, 3, 0),
        (1, "full", True, 1, 0),
        (4, "other other", False, 0, 0),
        (4, "full half other", False, 0, 3),
        (4, "full other half other full full", True, 4, 3),
        (4, "full full other half", True, 4, 0),
    ],
)
def test_an_extended_action_must_be_done_without_a_break(needed, steps, finished, progress, wasted):
    result = wfrp2.ask("extended", half_actions_needed=needed, steps=steps.split())
    assert result.finished is finished
    assert result.progress == progress
    assert result.wasted == wasted


def test_actions_after_the_finish_are_left_out_of_the_account():
    answer = wfrp2.answer("extended", half_actions_needed=2, steps=["half", "other", "full", "other"])
    assert [row[1:] for row in answer.tables[0].rows] == [["1", "0"], ["0", "1"], ["2", "1"]]
    assert "This leaves out 1 action taken after the task was finished." in answer.notes
