import pytest

from rules.encounters import chase
from rules.encounters.scene import Side
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import id_of, wfrp2


def duel(gap=16, **stats):
    """Ann has M 4, and acts first."""
    return (
        Fight(wfrp2).add("Ann", state={"initiative": 40}, **stats).foe("Orc", gap, state={"initiative": 30})
    )


def test_nobody_acts_until_initiative_is_rolled_and_a_tie_goes_to_agility():
    fight = Fight(wfrp2).add("Ann", agility=30).add("Bo", agility=35).foe("Orc", 16, agility=30)
    assert fight.why_not("aim", by="Ann") == "Initiative is still to be rolled for Ann, Bo and Orc."
    fight.do("initiative", 8, 3, 8, call=True)
    order = []
    for _ in range(4):
        order.append(fight.now)
        fight.do("end")
    assert order == [(1, "Bo"), (1, "Ann"), (1, "Orc"), (2, "Bo")]


def test_a_surprised_side_loses_round_1_bar_its_exceptions():
    fight = duel().add("Bo", state={"initiative": 35})
    assert fight.do("surprise-party", call=True, alert=[str(id_of("Bo"))]) == "Ann: Surprised. Bo: Alert."
    assert (fight.options("Ann"), fight.why_not("free", by="Ann")) == ({}, "It is not Ann’s turn.")
    assert "Surprised: loses round 1" in fight.marks("Ann")
    order = []
    for _ in range(5):
        order.append(fight.now)
        fight.do("end")
    assert order == [(1, "Bo"), (1, "Orc"), (2, "Ann"), (2, "Bo"), (2, "Orc")]
    assert fight.why_not("surprise-foes", call=True) == "That cannot be done now."


def test_a_turn_is_two_halves_or_one_full_action_and_free_ones_cost_nothing():
    fight = duel()
    fight.do("free")
    fight.do("aim")
    fight.do("free")
    assert fight.now == (1, "Ann")
    assert fight.why_not("swift_attack") == "That takes 3 half actions, and a turn has 2."
    fight.do("standard_attack")
    assert fight.now == (1, "Orc")
    fight.do("all_out_attack")
    assert fight.now == (2, "Ann")


def test_one_attack_and_one_cast_in_a_turn():
    fight = duel()
    fight.do("standard_attack")
    assert fight.why_not("standard_attack") == "You may take only one attack action in a turn."
    assert fight.why_not("cast", length="2").startswith("It takes: Choose one of")
    fight.do("cast", length="1")
    fight.do("cast", length="1")
    assert fight.why_not("cast", length="1") == "You may cast only once in a turn."


def test_a_reload_runs_across_rounds_and_is_wasted_if_abandoned():
    fight = duel()
    fight.do("aim")
    assert fight.do("reload") == "Ann: Works at the reload: 1 of 4 half actions."
    fight.do("end")
    fight.do("free")
    assert fight.do("go_on") == "Ann: Works at the reload: 3 of 4 half actions."
    fight.do("end")
    assert fight.options()["aim"].note == "Abandons the reload: 3 half actions wasted."
    assert (
        fight.do("move-right")
        == "Ann: Abandons the reload, wasting 3 half actions. Moves 8 yards, to the 8-yard mark."
    )
    assert "go_on" not in fight.options()
    fight.do("reload")
    assert {"Reload: 1 of 4 half actions", "3 half actions lost on abandoned actions"} <= set(
        fight.marks("Ann")
    )
    for key in ("end", "go_on", "end"):
        fight.do(key)
    assert fight.do("go_on") == "Ann: Finishes the reload."
    assert fight.now == (5, "Ann")
    assert "standard_attack" in fight.options()


@pytest.mark.parametrize(("stats", "yards"), [({}, (8, 24)), ({"plate": True}, (6, 18))])
def test_move_and_run_distances(stats, yards):
    options = duel(100, **stats).options()
    assert (options["move-right"].to, options["run-right"].to) == yards


@pytest.mark.parametrize(("gap", "can"), [(3, False), (4, True), (16, True), (18, True), (19, False)])
def test_a_charge_covers_from_4_yards_to_twice_a_move_and_ends_in_melee(gap, can):
    assert ("charge_attack-right" in duel(gap).options()) == can


def test_leaving_a_melee_gives_a_free_attack_unless_by_disengaging():
    assert (
        duel(2).do("move-left")
        == "Ann: Moves 8 yards, to the −8-yard mark. Leaving melee gives Orc a free attack."
    )
    assert duel(2).do("disengage-left") == "Ann: Disengages 8 yards, to the −8-yard mark."
    assert "disengage-left" not in duel(3).options()


def test_difficult_terrain_halves_a_move_and_stops_a_run_but_not_a_charge():
    fight = duel(12, movement=3).place("rough", 1, 30)
    assert [fight.options()[f"{key}-right"].to for key in ("move", "run", "charge_attack")] == [4, 1, 12]
    fight.do("move-right")
    assert fight.why_not("run-right") == "Nobody can run on difficult terrain."


def test_jumping_down_4_yards_is_a_damage_5_hit():
    fight = duel().place("drop", 0, height=4)
    assert fight.offer("jump-right") == ("3–12 W · full action", "0% unhurt")
    assert fight.do("jump-right", 6) == "Ann: Jumps 4 yards down the drop. 8 W lost."
    assert (fight["Ann"].at, fight["Ann"].stats.wounds_lost, fight.now) == (1, 8, (1, "Orc"))


def test_a_turn_with_none_of_a_reload_done_abandons_it():
    fight = duel()
    fight.do("reload"), fight.do("end")
    assert fight.do("end") == "Ann: Abandons the reload, wasting 2 half actions. Ends the turn."
    fight.do("end")
    assert "go_on" not in fight.options()


def test_the_surprised_wait_until_hidden_ambushers_have_had_round_1():
    fight = Fight(wfrp2).add("Ann", state={"initiative": 40, "surprised": True})
    fight.foe("Orc", 16, hidden=True, state={"initiative": 30})
    assert fight.why_not("run-left", by="Ann") == "Those who are surprised wait until round 1 is over."
    fight.do("end", by="Orc")
    assert (fight.now, "run-left" in fight.options("Ann")) == ((2, "Ann"), True)


def test_two_moves_take_the_turn():
    fight = duel(100)
    assert (fight.do("move_twice-right"), fight.now) == (
        "Ann: Moves twice, 16 yards, to the 16-yard mark.",
        (1, "Orc"),
    )


def dwarf_and_elf_in_flight(gap):
    return Fight(wfrp2, Side.PARTY).add("Dwarf", gap, movement=3).add("Elf", gap, movement=5).foe("Orc", 0)


def test_before_initiative_a_chase_is_forecast_both_ways():
    fight = dwarf_and_elf_in_flight(16)
    assert chase.forecast(fight.rules, fight.scene).figure == "It depends on who moves first"
    assert fight.chase == [
        "If those who flee win the initiative:",
        "Orc catches Dwarf in round 3.",
        "Nobody ever catches Elf.",
        "If the pursuers win it:",
        "Orc catches Dwarf and Elf in round 1.",
    ]


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ((9, 9, 1), ["Orc catches Dwarf in round 3.", "Nobody ever catches Elf."]),
        ((1, 1, 9), ["Orc catches Dwarf and Elf in round 1."]),
    ],
)
def test_initiative_settles_the_forecast_of_a_chase(dice, lines):
    fight = dwarf_and_elf_in_flight(16)
    fight.do("initiative", *dice, call=True)
    assert fight.chase == lines


def test_a_chase_that_initiative_cannot_change_is_forecast_once():
    assert Fight(wfrp2, Side.PARTY).add("Elf", 100, movement=5).foe("Orc", 0).chase == [
        "Nobody ever catches Elf."
    ]
