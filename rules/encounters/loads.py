"""Dropping gear during an encounter."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.encounters.options import ActionResult, Drop
from rules.encounters.scene import DroppableStack, StateT
from rules.encounters.turn import Turn
from rules.loads.gear import Stack, State, contents_weights, from_thousandths, on_hand
from rules.text.words import listed, number


def droppable(
    stacks: Sequence[Stack], names: Mapping[int, str], armour: Collection[int] = ()
) -> dict[int, list[DroppableStack]]:
    """Return the stacks that each bearer could drop, the heaviest first: all on hand but `armour`."""
    present = list(on_hand(stacks))
    within = contents_weights(stacks)
    holds_kept: set[int | None] = set()
    for stack in reversed(present):  # contents come before their container
        if stack.state == State.KEPT or stack.id in holds_kept:
            holds_kept |= {stack.id, stack.inside}
    containers = {stack.inside for stack in present}
    loads = defaultdict(list)
    for stack in sorted(present, key=lambda held: -held.load - within[held.id]):
        if stack.quantity and stack.id not in armour:
            # The contents go with the last of a stack, so it counts as one thing.
            quantity = 1 if stack.id in containers else stack.quantity
            weight = from_thousandths(stack.load + within[stack.id]) / quantity
            how_held = stack.inside, stack.state == State.WORN, stack.id in holds_kept
            loads[stack.bearer].append(DroppableStack(stack.id, names[stack.id], quantity, weight, *how_held))
    return dict(loads)


def _containers_of(load: DroppableStack, by_id: Mapping[int, DroppableStack]) -> Iterator[int]:
    """Yield the ids of what a stack is inside, from the innermost out."""
    while container := by_id.get(load.inside or 0):
        yield container.id
        load = container


def without(loads: Sequence[DroppableStack], dropped: DroppableStack, quantity: int) -> list[DroppableStack]:
    """Return a bearer's stacks once so many of one have gone, with their contents."""
    by_id = {load.id: load for load in loads}
    lightened, left = set(_containers_of(dropped, by_id)), []
    for load in loads:
        if load.id == dropped.id:
            left.append(load._replace(quantity=load.quantity - quantity))
        elif load.id in lightened:
            left.append(load._replace(weight=load.weight - dropped.weight * quantity))
        elif dropped.id not in _containers_of(load, by_id):
            left.append(load)
    return [load for load in left if load.quantity]


def outermost(drops: Sequence[Drop]) -> list[Drop]:
    """Return those of some drops that would not go anyway, inside another."""
    ids = {drop.load.id for drop in drops}
    return [drop for drop in drops if drop.load.inside not in ids]


def within_reach(turn: Turn[StateT], bearers: Iterable[int]) -> list[Drop]:
    """Return a drop of each whole stack that these bearers could let go."""
    loads = turn.scene.loads
    return [Drop(bearer, load, load.quantity) for bearer in bearers for load in loads.get(bearer, ())]


def described(drop: Drop) -> str:
    return drop.load.name if drop.quantity == 1 else f"{number(drop.quantity)} × {drop.load.name}"


def weight_of(drops: Iterable[Drop]) -> Fraction:
    return sum((drop.load.weight * drop.quantity for drop in drops), Fraction(0))


def dropping(turn: Turn[StateT], drops: Sequence[Drop], told: str = "", **state: object) -> ActionResult:
    """Return the result of dropping these things, which does not end the turn."""
    action_result = turn.with_state(**state).action_result(
        f"Drops {listed([*map(described, drops)])}.", told, ends=False
    )
    return replace(action_result, drops=drops)
