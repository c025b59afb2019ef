from fractions import Fraction

import pytest

from tests.rules.helpers import origin_of, system24

SWIMMER = {"rank": 0, "stamina": 3}


def swim(**given):
    return system24.ask("swim", **SWIMMER | given)


def changes(outcome):
    return [(effect.stat, effect.change, effect.optional) for effect in outcome.effects]


@pytest.mark.parametrize("given", [{}, {"armour": "medium", "pack": "medium"}, {"stamina": -4}, {"dc": 20}])
def test_easy_swimming_takes_no_roll(given):
    result = swim(**given)
    assert result.mr == 1
    assert result.check_needed is False
    assert result.success_chance == 1
    assert not system24.roll("swim", **SWIMMER | given).failed


@pytest.mark.parametrize(
    ("given", "pressure", "ways"),
    [
        ({"under_pressure": True}, 0, 108),
        ({"under_pressure": True, "armour": "light", "tow_pressure": 9}, 0, 108),
        ({"under_pressure": True, "armour": "medium", "pack": "medium"}, 1, 99),
        ({"under_pressure": True, "stamina": -2}, 2, 89),
        ({"under_pressure": True, "dc": 13}, 0, 78),
        ({"armour": "heavy", "pack": "medium"}, 2, 89),
        ({"pack": "heavy"}, 2, 89),
        ({"carrying": True}, 2, 89),
        ({"carrying": True, "tow_pressure": 4}, 4, 66),
        ({"carrying": True, "double_pressure": True}, 2, 66),
        ({"rounds_without_air": 3}, 0, 108),
        ({"rounds_without_air": 4}, 1, 99),
        ({"armour": "medium", "carrying": True, "rounds_without_air": 5}, 5, 55),
    ],
)
def test_hard_swimming_is_athletics_against_ten_plus_pressure(given, pressure, ways):
    result = swim(**given)
    assert result.check_needed is True
    assert result.pressure == pressure
    assert result.success_chance == Fraction(ways, 144)


def test_a_roll_that_the_gm_did_not_call_for_is_a_ruling():
    assert origin_of("must always roll", system24.answer("swim", **SWIMMER, pack="heavy").steps) == "ruling"


@pytest.mark.parametrize(("face", "failed"), [(1, True), (11, False)])
def test_rounds_without_air_cost_stamina_however_the_roll_goes(face, failed):
    assert swim(rounds_without_air=5).stamina == -2
    outcome = system24.roll("swim", face, face, **SWIMMER, rounds_without_air=5)
    assert outcome.failed is failed
    assert changes(outcome) == [("stamina", -5, False)]


@pytest.mark.parametrize(
    ("given", "dc", "ways"),
    [
        ({}, 8, 123),
        ({"surface": "rough_wall"}, 12, 89),
        ({"surface": "slick"}, 16, 45),
        ({"surface": "overhang"}, 18, 28),
        ({"surface": "overhang", "dc": 10}, 10, 108),
        ({"dc": 0}, 0, 144),
    ],
)
def test_a_climb_takes_its_dc_from_the_surface_or_the_gm(given, dc, ways):
    result = system24.ask("climb", mr=6, rank=0, **given)
    assert (result.dc, result.success_chance) == (dc, Fraction(ways, 144))


def test_a_climb_goes_at_half_mr_unrounded_or_in_full_on_fixed_gear():
    assert system24.ask("climb", mr=5, rank=0).distance == Fraction(5, 2)
    assert system24.ask("climb", mr=5, rank=0, fixed_gear=True).distance == 5


@pytest.mark.parametrize(
    ("feet", "dc", "beyond"),
    [(5, 8, 10), (8, 10, 12), (10, 12, 14), (12, 14, 16), (15, 16, 18), (20, 18, 20), (25, 20, None)],
)
def test_a_little_past_each_length_of_leap_is_harder(feet, dc, beyond):
    assert system24.ask("leap", rank=0, feet=feet).dc == dc
    assert system24.ask("leap", rank=0, feet=feet + 0.01).dc == beyond


def test_nobody_leaps_past_twenty_five_feet_unless_the_gm_sets_a_dc():
    assert system24.ask("leap", rank=6, feet=26).success_chance == 0
    assert system24.roll("leap", rank=6, feet=26).failed
    assert system24.ask("leap", rank=6, feet=26, dc=24).success_chance == Fraction(1, 36)


def test_a_heavy_pack_must_come_off_before_a_leap():
    answer = system24.answer("leap", rank=2, feet=9, pack="heavy")
    assert (answer.result.success_chance, answer.sentence) == (0, "A heavy pack rules out leaping.")
    assert answer.notes[0].endswith("Without it, the chance is 79%.")
    assert system24.ask("leap", rank=2, feet=9, pack="medium").success_chance == Fraction(79, 100)


@pytest.mark.parametrize(("slug", "given"), [("climb", {"mr": 6}), ("leap", {"feet": 5})])
def test_a_failed_climb_or_leap_offers_a_leg_injury(slug, given):
    assert changes(system24.roll(slug, 3, 4, rank=0, **given)) == [("leg_injuries", 1, True)]
    assert changes(system24.roll(slug, 4, 4, rank=0, **given)) == []


@pytest.mark.parametrize(
    ("slug", "given"),
    [
        ("climb", {"mr": 0}),
        ("leap", {"feet": 5, "immobilized": True}),
        ("swim", {"stamina": 3, "immobilized": True}),
    ],
)
def test_the_immobilised_cannot_climb_leap_or_swim(slug, given):
    answer, outcome = system24.answer(slug, rank=6, **given), system24.roll(slug, rank=6, **given)
    assert (answer.result.success_chance, answer.mishap) == (0, 1)
    assert outcome.failed is True
    assert changes(outcome) == []
