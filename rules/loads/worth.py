"""What it costs to leave things behind, and so the order in which advice and hauls leave them."""

from fractions import Fraction
from typing import NamedTuple

from rules.loads.gear import SCALE, Stack

# More than all that a campaign can own is worth, so that no treasure outweighs a need.
NEED = 10**31
# Worths are added in sixths of a thousandth, in which a 240th of the unit of money is whole.
PARTS = 6 * SCALE
_PARTS_IN_A_240TH = PARTS // 240


class PricedStack(NamedTuple):
    """A stack, with what is needed to name it and to judge the cost of leaving it."""

    stack: Stack
    name: str
    worth: int = 0  # of one, in thousandths
    is_need: bool = False  # even if it has a worth, as food and the list's ordinary gear may
    is_weapon: bool = False  # or ammunition

    @property
    def loss(self) -> int:
        return loss_of(self.stack.weight, self.worth, is_need=self.is_need)


def _in_parts(stored: int) -> int:
    """Return a stored worth in `PARTS`, as it was before it was rounded to thousandths.

    A penny, and one thing's share of a bundle of 6, 12 or 30, are whole 240ths, so a worth that one of those
    rounds to is taken for it. Six torches at 0.167 are then worth 1, and not 1.002.
    """
    parts = stored * (PARTS // SCALE)
    nearest = (parts + _PARTS_IN_A_240TH // 2) // _PARTS_IN_A_240TH * _PARTS_IN_A_240TH
    return nearest if 2 * abs(nearest - parts) * SCALE <= PARTS else parts


def exact_worth(stored: int, quantity: int) -> Fraction:
    """Return the worth of so many things, given the stored worth of one."""
    return Fraction(quantity * _in_parts(stored), PARTS)


def worth_in(loss: int) -> Fraction:
    """Return the price of what is lost: a loss, without the part that counts as need."""
    return Fraction(loss % NEED, PARTS)


def loss_of(weight: int, worth: int, *, is_need: bool) -> int:
    """Return the cost of leaving one thing behind.

    Whatever has no price is carried for use, and counts as a need too.
    """
    worth = _in_parts(worth)
    if is_need or not worth:
        return worth + NEED * weight
    return worth


def leaving_order(units: int, weight: int, loss: int) -> tuple[Fraction, int]:
    """Return a key that sorts like things, given the weight and loss of one, in the order to leave them.

    That is least loss for its weight first, and then heaviest.
    """
    return Fraction(loss, weight or 1), -units * weight
