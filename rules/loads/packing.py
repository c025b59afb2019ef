"""Fitting whole pieces into the room that several bearers have. All amounts are whole numbers."""

from collections.abc import Sequence
from typing import NamedTuple

# Bin packing has no quick exact method. Two quick ones are tried first; if they fail, the ways to place
# the heaviest pieces are searched, within these limits.
MAX_PIECES_SEARCHED = 24
MAX_STEPS = 20_000


class Pile(NamedTuple):
    """Some pieces of equal weight."""

    weight: int  # of one piece
    pieces: int


# For each pile, how many of its pieces each bearer takes.
Placement = list[list[int]]


class Packer:
    """A bin packer for one question. All its searches share one allowance of steps."""

    def __init__(self, *, prefers_even: bool = False) -> None:
        """With `prefers_even`, each pile is shared by room if it can be, and not kept in as few hands."""
        self.steps_left, self.prefers_even = MAX_STEPS, prefers_even

    def pack(self, piles: Sequence[Pile], rooms: Sequence[int]) -> Placement | None:
        """Return a placement of every piece within the bearers' rooms, or None if none was found."""
        if sum(pile.weight * pile.pieces for pile in piles) > sum(rooms):
            return None
        heaviest_first = sorted(range(len(piles)), key=lambda index: -piles[index].weight)
        for evenly in (self.prefers_even, not self.prefers_even):
            if (placement := _roomiest_first(piles, heaviest_first, rooms, evenly=evenly)) is not None:
                return placement
        return self._search(piles, heaviest_first, list(rooms))

    def _search(self, piles: Sequence[Pile], order: list[int], rooms: list[int]) -> Placement | None:
        """Return a placement found by backtracking over the heaviest pieces. The rest go greedily."""
        # The lightest pieces need no search: they fit wherever there is room for one.
        lightest = min(pile.weight for pile in piles if pile.weight and pile.pieces)
        bulky: list[int] = []
        small = list(order)
        while piles[small[0]].weight > lightest:
            if len(bulky) + (pieces := piles[small[0]].pieces) > MAX_PIECES_SEARCHED:
                break
            bulky += [small.pop(0)] * pieces
        dead_ends: set[tuple[int, ...]] = set()

        def place(done: int) -> Placement | None:
            if done == len(bulky):
                return _roomiest_first(piles, small, rooms)
            weight = piles[bulky[done]].weight
            # Bearers with equal room are interchangeable, so one of each is enough to try.
            for bearer in {room: bearer for bearer, room in enumerate(rooms) if room >= weight}.values():
                if self.steps_left <= 0:
                    break
                self.steps_left -= 1 + len(rooms) // 8
                rooms[bearer] -= weight
                state = (done, *sorted(rooms))
                placement = None if state in dead_ends else place(done + 1)
                rooms[bearer] += weight
                if placement is not None:
                    placement[bulky[done]][bearer] += 1
                    return placement
                dead_ends.add(state)
            return None

        return place(0) if bulky else None


def _roomiest_first(
    piles: Sequence[Pile], order: Sequence[int], rooms: Sequence[int], *, evenly: bool = False
) -> Placement | None:
    """Return a greedy placement, which fills the roomiest bearer and then the next. None if it fails.

    With `evenly`, each pile is first dealt out in proportion to room.
    """
    rooms = list(rooms)
    placement = [[0] * len(rooms) for _ in piles]
    for index in order:
        weight, left = piles[index]
        if not left:
            continue
        fits = [room // weight if weight else left for room in rooms]
        if (places := sum(fits)) < left:
            return None
        taken = [left * fit // places if evenly else 0 for fit in fits]
        left -= sum(taken)
        for bearer in sorted(range(len(rooms)), key=rooms.__getitem__, reverse=True):
            more = min(left, fits[bearer] - taken[bearer])
            taken[bearer] += more
            rooms[bearer] -= taken[bearer] * weight
            left -= more
        placement[index] = taken
    return placement
