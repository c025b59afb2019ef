"""Dropping a load, to run faster or to give pursuers something to stop for."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice

from rules.calculators.inputs import Choice, Whole
from rules.calculators.rolling import DiceRoller
from rules.encounters import loads
from rules.encounters.options import ActionResult, Drop, Given, Option, always
from rules.encounters.scene import StateT
from rules.encounters.turn import Turn
from rules.loads.gear import MAX_IN_A_STACK
from rules.loads.stats import Kind
from rules.text.refusals import require
from rules.text.words import number

DROPPING = "Drop a load"
MAX_SUGGESTED = 3


def options(turn: Turn[StateT]) -> Iterator[Option]:
    """Yield the few drops that would best speed the combatant up, and then the option to drop anything."""
    me, mover = turn.me, turn.me.mover
    bearers = [me.bearer]
    if mover is not me.own and mover.bearer.kind is not Kind.CHARACTER and turn.scene.drives(me):
        bearers.append(mover.bearer.id)
    if not (stacks := loads.within_reach(turn, bearers)):
        return
    if passed := mover.mobility.bands.last_passed(mover.load):
        spare = [stack for stack in stacks if stack.load.weight and not stack.load.is_kept]
        least = (
            stack._replace(quantity=math.ceil((mover.load - passed[0]) / stack.load.weight))
            for stack in spare
        )
        for drop in islice((drop for drop in least if drop.quantity <= drop.load.quantity), MAX_SUGGESTED):
            yield _suggested(turn, f"drop-{drop.load.id}-{drop.quantity}", loads.described(drop), [drop])
        if loose := loads.outermost([stack for stack in spare if not stack.load.is_worn]):
            yield _suggested(turn, "drop-all", "everything not worn or marked as kept", loose)
    yield _anything(turn, stacks)


def _gain(turn: Turn[StateT], drops: Sequence[Drop]) -> str:
    """Return the running speed after some drops, or "" if it is no better."""
    mover = turn.me.mover
    rate = mover.mobility.bands.at(mover.load - loads.weight_of(drops))
    return f"{number(rate)} ft" if rate > mover.rate else ""


def _result(turn: Turn[StateT], drops: Sequence[Drop]) -> ActionResult:
    gain = _gain(turn, drops)
    return loads.dropping(turn, drops, f"Running speed is now {gain} a round." if gain else "")


def _suggested(turn: Turn[StateT], key: str, what: str, drops: Sequence[Drop]) -> Option:
    """Return the option to drop these things, with the speed that would result."""
    gain = _gain(turn, drops)
    return Option(
        key,
        f"Drop {what}",
        always(_result(turn, drops)),
        figure=f"Then runs {gain} a round" if gain else "Not enough to run faster",
        note=f"{turn.me.mover.weighed(loads.weight_of(drops))} lighter.",
        fold=DROPPING,
    )


def _anything(turn: Turn[StateT], stacks: Sequence[Drop]) -> Option:
    """Return the option that asks what to drop, and how many."""
    by_key = {str(stack.load.id): stack for stack in stacks}

    def play(dice_roller: DiceRoller, given: Given) -> ActionResult:
        stack = by_key[given["item"]]
        quantity = given["quantity"] or stack.quantity
        require(quantity <= stack.quantity, f"There is only {loads.described(stack)} to drop.")
        return _result(turn, [stack._replace(quantity=quantity)])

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
