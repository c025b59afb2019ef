from dataclasses import replace
from fractions import Fraction

import pytest

from rules.encounters.loads import droppable
from rules.encounters.scene import DroppableStack, Side
from rules.loads.gear import Stack
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import becmi, id_of


def test_a_thief_is_run_down_unless_she_drops_the_gold():
    fight = Fight(becmi, Side.PARTY).add("Ann", 100, gear=900).foe("Orc", 0, gear=500)
    fight.scene = replace(fight.scene, loads={id_of("Ann"): [DroppableStack(1, "Gold", 700, Fraction(1))]})
    assert [fight.offer(f"{key}-right")[0] for key in ("encounter", "running")] == ["20 ft", "60 ft"]
    assert fight.chase == ["Orc catches Ann in round 4."]
    for _ in range(4):
        fight.do("running-right")
    assert (fight["Ann"].at, fight["Orc"].at, fight.now) == (220, 180, (3, "Ann"))

    assert fight.do("drop-1-100") == "Ann: Drops 100 × Gold. Running speed is now 90 ft a round."
    assert fight.chase == ["Nobody ever catches Ann."]
    fight.do("drop-1-400")
    assert [key for key in fight.options() if key.startswith("drop")] == ["drop"]
    fight.do("running-right")
    assert (fight["Ann"].at, fight.now) == (340, (3, "Orc"))


def test_anything_on_hand_but_worn_armour_can_be_dropped():
    stacks = [
        Stack(1, 9, None, "worn", 1, 400_000),
        Stack(2, 9, None, "carried", 1, 20_000),
        Stack(3, 9, 2, "carried", 300, 1000),
        Stack(4, 9, None, "carried", 1, 20_000),
        Stack(5, 9, 4, "kept", 1, 1000),
        Stack(6, 9, None, "dropped", 1, 1000),
    ]
    assert droppable(stacks, {2: "Backpack", 3: "Gold", 4: "Sack", 5: "Locket"}, armour={1})[9] == [
        DroppableStack(2, "Backpack", 1, 320),
        DroppableStack(3, "Gold", 300, 1, inside=2),
        DroppableStack(4, "Sack", 1, 21, is_kept=True),
        DroppableStack(5, "Locket", 1, 1, inside=4, is_kept=True),
    ]


def test_coins_in_a_worn_backpack_are_suggested_and_what_is_kept_is_not():
    fight = Fight(becmi).add("Ann", gear=620)
    pack, gold = (
        DroppableStack(1, "Backpack", 1, Fraction(320), is_worn=True),
        DroppableStack(2, "Gold", 300, Fraction(1), 1),
    )
    idol = DroppableStack(3, "Idol", 1, Fraction(300), is_kept=True)
    fight.scene = replace(fight.scene, loads={id_of("Ann"): [pack, gold, idol]})
    assert [key for key in fight.options() if "drop" in key] == ["drop-1-1", "drop-2-220", "drop-all", "drop"]
    assert fight.attempt("drop-all").action_results[0].text.startswith("Ann: Drops 300 × Gold.")
    fight.do("drop", item="2", quantity=100)
    assert fight.scene.loads[id_of("Ann")] == [pack._replace(weight=220), gold._replace(quantity=200), idol]
    assert fight.do("drop", item="1") == "Ann: Drops Backpack. Running speed is now 120 ft a round."
    assert (fight.scene.loads[id_of("Ann")], fight["Ann"].own.load) == ([idol], 300)


@pytest.mark.parametrize(
    ("setting", "load", "chance"),
    [
        ({}, 0, "70%"),
        ({"cover": "wooded"}, 0, "95%"),
        ({}, 900, "45%"),
        ({"pursuers": 4, "scouts": True}, 0, "35%"),
    ],
)
def test_evasion_is_filled_in_from_the_two_sides(setting, load, chance):
    fight = Fight(becmi, Side.PARTY, **setting).add("Ann", 90, gear=load).add("Bo", 90).add("Ned", 90, "mule")
    assert list(fight.foe("Orc", 0).foe("Ogre", 0).facts) == [f"Evasion: {chance} for the party"]


def test_evasion_at_sea_compares_the_vessels():
    fight = Fight(becmi, Side.PARTY)
    fight.bring(becmi.bearer("Gull", "sail_boat"))
    fight.add("Ann", 300, on="Gull").foe("Raider", 0, "longship").place("wall", 310)
    assert list(fight.facts) == ["Evasion at sea: 50% for the party"]
    assert fight.do("evade", 50, call=True).endswith("They get away.")
    assert fight.do("evade", 51, call=True).endswith("The pursuers stay on them.")
    assert (fight.options()["sailing-right"].to, fight.chase) == (420, ["Raider catches Ann in round 10."])


def test_where_the_rules_are_silent_rough_ground_counts_double_and_a_door_takes_a_turn():
    fight = Fight(becmi).add("Ann").place("rough", 20, 40).place("door", 60)
    fight.do("encounter-right")
    assert fight["Ann"].at == 30
    fight.do("running-right")
    fight.do("pass-right")
    assert (fight["Ann"].at, fight.now) == (61, (4, "Ann"))


@pytest.mark.parametrize(
    ("face", "hidden", "escaped"), [(1, False, Side.PARTY), (100, False, None), (1, True, None)]
)
def test_an_evasion_ends_the_chase_if_it_succeeds_and_is_no_secret(face, hidden, escaped):
    fight = Fight(becmi, Side.PARTY).add("Ann", 90).foe("Orc", 0).foe("Wolf", 0, hidden=hidden)
    assert fight.attempt("evade", face, call=True).action_results[0].escaped == escaped
