"""Our rulings for what lies on the board, where a system has no rule of its own."""

from collections.abc import Iterator
from typing import Annotated

from rules.calculators.inputs import Inputs, Whole
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.options import Option, always, hindered
from rules.encounters.paces import Allowance
from rules.encounters.scene import StateT
from rules.encounters.turn import Turn
from rules.text.words import Number

GM_SAYS = "The book has no rule for this, so the GM decides on any roll or injury."
SLOWING_KINDS = (FeatureKind.ROUGH, FeatureKind.WATER)


# What the GM is asked about rough ground or water.
class Slowing(Inputs):
    cost: Annotated[
        int,
        Whole(
            "Distance counts",
            "times",
            least=1,
            most=100,
            help="At 2, it is crossed at half speed. The book gives no figure.",
        ),
    ] = 2


FEATURES = {kind: Slowing if kind in SLOWING_KINDS else Inputs for kind in FeatureKind}


def slows_movement(feature: Feature) -> bool:
    return feature.kind in SLOWING_KINDS


def cost(feature: Feature) -> int:
    """Return how many times distance counts within a feature."""
    return feature.details.cost if isinstance(feature.details, Slowing) else 1


def allowance(distance: Number) -> Allowance:
    """Return an allowance that wades through rough ground and water, and stops at all else."""
    return Allowance(distance, slows_movement, cost)


def getting_past(turn: Turn[StateT], **state: object) -> Iterator[Option]:
    """Yield the option to get past the door, gap, drop or wall just ahead, which takes a whole turn."""
    seen = turn.way.barrier
    if not seen or slows_movement(seen.feature) or not turn.me.mover.rate:
        return
    label, to = f"Get past {seen.feature.called}", turn.way.beyond(seen)
    if turn.me.is_craft:
        yield hindered("pass", label, f"{turn.me.mover.name} cannot cross an obstacle.", is_crossing=True)
        return
    action_result = turn.with_state(**state).action_result(f"Gets past {seen.feature.called}.", to=to)
    yield Option(
        "pass",
        label,
        always(action_result),
        figure="Takes the turn",
        note=GM_SAYS,
        to=to,
        is_crossing=True,
        is_deliberate=seen.feature.kind is not FeatureKind.DOOR,
    )
