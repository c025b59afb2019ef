from fractions import Fraction

import pytest

from tests.rules.helpers import becmi, origin_of

PUBLISHED = {"evasion_table": "published"}
EVEN = {"equal_speed_at_sea": "even"}


def percent(party_size, pursuers, readings=None, **given):
    return 100 * becmi.ask("evasion", readings, party_size=party_size, pursuers=pursuers, **given).chance


@pytest.mark.parametrize(
    ("sizes", "pursuers", "inverted", "published"),
    [
        ((1, 4), (1,), 90, 50),
        ((1, 4), (2, 3), 70, 70),
        ((1, 4), (4, 500), 50, 90),
        ((5, 12), (1, 3), 70, 35),
        ((5, 12), (4, 8), 50, 50),
        ((5, 12), (9, 500), 35, 70),
        ((13, 24), (1, 6), 50, 25),
        ((13, 24), (7, 16), 35, 35),
        ((13, 24), (17, 500), 25, 50),
        ((25, 100_000), (1, 10), 35, 10),
        ((25, 100_000), (11, 30), 25, 25),
        ((25, 100_000), (31, 500), 10, 35),
    ],
)
def test_each_cell_of_the_evasion_table_holds_to_its_corners(sizes, pursuers, inverted, published):
    assert {percent(size, many) for size in sizes for many in pursuers} == {inverted}
    assert {percent(size, many, PUBLISHED) for size in sizes for many in pursuers} == {published}


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"cover": "wooded"}, 75),
        ({"cover": "featureless"}, 35),
        ({"twice_as_fast": "evaders"}, 75),
        ({"twice_as_fast": "pursuers"}, 25),
        ({"scouts": True}, 35),
        ({"cover": "wooded", "twice_as_fast": "pursuers", "scouts": True}, 35),
    ],
)
def test_cover_speed_and_scouts_shift_an_even_chance(given, expected):
    assert percent(6, 8, **given) == expected


def test_the_chance_stays_between_5_and_100_percent():
    assert percent(1, 1, cover="wooded") == 100
    assert percent(25, 31, scouts=True) == 5
    steps = becmi.answer("evasion", party_size=25, pursuers=31, scouts=True).steps
    assert origin_of("between 5% and 100%", steps) == "added"


def test_the_limits_apply_after_all_modifiers():
    assert percent(1, 1, cover="wooded", twice_as_fast="pursuers") == 90


def test_a_note_gives_the_other_tables_chance_only_where_it_differs():
    assert (
        becmi.answer("evasion", party_size=4, pursuers=1)
        .notes[0]
        .endswith("50% for “Chance to escape” (now 90%).")
    )
    assert (
        becmi.answer("evasion", PUBLISHED, party_size=4, pursuers=1)
        .notes[0]
        .endswith("90% for “Chance to escape” (now 50%).")
    )
    assert becmi.answer("evasion", party_size=4, pursuers=2).notes == []


@pytest.mark.parametrize(
    ("lead", "within", "beyond"), [(0, 80, 50), (30, 50, 40), (60, 40, 35), (90, 35, 25), (120, 25, 10)]
)
def test_a_faster_pursuer_at_sea_is_harder_to_lose(lead, within, beyond):
    assert 100 * becmi.ask("sea_evasion", pursuer_speed=60 + lead, evader_speed=60).chance == within
    assert 100 * becmi.ask("sea_evasion", pursuer_speed=60.5 + lead, evader_speed=60).chance == beyond


def test_equal_speed_at_sea_can_be_read_as_an_even_chance():
    assert (
        becmi.answer("sea_evasion", pursuer_speed=90, evader_speed=90)
        .notes[0]
        .endswith("50% for “Chance to escape” (now 80%).")
    )
    answer = becmi.answer("sea_evasion", EVEN, pursuer_speed=90, evader_speed=90)
    assert answer.result.chance == Fraction(1, 2)
    assert answer.notes[0].endswith("80% for “Chance to escape” (now 50%).")


@pytest.mark.parametrize("readings", [None, EVEN])
def test_a_slower_pursuer_is_lost_four_times_in_five_on_either_reading(readings):
    answer = becmi.answer("sea_evasion", readings, pursuer_speed=89, evader_speed=90)
    assert (answer.result.chance, answer.notes) == (Fraction(4, 5), [])
