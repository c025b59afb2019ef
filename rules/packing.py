"""Fitting whole pieces into the room that several bearers have. All amounts are whole numbers."""

from collections.abc import Sequence
from typing import NamedTuple

# Bin packing has no quick exact method. Roomiest-first is tried first; if it fails, the ways to place
# the heaviest pieces are searched, within these limits.
MOST_PIECES_SEARCHED = 24
MOST_STEPS = 20_000


class Pile(NamedTuple):
    weight: int  # of one piece
    pieces: int


# For each pile, how many of its pieces each bearer takes.
Placement = list[list[int]]


class Packer:
    """One question's packing. Its searches share one allowance of steps."""

    def __init__(self) -> None:
        self.steps_left = MOST_STEPS

    def pack(self, piles: Sequence[Pile], rooms: Sequence[int]) -> Placement | None:
        if sum(pile.weight * pile.pieces for pile in piles) > sum(rooms):
            return None
        heaviest_first = sorted(range(len(piles)), key=lambda index: -piles[index].weight)
        placement = _roomiest_first(piles, heaviest_first, rooms)
        return placement if placement is not None else self._search(piles, heaviest_first, list(rooms))

    def _search(self, piles: Sequence[Pile], order: list[int], rooms: list[int]) -> Placement | None:
        # The lightest pieces need no search: they fit wherever there is room for one.
        lightest = min(pile.weight for pile in piles if pile.weight and pile.pieces)
        bulky: list[int] = []
        small = list(order)
        while (pile := piles[small[0]]).weight > lightest and len(
            bulky
        ) + pile.pieces <= MOST_PIECES_SEARCHED:
            bulky += [small.pop(0)] * pile.pieces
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


def _roomiest_first(piles: Sequence[Pile], order: Sequence[int], rooms: Sequence[int]) -> Placement | None:
    rooms = list(rooms)
    placement = [[0] * len(rooms) for _ in piles]
    for index in order:
        weight, left = piles[index]
        for bearer in sorted(range(len(rooms)), key=rooms.__getitem__, reverse=True):
            taken = min(left, rooms[bearer] // weight) if weight else left
            if not taken:
                break
            placement[index][bearer] = taken
            rooms[bearer] -= taken * weight
            left -= taken
        if left:
            return None
    return placement
