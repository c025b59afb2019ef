"""The buttons with which the GM moves several at once."""

from collections.abc import Mapping
from functools import partial

from movement_site.encounters.operations.steps import Step
from rules.encounters import sides
from rules.encounters.intents import Aim
from rules.encounters.scene import Side

FOR_EVERYONE: dict[str, Step] = {"repeat": sides.repeat_round, "go_on": sides.go_on}
FOR_A_SIDE = {f"{side} {aim}": (side, aim) for side in Side for aim in Aim}


def step_ordered(sent: Mapping[str, object]) -> Step | None:
    """Return the step that the button named `order` asks for; None if there is no such button."""
    pressed = str(sent.get("order"))
    if pressed not in FOR_A_SIDE:
        return FOR_EVERYONE.get(pressed)
    side, aim = FOR_A_SIDE[pressed]
    return partial(sides.order_side, side=side, aim=aim, takes_risks="takes_risks" in sent)
