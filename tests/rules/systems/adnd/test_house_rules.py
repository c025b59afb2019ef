from fractions import Fraction

import pytest

from rules.calculators.calculator import Origin, Step
from rules.calculators.inputs import input_specs
from rules.importing import opening
from rules.importing.gear.reader import GearReader
from rules.loads.gear import Stack, State
from rules.loads.haul import share_out
from rules.loads.loot import Loot
from rules.text.refusals import Refused
from tests.rules.encounters.scenes import Fight
from tests.rules.helpers import adnd, origin_of

LONG_RUNS = [
    {"rate": 12, "acting": 2, "moving": 6, "running": 10},
    {"rate": 3, "acting": 1, "moving": 1, "running": 2},
]


def panel(game, title):
    return next(panel for panel in game.system.screen if panel.title == title)


def worn(id, armour):
    return Stack(id, 0, None, State.WORN, 1, 10_000, armour, False)


def test_an_armours_rate_changes_the_answer_and_is_marked():
    game = adnd.with_tables(armour_rates={"plate": {"rate": 9}})
    answer = game.answer("rate", armour="plate")
    assert answer.result.rate == 9
    assert answer.steps[0] == Step("Anyone in plate mail moves at 9″. The book has 6″.", Origin.HOUSE)
    assert game.answer("rate", armour="chain").steps[0].origin is Origin.CORE


def test_the_slowest_armour_worn_goes_by_the_table():
    game = adnd.with_tables(armour_rates={"leather": {"rate": 5}})
    ann = game.equipped("Ann", "human", worn(1, "plate"), worn(2, "leather"))
    assert (ann.stats.armour, game.loaded(ann).rate) == ("leather", 5)


def test_magic_never_slows_an_armour():
    game = adnd.with_tables(armour_rates={"elfin_chain": {"rate": 15}})
    assert game.ask("rate", armour="elfin_chain", magic_armour=True).rate == 15


def test_a_renamed_armour_is_so_called_in_choices_and_sentences():
    game = adnd.with_tables(armour_rates={"ring": {"name": "Brigandine"}})
    assert input_specs(game.system.calculator("rate").inputs)["armour"].options["ring"] == "Brigandine"
    assert game.bearer("Ann", "human", armour="ring").stats.hindrance() == "Anyone in Brigandine moves at 9″."


@pytest.mark.parametrize("written", ["Brigandine", "ring"])
def test_a_sheet_can_name_a_renamed_armour(written):
    reader = GearReader(adnd.with_tables(armour_rates={"ring": {"name": "Brigandine"}}).system)
    roster = opening.read(opening.open_file(f"Name,Armour\nAnn,{written}".encode()), reader)
    assert roster.entries[0].overrides == {"armour": "ring"}


@pytest.mark.parametrize(
    ("cause", "given"),
    [
        ("swift", {"character_class": "monk"}),
        ("magic", {"armour": "plate", "magic_armour": True}),
        ("silent", {"character_class": "thief", "moving_silently": True}),
        ("silent_in_boots", {"character_class": "thief", "moving_silently": True, "elven_boots": True}),
        ("encumbered", {"encumbered": True}),
    ],
)
def test_each_other_rate_can_be_changed(cause, given):
    answer = adnd.with_tables(other_rates={cause: 7}).answer("rate", **given)
    assert (answer.result.rate, origin_of("moves at 7″", answer.steps)) == (7, Origin.HOUSE)


def test_faster_monks_do_not_make_clothing_a_hindrance():
    assert adnd.with_tables(other_rates={"swift": 18}).bearer("Ann", "human").stats.hindrance() == ""


def test_the_encumbered_rate_reaches_mounts():
    game = adnd.with_tables(other_rates={"encumbered": 6})
    assert game.loaded(game.bearer("Mule", "mule", 600)).rate == 6


def test_a_haul_costs_nothing_to_one_whose_armour_is_as_slow_as_encumbrance():
    def coins_left(game):
        group = game.group_speed(game.bearer("Ann", "human", 100, armour="plate"))
        return share_out(group, [Loot("Ingot", 10, 1000, 0)], keep=group.rate).weight_left

    assert coins_left(adnd) == 6
    assert coins_left(adnd.with_tables(armour_rates={"plate": {"rate": 3}})) == 0


@pytest.mark.parametrize(
    ("hexes", "figure"), [(2, "Move and strike"), (6, "Move only"), (7, "44% to fall"), (11, "Too far")]
)
def test_every_move_between_moving_and_running_is_a_run(hexes, figure):
    answer = adnd.with_tables(combat_moves=LONG_RUNS).answer(
        "combat_move", rate=12, hexes=hexes, dexterity=14
    )
    assert answer.figure == figure
    assert origin_of("10 at a run. The book has 3, 4 and 5.", answer.steps) is Origin.HOUSE


def test_the_tracker_follows_the_combat_moves():
    fight = Fight(adnd.with_tables(combat_moves=LONG_RUNS)).add("Ann", dexterity=14).foe("Orc", 30)
    assert fight.offer("running-right") == ("10 hexes (33⅓ ft)", "56% not to fall")
    fight.do("running-right", 1, 1, 1, 1, limit=Fraction(8))
    assert fight["Ann"].at == 8


def test_turning_around_can_be_free():
    game = adnd.with_tables(turning_hexes=0)
    assert game.ask("combat_move", rate=12, hexes=3, dexterity=10, turn_around=True).can_act
    fight = Fight(game).add("Ann").foe("Orc", 30)
    assert fight.offer("acting-left")[0] == "4 hexes (13⅓ ft)"
    assert fight.do("turn-left") == "Ann: Turns around."


@pytest.mark.parametrize(("column", "figure"), [("rate", 12), ("moving", 0), ("running", 1)])
def test_combat_moves_that_make_no_sense_are_refused_at_the_cell(column, figure):
    with pytest.raises(Refused) as refusal:
        adnd.with_tables(combat_moves=[LONG_RUNS[0], LONG_RUNS[1] | {column: figure}])
    assert refusal.value.path == ("combat_moves", 1, column)


def test_miles_for_an_inch_reach_the_calculators_the_roster_and_a_plan():
    game = adnd.with_tables(miles_per_inch=2)
    ann = game.bearer("Ann", "human", armour="chain")
    assert game.ask("rate", armour="chain").miles_per_day == 18
    assert game.loaded(ann).speed.detail == "90 ft a round, 18 miles a day"
    assert game.plan([ann], game.leg("travel", miles=36)).travel_days == 2
    steps = game.answer("journey", rate=9, legs=[{"miles": 36}]).steps
    assert origin_of("18 miles a day. The book has 1 mile a day for an inch.", steps) is Origin.HOUSE


def test_a_longer_march_is_more_than_a_barbarian_can_keep_up():
    game = adnd.with_tables(marching_hours=10)
    assert game.bearer("Ann", "human", character_class="barbarian").stats.steady(Fraction(15)) == 12
    steps = game.answer("endurance", hours=1, constitution=10).steps
    assert steps[-1] == Step("Each inch of movement rate is 0.1 mph. The book has ⅛ mph.", Origin.HOUSE)


def test_the_steady_rate_holds_walkers_on_a_journey():
    game = adnd.with_tables(steady_rate=10)
    plan = game.plan([game.bearer("Ann", "human")], game.leg("travel", miles=30))
    assert plan.travel_days == 3
    assert origin_of("a steady 10″. The book has a steady 12″.", plan.legs[0].steps) is Origin.HOUSE


def test_endurance_hours_change_the_checks():
    game = adnd.with_tables(endurance={"usual_hours": 3, "barbarian_hours": 12, "rest_hours": 1})
    assert game.ask("endurance", hours=5, constitution=10).checks == 2
    assert (
        game.ask("endurance", hours=5, constitution=10, barbarian=True, max_hp=10, damage=5).safe_hours == 6
    )
    assert game.roll("endurance", 1, 1, 1, hours=5, constitution=0).sentence.endswith("rest for 1 hour.")


def test_recovery_changes_the_miles_made_in_bursts():
    game = adnd.with_tables(endurance={"walking_hours": 1, "walking_rate": 9, "sleeping_hours": 1})
    (choices,) = game.answer("endurance", hours=8, constitution=10).tables
    assert [row[1] for row in choices.rows] == ["12", "12", "7½", "15"]


def test_a_check_can_be_on_a_d20():
    game = adnd.with_tables(ability_checks={"dice": 1, "sides": 20})
    assert game.ask("combat_move", rate=12, hexes=5, dexterity=15).fall_chance == Fraction(1, 4)
    assert game.roll("combat_move", 16, rate=12, hexes=5, dexterity=15).failed


def test_the_screen_lists_a_new_rate_in_its_place():
    (rates,) = panel(adnd.with_tables(armour_rates={"padded": {"rate": 10}}), "Movement rates").tables
    assert rates.rows[2] == ("10″", "padded armour")


def test_the_screen_follows_the_types():
    game = adnd.with_tables(
        mounts={"riding_horse": None, "light_warhorse": {"rate": 21}},
        vessels={"punt": {"rate": 5, "capacity": 700}},
    )
    mounts, _, vessels = panel(game, "Mounts, vehicles and vessels").tables
    assert mounts.rows[0] == ("Light warhorse", "21″", "500 lb")
    assert vessels.rows[-1] == ("Punt", "5″", "700 lb")
