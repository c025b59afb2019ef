"""How far a system lets someone go, said without reference to any board."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import IntEnum
from typing import NamedTuple

from rules.encounters.features import Feature, is_rough
from rules.text.words import Number


class Effort(IntEnum):
    """How much of a turn a move takes, the least first."""

    STRIKE = 1
    MOVE = 2
    RUN = 3

    @property
    def label(self) -> str:
        return {Effort.STRIKE: "Move and still strike", Effort.MOVE: "Move only", Effort.RUN: "Run"}[self]


@dataclass(frozen=True)
class Allowance:
    """So much distance, and the terms on which it may be spent."""

    distance: Number
    passes: Callable[[Feature], bool] = is_rough
    cost: Callable[[Feature], Number] = lambda feature: 1  # how many times distance counts within it
    _: KW_ONLY
    only_one: Callable[[Feature], bool] = lambda feature: False  # of these, a move crosses one at most
    turning: Number = 0  # what it costs to begin by turning around
    least: Number = 0  # a shorter move is not allowed
    is_whole: bool = False  # part of a unit that is left over is not used
    is_swim: bool = False  # it keeps to the water
    charge: Number = 0  # if any: it ends next to a new enemy, and so much of its end is straight


class Pace(NamedTuple):
    """One way of moving, such as a run. Any one of its allowances may be used."""

    key: str  # that of the option which moves at it
    effort: Effort
    allowances: Sequence[Allowance]
