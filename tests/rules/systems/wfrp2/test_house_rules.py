from fractions import Fraction

import pytest

from rules.text.refusals import Refused
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import wfrp2
from tests.rules.systems.wfrp1.test_house_rules import house_rules, panel

WALKER = {"movement": 4}
SHORT_FALLS = [{"up_to": 2, "damage": 1}, {"up_to": 5, "damage": 8}]


def day_of(hours, miles):
    return {"movement": 4, "hours_per_day": hours, "legs": [{"miles": miles}]}


@pytest.mark.parametrize(
    ("tables", "slug", "given", "figures", "said"),
    [
        (
            {"plate_cost": 2}, "move", {**WALKER, "plate": True}, {"movement": 2},
            "Plate armour costs 2 M: M 4 becomes M 2. The book has 1 M.",
        ),
        (
            {"plate_cost": 9}, "move", {**WALKER, "plate": True}, {"movement": 1},
            "Plate armour costs 9 M: M 4 becomes M 1. The book has 1 M.",
        ),
        (
            {"combat_moves": {"run": 4}}, "move", WALKER, {"run_yards": 32},
            "Move and Disengage cover M squares, Charge 2 × M and Run 4 × M. A square is 2 yards. "
            "The book has M squares, Charge 2 × M and Run 3 × M.",
        ),
        (
            {"combat_moves": {"difficult_terrain": 0.75}}, "move", {**WALKER, "difficult_terrain": True},
            {"move_yards": 6},
            "Difficult terrain multiplies Move and Disengage by ¾, rounding squares up, and rules out a Run. "
            "It does not shorten a Charge. The book has ½ × a Move.",
        ),
        (
            {"yards_a_minute": {"standard": 30}}, "move", WALKER, {"standard_yards_per_minute": 120},
            "In a minute out of combat, a character covers 30 × M yards, or 12 × M when hampered. "
            "The book has 24 × M yards, or 12 × M when hampered.",
        ),
        (
            {"miles_per_hour": {"4": {"standard": 3}}}, "journey", day_of(8, 48), {"travel_days": 2},
            "Leg 1: M 4 at standard pace is 3 mph. The book has 3½ mph.",
        ),
        (
            {"long_days": {"fresh_hours": 2, "lost_each_hour": 40}}, "journey", day_of(8, 49),
            {"travel_days": 5},
            "Leg 1: The 3rd hour is at 60% speed, the 4th at 20% and so on, "
            "so the day is worth 2.8 hours at full "
            "speed. The book has 8 hours.",
        ),
        (
            {"long_days": {"fresh_hours": 10}}, "journey", day_of(10, 70), {"travel_days": 2},
            "Leg 1: No hour of it is slower, so the day is worth 10 hours at full speed. "
            "The book has 9.7 hours.",
        ),
        (
            {"falling_damage": SHORT_FALLS}, "fall", {"yards": 4, "toughness_bonus": 3},
            {"damage": 8, "mean_wounds": Fraction(21, 2)},
            "The falling table gives Damage 8 for 4 yards. The book has Damage 5.",
        ),
        (
            {"highest_fall_damage": 40}, "fall", {"yards": 25, "toughness_bonus": 3}, {"damage": 40},
            "The falling table gives Damage 40 for 25 yards. The book has Damage 20.",
        ),
        (
            {"highest_fall_damage": 0}, "fall", {"yards": 25, "toughness_bonus": 3}, {"damage": 17},
            "The falling table gives Damage 17 for 25 yards. The book has Damage 20.",
        ),
    ],
)  # fmt: skip
def test_a_changed_table_changes_the_answer_and_marks_one_step(tables, slug, given, figures, said):
    answer = wfrp2.with_tables(**tables).answer(slug, **given)
    assert {name: getattr(answer.result, name) for name in figures} == figures
    assert house_rules(answer.steps) == [said]


@pytest.mark.parametrize(
    ("last", "column"), [({"up_to": 5, "damage": 9}, "up_to"), ({"up_to": 6, "damage": 7}, "damage")]
)
def test_a_falling_table_that_does_not_rise_is_refused_at_the_cell(last, column):
    with pytest.raises(Refused) as refusal:
        wfrp2.with_tables(falling_damage=[*SHORT_FALLS, last])
    assert refusal.value.path == ("falling_damage", 2, column)


def test_a_rolled_fall_follows_the_table():
    game = wfrp2.with_tables(falling_damage=SHORT_FALLS)
    assert game.roll("fall", 4, yards=4, toughness_bonus=3).sentence == "9 W lost."


def test_the_roster_follows_the_cost_of_plate_and_the_overload_step():
    game = wfrp2.with_tables(plate_cost=2, overload_step=100)
    elf = game.loaded(game.bearer("Ann", "elf", 390, plate=True, capacity=300))
    assert elf.rate == 2
    assert elf.bearer.stats.hindrance() == "Plate armour costs 2 M."


def test_the_screen_follows_the_types_of_transport():
    game = wfrp2.with_tables(mounts={"riding_horse": {"movement": 10}, "warhorse": None})
    (table,) = panel(game, "Load and transport").tables
    assert table.rows[:2] == [["Riding horse", "10", "9"], ["Draft horse", "6", "5½"]]


def test_time_underground_follows_the_yards_a_minute():
    assert wfrp2.with_tables(yards_a_minute={"hampered": 10}).system.delving.distance(4) == 400


def test_the_tracker_follows_the_moves_in_combat():
    game = wfrp2.with_tables(combat_moves={"move": 2, "least_charge": 12})
    fight = Fight(game).add("Ann", state={"initiative": 40}).foe("Orc", 10, state={"initiative": 30})
    assert fight.offer("move-left")[0] == "16 yards · half action"
    assert fight.why_not("charge_attack-right").startswith("A charge must cover 12 yards or more")
