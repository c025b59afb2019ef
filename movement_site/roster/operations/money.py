"""Spending, gaining and splitting a group's money."""

from collections.abc import Mapping
from fractions import Fraction

from movement_site.campaigns.changes import Change
from movement_site.roster.models import Group, Item
from movement_site.roster.operations.items import put_in_place
from movement_site.roster.stores import Stores, load_stores
from rules.loads import money
from rules.loads.gear import MAX_IN_A_STACK, State
from rules.text import words
from rules.text.refusals import require

GONE = "Someone has just left the group, so nothing was done."


def spend(change: Change, group: Group, price: money.Coins) -> str:
    """Pay from the coins that the seat may spend, with exact change."""
    stores, currency = _open(change, group)
    short = money.worth_of(price) - stores.spendable_worth
    require(
        short <= 0, f"There is not enough money: it is short by {change.seat.system.as_money(abs(short))}."
    )
    payment = currency.pay(stores.spendable, price)
    for pk, quantity in payment.taken.items():
        _take(change, stores.items[pk], quantity)
    payers = dict.fromkeys(stores.items[pk].bearer_id or 0 for pk in payment.taken)
    names = words.listed([stores.members[pk].name for pk in payers])
    sentence = f"{group} spent {currency.described(price)}, paid by {names}."
    if not (payment.change and payment.change_to):
        return sentence
    _hand(change, stores, payment.change_to, payment.change)
    return (
        f"{sentence} {stores.members[payment.change_to]} got {currency.described(payment.change)} in change."
    )


def gain(change: Change, group: Group, coins: money.Coins, taker_id: int) -> str:
    stores, currency = _open(change, group)
    require(taker_id in stores.members, GONE)
    change.seat.require(stores.members[taker_id] in stores.usable)
    _hand(change, stores, taker_id, coins)
    return f"{group} gained {currency.described(coins)}, carried by {stores.members[taker_id]}."


def split(change: Change, group: Group, shares: Mapping[int, Fraction]) -> str:
    """Split the coins that the seat may spend. `shares` is by the id of each member."""
    stores, currency = _open(change, group)
    require(shares.keys() <= stores.members.keys(), GONE)
    require(bool(stores.spendable_worth), "There is no money to split.")
    outcome = money.split(stores.spendable, shares)
    left_over = f"Left over: {currency.described(outcome.left_over)}."
    require(bool(outcome.one_share), "There are too few coins of any kind to go round.")
    require(bool(outcome.differences), f"The money is split like that already. {left_over}")
    for (bearer_id, coin), difference in outcome.differences.items():
        if difference > 0:
            _hand(change, stores, bearer_id, {coin: difference})
            continue
        owed = -difference
        for pile in stores.spendable:
            if owed and (pile.bearer, pile.coin) == (bearer_id, coin):
                quantity = min(owed, pile.quantity)
                _take(change, stores.items[pile.id], quantity)
                owed -= quantity
    whose = "the money" if stores.spendable_worth == stores.worth else "some of the money"
    into = words.count(sum(shares.values()), "share")
    return (
        f"{group} split {whose} into {into} of {change.seat.system.as_money(outcome.one_share)}. {left_over}"
    )


def _open(change: Change, group: Group) -> tuple[Stores, money.Currency]:
    """Return the group's stores as they are now that the lock is held, and the system's coins."""
    stores = load_stores(change.seat, change.fresh(group))
    change.permit()
    change.mention(group)
    return stores, money.Currency(change.seat.system.equipment)


def _take(change: Change, item: Item, quantity: int) -> None:
    if quantity < item.quantity:
        change.save(item, quantity=item.quantity - quantity)
    else:
        change.delete(item)


def _hand(change: Change, stores: Stores, bearer_id: int, coins: money.Coins) -> None:
    """Give a member coins. They join a stack of the same, so that they go in the purse that it is in."""
    kinds = money.Currency(change.seat.system.equipment).kinds
    for coin, quantity in coins.items():
        require(quantity <= MAX_IN_A_STACK, f"A stack holds at most {words.number(MAX_IN_A_STACK)}.")
        alike = [pile.id for pile in stores.piles if (pile.bearer, pile.coin) == (bearer_id, coin)]
        stack = Item.objects.filter(
            pk__in=alike, name=kinds[coin].name, state=State.CARRIED, quantity__lte=MAX_IN_A_STACK - quantity
        ).first()
        if stack:
            change.save(stack, quantity=stack.quantity + quantity)
        else:
            put_in_place(change, Item.from_equipment(kinds[coin], bearer_id=bearer_id, quantity=quantity))
