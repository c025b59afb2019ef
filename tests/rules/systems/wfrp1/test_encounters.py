from dataclasses import replace
from fractions import Fraction

import pytest

from rules.encounters.scene import DroppableStack
from tests.rules.encounters.scenes import WHAT_A_GROUP_IS, Fight, GridFight
from tests.rules.helpers import id_of, wfrp1


def alone(at=0, **stats):
    """Ann has M 4, T 3 and W 7."""
    return Fight(wfrp1).add("Ann", at, **stats)


def test_a_runner_loses_a_yard_a_round_until_they_ease_off():
    fight, stops = alone(), []
    for key in ("running", "running", "running", "standard", "cautious", "running"):
        fight.do(f"{key}-right")
        stops.append(fight["Ann"].at)
    assert stops == [64, 127, 189, 205, 213, 277]
    assert alone(state={"rounds_run": 900}).offer("running-right") == ("16 yards", "")


def test_rough_ground_counts_double_and_takes_a_risk_test():
    fight = alone().place("rough", 4, 100)
    assert [fight.offer(f"{key}-right") for key in ("cautious", "standard", "running")] == [
        ("6 yards", ""),
        ("10 yards", "50% unhurt"),
        ("34 yards", "40% unhurt"),
    ]
    fight.do("running-right", 41, 2)
    assert fight["Ann"].stats.wounds_lost == 2


def test_an_obstacle_halves_the_round_on_top_of_rough_ground_and_each_is_a_test():
    fight = Fight(wfrp1, underground=True).add("Ann").place("rough", 0, 100).place("door", 2)
    assert fight.offer("standard-right") == ("4 yards", "13% unhurt")
    assert fight.offer("cautious-right") == ("2 yards", "")


def test_a_door_beyond_half_the_move_waits_for_the_next_round():
    fight = alone().place("door", 12)
    assert fight.do("standard-right") == "Ann: Goes 12 yards, to the door."
    assert (
        fight.do("standard-right", 50) == "Ann: Goes 8 yards, to the 20-yard mark. Crosses the door. Unhurt."
    )


def test_a_leap_takes_the_round_and_is_better_for_a_run_up():
    assert alone(10).place("gap", 10, 4).offer("leap-right") == ("4 yards", "17% to clear")
    fight = alone().place("gap", 10, 4)
    fight.do("running-right")
    assert fight.offer("leap-right") == ("4 yards", "67% to clear")
    fight.do("leap-right", 4)
    assert (fight["Ann"].at, fight.now, fight.offer("running-right")) == (14, (3, "Ann"), ("63 yards", ""))


def test_a_short_leap_is_a_fall_that_may_cost_what_is_held():
    fight = alone(8).place("gap", 10, 4, height=3)
    fight.scene = replace(fight.scene, loads={id_of("Ann"): [DroppableStack(1, "Sword", 1, Fraction(0))]})
    fight.do("leap-right", 5, 2, 1)
    assert (fight["Ann"].at, fight["Ann"].stats.wounds_lost) == (12, 4)
    assert fight.do("drop-1") == "Ann: Drops Sword."
    assert set(fight.options()) == {"climb-right", "climb-left", "fight", "end"}


@pytest.mark.parametrize(("reading", "rounds"), [("half_cautious", 3), ("half_score", 5)])
def test_a_climb_takes_rounds_and_one_test(reading, rounds):
    fight = Fight(wfrp1, readings={"climb_rate": reading}).add("Ann").place("wall", 0, height=10)
    for _ in range(rounds - 1):
        fight.do("climb-right")
        assert set(fight.options()) == {"climb-right", "jump-right", "end"}
    slip = fight.attempt("climb-right", 51, 6, 6).scene.combatants[0]
    assert (slip.at, slip.stats.wounds_lost, slip.state.climbed) == (0, 14, 0)
    fight.do("climb-right", 50)
    assert (fight["Ann"].at, fight.now) == (1, (rounds + 1, "Ann"))


def test_a_sheer_wall_needs_gear_or_the_skill():
    assert "needs ropes" in alone().place("wall", 0, surface="sheer").why_not("climb-right")
    assert "climb-right" in alone(scale_sheer_surface=True).place("wall", 0, surface="sheer").options()


def test_from_above_a_wall_can_be_jumped_or_abseiled():
    fight = alone(1).place("wall", 0, height=20, surface="rope")
    assert fight.offer("abseil-left") == ("20 yards", "13% safe")
    assert alone(1).place("wall", 0, height=3).offer("jump-left") == ("3 yards", "67% unhurt")


def test_a_swimmer_is_tested_once_and_makes_two_thirds_of_cautious_pace():
    fight = alone(can_swim=True, armour_points=1).place("water", 0, 8, hazardous=True)
    assert fight.offer("swim-right") == ("5⅓ yards", "28% to stay afloat")
    fight.do("swim-right", 70, 40)
    assert fight.do("swim-right") == "Ann: Swims 2⅔ yards, to the bank."
    assert fight.offer("standard-right") == ("16 yards", "")


def test_whoever_cannot_swim_lasts_t_rounds_then_loses_a_wound_a_round():
    fight, lost = alone(5, wounds_lost=5).place("water", 0, 10), []
    assert "Drowning: dead in 5 rounds" in fight.marks("Ann")
    while not fight["Ann"].is_out:
        assert set(fight.options()) == {"end"}
        told = fight.do("end")
        lost.append(fight["Ann"].stats.wounds_lost)
    assert lost == [5, 5, 5, 6, 7]
    assert told.endswith("Drowned.")


def test_a_flyer_keeps_its_height_and_its_limits():
    fight = alone(flyer="swooper").place("wall", 5)
    fight.do("take_off")
    assert (fight["Ann"].at, fight.now) == (0, (2, "Ann"))
    assert {key: option.to for key, option in fight.options().items()} == {
        "level-right": 32,
        "climb_10-right": 16,
        "climb_20-right": 16,
        "land": None,
        "wheel-left": None,
    }
    assert (
        fight.why_not("level-right", limit=Fraction(11)) == "That is too slow: it must fly at least 12 yards."
    )
    fight.do("climb_20-right")
    assert "Flying, 30 yards up" in fight.marks("Ann")
    assert fight.why_not("land") == "Ann must first dive to a height of 10 yards."
    fight.do("dive_20-right")
    fight.do("land")
    assert (fight["Ann"].at, fight["Ann"].state.height, fight.now) == (72, 0, (5, "Ann"))


def test_a_group_keeps_to_its_slowest_until_someone_breaks_away():
    fight = alone(4, movement=5).add("Bo", 0, movement=3).add("Cy", 0)
    assert fight.facts == {"The party: 1 group this round": "Ann, Bo and Cy.", "Groups": WHAT_A_GROUP_IS}
    for _ in range(3):
        fight.do("running-right")
    assert [combatant.at for combatant in fight.scene.combatants] == [52, 48, 48]
    for key in ("standard_alone", "standard", "standard"):
        fight.do(f"{key}-right")
    assert fight.facts == {"The party: 2 groups this round": "Bo and Cy; Ann.", "Groups": WHAT_A_GROUP_IS}
    fight.do("end")
    fight.do("cautious-right")
    fight.do("cautious_alone-right")
    assert fight.facts == {"The party: 1 group this round": "Ann, Bo and Cy.", "Groups": WHAT_A_GROUP_IS}


def test_a_rider_goes_at_the_mounts_speed_and_takes_a_passenger_along():
    fight = Fight(wfrp1)
    fight.bring(wfrp1.bearer("Nag", "warhorse"))
    fight.add("Ann", on="Nag").add("Bo", on="Nag")
    fight.do("standard-right")
    assert (fight["Bo"].at, set(fight.options())) == (32, {"fight", "end", "get_off"})


@pytest.mark.parametrize("kind", ["wall", "drop"])
def test_a_height_below_2_yards_is_an_obstacle_and_no_climb(kind):
    fight = alone().place(kind, 0, height=1)
    assert (fight.offer("standard-right"), "climb-right" in fight.options()) == (
        ("8 yards", "50% unhurt"),
        False,
    )
    assert "standard-right" not in alone().place(kind, 0, height=2).options()


def test_whoever_cannot_swim_is_warned_before_a_jump_into_water_and_told_why_there_is_no_swim():
    warning = "Ann cannot swim, and will go under."
    assert alone().place("drop", 0).place("water", 0, 9).options()["jump-right"].note.endswith(warning)
    assert (
        warning not in alone(can_swim=True).place("drop", 0).place("water", 0, 9).options()["jump-right"].note
    )
    assert alone().place("water", 0, 9).why_not("swim-right") == "Ann does not have the Swim skill."


def test_a_step_that_is_too_long_for_the_groups_walk_is_a_walk_alone_before_it_is_a_run():
    fight = GridFight(wfrp1, "." * 20, "." * 20).add("Ann", "A1", movement=5).add("Bo", "A2", movement=2)
    assert [next(iter(fight.options(to=cell))) for cell in ("C1", "G1", "N1")] == [
        "standard",
        "standard_alone",
        "running",
    ]


def test_on_the_line_a_run_comes_first_only_if_it_goes_further():
    fight = alone()
    assert [next(iter(fight.options(limit=limit))) for limit in (4, 40)] == [
        "standard-right",
        "running-right",
    ]


def test_leaving_the_group_says_who_holds_it_back():
    options = alone(movement=5).add("Bo", 0, movement=3).options()
    assert options["standard-right"].note == "The group keeps to the speed of its slowest, Bo."
    assert (options["standard_alone-right"].label, options["standard_alone-right"].note) == (
        "Standard pace, leaving the group",
        "Ann does not wait for Bo, the slowest of the group.",
    )
