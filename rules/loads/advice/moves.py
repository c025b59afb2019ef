"""The changes that advice is made of, and what comes of making them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from rules.loads.gear import from_thousandths
from rules.loads.group_speed import GroupSpeed, TravelMode
from rules.loads.members import members_of, speed_after
from rules.loads.party import LoadedBearer
from rules.loads.stats import Kind, Speed
from rules.loads.worth import worth_in
from rules.text.digest import digest

MAX_MOVES = 200


class Who(NamedTuple):
    """A bearer, as a move names it."""

    id: int
    name: str
    kind: Kind

    @classmethod
    def of(cls, loaded: LoadedBearer) -> "Who":
        return cls(loaded.bearer.id, loaded.name, loaded.bearer.kind)

    @classmethod
    def if_any(cls, loaded: LoadedBearer | None) -> "Who | None":
        return cls.of(loaded) if loaded else None


class Handover(NamedTuple):
    """Some of a stack, given to another bearer or left behind."""

    stack: int
    name: str
    quantity: int
    giver: Who
    taker: Who | None  # None if it is left behind
    weight: int  # of all that goes, in thousandths
    loss: int  # were it all left behind
    contents: Sequence[str] = ()  # the names of what goes inside it

    @property
    def worth(self) -> Fraction:
        """The price of all that goes."""
        return worth_in(self.loss)


class SeatChange(NamedTuple):
    """A rider's change of seat, or an animal's change of harness."""

    who: Who
    old: Who | None  # None is on its own feet
    new: Who | None
    in_harness: bool = False


Move = Handover | SeatChange
Instruction = list[Handover] | SeatChange


@dataclass(frozen=True)
class Advice:
    """One plan: its moves, and the group's speed once they are made."""

    moves: Sequence[Move]  # in the order in which to make them
    rate: Fraction
    speed: Speed
    mode: TravelMode

    @property
    def key(self) -> str:
        """A hash that is the same only for advice that does the same, with the same result."""
        return digest((tuple(self.moves), self.speed))

    @property
    def instructions(self) -> list[Instruction]:
        """The moves, grouped to be read: all that one bearer hands to another, or leaves, is told as one."""
        handovers: dict[object, list[Handover]] = defaultdict(list)
        for move in self.moves:
            if isinstance(move, Handover):
                handovers[move.giver, move.taker].append(move)
        losses_first = sorted(handovers.values(), key=lambda instruction: instruction[0].taker is not None)
        return [*(move for move in self.moves if isinstance(move, SeatChange)), *losses_first]

    @property
    def leaves_unpriced(self) -> bool:
        """Whether it leaves behind anything that has no price."""
        return any(not move.worth for move in _left(self.moves))

    @property
    def weight_left(self) -> Fraction:
        return from_thousandths(sum(move.weight for move in _left(self.moves)))

    @property
    def worth_left(self) -> Fraction:
        return Fraction(sum(move.worth for move in _left(self.moves)))


def _left(moves: Sequence[Move]) -> list[Handover]:
    return [move for move in moves if isinstance(move, Handover) and move.taker is None]


def cost(moves: Sequence[Move]) -> tuple[int, ...]:
    """Return a key that sorts plans from best to worst.

    Best is to lose nothing, then to make few moves, then to change few seats, then to move little weight.
    """
    left, handovers = _left(moves), [move for move in moves if isinstance(move, Handover)]
    return (
        sum(move.loss for move in left),
        sum(move.weight for move in left),
        len(moves),
        len(moves) - len(handovers),
        sum(move.weight for move in handovers),
    )


def after(group_speed: GroupSpeed, moves: Sequence[Move]) -> GroupSpeed:
    """Return the group's speed once the moves are made."""
    members = members_of(group_speed)
    reseated = []
    gained: Counter[int] = Counter()
    for move in moves:
        if isinstance(move, Handover):
            gained[move.giver.id] -= move.weight
            if move.taker:
                gained[move.taker.id] += move.weight
        else:
            new = move.new.id if move.new else None
            carrier, vehicle = (None, new) if move.in_harness else (new, None)
            reseated.append(replace(members[move.who.id].bearer, carried_by=carrier, hitched_to=vehicle))
    return speed_after(group_speed, gained, reseated)
