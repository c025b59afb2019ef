"""Dropping a load, in the systems that offer it only to one who is slowed."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.encounters.scene import DroppableStack
from tests.rules.encounters.scenes import Fight
from tests.rules.encounters.test_engine import started
from tests.rules.helpers import adnd, id_of, wfrp1, wfrp2


def carrying_ingots(game, ingots, **stats):
    fight = started(Fight(game).add("Ann", gear=ingots, **stats).foe("Orc", 50))
    fight.scene = replace(
        fight.scene, loads={id_of("Ann"): [DroppableStack(1, "Ingot", ingots, Fraction(1))]}
    )
    return fight


def drops(fight):
    return [key for key in fight.options() if key.startswith("drop")]


@pytest.mark.parametrize(
    ("game", "stats", "least", "speed"),
    [
        (adnd, {"max_load": 250}, 43, "15″"),  # a load of just the maximum is still encumbered
        (wfrp1, {"capacity": 250}, 42, "M 4"),
        (wfrp2, {"capacity": 250}, 42, "M 4"),
    ],
    ids=["adnd", "wfrp1", "wfrp2"],
)
def test_one_who_is_slowed_drops_the_least_that_helps_and_keeps_the_turn(game, stats, least, speed):
    fight = carrying_ingots(game, 292, **stats)
    assert drops(fight) == [f"drop-1-{least}", "drop-all", "drop"]
    assert fight.offer(f"drop-1-{least}") == (f"Then moves at {speed}", "")
    assert fight.do(f"drop-1-{least}") == f"Ann: Drops {least} × Ingot. Now moves at {speed}."
    assert fight.now == (1, "Ann")
    assert drops(fight) == []


def test_in_wfrp2_no_load_slows_one_who_has_no_capacity():
    assert drops(carrying_ingots(wfrp2, 5000)) == []


def test_an_adnd_runner_who_has_fallen_can_drop_a_load():
    assert "drop" in drops(carrying_ingots(adnd, 292, max_load=250, state={"fallen": True}))
