"""What a combatant last did, or has been told to do, so that a whole side can be moved at once."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.calculators.inputs import Inputs


class Aim(StrEnum):
    """What a turn's moving is for."""

    FLEE = "flee"
    CLOSE = "close"
    HOLD = "hold"

    @property
    def label(self) -> str:
        return "close in" if self is Aim.CLOSE else self.value


# What someone did in a round or, while it is an order, is to do when their turn comes.
class Intent(Inputs):
    round: int = 0
    aim: Aim = Aim.HOLD
    pace: Annotated[str, Field(max_length=40)] = ""  # a pace's key. With none, whichever does most.
    takes_risks: bool = False  # or else it takes none that a slower pace avoids
    is_order: bool = False
    is_fighting: bool = False  # it stood next to an enemy and did something there, such as attack
    awaits_rider: bool = False  # it stands where it was left, and takes no turns
