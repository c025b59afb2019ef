from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin, Step
from rules.calculators.inputs import input_specs
from rules.encounters.features import FeatureKind
from rules.loads.gear import Stack, State
from rules.text.refusals import Refused
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import id_of, origin_of, system24


def panel(game, title):
    return next(panel for panel in game.system.screen if panel.title == title)


def duel(game, gap=30, **stats):
    return Fight(game).add("Ann", **stats).foe("Orc", gap)


def test_armour_and_pack_can_cost_differently_and_the_worse_counts():
    game = system24.with_tables(penalties={"medium_pack": 3, "heavy_pack": 4})
    answer = game.answer("move", armour="heavy", pack="medium")
    assert answer.result.mr == 3
    assert answer.steps[0] == Step(
        "MR 6, less 3 for a medium pack, leaves MR 3. The book has 2 for heavy armour.", Origin.HOUSE
    )
    assert game.answer("move", armour="heavy").steps[0].origin is Origin.CORE
    assert panel(game, "Movement Rate").tables[0].rows[2] == ["Medium", "armour −1, pack −3"]


def test_penalties_reach_the_roster_and_the_tracker():
    game = system24.with_tables(penalties={"medium_armour": 0, "leg_injury": 2})
    assert game.loaded(game.bearer("Ann", "human", armour="medium", leg_injuries=2)).rate == 2
    assert duel(game, armour="medium").offer("move-right")[0] == "6 points (30 ft)"


def test_a_pack_is_classed_by_the_tables_weights_when_it_is_taken_up_again():
    game = system24.with_tables(pack_weights={"light": 10, "medium": 25})
    ann = game.equipped("Ann", "human", Stack(1, 0, None, State.DROPPED, 1, 30_000, "pack", False))
    laden = ann.with_states({1: State.CARRIED})
    assert (game.loaded(ann).rate, laden.stats.pack, game.loaded(laden).rate) == (6, "heavy", 4)
    assert origin_of("The book has 20 and 40 lb.", laden.stats.working([])) is Origin.HOUSE


def test_sprinting_follows_its_table_in_the_calculator_and_the_tracker():
    game = system24.with_tables(sprinting={"bonus": 4, "stamina": 2})
    result = game.ask("move", techniques=["sprint"])
    assert (result.distance, result.stamina_cost) == (10, 2)
    fight = duel(game)
    fight.do("sprint-right", limit=Fraction(7))
    assert fight.marks("Ann") == ["MR 6", "Stamina 1", "Cannot Dodge", "3 points of movement left"]


def test_a_terrains_dc_reaches_the_check_its_choice_and_the_tracker():
    game = system24.with_tables(terrain_dcs={"rubble": {"dc": 24}})
    answer = game.answer("check", rank=0, terrain="rubble")
    assert answer.result.success_chance == Fraction(1, 144)
    assert origin_of("Rubble is DC 24. The book has DC 10.", answer.steps) is Origin.HOUSE
    for schema in (game.system.calculator("check").inputs, game.system.rounds.features[FeatureKind.ROUGH]):
        assert input_specs(schema)["terrain"].options["rubble"] == "Rubble (DC 24)"
    assert duel(game).place("rough", 1, 1, terrain="rubble").offer("move-right")[1] == "under 1% not to slip"


def test_the_contested_dc_reaches_breaking_away():
    game = system24.with_tables(contested_dc=10)
    assert game.ask("check", rank=0, defender_rank=2).dc == 12
    assert duel(game, gap=1).offer(f"break_away-{id_of('Orc')}")[0] == "DC 10"


def test_climbing_follows_its_tables():
    game = system24.with_tables(climbing_dcs={"rough_wall": {"dc": 2}}, climbing_speed="1/3")
    result = game.ask("climb", mr=6, rank=0, surface="rough_wall")
    assert (result.dc, result.distance) == (2, 2)
    surface = input_specs(game.system.rounds.features[FeatureKind.WALL])["surface"]
    assert surface.options["rough_wall"] == "A rough wall (DC 2)"
    assert duel(game).place("wall", 0).offer("climb-right") == ("2 of 3 points", "100% to climb")


def test_leaps_follow_their_table():
    game = system24.with_tables(leap_dcs=[{"up_to": 10, "dc": 6}, {"up_to": 40, "dc": 22}])
    assert [game.ask("leap", rank=0, feet=feet).dc for feet in (10, 30, 41)] == [6, 22, None]
    assert (
        duel(game, base_mr=8)
        .place("gap", 0, 8)
        .options()["leap-right"]
        .note.startswith("Athletics against DC 22.")
    )


def test_the_feet_in_a_point_decide_how_wide_a_gap_is():
    game = system24.with_tables(feet_per_point=6)
    assert game.answer("move").figure == "6 points, 36 ft"
    assert duel(game).place("gap", 0, 2).options()["leap-right"].note.startswith("Athletics against DC 14.")


def test_swimming_follows_its_table():
    game = system24.with_tables(swimming={"mr": 2, "calm_dc": 8, "heavy_burden": 5, "tow": 3})
    answer = game.answer("swim", rank=0, stamina=3, armour="heavy", carrying=True)
    assert (answer.result.mr, answer.result.pressure, answer.result.dc) == (2, 8, 16)
    assert origin_of("The book has 2 for heavy armour and 2 for the tow.", answer.steps) is Origin.HOUSE
    swim = duel(game, armour="heavy").place("water", 0, 5).options()["swim-right"]
    assert (swim.figure, swim.note) == ("2 points (10 ft)", "Athletics against DC 13.")


def test_a_journey_takes_the_tables_miles_unless_it_sets_its_own():
    game = system24.with_tables(miles_per_mr=5)
    ann, leg = game.bearer("Ann", "human"), game.leg("travel", miles=120)
    saved_before_the_change = system24.system.travel_options().model_dump()
    assert game.plan([ann], leg, **saved_before_the_change).travel_days == 4
    assert game.plan([ann], leg, miles_per_mr=4).travel_days == 5
    steps = game.answer("journey", mr=6, legs=[{"miles": 120}]).steps
    assert origin_of("The book has 4 miles a day.", steps) is Origin.HOUSE


def test_the_move_calculator_starts_from_the_campaigns_human():
    game = system24.with_tables(characters={"human": {"base_mr": 7}})
    assert game.ask("move").mr == 7
    assert input_specs(game.system.calculator("move").inputs)["base_mr"].help == "An unburdened human has 7."
    assert system24.with_tables(characters={"human": None}).ask("move").mr == 6


def test_the_screen_follows_the_types():
    game = system24.with_tables(
        mounts={"riding_horse": None, "warhorse": {"base_mr": 11}}, vessels={"punt": {"base_mr": 3}}
    )
    (types,) = panel(game, "Mounts, vehicles and vessels").tables
    assert (types.rows[0], types.rows[-1]) == (["Warhorse", "11", "400"], ["Punt", "3", "–"])


@pytest.mark.parametrize(
    ("table", "given", "cell"),
    [
        ("penalties", {"medium_pack": 3}, ("heavy_pack",)),
        ("swimming", {"light_burden": 2}, ("medium_burden",)),
        ("pack_weights", {"light": 40}, ("medium",)),
        ("leap_dcs", [{"up_to": 5, "dc": 8}, {"up_to": 5, "dc": 9}], (1, "up_to")),
        ("leap_dcs", [{"up_to": 5, "dc": 8}, {"up_to": 6, "dc": 7}], (1, "dc")),
    ],
)
def test_a_table_that_makes_no_sense_is_refused_at_the_cell(table, given, cell):
    with pytest.raises(Refused) as refusal:
        system24.with_tables(**{table: given})
    assert refusal.value.path == (table, *cell)
