"""Coins: what they are worth, paying with them, and splitting them by shares.

A kind of coin is known by its exact worth, in the system's unit of money.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.loads.equipment import Equipment
from rules.loads.gear import SCALE, total
from rules.text import words
from rules.text.refusals import require

Coins = Mapping[Fraction, int]  # how many there are of each kind


class Pile(NamedTuple):
    """A stack of coins of one kind."""

    id: int
    bearer: int
    coin: Fraction
    quantity: int


class Payment(NamedTuple):
    """What leaves each pile, by its id, and the change that comes back to the bearer `change_to`."""

    taken: Mapping[int, int]
    change: Coins
    change_to: int | None


class Split(NamedTuple):
    """Money split by shares."""

    one_share: Fraction  # its worth
    left_over: Coins
    differences: Mapping[tuple[int, Fraction], int]  # coins gained or given up, by bearer and kind


def coin_worth(listed: Equipment | None, stored_worth: int) -> Fraction | None:
    """Return the exact worth of one of a stack, if it is money. Its stored worth is rounded to thousandths.

    A coin that was given some other worth, such as a collector's piece, is not money.
    """
    if not (listed and listed.is_coin and listed.worth):
        return None
    worth = Fraction(listed.worth)
    return worth if not stored_worth or abs(stored_worth - worth * SCALE) < 1 else None


def worth_of(coins: Coins) -> Fraction:
    return total(coin * quantity for coin, quantity in coins.items())


def pooled(piles: Iterable[Pile]) -> Counter[Fraction]:
    coins = Counter[Fraction]()
    for pile in piles:
        coins[pile.coin] += pile.quantity
    return coins


class Currency:
    """A system's kinds of coin."""

    def __init__(self, equipment: Iterable[Equipment]) -> None:
        self.kinds = {Fraction(thing.worth): thing for thing in equipment if thing.is_coin and thing.worth}

    def in_coins(self, worth: Fraction) -> Coins:
        """Return a worth in the fewest coins, of which none is worth more than the unit of money."""
        coins = {}
        for coin in sorted((coin for coin in self.kinds if coin <= 1), reverse=True):
            coins[coin], worth = divmod(worth, coin)
        smallest = self.kinds[min(self.kinds)].name.lower()
        require(not worth, f"No coins make exactly that: the smallest are {smallest}.")
        return {coin: quantity for coin, quantity in coins.items() if quantity}

    def described(self, coins: Coins) -> str:
        """Return coins in words, the dearest first: "12 × Gold coins and 5 × Silver coins"."""
        kinds = sorted((coin for coin in coins if coins[coin]), reverse=True)
        parts = [f"{words.number(coins[coin])} × {self.kinds[coin].name}" for coin in kinds]
        return words.listed(parts, len(self.kinds)) or "nothing"

    def pay(self, piles: Sequence[Pile], price: Coins) -> Payment:
        """Return how a price is paid from piles, of which the earlier are used first.

        The coins that it names go first, then the dearest that fit. If need be, one more is changed.
        """
        owed, wanted, taken = worth_of(price), Counter(price), Counter[int]()
        require(owed <= worth_of(pooled(piles)), "There is not enough money.")
        for pile in piles:
            taken[pile.id] = min(pile.quantity, wanted[pile.coin])
            wanted[pile.coin] -= taken[pile.id]
            owed -= taken[pile.id] * pile.coin
        dearest_first = sorted(piles, key=lambda pile: -pile.coin)
        for pile in dearest_first:
            more = min(pile.quantity - taken[pile.id], owed // pile.coin)
            taken[pile.id] += more
            owed -= more * pile.coin
        if not owed:
            return Payment(+taken, {}, None)
        changed = min((pile for pile in piles if taken[pile.id] < pile.quantity), key=lambda pile: pile.coin)
        taken[changed.id] += 1
        overpaid = changed.coin - owed
        for pile in dearest_first:  # nobody hands over small coins only to get them back as change
            spared = min(taken[pile.id], overpaid // pile.coin)
            taken[pile.id] -= spared
            overpaid -= spared * pile.coin
        return Payment(+taken, self.in_coins(overpaid), changed.bearer)


def split(piles: Sequence[Pile], shares: Mapping[int, Fraction]) -> Split:
    """Return each kind of coin dealt out in exact proportion to the bearers' shares.

    No coin is changed for others. What will not divide stays put, first with those who have no share.
    """
    require(any(shares.values()), "Give somebody a share.")
    # The fewest coins that can be dealt in proportion: 2, 2 and 1 for shares of 1, 1 and ½.
    scale = Fraction(
        math.lcm(*(share.denominator for share in shares.values())),
        math.gcd(*(share.numerator for share in shares.values())),
    )
    per_round = {bearer: int(share * scale) for bearer, share in shares.items()}
    one_share, left_over, differences = Fraction(0), {}, {}
    for coin, quantity in pooled(piles).items():
        rounds, spare = divmod(quantity, sum(per_round.values()))
        one_share += rounds * scale * coin
        if spare:
            left_over[coin] = spare
        gains = Counter({bearer: rounds * dealt for bearer, dealt in per_round.items()})
        for pile in piles:
            if pile.coin == coin:
                gains[pile.bearer] -= pile.quantity
        for bearer in sorted(gains, key=lambda bearer: bool(shares.get(bearer))):
            stays = min(spare, max(-gains[bearer], 0))
            spare -= stays
            if difference := gains[bearer] + stays:
                differences[bearer, coin] = difference
    return Split(one_share, left_over, differences)


def lesser_coins(equipment: Sequence[Equipment], worth: Fraction) -> list[tuple[str, Fraction]]:
    """Return the mark and worth of the coin for a cost's odd part: silver if that is exact, else copper."""
    found = [
        (f" {mark}", Fraction(coin.worth))
        for mark in ("sp", "cp")
        for coin in equipment
        if coin.is_coin and mark in coin.synonyms
    ]
    return [(mark, coin) for mark, coin in found if not worth % coin][:1] or found[-1:]


def in_coins_text(worth: Fraction, unit: str, lesser: Sequence[tuple[str, Fraction]]) -> str:
    """Return a worth in whole units and then in lesser coins, of which the last takes any fraction."""
    if not lesser:
        return f"{words.number(worth)} {unit}"
    whole, rest = divmod(worth, 1)
    parts = [f"{words.number(whole)} {unit}"] if whole or not rest else []
    *others, (last_mark, last_coin) = lesser
    for mark, coin in others:
        count, rest = divmod(rest, coin)
        parts += [f"{count}{mark}"] if count else []
    if odd := rest / last_coin:
        figure = words.number(odd) if odd.denominator <= 4 else f"{float(odd):.3g}"
        parts.append(f"{figure}{last_mark}")
    return " ".join(parts)
