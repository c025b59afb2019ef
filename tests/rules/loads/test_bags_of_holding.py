"""A BECMI bag of holding weighs 600 cn, whatever is in it, and holds 10,000."""

from fractions import Fraction

from rules.calculators.ruleset import BOOK
from rules.encounters.loads import droppable
from rules.importing.loads import item_load, loaded_bearers
from rules.interface.records import EntryRecord, ItemRecord, RosterRecord
from rules.loads.gear import Stack, State
from rules.loads.haul import Bag, share_out
from rules.loads.loot import piles_of
from rules.loads.worth import PricedStack
from rules.systems.system24.loads.burden import pack_class
from tests.rules.helpers import becmi

BAG = Stack(1, 0, None, State.CARRIED, 1, 600_000, capacity=10_000_000, has_weightless_contents=True)
ANN = becmi.bearer("Ann", "human")


def coins(quantity, inside=None, id=2):
    return Stack(id, 0, inside, State.CARRIED, quantity, 1000)


def haul(*stacks):
    return piles_of([PricedStack(stack, "Bag" if stack.capacity else "Gold", 1000) for stack in stacks])


def shares(outcome):
    return [
        (share.taker.name, share.bag, {loot.name: loot.quantity for loot in share.loot})
        for share in outcome.shares
    ]


def test_a_bag_that_the_group_has_takes_loot_up_to_its_capacity():
    group_speed = becmi.group_speed(becmi.equipped("Ann", "human", BAG, coins(4000, inside=1)))
    outcome = share_out(group_speed, haul(coins(7000)), keep=90)
    assert shares(outcome) == [("Ann", None, {"Gold": 200}), ("Ann", Bag(1), {"Gold": 6000})]
    assert (outcome.rate, outcome.weight_left) == (90, 800)


def test_a_riders_bag_takes_loot_too():
    ann = becmi.equipped("Ann", "human", BAG, on="Mule")
    outcome = share_out(becmi.group_speed(ann, becmi.bearer("Mule", "mule")), haul(coins(9000)))
    assert (outcome.rate, shares(outcome)) == (120, [("Ann", Bag(1), {"Gold": 9000})])


def test_a_bag_that_is_set_down_takes_nothing():
    ann = becmi.equipped("Ann", "human", BAG._replace(state=State.DROPPED))
    assert share_out(becmi.group_speed(ann), haul(coins(500)), keep=120).weight_left == 100


def test_a_bag_that_is_found_keeps_its_contents_and_is_filled_up():
    outcome = share_out(becmi.group_speed(ANN), haul(BAG, coins(4000, inside=1), coins(6000, id=3)))
    assert shares(outcome) == [("Ann", None, {"Bag": 1}), ("Ann", Bag(1, is_found=True), {"Gold": 6000})]
    assert (outcome.rate, outcome.left) == (90, [])


def test_a_bag_that_is_left_behind_counts_the_worth_of_its_contents_and_takes_nothing():
    found = haul(BAG, coins(4000, inside=1), coins(500, id=3))
    outcome = share_out(becmi.group_speed(ANN), found, keep=120)
    assert (outcome.weight_left, outcome.worth_left) == (700, 4101)


def test_a_full_bag_is_taken_before_loose_gold():
    found = haul(coins(800, id=3), BAG, coins(10_000, inside=1))
    assert shares(share_out(becmi.group_speed(ANN), found, keep=90)) == [
        ("Ann", None, {"Gold": 200, "Bag": 1})
    ]


def test_bags_that_share_their_contents_stay_together():
    found = haul(BAG._replace(quantity=2), coins(20_000, inside=1))
    outcome = share_out(becmi.group_speed(ANN, becmi.bearer("Bo", "human")), found)
    assert (outcome.rate, shares(outcome)) == (60, [("Ann", None, {"Bag": 2})])


def test_dropping_a_bag_in_an_encounter_sheds_only_its_own_weight():
    loads = droppable([BAG, coins(9000, inside=1)], {1: "Bag", 2: "Gold"})[0]
    assert [(load.name, load.quantity, load.weight) for load in loads] == [
        ("Bag", 1, Fraction(600)),
        ("Gold", 9000, 0),
    ]


def test_a_bag_in_a_pack_adds_only_its_own_weight_to_the_packs_class():
    pack = Stack(9, 0, None, State.CARRIED, 1, 2000, "pack")
    bag, lead = BAG._replace(inside=9, weight=15_000), coins(200, inside=1)
    assert pack_class([pack, bag, lead], BOOK) == "light"
    assert pack_class([pack, bag._replace(has_weightless_contents=False), lead], BOOK) == "heavy"


def test_an_import_counts_only_the_bags_own_weight():
    bag = ItemRecord("Bag", weight=600_000, is_container=True, has_weightless_contents=True)
    sack, gold = ItemRecord("Sack", weight=5000, inside=0), ItemRecord("Gold", 9000, 1000, inside=1)
    ann = EntryRecord("Ann", items=[bag, sack, gold])
    assert loaded_bearers(RosterRecord([ann]), becmi.system)[0].load == 600
    assert [item_load(item, ann) for item in ann.items] == [600, 0, 0]
