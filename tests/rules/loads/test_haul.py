from collections import Counter
from fractions import Fraction
from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.loads.haul import share_out
from rules.loads.loot import Loot
from tests.rules.helpers import adnd, becmi, wfrp1


def loot(name, quantity, weight, worth=0):
    return Loot(name, quantity, int(weight * 1000), int(worth * 1000))


def walkers(*loads):
    return becmi.group_speed(*(becmi.bearer(f"Walker {at}", "human", load) for at, load in enumerate(loads)))


def counted(piles):
    return sum((Counter({pile.name: pile.quantity}) for pile in piles), Counter())


def taken(outcome):
    return counted(pile for share in outcome.shares for pile in share.loot)


def test_a_haul_that_just_fits_costs_no_speed_and_one_more_coin_does():
    assert share_out(walkers(300, 100), [loot("Coins", 400, 1)]).rate == 120
    assert share_out(walkers(300, 100), [loot("Coins", 401, 1)]).rate == 90


def test_a_statue_cannot_be_split():
    outcome = share_out(walkers(100, 100), [loot("Statue", 1, 500)])
    assert (outcome.rate, [share.load for share in outcome.shares]) == (90, [600])


def test_pieces_are_fitted_even_where_heaviest_to_roomiest_fails():
    outcome = share_out(walkers(0, 100), [loot("Idol", 1, 300), loot("Urn", 2, 200)])
    assert outcome.rate == 120
    assert [counted(share.loot) for share in outcome.shares] == [{"Urn": 2}, {"Idol": 1}]


def test_keeping_a_speed_leaves_the_copper_before_the_gold():
    haul = [loot("Copper", 500, 1, Fraction(1, 100)), loot("Gold", 300, 1, 1)]
    outcome = share_out(walkers(0), haul, keep=120)
    assert (outcome.rate, counted(outcome.left)) == (120, {"Copper": 400})
    assert (outcome.weight_taken, outcome.weight_left, outcome.worth_left) == (400, 400, 4)


def test_with_no_speed_chosen_the_group_takes_all_that_it_can_still_move_with():
    outcome = share_out(walkers(0), [loot("Coins", 3000, 1)])
    assert (outcome.rate, counted(outcome.left)) == (15, {"Coins": 600})


def test_a_group_that_is_stuck_or_already_too_slow_takes_nothing():
    haul = [loot("Coins", 10, 1)]
    stuck, slow = share_out(walkers(2401, 0), haul), share_out(walkers(401, 0), haul, keep=120)
    assert (stuck.rate, stuck.shares, stuck.left) == (0, [], haul)
    assert (slow.rate, slow.shares, slow.left) == (90, [], haul)


def test_what_weighs_nothing_is_always_taken():
    outcome = share_out(walkers(400), [loot("Deed", 3, 0), loot("Coins", 5, 1, 1)], keep=120)
    assert (taken(outcome), counted(outcome.left)) == ({"Deed": 3}, {"Coins": 5})


def test_a_ship_is_loaded_no_further_than_its_hold():
    outcome = share_out(
        becmi.group_speed(becmi.bearer("Gull", "sail_boat", 5000)), [loot("Coins", 16_000, 1)]
    )
    assert counted(outcome.left) == {"Coins": 1000}


def test_a_wfrp_cart_takes_any_haul():
    group_speed = wfrp1.group_speed(wfrp1.bearer("Cart", "cart"), *wfrp1.team("Cart", "mule", 1))
    outcome = share_out(group_speed, [loot("Ore", 10_000_000, 50)])
    assert (outcome.rate, outcome.left) == (6, [])


def test_ten_million_coins_fill_three_hundred_walkers_to_the_coin():
    outcome = share_out(walkers(*range(300)), [loot("Coins", 10_000_000, 1)], keep=120)
    assert {share.load for share in outcome.shares} == {400}
    assert counted(outcome.left) == {"Coins": 9_924_850}


@st.composite
def cases(draw):
    """A group, a haul of at most six pieces with no two kinds equally precious, and a rate to keep."""
    game, step = draw(st.sampled_from([(becmi, 50), (wfrp1, 10)]))
    entries = draw(
        st.lists(
            st.tuples(st.sampled_from(["human", "dwarf", "pony"]), st.integers(0, 30)), min_size=1, max_size=3
        )
    )
    group_speed = game.group_speed(
        *(game.bearer(f"B{at}", type, step * load) for at, (type, load) in enumerate(entries))
    )
    piles = draw(st.lists(st.tuples(st.integers(1, 2), st.integers(1, 30)), min_size=1, max_size=3))
    prices = draw(st.permutations(range(len(piles))))
    haul = [
        loot(f"Loot {at}", quantity, step * weight, step * weight * (prices[at] + 1))
        for at, (quantity, weight) in enumerate(piles)
    ]
    return (
        group_speed,
        haul,
        draw(st.none() | st.sampled_from([r for r in group_speed.rates if r <= group_speed.rate])),
    )


def best_rate(group_speed, haul, quantities):
    """The fastest that the group can go with these, trying every bearer for every piece."""
    pieces = [pile.weight for pile in haul for _ in range(quantities[pile.name])]
    extras = {
        tuple(
            sum(weight for weight, taker in zip(pieces, takers, strict=True) if taker == at)
            for at in range(len(group_speed.movers))
        )
        for takers in product(range(len(group_speed.movers)), repeat=len(pieces))
    }
    return max(
        min(
            mover.mobility.bands.at(mover.load + extra // 1000)
            for mover, extra in zip(group_speed.movers, extra_loads, strict=True)
        )
        for extra_loads in extras
    )


@given(cases())
def test_sharing_out_makes_nothing_and_loses_nothing(case):
    group_speed, haul, keep = case
    outcome = share_out(group_speed, haul, keep)
    assert taken(outcome) + counted(outcome.left) == counted(haul)
    assert all(pile.quantity > 0 for pile in outcome.left)
    assert sum(share.load - share.taker.load for share in outcome.shares) == outcome.weight_taken


@settings(max_examples=200)
@given(cases())
def test_the_chosen_speed_is_kept_and_no_other_sharing_is_faster(case):
    group_speed, haul, keep = case
    outcome = share_out(group_speed, haul, keep)
    assert outcome.rate >= (keep or 1)
    assert outcome.rate == best_rate(group_speed, haul, taken(outcome))
    assert all(share.taker.mobility.bands.at(share.load) >= outcome.rate for share in outcome.shares)


@settings(max_examples=200)
@given(cases())
def test_a_piece_is_left_only_if_it_cannot_join_all_that_is_more_precious(case):
    group_speed, haul, keep = case
    expected = Counter()
    for pile in sorted(haul, key=lambda pile: Fraction(pile.worth, pile.weight), reverse=True):
        for _ in range(pile.quantity):
            if best_rate(group_speed, haul, expected + Counter([pile.name])) >= (keep or 1):
                expected[pile.name] += 1
    assert taken(share_out(group_speed, haul, keep)) == expected


def test_six_walkers_share_sixty_pieces_evenly_and_keep_their_speed():
    # Five ropes and five maces are 400 cn, which is just what each has room for.
    group_speed = becmi.group_speed(*(becmi.bearer(f"Walker {at}", "human") for at in range(6)))
    assert share_out(group_speed, [Loot("Rope", 30, 50_000), Loot("Mace", 30, 30_000)]).rate == 120


def test_nobody_is_slowed_while_others_have_room_to_spare():
    group_speed = becmi.group_speed(becmi.bearer("Ash", "riding_horse", 2900), becmi.bearer("Ann", "human"))
    outcome = share_out(group_speed, [Loot("Coin", 500, 1000)])
    assert {share.taker.name: share.load for share in outcome.shares} == {"Ash": 3000, "Ann": 400}


def test_coins_are_shared_by_room_and_fill_nobody_to_a_limit():
    outcome = share_out(walkers(100, 300), [loot("Coins", 200, 1)])
    assert [share.load for share in outcome.shares] == [250, 350]


def test_a_share_past_a_last_limit_that_stops_nobody_is_warned_of():
    group_speed = adnd.group_speed(adnd.bearer("Ann", "human"))
    assert share_out(group_speed, [loot("Idol", 1, 105)]).shares[0].warning == ""
    assert share_out(group_speed, [loot("Idol", 1, 400)]).shares[0].warning == (
        "That is 295 lb over the limit of 105 lb. The rules do not say how much is too much to lift."
    )


def test_those_past_their_last_limit_take_only_what_others_have_no_room_for():
    group_speed = adnd.group_speed(adnd.bearer("Ann", "human", 150), adnd.bearer("Pip", "human", 75))
    outcome = share_out(group_speed, [loot("Ingots", 50, 1)])
    assert {share.taker.name: share.load for share in outcome.shares} == {"Ann": 171, "Pip": 104}  # 105 slows
