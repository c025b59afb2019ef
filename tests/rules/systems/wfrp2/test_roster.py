from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin
from rules.loads.group_answers import answer_for_group, members
from rules.loads.group_speed import GroupSpeed
from rules.loads.stats import Kind
from rules.systems.wfrp2.system import WFRP2
from tests.rules.helpers import COMPANY, OTHERS, id_of, wfrp2


def mustered(slug, *bearers, **shared):
    who = members(wfrp2.party(*bearers), [bearer.id for bearer in bearers])
    return answer_for_group(WFRP2.calculator(slug), who, shared, {})


def test_load_slows_nobody_who_has_no_capacity():
    assert wfrp2.loaded(wfrp2.bearer("Ann", "human", 100_000)).rate == 4


@pytest.mark.parametrize(("load", "rate"), [(300, 4), (301, 3), (350, 3), (351, 2), (450, 1), (451, 0)])
def test_each_started_fifty_over_a_capacity_costs_one_movement(load, rate):
    assert wfrp2.loaded(wfrp2.bearer("Ann", "human", load, capacity=300)).rate == rate


@pytest.mark.parametrize(
    ("load", "stats", "rate"),
    [(0, {}, 3), (0, {"sturdy": True}, 4), (0, {"movement": 1}, 1), (301, {}, 2), (400, {}, 1)],
)
def test_plate_is_counted_once_on_the_roster_and_in_the_move_calculator(load, stats, rate):
    knight = wfrp2.bearer("Ann", "human", load, plate=True, capacity=300, **stats)
    (attempt,) = mustered("move", knight).attempts
    assert wfrp2.loaded(knight).rate == attempt.answer.result.movement == rate
    assert attempt.given.plate


def test_one_who_is_pinned_by_load_gets_no_move_back_from_plate():
    (attempt,) = mustered("move", wfrp2.bearer("Ann", "human", 401, plate=True, capacity=300)).attempts
    assert attempt.problem.startswith("Movement is outside these rules.")


def test_plate_is_named_as_the_reason_for_lagging():
    group_speed = wfrp2.group_speed(wfrp2.bearer("Ann", "human", plate=True), wfrp2.bearer("Bo", "human"))
    assert group_speed.explanation() == ["Ann is slowest.", "Plate armour costs 1 M."]
    assert group_speed.speed == ("M 3", "2½ mph, 6 yd a Move")


def test_transport_starts_from_the_first_editions_movement():
    kinds = [WFRP2.catalogues[kind].listings for kind in (Kind.MOUNT, Kind.VEHICLE, Kind.VESSEL)]
    assert [[listing.stats.movement for listing in kind.values()] for kind in kinds] == [
        [8, 8, 6, 7, 7],
        [6, 3, 4],
        [3, 4, 2, 5],
    ]


def test_a_vehicle_needs_a_team_and_is_never_faster_than_it():
    cart = wfrp2.bearer("Cart", "cart")
    assert wfrp2.loaded(cart).rate == 0
    assert wfrp2.loaded(cart, wfrp2.bearer("Tam", "mule", pulling="Cart")).rate == 6
    assert wfrp2.loaded(cart, wfrp2.bearer("Tam", "mule", pulling="Cart", movement=2)).rate == 2


def test_the_hurt_are_flagged():
    hurt = wfrp2.bearer("Ann", "human", wounds=11, wounds_lost=3)
    assert wfrp2.loaded(hurt).warnings() == ["Hurt: 8 of 11 W left."]


def test_each_falls_with_their_own_toughness():
    ann, tam = wfrp2.bearer("Ann", "human", toughness_bonus=5), wfrp2.bearer("Tam", "mule", toughness_bonus=8)
    assert mustered("fall", ann, tam, yards=3).anyone_fails == Fraction(9, 10)


def test_initiative_opens_with_the_characters_of_the_group_and_no_rolls():
    party = wfrp2.party(
        wfrp2.bearer("Ann", "human", agility=34),
        wfrp2.bearer("Tam", "mule"),
        wfrp2.bearer("Bo", "elf", agility=45, on="Tam"),
        wfrp2.bearer("Cy", "dwarf", group=OTHERS),
    )
    (ann,) = members(party, [id_of("Ann")])
    assert ann.known["combatants"] == [{"name": "Ann", "agility": 34}, {"name": "Bo", "agility": 45}]


@pytest.mark.parametrize("kind", Kind)
def test_every_type_can_be_carried_and_knows_its_personal_inputs(kind):
    for type in WFRP2.catalogues[kind].listings:
        bearer = wfrp2.bearer("It", type)
        (member,) = members(wfrp2.party(bearer), [bearer.id])
        assert bearer.stats.cargo_weight() > 0
        assert {step.origin for step in bearer.stats.working([])} == {Origin.RULING}
        for slug in bearer.stats.calculators():
            assert set(WFRP2.calculator(slug).personal or ()) <= member.known.keys()


def test_the_samples_knight_holds_back_a_journey_of_seven_and_a_half_days():
    bearers = {
        entry.name: wfrp2.sample_bearer(entry, group)
        for group, entries in enumerate(WFRP2.sample.groups.values(), COMPANY)
        for entry in entries
    }
    group_speed = GroupSpeed.of(wfrp2.party(*bearers.values()).leaders(COMPANY))
    assert group_speed.explanation() == ["Dame Ortrud is slowest.", "Plate armour costs 1 M."]
    legs = [
        wfrp2.leg(leg.leg.slug, vessel=bearers.get(leg.vessel), **dict(leg.leg)) for leg in WFRP2.sample.legs
    ]
    assert [leg.timing.days for leg in wfrp2.plan(bearers.values(), *legs).legs] == [2, 1.5, 1, 2.5, 0.5]


def test_the_screen_has_a_panel_for_every_calculator():
    assert {panel.calculator for panel in WFRP2.screen} - {""} == {
        calculator.slug for calculator in WFRP2.calculators
    }


@pytest.mark.parametrize(
    ("title", "row"),
    [
        ("A turn", ["Full", "Charge attack, Disengage, Swift attack"]),
        ("Moving in combat", ["5", "10", "20", "30", "6"]),
        ("Moving out of combat", ["3", "36", "72", "1¼", "2½"]),
        ("A day’s travel", ["10", "80%", "9.7 hours"]),
        ("Load and transport", ["Pony", "7", "6"]),
        ("Falling", ["Up to 12", "9"]),
    ],
)
def test_the_screens_tables_give_the_books_figures(title, row):
    (table,) = next(panel.tables for panel in WFRP2.screen if panel.title == title)
    assert row in [list(cells[: len(row)]) for cells in table.rows]
