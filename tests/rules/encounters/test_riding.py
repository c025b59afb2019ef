"""Getting on and off mounts and craft, at each system's cost."""

from dataclasses import replace

import pytest

from rules.encounters.options import Boarding
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import adnd, becmi, id_of, system24, wfrp1, wfrp2


def mounted(fight, rider, carrier):
    fight.bring(replace(fight[rider].own.bearer, carried_by=id_of(carrier)))
    return fight


def with_horse(game, at=0, **more):
    type = next(iter(game.system.catalogues["mount"].listings))
    rider_type = next(iter(game.system.catalogues["character"].listings))
    return Fight(game).add("Ann", type=rider_type, **more).add("Star", at, type, **more)


GET_ON = f"get_on-{id_of('Star')}"


@pytest.mark.parametrize("game", [becmi, adnd])
def test_where_the_rules_are_silent_mounting_takes_the_turn(game):
    fight = with_horse(game)
    assert fight.do(GET_ON) == "Ann: Mounts Star."
    assert (fight["Ann"].mover.name, fight["Ann"].round) == ("Star", 2)


def test_in_wfrp1_it_is_an_obstacle_so_the_rounds_move_is_halved_and_tested():
    fight = mounted(with_horse(wfrp1), "Ann", "Star")
    assert fight.do("get_off") == "Ann: Dismounts from Star."
    assert fight.offer("standard-right") == ("8 yards", "50% unhurt")
    assert fight.offer("cautious-right") == ("4 yards", "")
    assert not {"fight", GET_ON} & fight.options().keys()
    fight.do("cautious-right")
    assert not fight["Ann"].state.has_mounted


def test_in_wfrp2_it_is_the_half_action_stand_or_mount():
    fight = with_horse(wfrp2, state={"initiative": 5})
    assert fight.offer(GET_ON, name="Ann")[0] == "Half action"
    fight.do(GET_ON, by="Ann")
    assert (fight["Ann"].state.taken, fight["Ann"].round) == ("stand_mount", 1)


def test_in_the_24_system_it_takes_the_leg_action():
    fight = with_horse(system24)
    fight.do(GET_ON)
    assert (fight.now, set(fight.options())) == ((1, "Ann"), {"fight", "end"})


@pytest.mark.parametrize(("at", "is_offered"), [(5, True), (6, False)])
def test_a_mount_must_be_within_a_cells_length(at, is_offered):
    assert (GET_ON in with_horse(becmi, at).options()) == is_offered


def test_nobody_mounts_an_enemys_horse_or_one_from_another_group():
    assert GET_ON not in Fight(becmi).add("Ann").foe("Star", 0, "riding_horse").options()
    fight = with_horse(becmi)
    fight.bring(replace(fight["Star"].own.bearer, group=99))
    assert "another group" in fight.why_not(GET_ON)


def test_only_the_last_to_get_off_leaves_it_standing():
    fight = Fight(becmi).add("Ann").add("Bo")
    fight.bring(becmi.bearer("Star", "riding_horse"))
    mounted(mounted(fight, "Ann", "Star"), "Bo", "Star")
    assert fight.attempt("get_off").action_results[0].boarding == Boarding(None)
    fight.do("get_off")
    assert fight.attempt("get_off").action_results[0].boarding == Boarding(None, left=id_of("Star"))


def test_a_rider_on_a_deck_dismounts_on_to_it_and_can_mount_again():
    fight = Fight(becmi).add("Ann")
    fight.bring(becmi.bearer("Gull", "sail_boat"))
    fight.bring(replace(becmi.bearer("Star", "riding_horse"), carried_by=id_of("Gull")))
    assert mounted(fight, "Ann", "Star").do("get_off") == "Ann: Dismounts from Star, on to Gull."
    assert {"get_off", GET_ON} <= fight.options().keys()


def test_nobody_gets_off_in_the_air():
    fight = mounted(with_horse(wfrp1, state={"height": 10}, flyer="swooper"), "Ann", "Star")
    assert fight.why_not("get_off") == "Star must land first."


@pytest.mark.parametrize(
    ("gear", "warning"),
    [
        (0, ""),
        (100, "With Ann on it, Star would be 100 enc over its limit, and slow from M 8 to M 6."),
        (500, "With Ann on it, Star would be 500 enc over its limit, and be unable to move."),
    ],
)
def test_mounting_warns_of_an_overload(gear, warning):
    fight = Fight(wfrp1).add("Ann", strength=3, toughness=3, gear=gear)
    fight.add("Star", 0, "riding_horse", strength=2, movement=8)
    assert fight.options()[GET_ON].note.partition("Getting on or off")[0].strip() == warning


def test_the_warning_is_the_same_in_any_system():
    fight = Fight(becmi).add("Ann").add("Star", 0, "riding_horse", gear=2900)
    assert "over its limit, and slow from 48 miles a day to 24 miles a day." in fight.options()[GET_ON].note
