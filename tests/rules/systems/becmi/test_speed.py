from fractions import Fraction

import pytest

from tests.rules.helpers import becmi, origin_of


@pytest.mark.parametrize(
    ("limit", "within", "beyond"),
    [(400, 120, 90), (800, 90, 60), (1200, 60, 30), (1600, 30, 15), (2400, 15, 0)],
)
def test_any_weight_over_a_band_slows_a_walker(limit, within, beyond):
    assert becmi.ask("speed", load=limit).feet_per_turn == within
    assert becmi.ask("speed", load=limit + 0.001).feet_per_turn == beyond


@pytest.mark.parametrize(
    ("load", "encounter", "running", "miles"),
    [(0, 40, 120, 24), (800, 30, 90, 18), (870, 20, 60, 12), (1600, 10, 30, 6), (2400, 5, 15, 3)],
)
def test_the_other_speeds_follow_from_feet_a_turn(load, encounter, running, miles):
    result = becmi.ask("speed", load=load)
    assert result.encounter_feet_per_round == encounter
    assert result.running_feet_per_round == running
    assert result.miles_per_day == miles


def test_a_walker_is_told_their_distance_or_that_they_are_stuck():
    assert becmi.answer("speed", load=870).sentence == "With 870 cn, a walker covers 12 miles a day."
    assert becmi.answer("speed", load=2401).sentence == "With 2,401 cn, a walker cannot move."


@pytest.mark.parametrize(
    ("kind", "capacity", "turn", "round_", "miles"),
    [
        ("camel", 3000, 150, 50, 30),
        ("draught_horse", 4500, 90, 30, 18),
        ("riding_horse", 3000, 240, 80, 48),
        ("war_horse", 4000, 120, 40, 24),
        ("mule", 3000, 120, 40, 24),
        ("pegasus", 3000, 240, 80, 48),
        ("pony", 2000, 210, 70, 42),
        ("unicorn", 2000, 240, 80, 48),
    ],
)
def test_an_animal_halves_its_speed_over_capacity_and_stops_over_twice_that(
    kind, capacity, turn, round_, miles
):
    assert dict(becmi.ask("animal", kind=kind, load=capacity)) == {
        "capacity": capacity,
        "feet_per_turn": turn,
        "feet_per_round": round_,
        "miles_per_day": miles,
    }
    loads = [0, capacity + 1, 2 * capacity, 2 * capacity + 1]
    expected = [turn, Fraction(turn, 2), Fraction(turn, 2), 0]
    assert [becmi.ask("animal", kind=kind, load=load).feet_per_turn for load in loads] == expected
    assert [becmi.loaded(becmi.bearer("Beast", kind, load)).rate for load in loads] == expected


@pytest.mark.parametrize(("load", "turn", "round_"), [(3000, 480, 160), (3001, 240, 80), (6001, 0, 0)])
def test_a_pegasus_flies_at_twice_its_ground_speed(load, turn, round_):
    result = becmi.ask("animal", kind="pegasus", load=load, flying=True)
    assert (result.feet_per_turn, result.feet_per_round) == (turn, round_)


def test_asking_a_camel_to_fly_changes_nothing():
    assert becmi.ask("animal", kind="camel", flying=True).feet_per_turn == 150


def test_half_speed_is_in_the_source_but_stopping_is_a_ruling():
    steps = becmi.answer("animal", kind="mule", load=7000).steps
    assert origin_of("half speed", steps) == "core"
    assert origin_of("does not move", steps) == "ruling"


def test_a_mule_makes_40_feet_a_round_with_a_note_of_the_printed_60():
    answer = becmi.answer("animal", kind="mule")
    assert answer.result.feet_per_round == 40
    assert [note.split("would give ")[-1] for note in answer.notes] == [
        "60 ft a round for “Encounter speed” (now 40 ft a round)."
    ]


def test_the_printed_mule_is_faster_only_by_the_round():
    answer = becmi.answer("animal", {"mule_round_rate": "printed"}, kind="mule")
    assert dict(answer.result) == {
        "capacity": 3000,
        "feet_per_turn": 120,
        "feet_per_round": 60,
        "miles_per_day": 24,
    }
    assert [note.split("would give ")[-1] for note in answer.notes] == [
        "40 ft a round for “Encounter speed” (now 60 ft a round)."
    ]


def test_the_printed_mule_is_halved_by_overload_too():
    assert becmi.ask("animal", {"mule_round_rate": "printed"}, kind="mule", load=3001).feet_per_round == 30


@pytest.mark.parametrize(("kind", "load", "feet"), [("war_horse", 0, 40), ("mule", 6001, 0)])
def test_there_is_no_note_where_the_mule_switch_changes_nothing(kind, load, feet):
    answer = becmi.answer("animal", {"mule_round_rate": "printed"}, kind=kind, load=load)
    assert (answer.result.feet_per_round, answer.notes) == (feet, [])
