"""A BECMI walker makes 120 ft a turn up to 400 cn, and 90 up to 800. A human's body is 1,500 cn."""

from itertools import count

from rules.loads.advice.moves import Handover
from rules.loads.advice.search import advise
from rules.loads.gear import Stack, State, to_thousandths
from rules.loads.worth import PricedStack
from tests.rules.helpers import adnd, becmi, id_of, system24, wfrp1, wfrp2
from tests.rules.loads.advice_worlds import World

_ids = count(1)
ANN, BO, CY = (becmi.bearer(name, "human") for name in ("Ann", "Bo", "Cy"))
MULE = becmi.bearer("Mule", "mule")  # 120 ft up to 3,000 cn
HORSE = becmi.bearer("Horse", "riding_horse")  # 240 ft up to 3,000 cn


def has(owner, name, weight, quantity=1, *, worth=0, state=State.CARRIED, inside=None):
    stack = Stack(
        next(_ids), id_of(owner), inside and inside.stack.id, state, quantity, to_thousandths(weight)
    )
    return PricedStack(stack, name, to_thousandths(worth))


def wears(owner, weight):
    return has(owner, "Armour", weight, state=State.WORN)


def advised(bearers, *things, **options):
    world = World({bearer.id: bearer for bearer in bearers}, {thing.stack.id: thing for thing in things})
    group_advice = advise(world.group_speed(), things, **options)
    for advice in group_advice.advice:
        assert world.following(advice.moves).group_speed().rate == advice.rate
    return group_advice


def plans(advice):
    """Each rate, with (how many, what, to whom) for a thing and (who, on what) for a rider or an animal."""

    def brief(move):
        if isinstance(move, Handover):
            return move.quantity, move.name, move.taker and move.taker.name
        return move.who.name, move.new and move.new.name

    return {suggestion.rate: {*map(brief, suggestion.moves)} for suggestion in advice}


def test_only_as_much_of_a_stack_moves_as_must_and_a_pack_animal_takes_it():
    group_advice = advised(
        [ANN, BO, MULE],
        wears("Ann", 350),
        has("Ann", "Silver", 1, 62),
        has("Ann", "Shield", 100, state=State.STORED),
    )
    assert plans(group_advice.advice) == {120: {(12, "Silver", "Mule")}}


def test_of_the_things_that_would_do_the_lightest_moves():
    group_advice = advised([ANN, BO], wears("Ann", 200), has("Ann", "Rope", 50), has("Ann", "Tent", 180))
    assert plans(group_advice.advice) == {120: {(1, "Rope", "Bo")}}


def test_all_who_are_tied_for_slowest_are_relieved_at_once():
    group_advice = advised([ANN, BO, MULE], has("Ann", "Gold", 1, 410), has("Bo", "Silver", 1, 430))
    assert plans(group_advice.advice) == {120: {(10, "Gold", "Mule"), (30, "Silver", "Mule")}}


def test_a_stack_is_split_where_nobody_has_room_for_enough_of_it():
    group_advice = advised([ANN, BO, CY], has("Ann", "Gold", 1, 500), wears("Bo", 340), wears("Cy", 350))
    assert plans(group_advice.advice) == {120: {(60, "Gold", "Bo"), (40, "Gold", "Cy")}}


def test_two_swap_things_sooner_than_leave_one():
    group_advice = advised(
        [ANN, BO], wears("Ann", 330), has("Ann", "Shield", 100), wears("Bo", 290), has("Bo", "Sword", 60)
    )
    assert plans(group_advice.advice) == {120: {(1, "Shield", "Bo"), (1, "Sword", "Ann")}}


def test_a_full_container_moves_as_one():
    pack = has("Ann", "Pack", 20)
    inside = [has("Ann", name, 50, inside=pack) for name in ("Rope", "Pot")]
    (advice,) = advised([ANN, BO], wears("Ann", 390), pack, *inside).advice
    (move,) = advice.moves
    assert (move.name, move.weight, move.contents) == ("Pack", 120_000, ("Rope", "Pot"))


def test_a_container_stays_with_the_kept_thing_in_it_but_its_other_contents_may_go():
    pack = has("Ann", "Pack", 20)
    book, rope = has("Ann", "Book", 60, state=State.KEPT, inside=pack), has("Ann", "Rope", 50, inside=pack)
    assert plans(advised([ANN, BO], wears("Ann", 320), pack, book, rope).advice) == {120: {(1, "Rope", "Bo")}}
    assert advised([ANN, BO], wears("Ann", 330), pack, book, rope).advice == []


def test_what_is_in_a_kept_container_is_kept_and_what_is_in_a_worn_one_is_not():
    for state, expected in ((State.KEPT, {}), (State.WORN, {120: {(10, "Gold", "Bo")}})):
        purse = has("Ann", "Purse", 10, state=state)
        assert plans(advised([ANN, BO], purse, has("Ann", "Gold", 1, 400, inside=purse)).advice) == expected


def test_a_walker_rides_and_the_mount_hands_on_gear_to_make_room():
    group_advice = advised([ANN, BO, MULE], wears("Ann", 500), has("Mule", "Grain", 100, 12))
    assert plans(group_advice.advice) == {120: {("Ann", "Mule"), (2, "Grain", "Bo")}}


def test_a_riders_gear_weighs_on_the_mount():
    rider = becmi.bearer("Ann", "human", on="Horse")
    group_advice = advised(
        [HORSE, rider, becmi.bearer("Pony", "pony")],
        has("Ann", "Gold", 1, 1600),
        wears("Ann", 450),
        wears("Pony", 10),
    )
    assert plans(group_advice.advice) == {210: {(550, "Gold", "Pony")}}


def test_one_who_can_walk_gives_up_the_saddle_to_one_who_cannot():
    group_advice = advised([MULE, becmi.bearer("Bo", "human", on="Mule"), ANN], wears("Ann", 500))
    assert plans(group_advice.advice) == {120: {("Bo", None), ("Ann", "Mule")}}


def test_a_rider_walks_and_leaves_gear_on_the_mount_sooner_than_lose_any():
    group_advice = advised(
        [MULE, becmi.bearer("Ann", "human", on="Mule")], has("Ann", "Gold", 1, 900), has("Mule", "Ore", 2000)
    )
    assert plans(group_advice.advice) == {120: {("Ann", None), (500, "Gold", "Mule")}}


def test_seating_the_last_walker_on_a_flyer_takes_the_group_into_the_air():
    (advice,) = advised([ANN, becmi.bearer("Pegasus", "pegasus")]).advice
    assert (advice.mode, plans([advice])) == ("air", {480: {("Ann", "Pegasus")}})


def test_the_fastest_comes_first_and_a_simpler_gain_after_it():
    group_advice = advised([ANN, BO, HORSE, becmi.bearer("Pony", "pony")], has("Ann", "Gold", 1, 410))
    assert [(suggestion.rate, len(suggestion.moves)) for suggestion in group_advice.advice] == [
        (210, 2),
        (120, 1),
    ]


def test_a_cart_with_no_team_is_given_one():
    cart = becmi.bearer("Cart", "cart")
    assert plans(advised([cart, MULE]).advice) == {120: {("Mule", "Cart")}}
    assert advised([cart, ANN]).obstacles == ["Cart has no team, and the group has no animal to spare."]


def test_a_laden_team_passes_its_load_to_the_cart():
    team = becmi.bearer("Horse", "draught_horse", pulling="Cart")  # 90 ft up to 4,500 cn
    group_advice = advised([becmi.bearer("Cart", "cart"), team], has("Horse", "Ore", 100, 50))
    assert plans(group_advice.advice) == {90: {(5, "Ore", "Cart")}}


def test_nothing_is_put_aboard_a_vessel_that_the_group_is_not_on():
    group_advice = advised([ANN, becmi.bearer("Ship", "longship")], has("Ann", "Gold", 1, 410))
    assert plans(group_advice.advice) == {120: {(10, "Gold", None)}}


def test_afloat_cargo_goes_to_another_boat_and_nobody_walks():
    laden, other = (wfrp1.bearer(name, "rowing_boat", capacity=1000) for name in ("Laden", "Other"))
    aboard = [wfrp1.bearer(name, "human", on="Laden") for name in ("Ann", "Bo")]  # 600 points each
    assert plans(advised([laden, other, *aboard]).advice) == {3: {("Ann", "Other")}}
    assert advised([laden, *aboard]).obstacles[-1] == "No other vessel has the room."


def test_what_is_worth_least_for_its_weight_is_left_whoever_has_it():
    group_advice = advised(
        [ANN, BO],
        has("Ann", "Gold", 1, 450, worth=1),
        has("Bo", "Idol", 200, worth=900),
        has("Bo", "Hides", 20, 10, worth=2),
    )
    (advice,) = group_advice.costly
    assert plans([advice]) == {120: {(50, "Gold", "Bo"), (3, "Hides", None)}}
    assert (group_advice.free, advice.weight_left, advice.worth_left) == ([], 60, 6)


def test_gold_is_left_before_unpriced_gear_even_the_sack_that_it_is_in():
    sack = has("Ann", "Sack", 5)
    gold = has("Ann", "Gold", 1, 400, worth=1, inside=sack)
    (advice,) = advised([ANN], has("Ann", "Sword", 60), sack, gold).advice
    assert (plans([advice]), advice.worth_left) == ({120: {(65, "Gold", None)}}, 65)


def test_gold_is_left_before_food_that_is_worth_less():
    food = has("Ann", "Rations", 70, worth=15)._replace(is_need=True)
    group_advice = advised([ANN], food, has("Ann", "Gold", 1, 400, worth=1))
    assert plans(group_advice.advice) == {120: {(70, "Gold", None)}}


def test_unpriced_gear_is_left_once_the_treasure_would_not_be_enough():
    group_advice = advised(
        [ANN], wears("Ann", 350), has("Ann", "Tent", 100), has("Ann", "Gold", 1, 60, worth=1)
    )
    assert plans(group_advice.advice) == {120: {(1, "Tent", None), (10, "Gold", None)}}


def test_cheap_things_are_not_left_if_a_dear_one_must_be_anyway():
    group_advice = advised([ANN], has("Ann", "Torch", 20, 3), has("Ann", "Idol", 500, worth=900))
    assert plans(group_advice.advice) == {120: {(1, "Idol", None)}}


def test_a_group_that_cannot_move_is_offered_the_least_loss_first():
    group_advice = advised([ANN], has("Ann", "Gold", 1, 2500, worth=1))
    assert [(suggestion.rate, suggestion.worth_left) for suggestion in group_advice.advice] == [
        (15, 100),
        (30, 900),
        (120, 2100),
    ]


def test_where_the_limit_itself_slows_one_more_unit_moves():
    ann, bo = (adnd.bearer(name, "human", max_load=100) for name in ("Ann", "Bo"))
    assert plans(advised([ann, bo], has("Ann", "Ingot", 1, 110)).advice) == {15: {(11, "Ingot", "Bo")}}


def test_where_weight_slows_nobody_a_horse_still_takes_only_two():
    horse = wfrp2.bearer("Horse", "riding_horse")
    walkers = [wfrp2.bearer(name, "human") for name in ("Ann", "Bo", "Cy")]
    assert plans(advised([horse, *walkers[:2]]).advice) == {8: {("Ann", "Horse"), ("Bo", "Horse")}}
    assert advised([horse, *walkers]).advice == []


def test_nothing_is_loaded_past_a_capacity_even_where_that_costs_no_speed():
    def seats(capacity):
        horse = system24.bearer("Horse", "riding_horse", capacity=capacity)
        return len(advised([system24.bearer("Ann", "human", body=150), horse]).advice)

    assert (seats(150), seats(149)) == (1, 0)


def test_when_nothing_helps_it_says_why():
    assert advised([ANN, BO]).obstacles == [
        "Ann and Bo can go no faster, even unladen.",
        "The group has nothing to ride.",
    ]
    assert advised([ANN, MULE]).obstacles == ["Mule can go no faster, even unladen."]
    assert advised([ANN, MULE], wears("Ann", 1550)).obstacles == [
        "Ann is held back by 1,550 cn that is worn or kept.",
        "The mounts and vehicles have too little room to make up for that.",
    ]


def test_a_long_train_of_porters_is_relieved_one_by_one():
    porters = [becmi.bearer(f"Porter {number}", "human") for number in range(150)]
    (advice,) = advised([*porters, MULE], *(has(bearer.name, "Ore", 10, 41) for bearer in porters)).advice
    assert (advice.rate, len(advice.moves), {move.quantity for move in advice.moves}) == (120, 150, {1})


def weapon(*arguments, **fields):
    return has(*arguments, **fields)._replace(is_weapon=True)


def test_people_keep_their_weapons_though_a_weapon_would_be_the_lightest_move():
    things = wears("Ann", 300), weapon("Ann", "Sword", 60), has("Ann", "Tent", 90)
    assert plans(advised([ANN, MULE], *things).advice) == {120: {(1, "Tent", "Mule")}}
    assert plans(advised([ANN, MULE], *things, may_move_weapons=True).advice) == {120: {(1, "Sword", "Mule")}}


def test_a_weapon_does_not_leave_its_owner_inside_a_sack():
    sack = has("Ann", "Sack", 50)
    assert advised([ANN, BO], wears("Ann", 380), sack, weapon("Ann", "Dagger", 10, inside=sack)).advice == []


def test_a_mules_weapons_are_cargo():
    group_advice = advised([ANN, MULE], weapon("Mule", "Spear", 30, 101))
    assert plans(group_advice.advice) == {120: {(1, "Spear", "Ann")}}


def test_advice_says_when_weapons_stand_in_the_way():
    group_advice = advised([ANN, BO], wears("Ann", 400), weapon("Ann", "Sword", 60))
    assert group_advice.obstacles == [
        "Ann is held back by 460 cn in weapons and what is worn or kept.",
        "The group has nothing to ride.",
        "Weapons stand in the way: if they could be moved, it could make 24 miles a day "
        "with nothing left behind.",
    ]


def test_weapons_are_not_blamed_where_moving_them_would_gain_nothing():
    group_advice = advised([ANN, BO], wears("Ann", 500), weapon("Ann", "Sword", 60))
    assert "stand in the way" not in " ".join(group_advice.obstacles)


def bag_of_holding(owner, weight=600, worth=0):
    bag = has(owner, "Bag", weight, worth=worth)
    return bag._replace(stack=bag.stack._replace(has_weightless_contents=True))


def test_moving_a_bag_of_holding_moves_only_its_own_weight_and_emptying_it_is_no_relief():
    bag = bag_of_holding("Ann")
    (advice,) = advised([ANN, MULE], bag, has("Ann", "Gold", 1, 9000, worth=1, inside=bag)).advice
    moves = [(move.name, move.taker.name, move.weight, move.contents) for move in advice.moves]
    assert moves == [("Bag", "Mule", 600_000, ("Gold",))]


def test_leaving_a_bag_of_holding_loses_all_that_is_in_it():
    bag = bag_of_holding("Ann", worth=5)
    sack = has("Ann", "Sack", 5, worth=2, inside=bag)
    (advice,) = advised([ANN], bag, sack, has("Ann", "Gold", 1, 9000, worth=1, inside=sack)).advice
    assert (advice.weight_left, advice.worth_left) == (600, 9007)


def test_a_bag_of_holding_is_left_by_the_worth_of_all_that_is_in_it():
    bag, silver = bag_of_holding("Ann", 300, worth=1), has("Ann", "Silver", 1, 300, worth=1)
    for gems, left in ((2, (1, "Bag", None)), (9, (200, "Silver", None))):
        contents = has("Ann", "Gem", 1, gems, worth=50, inside=bag)
        assert plans(advised([ANN], bag, silver, contents).advice) == {120: {left}}
