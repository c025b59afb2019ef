"""Dropping a load, to run faster or to give pursuers something to stop for."""

import math
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from rules.calculators.inputs import Choice, Whole
from rules.calculators.rolling import DiceRoller
from rules.encounters import loads
from rules.encounters.options import ActionResult, Drop, Given, Option, always
from rules.encounters.scene import StateT
from rules.encounters.turn import Turn
from rules.loads.gear import MAX_IN_A_STACK
from rules.loads.party import LoadedBearer
from rules.loads.stats import Kind
from rules.text.refusals import require

DROPPING = "Drop a load"
MAX_SUGGESTED = 3


class Wording(NamedTuple):
    """How a system tells of the speed that a drop gives. In each sentence, {} stands for that speed."""

    speed: Callable[[LoadedBearer, Fraction], str] = lambda mover, rate: (
        mover.bearer.stats.speed(rate).headline
    )
    promise: str = "Then moves at {}"
    result: str = "Now moves at {}."
    no_gain: str = "Not enough to move faster"


def while_slowed(turn: Turn[StateT]) -> Iterator[Option]:
    """Yield the options to drop a load, if a lighter one would make the combatant faster."""
    mover = turn.me.mover
    if mover.rate < mover.mobility.bands.best:
        yield from options(turn, Wording())


def options(turn: Turn[StateT], wording: Wording) -> Iterator[Option]:
    """Yield the few drops that would best speed the combatant up, and then the option to drop anything."""
    me, mover = turn.me, turn.me.mover
    bearers, bands = [me.bearer], mover.mobility.bands
    if mover is not me.own and mover.bearer.kind is not Kind.CHARACTER and turn.scene.drives(me):
        bearers.append(mover.bearer.id)
    if not (stacks := loads.within_reach(turn, bearers)):
        return
    if (passed := bands.last_passed(mover.load)) and (limit := bands.limit_for(passed[1])) is not None:
        spare = [stack for stack in stacks if stack.load.weight and not stack.load.is_kept]
        least = (
            stack._replace(quantity=math.ceil((mover.load - limit) / stack.load.weight)) for stack in spare
        )
        for drop in islice((drop for drop in least if drop.quantity <= drop.load.quantity), MAX_SUGGESTED):
            yield _suggested(
                turn, wording, f"drop-{drop.load.id}-{drop.quantity}", loads.described(drop), [drop]
            )
        if loose := loads.outermost([stack for stack in spare if not stack.load.is_worn]):
            yield _suggested(turn, wording, "drop-all", "everything not worn or marked as kept", loose)
    yield _anything(turn, wording, stacks)


def _gain(turn: Turn[StateT], wording: Wording, drops: Sequence[Drop]) -> str:
    """Return the speed after some drops, or "" if it is no better."""
    mover = turn.me.mover
    rate = mover.mobility.bands.at(mover.load - loads.weight_of(drops))
    return wording.speed(mover, rate) if rate > mover.rate else ""


def _result(turn: Turn[StateT], wording: Wording, drops: Sequence[Drop]) -> ActionResult:
    gain = _gain(turn, wording, drops)
    return loads.dropping(turn, drops, wording.result.format(gain) if gain else "")


def _suggested(turn: Turn[StateT], wording: Wording, key: str, what: str, drops: Sequence[Drop]) -> Option:
    """Return the option to drop these things, with the speed that would result."""
    gain = _gain(turn, wording, drops)
    return Option(
        key,
        f"Drop {what}",
        always(_result(turn, wording, drops)),
        figure=wording.promise.format(gain) if gain else wording.no_gain,
        note=f"{turn.me.mover.weighed(loads.weight_of(drops))} lighter.",
        fold=DROPPING,
    )


def _anything(turn: Turn[StateT], wording: Wording, stacks: Sequence[Drop]) -> Option:
    """Return the option that asks what to drop, and how many."""
    by_key = {str(stack.load.id): stack for stack in stacks}

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        stack = by_key[given["item"]]
        quantity = given["quantity"] or stack.quantity
        require(quantity <= stack.quantity, f"There is only {loads.described(stack)} to drop.")
        return _result(turn, wording, [stack._replace(quantity=quantity)])

    labels = {key: _label(turn, stack) for key, stack in by_key.items()}
    input_specs = {
        "item": Choice("What", labels, example=next(iter(labels))),
        "quantity": Whole("How many", least=1, most=MAX_IN_A_STACK, help="Leave it empty to drop them all."),
    }
    return Option("drop", "Drop this", play, input_specs=input_specs, fold=DROPPING)


def _label(turn: Turn[StateT], stack: Drop) -> str:
    """Return a stack as the list of them has it: "300 × Gold coins in Backpack, 300 cn"."""
    container = next((load for load in turn.scene.loads[stack.bearer] if load.id == stack.load.inside), None)
    where = f" in {container.name}" if container else ""
    if stack.bearer != turn.me.bearer:
        where += f" on {turn.me.mover.name}"
    kept = ", marked as kept" if stack.load.is_kept else ""
    return f"{loads.described(stack)}{where}, {turn.me.mover.weighed(loads.weight_of([stack]))}{kept}"
