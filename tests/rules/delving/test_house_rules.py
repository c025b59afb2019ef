"""A campaign's own figures for time underground."""

from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from rules.delving.lights import Flame, kindle, light_turns
from rules.delving.turns import DelveState, TurnAction, play_turn
from rules.loads.equipment import Light
from rules.loads.light import hours_of_light
from tests.rules.helpers import adnd, becmi, fixed_dice, system24, wfrp1, wfrp2

WAY_OUT = {"feet_per_turn": 90, "feet": 1000, "torches": 1}


@pytest.mark.parametrize(
    ("tables", "turns", "checks", "light", "marked"),
    [
        ({"underground_move": 2}, 7, 3, 6, "The book has 1 × speed."),
        ({"turns_before_rest": 2}, 17, 8, 6, "That adds 5 turns. The book has a rest one turn in 6."),
        ({"turns_before_rest": 0}, 12, 6, 6, "Nobody need rest. The book has a rest one turn in 6."),
        ({"wandering_checks": {"turns_between": 1}}, 14, 14, 6, "The book has 1 in 6, every 2 turns."),
        ({"wandering_checks": {"turns_between": 0}}, 14, 0, 6, "The book has 1 in 6, every 2 turns."),
        ({"burning_times": {"torch": 10}}, 14, 7, 10, "enough for 10 turns. The book has 6 and 24."),
    ],
)
def test_the_way_out_follows_each_table(tables, turns, checks, light, marked):
    answer = becmi.with_tables(**tables).answer("delve", **WAY_OUT)
    assert (answer.result.turns, answer.result.checks, answer.result.light_turns) == (turns, checks, light)
    (step,) = [step for step in answer.steps if step.origin is Origin.HOUSE]
    assert step.text.endswith(marked)


def test_the_calculators_bounds_follow_the_tables():
    game = adnd.with_tables(turns_before_rest=8, burning_times={"oil": 36})
    assert game.ask("delve", rate=9, feet=900, lit_turns=36, turns_since_rest=8).turns == 2
    with pytest.raises(ValueError, match="at most 8"):
        game.ask("delve", rate=9, feet=900, turns_since_rest=9)


@pytest.mark.parametrize(
    ("game", "tables", "pace", "distance"),
    [
        (adnd, {"underground_move": 6}, "", 240),
        (wfrp1, {"paces": {"cautious": 1}}, "", 240),
        (wfrp1, {"paces": {"standard": 5}}, "standard", 1200),
        (wfrp2, {"yards_a_minute": {"hampered": 6}}, "", 240),
    ],
)
def test_a_turns_move_follows_its_figure(game, tables, pace, distance):
    assert game.with_tables(**tables).system.delving.distance(4, pace) == distance


@pytest.mark.parametrize("game", [wfrp1, wfrp2, system24], ids=repr)
def test_a_system_with_no_checks_or_rests_can_turn_them_on(game):
    checks = {"turns_between": 1, "met_in_six": 2}
    rules = game.with_tables(wandering_checks=checks, turns_before_rest=1).system.delving
    turns = [play_turn(rules, DelveState(), TurnAction.SEARCH, 4, fixed_dice([face])) for face in (2, 3)]
    assert [turn.is_met for turn in turns] == [True, False]
    assert rules.is_rest_due(turns[0].state.turns_since_rest)


def test_new_lights_burn_for_the_campaigns_time_and_a_lit_one_keeps_its_own():
    ruleset, torches = wfrp2.with_tables(burning_times={"torch": 2}).system.ruleset, {Light.TORCH: 2}
    assert kindle(Light.TORCH, torches, ruleset).minutes_left == 20
    assert hours_of_light(torches, ruleset) == Fraction(2, 3)
    assert light_turns([Flame(Light.TORCH, 60)], torches, ruleset) == 10
