from fractions import Fraction

import pytest

from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import adnd


def alone(**stats):
    return Fight(adnd).add("Ann", **{"armour": "leather", "dexterity": 14, **stats})


@pytest.mark.parametrize(
    ("stats", "hexes"),
    [
        ({"armour": "clothing"}, [4, 5, 6]),
        ({}, [3, 4, 5]),
        ({"armour": "plate"}, [1, 2, 3]),
        ({"gear": 105}, [1, 2]),
    ],
)
def test_each_rate_has_its_hexes(stats, hexes):
    assert [option.to for key, option in alone(**stats).options().items() if key.endswith("right")] == hexes


def test_three_rounds_of_closing_striking_and_running_away():
    fight = alone().foe("Orc", 7, armour="chain")
    fight.do("moving-right")
    assert fight.now == (1, "Orc")
    fight.do("acting-left")
    assert fight.do("strike") == "Orc: Strikes, shoots or casts."
    assert (fight.now, fight["Ann"].at, fight["Orc"].at) == ((2, "Ann"), 4, 5)

    fight.do("strike")
    assert fight.why_not("strike") == "Ann has already done so this round."
    assert fight.why_not("running-left") == "Whoever strikes or shoots can move only 3 hexes in that round."
    assert fight.do("acting-left") == "Ann: Turns around and moves 2 hexes, to the 2-hex mark."
    fight.do("end")

    assert fight.offer("running-left") == ("5 hexes (16⅔ ft)", "56% not to fall")
    fight.do("running-left", 4, 4, 3, 3)
    assert (fight.now, fight["Ann"].at, fight.marks("Ann")) == ((3, "Orc"), -3, [])


def test_a_runner_who_fails_the_check_spends_a_round_getting_up():
    fight = alone()
    assert "and falls" in fight.do("running-right", 4, 4, 4, 3)
    assert set(fight.options()) == {"stand"}
    fight.do("stand")
    assert fight.now == (3, "Ann")
    assert "running-right" in fight.options()


def test_a_move_in_two_parts_is_counted_as_one():
    fight = alone()
    fight.do("acting-right", limit=Fraction(2))
    assert [fight.options()[f"{key}-right"].to for key in ("acting", "moving", "running")] == [3, 4, 5]


def test_turning_around_costs_the_encumbered_their_blow():
    fight = alone(gear=105).foe("Orc", -1)
    fight.do("turn-left")
    assert fight.now == (1, "Orc")


def test_a_run_that_is_cut_short_is_no_run():
    assert "running-right" not in alone().place("door", 4).options()
