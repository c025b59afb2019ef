from fractions import Fraction

from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import id_of, system24


def duel(gap=30, **stats):
    """Ann has MR 6, stamina 3 and Athletics 0."""
    return Fight(system24).add("Ann", **stats).foe("Orc", gap)


def test_a_move_can_be_split_around_other_actions():
    fight = duel()
    fight.do("move-right", limit=Fraction(2))
    fight.do("fight")
    assert fight.offer("move-right")[0] == "4 points (20 ft)"
    assert "4 points of movement left" in fight.marks("Ann")
    fight.do("move-left")
    assert fight["Ann"].at == -2
    assert "move-left" not in fight.options()


def test_a_sprint_costs_stamina_and_dodge_until_the_next_turn():
    fight = duel()
    fight.do("sprint-right")
    assert "sprint-right" not in fight.options()
    fight.do("end")
    assert (fight["Ann"].at, fight.marks("Ann")) == (8, ["MR 6", "Stamina 2", "Cannot Dodge"])
    fight.do("end")
    assert (fight.now, fight.marks("Ann")) == ((2, "Ann"), ["MR 6", "Stamina 2", "Can Dodge"])
    fight.do("move-right")
    fight.do("end")
    assert (fight["Ann"].at, fight.marks("Ann")) == (14, ["MR 6", "Stamina 2", "Can Dodge"])


def test_acrobatic_finesse_keeps_dodge_through_a_sprint():
    fight = duel(acrobatic_finesse=True)
    fight.do("sprint-right")
    assert "Can Dodge" in fight.marks("Ann")


def test_a_held_leg_action_is_spent_once_out_of_turn_and_never_on_a_sprint():
    fight = duel()
    assert fight.do("end") == "Ann: Holds the Leg action."
    assert fight.why_not("sprint-left", by="Ann") == "A sprint can only be made on your own turn."
    assert "defend" in fight.options("Ann")
    fight.do("move-left", by="Ann")
    assert (fight["Ann"].at, fight.options("Ann"), fight.now) == (-6, {}, (1, "Orc"))


def test_moving_off_from_an_enemy_provokes_unless_after_a_shove_or_with_a_crit():
    provoked = "Moving lets Orc spend a defence action."
    assert duel(1).do("move-left").endswith(provoked)
    assert provoked not in duel(2).do("move-left")
    assert duel(1).do("technique-left", 11, 11).endswith(provoked)
    assert provoked not in duel(1).do("technique-left", 12, 1)
    for dice, is_free in [((6, 7), True), ((6, 6), False)]:
        fight = duel(1)
        fight.do(f"break_away-{id_of('Orc')}", *dice)
        assert (provoked not in fight.do("move-left")) == is_free


def test_taking_off_a_heavy_pack_frees_the_legs():
    fight = duel(pack="heavy").place("gap", 0, 2)
    assert fight.why_not("leap-right") == "A heavy pack rules out leaping."
    assert fight.options()["move-left"].to == -4
    assert "sprint-left" not in fight.options()
    fight.do("pack_off")
    assert fight.offer("leap-right") == ("2 points (10 ft)", "62% to clear")
    fight.do("leap-right", 6, 6)
    assert fight.options()["move-right"].to == 6
    assert "Cannot Dodge" in fight.marks("Ann")


def test_difficult_terrain_cuts_the_move_and_dangerous_terrain_takes_a_check():
    assert duel().place("rough", 1, 20, penalty=2).options()["move-right"].to == 4
    fight = duel().place("rough", 1, 20, penalty=0, terrain="rubble")
    assert fight.offer("move-right") == ("6 points (30 ft)", "75% not to slip")
    fight.do("move-right", 4, 5)
    assert fight["Ann"].at == 1
    assert "move-left" not in fight.options()
    assert fight["Ann"].stats.leg_injuries == 0


def test_a_climb_goes_at_half_mr_with_a_check_each_turn():
    fight = Fight(system24).add("Ann").place("wall", 0, height=5)
    fight.do("climb-right", 6, 6)
    fight.do("end")
    assert fight["Ann"].state.climbed == 3
    assert "move-left" not in fight.options()
    fight.do("climb-right", 6, 6)
    assert fight["Ann"].at == 1


def test_air_runs_out_under_water_and_the_pressure_mounts():
    fight, dcs = Fight(system24).add("Ann", 5, stamina=1).place("water", 0, 20), []
    assert fight.offer("swim-right") == ("1 point (5 ft)", "")
    fight.do("dive")
    fight.do("end")
    for _ in range(3):
        dcs.append(fight.options()["swim-right"].note)
        fight.do("swim-right", 8, 8)
        fight.do("end")
    assert (dcs, fight["Ann"].stats.stamina, fight["Ann"].at) == (
        ["Athletics against DC 10.", "Athletics against DC 11.", "Athletics against DC 12."],
        -2,
        8,
    )
    fight.do("surface-right", 8, 8)
    fight.do("end")
    fight.do("swim-right")
    assert fight["Ann"].stats.stamina == -3


def test_splitting_a_move_does_not_win_back_what_the_terrain_cut():
    fight = duel().place("rough", 0, 2, penalty=2)
    fight.do("move-right")
    assert fight["Ann"].at == 4
    assert "move-right" not in fight.options()
    fight.do("sprint-right")
    assert fight["Ann"].at == 6
    assert "0 points of movement left" in fight.marks("Ann")
    fight.do("end")
    fight.do("end")
    assert fight.offer("move-right")[0] == "6 points (30 ft)"


def test_a_leap_comes_out_of_the_move():
    fight = duel(base_mr=3).place("gap", 2, 4)
    fight.do("move-right")
    assert fight.why_not("leap-right") == "The leap takes 4 points of movement, and the turn has 1 left."


def test_a_lost_shove_is_lost_even_with_a_crit_and_cannot_be_tried_again_this_turn():
    fight, shove = Fight(system24).add("Ann").foe("Orc", 1, athletics=3), f"break_away-{id_of('Orc')}"
    assert (
        fight.do(shove, 12, 1)
        == "Ann: Tries to break away from Orc. 12 + 1 = 13 against DC 16: the defender wins."
    )
    assert fight.options()["move-left"].note == "Moving lets Orc spend a defence action."
    assert fight.why_not(shove) == "It can be tried once a turn on each enemy."
    fight.do("end"), fight.do("end")
    assert shove in fight.options()


def test_a_swim_that_is_barred_says_why():
    fight = duel().place("water", 2, 9)
    fight.do("move-right")
    assert (
        fight.why_not("swim-right")
        == "This takes a whole Leg action, so it cannot follow a move in the same turn."
    )
