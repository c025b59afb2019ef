"""Orders to a whole side, repeating a round, and turns by side."""

from dataclasses import replace
from random import Random

import pytest

from rules.encounters import chase, sides
from rules.encounters.intents import Aim
from rules.encounters.order import in_order
from rules.encounters.places import LEFT
from rules.encounters.scene import Side
from rules.text.refusals import Refused
from tests.rules.encounters import test_boards_agree, test_engine
from tests.rules.encounters.scenes import Fight, GridFight, whose_turn
from tests.rules.encounters.test_engine import GAMES, started
from tests.rules.helpers import adnd, becmi, seeded_dice, system24, wfrp1, wfrp2


def places(fight):
    return [who.at for who in fight.scene.combatants]


def test_a_round_of_a_chase_is_two_orders_and_the_next_is_one():
    fight = Fight(becmi, Side.PARTY).add("Ann", 200).add("Bo", 200, gear=500).foe("Orc", 0)
    assert fight.tell("party", "flee") == [
        "The party flees.",
        "Ann: Runs 120 ft, to the 320-ft mark.",
        "Bo: Runs 90 ft, to the 290-ft mark.",
    ]
    assert fight.tell("foes", "close") == ["The foes close in.", "Orc: Runs 120 ft, to the 120-ft mark."]
    fight.tell(None, None)
    assert (places(fight), fight.now) == ([440, 380, 240], (3, "Ann"))


@pytest.mark.parametrize(
    ("game", "slow", "gap"),
    [
        (wfrp1, {"movement": 3}, 200),
        (wfrp2, {"movement": 3}, 45),
        (adnd, {"armour": "chain", "dexterity": 24}, 14),
        (system24, {"armour": "heavy"}, 15),
        (becmi, {"gear": 500}, 400),
    ],
    ids=lambda value: repr(value) if value in GAMES else "",
)
def test_a_chase_that_is_played_by_orders_ends_when_the_forecast_said(game, slow, gap):
    fast = {"dexterity": 24} if game is adnd else {}
    fight = started(Fight(game, Side.PARTY).add("Ann", gap, **slow).foe("Orc", 0, **fast))
    foretold, rounds = fight.chase, 1
    fight.tell("party", "flee"), fight.tell("foes", "close")
    while fight.chase != ["Orc has caught up with Ann."] and rounds < 50:
        fight.tell(None, None)
        rounds += 1
    assert foretold == [f"Orc catches Ann in round {rounds}."]


def test_an_order_waits_for_each_turn_so_that_nobody_flees_ahead_of_their_initiative():
    fight = (
        Fight(wfrp2, Side.PARTY)
        .add("Ann", 20, state={"initiative": 30})
        .add("Bo", 30, state={"initiative": 50})
    )
    fight.foe("Orc", 0, state={"initiative": 40})
    assert fight.tell("party", "flee") == ["The party flees.", "Bo: Runs 24 yards, to the 54-yard mark."]
    assert fight.tell("foes", "close")[1:] == [
        "Orc: Runs 20 yards, to Ann.",
        "Ann: Runs 24 yards, to the 44-yard mark. Leaving melee gives Orc a free attack.",
    ]


def test_a_round_that_was_played_by_hand_is_repeated_at_the_same_paces():
    fight = Fight(wfrp1).add("Ann").add("Bo", -50).foe("Orc", 100)
    for key in ("cautious-right", "fight", "standard-right"):
        fight.do(key)
    assert fight.tell(None, None)[1:] == [
        "Ann: Creeps 8 yards, to the 16-yard mark.",
        "Bo: Stays put.",
        "Orc: Goes 16 yards, to the 132-yard mark.",
    ]


def test_there_is_nothing_to_repeat_at_first_and_no_order_for_a_side_that_has_gone():
    fight = Fight(becmi).add("Ann").foe("Orc", 100)
    with pytest.raises(Refused, match="There is no round to repeat yet"):
        fight.tell(None, None)
    fight.tell("party", "hold")
    with pytest.raises(Refused, match="Nobody of the party has a turn left"):
        fight.tell("party", "flee")


def test_to_close_in_takes_the_easiest_pace_that_gets_there_and_to_hold_goes_on_with_a_reload():
    fight = Fight(system24).add("Ann").foe("Orc", 7)
    assert fight.tell("party", "close")[1:] == ["Ann: Moves 6 points, to the 6-point mark."]
    fight = started(Fight(wfrp2).add("Ann"))
    fight.do("reload")
    assert fight.tell("party", "hold")[1:] == ["Ann: Finishes the reload."]


def test_an_order_takes_a_door_but_leaves_a_leap_to_be_decided():
    fight = Fight(system24, Side.PARTY).add("Ann").foe("Orc", -50).place("door", 2).place("gap", 5, 1)
    fight.tell("party", "flee"), fight.tell("foes", "hold")
    assert fight["Ann"].at == 5
    assert (
        fight.tell(None, None)[1]
        == "Ann: Can flee only by a leap, a climb or the like, so waits for you to choose."
    )
    assert fight.now == (2, "Ann")


def test_an_order_springs_no_ambush_and_a_side_that_is_all_hidden_moves_in_secret():
    fight = Fight(becmi).foe("Spy", 500, hidden=True).foe("Orc", 500).add("Ann")
    assert fight.tell("foes", "close")[1:] == ["Spy: Stays put.", "Orc: Runs 120 ft, to the 380-ft mark."]
    fight = Fight(becmi).foe("Spy", 500, hidden=True).add("Ann")
    played = sides.order_side(fight.rules, fight.scene, seeded_dice(0), side=Side.FOES, aim=Aim.CLOSE)
    assert (played.action_results[0].involved.combatants, played.scene.combatants[0].at) == (
        [fight["Spy"].id],
        380,
    )


def test_on_a_grid_a_side_goes_round_a_wall_and_spreads_out_next_to_the_enemy():
    fight = GridFight(becmi, "..#...", "..#...", "......").foe("Orc", "A1").foe("Ogre", "A2").add("Ann", "E1")
    fight.tell("foes", "close")
    assert {fight.where("Orc"), fight.where("Ogre")} == {"D2", "E2"}


def test_on_a_grid_one_flees_straight_away():
    fight = GridFight(system24, *["." * 14] * 5).add("Ann", "C3", stamina=3).foe("Orc", "A3")
    fight.tell("party", "flee")
    assert fight.where("Ann") == "K3"


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize(
    "make", [test_engine.random_fight, test_boards_agree.random_fight], ids=["line", "grid"]
)
def test_any_order_can_be_given_anywhere(game, make):
    moves = 0
    for seed in range(10):
        random = Random(seed)
        fight = make(game, random)
        for step in range(5):
            if who := whose_turn(fight.rules, fight.scene):
                before, aim = places(fight), random.choice([*Aim])
                fight.scene, results = sides.order_side(
                    fight.rules, fight.scene, seeded_dice(step), side=who.side, aim=aim
                )
                assert results[1].who.id == who.id
                moves += places(fight) != before
    assert moves > 5


def test_by_side_any_of_a_side_may_go_first_and_the_other_waits_for_all_of_them():
    fight = Fight(becmi).add("Ann").foe("Orc", 100).add("Bo")
    fight.scene = replace(fight.scene, is_by_side=True)
    fight.do("end", by="Bo")
    assert (fight.why_not("end", by="Bo"), fight.why_not("end", by="Orc")) == (
        "It is not Bo’s turn.",
        "It is not Orc’s turn.",
    )
    fight.do("end", by="Ann")
    assert fight.now == (1, "Orc")


@pytest.mark.parametrize(
    "make", [lambda: Fight(adnd), lambda: GridFight(adnd, "." * 40)], ids=["line", "grid"]
)
def test_an_order_runs_no_risk_unless_it_says_so_and_a_repeat_keeps_to_that(make):
    fight = make().add("Ann", 9, armour="leather").foe("Orc", 0)
    fight.tell("party", "flee"), fight.tell("foes", "hold")
    assert fight["Ann"].at == 13
    fight.tell("party", "flee", 1, 1, 1, 1, takes_risks=True), fight.tell("foes", "hold")
    fight.tell(None, None, 1, 1, 1, 1)
    assert fight["Ann"].at == 23


def test_a_grid_says_when_those_who_flee_are_at_its_edge_and_makes_no_forecast():
    fight = GridFight(becmi, *["." * 9] * 5, quarry=Side.PARTY).add("Ann", "D3").foe("Orc", "B3")
    assert (sides.fled_to_the_edge(fight.scene), chase.forecast(fight.rules, fight.scene)) == ({}, None)
    assert fight.tell("party", "flee")[1] == "Ann: Runs 25 ft, to I3. That is the edge of the grid."
    assert sides.fled_to_the_edge(fight.scene) == {Side.PARTY: [fight["Ann"]]}


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_one_who_is_told_to_flee_from_the_edge_of_the_grid_keeps_the_turn(game):
    fight = started(GridFight(game, *["." * 9] * 5).add("Ann", "A3").foe("Orc", "I3"))
    fight.tell("foes", "hold")
    assert (
        fight.tell("party", "flee")[1] == "Ann: Can flee no further on this grid, so waits for you to choose."
    )
    assert fight.now == (1, "Ann")


def test_one_who_flees_along_the_edge_of_the_grid_is_not_stopped_by_it():
    fight = GridFight(becmi, "." * 40).add("Ann", "D1").foe("Orc", "A1")
    assert fight.tell("party", "flee")[1] == "Ann: Runs 120 ft, to AB1."
    assert sides.fled_to_the_edge(fight.scene) == {}


def with_baggage(fight, places):
    fight.add("Ann", places[0]).add("Mule", places[1], "mule").add("Cart", places[2], "cart")
    fight.bring(becmi.bearer("Dobbin", "draught_horse", pulling="Cart"))
    return fight


@pytest.mark.parametrize(
    "make",
    [
        lambda: with_baggage(Fight(becmi), [0, 0, 0]).foe("Wolf", 30, "mule"),
        lambda: with_baggage(GridFight(becmi, *["." * 7] * 3), ["A1", "A2", "A3"]).foe("Wolf", "G2", "mule"),
    ],
    ids=["line", "grid"],
)
def test_the_partys_pack_animals_and_carts_do_not_close_in(make):
    fight = make()
    before = places(fight)
    assert fight.tell("party", "close")[2:] == ["Mule: Stays put.", "Cart: Stays put."]
    fight.tell("foes", "hold"), fight.tell(None, None)
    assert [now != then for now, then in zip(places(fight), before, strict=True)] == [
        True,
        False,
        False,
        False,
    ]


def test_pack_animals_flee_with_the_party_and_the_foes_beasts_close_in():
    fight = Fight(becmi, Side.PARTY).add("Mule", 200, "mule").foe("Wolf", 0, "mule")
    fight.tell("party", "flee"), fight.tell("foes", "close")
    assert places(fight) == [320, 120]


def test_a_rider_closes_in_on_their_mount():
    fight = Fight(becmi).add("Star", 0, "riding_horse").add("Ann").foe("Orc", 50)
    fight.bring(replace(fight["Ann"].own.bearer, carried_by=fight["Star"].bearer))
    fight.tell("party", "close")
    assert places(fight) == [50, 50, 50]


def test_a_pack_animal_pursues_nobody_until_the_gm_sends_it():
    fight = Fight(becmi, Side.FOES).add("Mule", 0, "mule").foe("Orc", 200, gear=500)
    assert fight.chase == ["Nobody ever catches Orc."]
    fight.do("running-right")
    assert fight.chase == ["Mule catches Orc in round 4."]


def test_a_pursuer_who_has_fled_catches_nobody_until_they_turn_back():
    fight = Fight(becmi, Side.PARTY).add("Ann", 200, gear=500).foe("Orc", 0)
    fight.tell("party", "flee"), fight.tell("foes", "flee")
    assert fight.chase == ["Nobody ever catches Ann."]
    fight.tell("party", "flee"), fight.tell("foes", "close")
    assert fight.chase == ["Orc catches Ann in round 15."]


def test_a_pursuer_who_is_to_flee_on_their_turn_catches_nobody():
    fight = Fight(becmi, Side.PARTY).add("Ann", 200, gear=500).foe("Orc", 0)
    fight.tell("foes", "flee")
    assert fight.chase == ["Nobody ever catches Ann."]


def test_a_pursuer_who_leaves_one_quarry_for_another_is_not_fleeing():
    fight = Fight(becmi, Side.PARTY).foe("Orc", 0).add("Ann", 400, gear=500).add("Bo", -10, heading=LEFT)
    fight.do("running-right")
    assert fight.chase == ["Orc catches Ann in round 11.", "Nobody ever catches Bo."]


def test_by_side_the_sides_keep_their_places_when_the_horse_with_the_best_initiative_is_mounted():
    fight = Fight(wfrp2).add("Star", 0, "riding_horse", state={"initiative": 50})
    fight.foe("Orc", 50, state={"initiative": 40}).add("Ann", state={"initiative": 30})
    loose = replace(fight.scene, is_by_side=True)
    mounted = replace(loose, combatants=loose.combatants[1:])  # its rider now stands for it
    assert [[who.name for who in in_order(fight.rules, scene)] for scene in (loose, mounted)] == [
        ["Orc", "Star", "Ann"],
        ["Orc", "Ann"],
    ]


def test_by_side_a_party_of_animals_alone_can_go_first():
    fight = Fight(becmi).add("Mule", 0, "mule").foe("Orc", 50)
    fight.scene = replace(fight.scene, is_by_side=True)
    assert fight.now == (1, "Mule")


@pytest.mark.parametrize("game", GAMES, ids=repr)
@pytest.mark.parametrize(
    "make",
    [
        lambda game: Fight(game).foe("Orc", 0).add("Ann", 0),
        lambda game: GridFight(game, "...").foe("Orc", "A1").add("Ann", "B1"),
    ],
    ids=["line", "grid"],
)
def test_one_who_is_told_to_close_in_and_is_in_melee_keeps_the_turn(game, make):
    fight = started(make(game))
    assert fight.tell("foes", "close")[1:] == [
        "Orc: Is next to an enemy already, so waits for you to choose."
    ]
    assert fight.now == (1, "Orc")


def test_the_rest_of_a_side_close_in_once_the_one_in_melee_has_attacked():
    fight = started(Fight(wfrp2).foe("Orc", 2).foe("Ogre", 100).add("Ann"))
    fight.tell("foes", "close")
    fight.do("swift_attack")
    played = sides.go_on(fight.rules, fight.scene, seeded_dice(0))
    assert [result.text for result in played.action_results] == ["Ogre: Runs 24 yards, to the 76-yard mark."]


def test_a_repeat_waits_for_one_who_fought_and_not_for_one_who_held():
    fight = started(Fight(wfrp2).add("Ann").foe("Orc", 2))
    fight.tell("party", "hold")
    fight.do("standard_attack"), fight.do("end")
    assert fight.tell(None, None)[1:] == [
        "Ann: Ends the turn.",
        "Orc: Is next to an enemy already, so waits for you to choose.",
    ]
