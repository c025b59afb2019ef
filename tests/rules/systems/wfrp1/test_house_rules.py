from fractions import Fraction

import pytest
from pydantic import ValidationError

from rules.calculators.inputs import input_specs
from rules.text.refusals import Refused
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import wfrp1

WALKER = {"movement": 4}
LADEN = {"movement": 4, "strength": 3, "toughness": 3, "load": 340}
SWIMMER = {"movement": 3, "toughness": 3, "wounds": 7}
OWN_BOAT = {"vessels": {"yacht": {"name": "River yacht", "movement": 6, "driven_by": "sail"}, "barge": None}}


def house_rules(steps):
    return [step.text for step in steps if step.origin == "house rule"]


def panel(game, title):
    return next(panel for panel in game.system.screen if panel.title == title)


@pytest.mark.parametrize(
    ("tables", "slug", "given", "figures", "said"),
    [
        (
            {"paces": {"standard": 5}}, "pace", WALKER, {"yards_per_round": 20, "yards_per_turn": 120},
            "Standard pace is 5 × M: 20 yards a round. The book has 4 × M yards.",
        ),
        (
            {"paces": {"tiring": 30}}, "run", {**WALKER, "rounds": 3}, {"yards_by_round": [64, 34, 16]},
            "Each further round is 30 yards shorter, until it is down to standard pace. "
            "The book has a yard shorter, down to 4 × M.",
        ),
        (
            {"miles_per_hour": {"4": {"standard": 3}}}, "pace", WALKER, {"mph": 3},
            "M 4 at standard pace is 3 mph. The book has 3½ mph.",
        ),
        (
            {"difficult_ground_speed": 0.75}, "pace", {**WALKER, "difficult_ground": True},
            {"yards_per_round": 12, "mph": Fraction(21, 8)},
            "Difficult ground multiplies speed by ¾. The book has ½ × speed.",
        ),
        (
            {"obstacle_speed": 0.25}, "pace", {**WALKER, "obstacle": True}, {"yards_per_round": 4},
            "An obstacle multiplies this one round’s move by ¼. The book has ½ × the move.",
        ),
        (
            {"risk_test": {"base": 70}}, "risk", {}, {"pass_chance": Fraction(7, 10)},
            "A Risk test passes on a d100 roll of 70 or less. The book has 50 or less.",
        ),
        (
            {"risk_test": {"running_modifier": -25}}, "pace",
            {**WALKER, "pace": "running", "underground": True},
            {"pass_chance": Fraction(1, 4)},
            "A Risk test at −25 passes on a d100 roll of 25 or less. The book has 40 or less.",
        ),
        (
            {"risk_test": {"wound_die": 6}}, "risk", {}, {"mean_wounds": Fraction(7, 4)},
            "Each failure costs D6 W; armour does not help. The book has D3.",
        ),
        (
            {"capacity": {"human": 120}}, "load", LADEN, {"capacity": 360, "movement": 4},
            "Capacity is S 3 × 120: 360 points. The book has 100 × S.",
        ),
        (
            {"overload_step": 20}, "load", LADEN, {"movement": 2},
            "A carrier loses 1 M for every 20 points over capacity, rounding up. The book has 50 points.",
        ),
        (
            {"body_weight": 50}, "load", LADEN, {"body": 300},
            "A creature that is carried weighs (S + T) × 50 points. The book has (S + T) × 100.",
        ),
        (
            {"current_and_wind": {"current": 50}}, "transport",
            {"kind": "sailing_ship", "current": "with", "wind": "against"}, {"yards_per_round": 25},
            "A current adds or takes off 50%, and the wind 25%, which gives 1¼ × the usual speed. "
            "The book has × 1.",
        ),
        (
            {"mounts": {"pony": {"movement": 9}}}, "transport", {"kind": "pony"},
            {"yards_per_round": 36, "mph": 8},
            "It has M 9. The book has M 7.",
        ),
        (
            OWN_BOAT, "transport", {"kind": "yacht", "wind": "with"}, {"yards_per_round": 30},
            "It has M 6. The book has no river yacht.",
        ),
        (
            {"swimming": {"speed": 0.5}}, "swim", SWIMMER, {"yards_per_round": 3},
            "Only those with the Swim skill can swim. They move at ½ × cautious pace. "
            "The book has ⅔ × cautious pace.",
        ),
        (
            {"swimming": {"hazard_modifier": 0}}, "swim", {**SWIMMER, "hazardous": True},
            {"afloat_chance": Fraction(1, 2)},
            "The hazard calls for a Risk test at 0, with 50% to pass. The book has +20: 70%.",
        ),
        (
            {"swimming": {"armour_modifier": -20}}, "swim", {**SWIMMER, "armour_points": 2},
            {"afloat_chance": Fraction(1, 10)},
            "The weight calls for a Risk test at −40, with 10% to pass. The book has −20: 30%.",
        ),
        (
            {"falling": {"fall_factor": 3}}, "fall", {"yards": 3}, {"mean_wounds": Fraction(11, 2)},
            "The height, rounded up and multiplied by 3 for a fall, counts as 9 yards. "
            "The book has 2 × its height.",
        ),
        (
            {"falling": {"acrobatics": 5}}, "fall", {"yards": 3, "acrobatics": True}, {"unhurt_chance": 1},
            "The Wounds lost are 6 − (D6 + 5 for Acrobatics). Armour and Toughness do not help. "
            "The book has D6 + 2.",
        ),
        (
            {"falling": {"drop_in_six": 1}}, "fall", {"yards": 10}, {"drop_chance": Fraction(1, 6)},
            "1 in 6 of those who are hurt drop what they hold. The book has 3 in 6.",
        ),
        (
            {"leaping": {"yards_per_movement": 3}}, "leap", {**WALKER, "gap_yards": 4}, {"min_yards": 6},
            "At M 4, a leap is 3 × 4 − 1D6 yards, and never under 1 yard. The book has 2 × M yards.",
        ),
        (
            {"abseiling": {"yards_per_test": 5}}, "climb", {**WALKER, "yards": 20, "surface": "abseil"},
            {"risk_tests": 5},
            "Abseiling descends 20 yards a round, with an extra Risk test for each full 5 yards. "
            "The book has 10 yards.",
        ),
        (
            {"paces": {"cautious": 3}}, "climb", {**WALKER, "yards": 12}, {"rounds": 2},
            "Cautious pace is 3 × M yards a round. The book has 2 × M yards.",
        ),
        (
            {"flyers": {"swooper": {"level_most": 50}}}, "flight", {"horizontal_yards": 40}, {"legal": True},
            "While staying level, a swooper flies 12–50 yards forward in a round. The book has 12–32 yards.",
        ),
        (
            {"flyers": {"swooper": {"most_climb": 30}}}, "flight", {"horizontal_yards": 8, "climb_yards": 30},
            {"legal": True},
            "In a round, a swooper can climb 30 yards or dive 20. The book has 20 and 20.",
        ),
        (
            {"group_yards": 10}, "groups", {"positions_yards": [0, 9, 20]}, {"groups": [[0, 1], [2]]},
            "Neighbours within 10 yards of each other belong to one group. The book has 4 yards.",
        ),
    ],
)  # fmt: skip
def test_a_changed_table_changes_the_answer_and_marks_one_step(tables, slug, given, figures, said):
    answer = wfrp1.with_tables(**tables).answer(slug, **given)
    assert {name: getattr(answer.result, name) for name in figures} == figures
    assert house_rules(answer.steps) == [said]


@pytest.mark.parametrize(
    ("tables", "path"),
    [
        ({"paces": {"running": 3}}, ("paces", "running")),
        ({"miles_per_hour": {"5": {"standard": 3}}}, ("miles_per_hour", "5", "standard")),
        ({"miles_per_hour": {"20": {"cautious": 19}}}, ("miles_per_hour", "20", "standard")),
        ({"flyers": {"lander": {"diving_most": 20}}}, ("flyers", "lander", "diving_most")),
    ],
)
def test_figures_that_make_no_sense_are_refused_at_the_cell(tables, path):
    with pytest.raises(Refused) as refusal:
        wfrp1.with_tables(**tables)
    assert refusal.value.path == path


def test_a_change_marks_no_step_that_does_not_rest_on_it():
    game = wfrp1.with_tables(capacity={"dwarf": 250}, risk_test={"running_modifier": 0})
    assert house_rules(game.answer("load", **LADEN).steps) == []
    assert house_rules(game.answer("pace", movement=4, underground=True).steps) == []


def test_a_roll_follows_the_risk_table():
    game = wfrp1.with_tables(risk_test={"base": 30, "wound_die": 6})
    assert game.roll("risk", 31, 6).sentence == "1 test failed: 6 W lost."


def test_the_roster_follows_capacity_the_overload_step_and_bodies():
    game = wfrp1.with_tables(capacity={"horse": 200}, overload_step=100, body_weight=110)
    horse = game.loaded(game.bearer("Bess", "riding_horse", 100), game.bearer("Ann", "human", on="Bess"))
    assert (horse.load, horse.rate) == (760, 6)


def test_a_planned_leg_follows_speeds_difficult_ground_and_the_risk_table():
    game = wfrp1.with_tables(
        miles_per_hour={"4": {"cautious": 2}}, difficult_ground_speed=0.25, risk_test={"base": 80}
    )
    plan = game.plan([game.bearer("Ann", "human")], game.leg("travel", miles=12, difficult_ground=True))
    assert plan.travel_days == 3
    assert [hazard.chance for hazard in plan.legs[0].timing.hazards] == [Fraction(1, 5)]


def test_a_journey_can_go_by_a_campaigns_own_boat_but_not_by_one_that_is_removed():
    game = wfrp1.with_tables(**OWN_BOAT)
    assert game.ask("journey", legs=[{"miles": 105, "transport": "yacht", "wind": "with"}]).travel_days == 2
    with pytest.raises(ValidationError, match="Choose one of"):
        game.ask("journey", legs=[{"miles": 105, "transport": "barge"}])


def test_the_wind_is_asked_for_whatever_has_a_sail():
    specs = input_specs(wfrp1.with_tables(**OWN_BOAT).system.calculator("transport").inputs)
    assert specs["wind"].when == {"kind": ["small_sailing_boat", "sailing_ship", "yacht"]}


def test_a_mount_and_a_boat_with_one_key_are_both_offered():
    game = wfrp1.with_tables(mounts={"barge": {"movement": 9}})
    assert [game.ask("transport", kind=kind).movement for kind in ("barge", "vessel:barge")] == [9, 2]


def test_a_boat_that_makes_no_headway_is_refused():
    game = wfrp1.with_tables(current_and_wind={"current": 60, "wind": 60})
    leg = {"miles": 5, "transport": "sailing_ship", "current": "against", "wind": "against"}
    with pytest.raises(ValidationError, match="makes no headway"):
        game.ask("journey", legs=[leg])


def test_the_screen_lists_a_campaigns_own_transport():
    (table,) = panel(wfrp1.with_tables(**OWN_BOAT), "Transport").tables
    assert table.rows[-2:] == [["Sailing ship", "5", "20", "4½"], ["River yacht", "6", "24", "5¼"]]
    assert "Barge" not in [row[0] for row in table.rows]


def test_a_changed_speed_is_not_starred_as_rebuilt():
    (table,) = panel(wfrp1.with_tables(miles_per_hour={"4": {"standard": 3}}), "Miles per hour").tables
    assert table.rows[3] == ["4", "1¾*", "3", "14¼"]


def test_time_underground_follows_the_paces_and_the_risk_table():
    delving = wfrp1.with_tables(paces={"cautious": 3}, risk_test={"base": 70}).system.delving
    assert delving.distance(4) == 720
    assert delving.paces["running"].note == "Each round takes a Risk test at 60%."


def test_the_tracker_follows_paces_rough_ground_and_the_risk_table():
    game = wfrp1.with_tables(paces={"standard": 6}, difficult_ground_speed=0.25, risk_test={"base": 80})
    assert Fight(game).add("Ann").place("rough", 4, 100).offer("standard-right") == ("9 yards", "80% unhurt")


def test_the_tracker_follows_obstacles():
    fight = Fight(wfrp1.with_tables(obstacle_speed=0.75)).add("Ann").place("door", 2)
    assert fight.offer("standard-right") == ("12 yards", "50% unhurt")


def test_the_tracker_follows_swimming():
    game = wfrp1.with_tables(swimming={"speed": 1, "hazard_modifier": 40})
    fight = Fight(game).add("Ann", 1, can_swim=True).place("water", 0, 50, hazardous=True)
    assert fight.offer("swim-right") == ("8 yards", "90% to stay afloat")


def test_the_tracker_follows_leaping_and_the_run_up():
    game = wfrp1.with_tables(leaping={"yards_per_movement": 3, "run_up": 5})
    assert Fight(game).add("Ann", 5).place("gap", 10, 9).offer("leap-right") == ("9 yards", "50% to clear")


def test_the_tracker_follows_flyers():
    game = wfrp1.with_tables(flyers={"lander": {"level_most": 45}})
    fight = Fight(game).add("Ann", flyer="lander", state={"height": 10})
    assert fight.offer("level-right") == ("45 yards", "")
