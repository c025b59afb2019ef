"""The things in a haul, as the piles that can be shared out."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.loads.gear import Stack, from_thousandths, held_weights
from rules.loads.limits import NO_LIMIT
from rules.loads.packing import Pile
from rules.loads.worth import PricedStack, exact_worth, loss_of
from rules.text import words

MAX_NAMED = 4


class Loot(NamedTuple):
    """Some like things in a haul."""

    name: str
    quantity: int
    weight: int  # of one, in thousandths
    worth: int = 0  # likewise
    key: int = 0  # the caller's, by which it knows a share of this again
    is_need: bool = False
    contents: Sequence["Loot"] = ()  # what a bag of holding has in it, which goes where the bag goes
    room: int = 0  # the weight that a bag of holding could still take

    @property
    def pile(self) -> Pile:
        """Its pieces. Bags that share their contents cannot be parted, and are one piece."""
        return Pile(self.weight * self.quantity, 1) if self.contents else Pile(self.weight, self.quantity)

    def part(self, pieces: int) -> "Loot":
        """Return so many of its pieces."""
        return self if self.contents else self._replace(quantity=pieces)

    def with_contents(self) -> Iterator["Loot"]:
        """Yield itself, and then what is in it, at any depth."""
        yield self
        for inner in self.contents:
            yield from inner.with_contents()

    @property
    def loss(self) -> int:
        """The cost of leaving one piece behind, with all that is in it."""
        parts = self.part(1).with_contents()
        return sum(part.quantity * loss_of(part.weight, part.worth, is_need=part.is_need) for part in parts)


def weight_of(loot: Sequence[Loot]) -> Fraction:
    return from_thousandths(sum(part.quantity * part.weight for part in loot))


def worth_of(loot: Sequence[Loot]) -> Fraction:
    return Fraction(
        sum(exact_worth(part.worth, part.quantity) for pile in loot for part in pile.with_contents())
    )


def summary_of(loot: Sequence[Loot]) -> str:
    """Return the most valuable few things in words: "400 × Gold coins, Idol and 3 other things"."""
    quantities, worths = Counter[str](), Counter[str]()
    for part in loot:
        quantities[part.name] += part.quantity
        worths[part.name] += sum(inner.quantity * inner.worth for inner in part.with_contents())
    things = [
        name if quantities[name] == 1 else f"{words.number(quantities[name])} × {name}"
        for name, _ in worths.most_common()
    ]
    if len(things) > MAX_NAMED:
        things[MAX_NAMED - 1 :] = [words.count(len(things) - MAX_NAMED + 1, "other thing")]
    return words.listed(things, MAX_NAMED)


def room_in_bags(stacks: Sequence[Stack]) -> dict[int, int]:
    """Return the weight that each stack of bags of holding could still take, by its id."""
    bags = [stack for stack in stacks if stack.has_weightless_contents and stack.quantity]
    held = held_weights(stacks) if bags else {}
    return {
        bag.id: max(bag.capacity * bag.quantity - held.get(bag.id, 0), 0) if bag.capacity else NO_LIMIT
        for bag in bags
    }


def piles_of(things: Sequence[PricedStack]) -> list[Loot]:
    """Return things as loose piles, each with its stack's id for a key.

    A chest and its coins may go to different bearers. Only a bag of holding keeps what is in it.
    """
    rooms = room_in_bags([thing.stack for thing in things])
    inside: dict[int | None, list[PricedStack]] = defaultdict(list)
    for thing in things:
        inside[thing.stack.inside].append(thing)

    def piles_in(container: int | None, *, is_bagged: bool) -> Iterator[Loot]:
        for thing in inside[container]:
            stack = thing.stack
            loot = Loot(thing.name, stack.quantity, stack.weight, thing.worth, stack.id, thing.is_need)
            if stack.quantity and (is_bagged or stack.id in rooms):
                contents = tuple(piles_in(stack.id, is_bagged=True))
                loot = loot._replace(contents=contents)
                yield loot._replace(room=rooms.get(stack.id, 0)) if loot.pile.pieces == 1 else loot
                continue
            if stack.quantity:
                yield loot
            yield from piles_in(stack.id, is_bagged=is_bagged)

    return list(piles_in(None, is_bagged=False))
