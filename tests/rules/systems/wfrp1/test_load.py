import pytest

from tests.rules.helpers import wfrp1


def laden(load, **given):
    return wfrp1.ask("load", **{"movement": 4, "strength": 3, "toughness": 3, "load": load} | given)


@pytest.mark.parametrize(("carrier", "capacity"), [("human", 300), ("dwarf", 600), ("horse", 900)])
def test_dwarfs_carry_twice_and_horses_three_times_as_much(carrier, capacity):
    assert laden(0, carrier=carrier).capacity == capacity
    assert laden(capacity, carrier=carrier).movement == 4
    assert laden(capacity + 1, carrier=carrier).movement == 3


@pytest.mark.parametrize(("limit", "within", "beyond"), [(300, 4, 3), (350, 3, 2), (400, 2, 1), (450, 1, 0)])
def test_each_started_50_points_over_capacity_costs_one_movement(limit, within, beyond):
    assert laden(limit).movement == within
    assert laden(limit + 0.001).movement == beyond


def test_movement_never_goes_below_zero():
    assert laden(1_000_000).movement == 0
    assert laden(0, movement=0).movement == 0


def test_with_no_strength_any_load_is_too_much():
    assert laden(0, strength=0).movement == 4
    assert laden(1, strength=0).movement == 3


def test_a_body_weighs_by_strength_and_toughness_alone():
    assert laden(250, strength=3, toughness=4, carrier="dwarf").body == 700


@pytest.mark.parametrize(
    ("load", "sentence"),
    [
        (240, "The load is within capacity, with 60 points to spare."),
        (351, "The load is 51 points over capacity, and costs 2 M."),
    ],
)
def test_the_answer_says_how_far_over_or_under_the_load_is(load, sentence):
    assert wfrp1.answer("load", movement=4, strength=3, toughness=3, load=load).sentence == sentence


@pytest.mark.parametrize(
    ("type", "stats", "capacity", "movement"),
    [
        ("human", {"strength": 3, "movement": 4}, 300, 4),
        ("elf", {"strength": 3, "movement": 4}, 300, 4),
        ("halfling", {"strength": 2, "movement": 3}, 200, 3),
        ("dwarf", {"strength": 3, "movement": 3}, 600, 3),
        ("pony", {}, 600, 7),
        ("mule", {}, 600, 7),
        ("riding_horse", {}, 900, 8),
        ("warhorse", {}, 1500, 8),
        ("draft_horse", {}, 1200, 6),
    ],
)
def test_a_roster_entry_carries_as_its_kind_does(type, stats, capacity, movement):
    assert wfrp1.loaded(wfrp1.bearer("It", type, capacity, **stats)).rate == movement
    assert wfrp1.loaded(wfrp1.bearer("It", type, capacity + 1, **stats)).rate == movement - 1


def test_a_wfrp_mule_carrying_like_a_horse_is_a_ruling():
    assert "ruling" in [step.origin for step in wfrp1.loaded(wfrp1.bearer("Tam", "mule")).working()]
