"""The classes of armour and pack that someone's gear gives them."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Exact, Inputs
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.loads.gear import SET_DOWN, Stack, contents_weights, from_thousandths, worn
from rules.systems.system24.calculators.profile import CLASSES
from rules.text.refusals import Refused
from rules.text.words import number

ARMOUR_ROLES = {"light_armour": "light", "medium_armour": "medium", "heavy_armour": "heavy"}
PACK_ROLES = {"pack": None, "light_pack": "light", "medium_pack": "medium", "heavy_pack": "heavy"}
HEAVIEST_PACK = 100_000


class PackWeights(Inputs):
    light: Annotated[Fraction, Exact("A light pack, up to", "lb", most=HEAVIEST_PACK)] = Fraction(20)
    medium: Annotated[Fraction, Exact("A medium pack, up to", "lb", most=HEAVIEST_PACK)] = Fraction(40)


def _check_pack_weights(limits: PackWeights) -> None:
    if limits.medium <= limits.light:
        raise Refused(f"Enter more than the {number(limits.light)} lb of a light pack.", "medium")


PACK_WEIGHTS = FigureSet(
    "pack_weights",
    "Pack weights",
    PackWeights,
    help="A pack is weighed with its contents. Any more than a medium one is heavy.",
    check=_check_pack_weights,
)


def _heaviest(classes: Iterable[str]) -> str:
    return max(classes, key=list(CLASSES).index, default="none")


def armour_class(stacks: Sequence[Stack]) -> str | None:
    """Return the heaviest class worn, or None if there is no armour among the stacks, worn or not."""
    if not any(stack.counts_as in ARMOUR_ROLES and stack.quantity for stack in stacks):
        return None
    return _heaviest(ARMOUR_ROLES.get(stack.counts_as, "none") for stack in worn(stacks))


def packs(stacks: Sequence[Stack]) -> list[Stack]:
    """Return the packs, on or off. One that is inside something else is only cargo."""
    return [
        stack for stack in stacks if stack.counts_as in PACK_ROLES and stack.quantity and stack.inside is None
    ]


def pack_class(stacks: Sequence[Stack], ruleset: Ruleset) -> str | None:
    """Return the heaviest class of the packs that are on, or None if there is no pack, on or off."""
    if not (owned := packs(stacks)):
        return None
    within = contents_weights(stacks)
    return _heaviest(
        PACK_ROLES[pack.counts_as] or _class_by_weight(pack.weight + within[pack.id], ruleset)
        for pack in owned
        if pack.state not in SET_DOWN
    )


def _class_by_weight(thousandths: int, ruleset: Ruleset) -> str:
    pounds = from_thousandths(thousandths)
    return next((name for name, limit in ruleset[PACK_WEIGHTS] if pounds <= limit), "heavy")
