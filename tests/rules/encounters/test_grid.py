"""The rules of a grid, each on a small one that is drawn."""

import pytest

from rules.encounters.cells import ROW, CellShape
from tests.rules.encounters.scenes import WHAT_A_GROUP_IS, GridFight
from tests.rules.helpers import adnd, becmi, id_of, system24, wfrp1, wfrp2

FIRST, LATER = {"state": {"initiative": 40}}, {"state": {"initiative": 30}}


def paper(columns, rows):
    return ["." * columns] * rows


def test_a_diagonal_costs_one_cell_and_what_is_left_of_a_cell_is_not_used():
    fight = GridFight(becmi, *paper(8, 3)).add("Ann", "A1", gear=1700)  # 5 or 15 ft a round
    assert fight.shaded() == ["@133....", "1133....", "3333...."]
    fight = GridFight(wfrp1, "~~~~").add("Ann", "A1", can_swim=True)  # 5⅓ yards
    assert fight.shaded() == ["@22."]


def test_no_step_and_no_blow_crosses_the_corner_of_a_wall():
    fight = GridFight(system24, ".#.", "...").add("Ann", "A1", base_mr=2, stamina=0)
    assert fight.shaded() == ["@.3", "113"]
    assert fight.path("move", "B2") == "A2 B2"
    assert "Next to Orc" not in fight.foe("Orc", "B2").marks("Ann")
    assert "Next to Troll" in fight.foe("Troll", "A2").marks("Ann")


def test_a_friend_is_passed_through_but_not_stood_on():
    fight = GridFight(system24, "......").add("Ann", "A1", base_mr=2).add("Bo", "B1")
    assert fight.shaded() == ["@.133."]


def test_one_enemy_holds_a_doorway():
    fight = GridFight(becmi, "..#..", ".....", "..#..").add("Ann", "A1").foe("Orc", "C2")
    assert fight.shaded() == ["@1...", "11...", "11..."]
    assert fight.do("encounter", to="B2") == "Ann: Moves 5 ft, to B2, next to Orc."


def test_coming_next_to_an_enemy_ends_a_move_but_one_who_is_engaged_can_be_gone_round():
    fight = GridFight(system24, *paper(5, 3)).add("Ann", "A2").foe("Orc", "C2")
    assert fight.shaded() == ["11...", "@1...", "11..."]
    fight.do("move", to="B2")
    assert fight.shaded() == ["11111", "1@.11", "11111"]


def test_a_hidden_enemy_stops_nobody():
    open_ground = GridFight(becmi, ".....").add("Ann", "A1")
    assert (
        GridFight(becmi, ".....").add("Ann", "A1").foe("Spy", "C1", hidden=True).shaded()
        == open_ground.shaded()
    )


def test_of_two_paths_that_cost_the_same_the_safer_is_taken():
    ice = {"i": ("rough", {"penalty": 0, "dc": 14})}
    fight = GridFight(system24, "...", ".i.", "...", more=ice).add("Ann", "A2")
    assert fight.path("move", "C2") in ("B1 C2", "B3 C2")
    assert fight.offer("move", to="C2") == ("2 points (10 ft)", "")
    assert fight.offer("move", to="B2 C2") == ("2 points (10 ft)", "46% not to slip")


def test_of_two_dangers_the_lesser_is_crossed_and_a_cheaper_path_beats_a_safer():
    dangers = {"i": ("rough", {"penalty": 0, "dc": 14}), "r": ("rough", {"penalty": 0, "dc": 10})}
    assert GridFight(system24, ".i.", ".r.", more=dangers).add("Ann", "A1").path("move", "C1") == "B2 C1"
    fight = GridFight(system24, ".i.", ".#.", "...", more=dangers).add("Ann", "A1")
    assert fight.path("move", "C1") == "B1 C1"
    assert fight.path("move", "A3 C1") == "A2 A3 B3 C3 C2 C1"


def test_whoever_slips_stops_short_of_the_danger_and_not_on_a_friend():
    ice = {"i": ("rough", {"penalty": 0, "dc": 14})}
    fight = GridFight(system24, "...i.", more=ice).add("Ann", "A1").add("Bo", "C1")
    fight.do("move", 2, 3, to="E1")
    assert fight.where("Ann") == "B1"


def test_a_path_over_open_ground_is_as_straight_as_cells_allow():
    assert GridFight(becmi, *paper(7, 5)).add("Ann", "A3").path("encounter", "G3") == "B3 C3 D3 E3 F3 G3"
    assert GridFight(becmi, *paper(7, 5)).add("Ann", "A1").path("encounter", "G3") == "B1 C2 D2 E2 F3 G3"


def test_turning_around_costs_a_cell_and_one_faces_the_way_of_the_last_step():
    fight = GridFight(adnd, *paper(7, 3)).add("Ann", "D2", armour="plate")  # 1, 2 or 3 cells
    assert fight.shaded() == [".321123", ".32@123", ".321123"]
    assert fight.do("moving", to="C2") == "Ann: Turns around and moves 1 square, to C2."
    fight.do("acting", to="C1")
    assert fight["Ann"].heading == -ROW


def test_on_hexes_a_step_at_120_degrees_is_turning_around():
    fight = GridFight(adnd, *paper(5, 3), shape=CellShape.HEX_ROWS).add("Ann", "C2", armour="plate")
    assert [next(iter(fight.options(to=cell))) for cell in ("D2", "D1", "C1", "B2")] == [
        "acting",
        "acting",
        "moving",
        "moving",
    ]


def test_a_charge_ends_next_to_its_target_after_two_squares_in_a_straight_line():
    fight = GridFight(wfrp2, "." * 11).add("Ann", "A1", **FIRST).foe("Orc", "J1", **LATER)
    assert fight.shaded() == ["@11112221.."]
    assert fight.do("charge_attack", to="I1") == "Ann: Charges 16 yards at Orc."
    corner = ["......", "#####.", "#####.", "#####."]
    for orc, goal, may_charge in [("F3", "F2", False), ("F4", "F3", True)]:
        fight = GridFight(wfrp2, *corner).add("Ann", "A1", **FIRST).foe("Orc", orc, **LATER)
        assert ("charge_attack" in fight.options(to=goal)) == may_charge


def test_a_charge_at_two_asks_which():
    fight = (
        GridFight(wfrp2, *paper(5, 2))
        .add("Ann", "A1", **FIRST)
        .foe("Orc", "E1", **LATER)
        .foe("Ogre", "E2", **LATER)
    )
    assert fight.do("charge_attack", to="D1", target=str(id_of("Orc"))) == "Ann: Charges 6 yards at Orc."


def test_only_those_who_are_left_get_a_free_attack():
    fight = (
        GridFight(wfrp2, *paper(4, 3))
        .add("Ann", "B2", **FIRST)
        .foe("Orc", "A2", **LATER)
        .foe("Ogre", "B1", **LATER)
    )
    notes = {key: option.note for key, option in fight.options(to="C2").items() if option.path}
    assert notes == {
        "move": "Leaving melee gives Orc a free attack.",
        "disengage": "",
        "run": "Leaving melee gives Orc a free attack.",
    }
    assert fight.options(to="D2")["move"].note == "Leaving melee gives Ogre and Orc a free attack."


def test_each_enemy_is_shoved_by_itself_and_once_a_turn():
    fight = GridFight(system24, *paper(4, 3)).add("Ann", "B2").foe("Orc", "A2").foe("Ogre", "B1", athletics=3)
    orc, ogre = (f"break_away-{id_of(name)}" for name in ("Orc", "Ogre"))
    assert (fight.offer(orc)[0], fight.offer(ogre)[0]) == ("DC 13", "DC 16")
    fight.do(orc, 7, 7)
    assert "Crit" not in fight.do(ogre, 12, 1)
    assert fight.why_not(ogre) == "It can be tried once a turn on each enemy."
    assert fight.options(to="D3")["move"].note == "Moving lets Ogre spend a defence action."


def test_a_gap_is_leapt_in_a_straight_line_and_a_short_leap_ends_in_it():
    fight = GridFight(wfrp1, "..OO.", "..OO.", "..OO.").add("Ann", "A1")
    assert fight.shaded() == ["@2..2", "22...", "22..."]
    assert fight.offer("leap", to="E1") == ("4 yards", "67% to clear")
    fight.do("leap", 6, 6, 6, to="E1")
    assert (fight.where("Ann"), fight.shaded()) == ("C1", [".2@..", ".2...", "....."])
    assert {key for key, option in fight.options(to="B1").items() if option.path} == {"climb"}


def test_nobody_leaps_on_to_someone_or_into_a_wall():
    assert GridFight(system24, ".O.").add("Ann", "A1").add("Bo", "C1").options(to="C1").keys() == {
        "fight",
        "end",
    }
    assert GridFight(becmi, ".O#").add("Ann", "A1").shaded() == ["@.."]


def test_wfrp1_crosses_one_obstacle_in_a_round_at_half_speed():
    fight = GridFight(wfrp1, ".D.D...").add("Ann", "A1")
    assert fight.shaded() == ["@22...."]
    assert fight.offer("standard", to="C1") == ("4 yards", "50% unhurt")


def test_those_within_4_yards_of_each_other_are_one_group():
    fight = GridFight(wfrp1, *paper(9, 6)).add("Ann", "A1").add("Bo", "C3").add("Cy", "E1").add("Di", "E6")
    assert fight.facts == {"The party: 2 groups this round": "Ann, Bo and Cy; Di.", "Groups": WHAT_A_GROUP_IS}


def test_a_flyer_ignores_the_ground_keeps_to_its_least_move_and_turns_as_it_likes():
    fight = GridFight(wfrp1, "..~O#D......").add("Ann", "L1", flyer="lander", state={"height": 10})
    assert fight.shaded() == [".111.111...@"]
    assert fight.options(to="B1")["level"].note.endswith("The turning radius is 10 yards.")
    assert fight.why_not("level", to="J1") == "That is too slow: it must fly at least 8 yards."


def test_whoever_cannot_swim_is_warned_before_going_in():
    fight = GridFight(wfrp1, ".~.").add("Ann", "A1")
    assert fight.options(to="B1")["plunge"].note == "Ann cannot swim, and will go under."
    fight.do("plunge", to="B1")
    assert (fight.shaded(), fight.why_not("swim")) == ([".@."], "Ann has gone under.")


def test_a_rider_and_a_passenger_share_their_mounts_cell():
    fight = GridFight(wfrp1, "." * 20)
    fight.bring(wfrp1.bearer("Nag", "warhorse"))
    fight.add("Ann", "A1", on="Nag").add("Bo", "A1", on="Nag").do("standard", to="Q1")
    assert (fight.where("Bo"), fight.open_to().reach) == ("Q1", None)


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ("A1", "Ann is at A1 already."),
        ("B1", "B1 is a wall."),
        ("C1", "Ann cannot get to C1 this turn."),
        ("D1", "Ann cannot get next to Orc this turn."),
    ],
)
def test_a_cell_that_cannot_be_reached_says_why(to, reason):
    fight = GridFight(becmi, ".#..").add("Ann", "A1").foe("Orc", "D1")
    assert fight.open_to().reach.why_not(fight.cells(to)) == reason


def test_a_cell_beyond_something_to_cross_leads_to_its_edge():
    reach = (fight := GridFight(system24, "...O..").add("Ann", "A1")).open_to().reach
    assert reach.instead_of(*fight.cells("E1")) == (
        *fight.cells("C1"),
        "The gap is crossed from its edge. Go there first, and then tap beyond it.",
    )


def test_to_close_with_someone_is_never_to_climb_down_a_gap():
    fight = GridFight(wfrp1, ".O.").add("Ann", "A1").foe("Orc", "C1")
    assert fight.open_to().reach.instead_of(*fight.cells("C1")) is None
