"""The search for the cheapest route over a map of either kind.

The method is Dijkstra's. A state is a hex and a footing: on foot with the vessel still where it lies, aboard
it, or landed after leaving it. The footing only advances, so one search boards at most once. A state is one
integer, the hex plus the footing's offset, and so a neighbour is found by addition. A step costs the prices
of its two halves, from the middle of one hex to the edge and on to the middle of the next. Prices are whole
numbers (see `Travellers.prices`), so sums and ties are exact. Given the price of a day, the total so far is
rounded up to a whole day wherever a new stage begins.

`Search.moves` defines which moves are legal. For speed, `Search.settle` prices steps over open country and
open water from a table, and calls `moves` only along paths, at shores, beside the vessel and in hexes that
the table lacks.

On a map of places and roads a place stands for a hex, and there is no such table: see `road_routes`.
"""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple

from rules.loads.group_speed import TravelMode
from rules.maps.geometry import STEPS, Hex, neighbours
from rules.maps.hexmap import RIVER, ROAD, TRAIL, WATER, HexMap
from rules.maps.terrain import DOWNSTREAM, SEAS, UPSTREAM, HalfStep
from rules.maps.travellers import Prices

# Added to a hex, each makes a state. They are further apart than any two hexes.
ON_FOOT, ABOARD, LANDED = 0, 1 << 32, 2 << 32
LANDED_THRESHOLD = LANDED - ABOARD // 2  # any state above this has landed
# An entry of the heap is one number, which is compared much faster than a pair: the price, and in the bits
# below that the state, with `ABOARD` added so that it is not negative.
STATE_BITS = 34
STATE_MASK = (1 << STATE_BITS) - 1


class SearchMove(NamedTuple):
    """One move of a search: the state that it reaches, and the ground that it crosses."""

    state: int
    halves: tuple[HalfStep, ...]  # none for boarding or landing on a river
    road: tuple[int, int] = (0, 0)  # between places: the one that it leaves, and by which of its roads


def split(state: int) -> tuple[Hex, int]:
    """Return a state's hex and its footing."""
    footing = (state + ABOARD // 2) // ABOARD * ABOARD
    return state - footing, footing


def on_foot(hex_map: HexMap, here: Hex, there: Hex) -> tuple[HalfStep, HalfStep]:
    """Return the two halves of a step on foot between neighbours."""
    road = hex_map.joins(ROAD, here, there)
    guided = not road and (hex_map.joins(TRAIL, here, there) or hex_map.joins(RIVER, here, there))
    return (
        HalfStep(TravelMode.LAND, hex_map.terrain[here], road, guided),
        HalfStep(TravelMode.LAND, hex_map.terrain[there], road, guided),
    )


class GraphSearch(ABC):
    """A search at one set of prices, over whatever `moves` allows."""

    def __init__(self, prices: Prices, berth: Hex | None = None, day: int = 0) -> None:
        """`berth` is where the vessel lies. Given the price of a `day`, each stage starts a new one."""
        self.prices, self.berth, self.day = prices, berth, day
        self._before: dict[int, int] = {}

    def settle(self, start: Hex, end: Hex | None = None, most: int | None = None) -> dict[int, int]:
        """Return the least price of each state reached, from the cheapest up.

        The search stops at the first state in the hex `end`, or before any that costs more than `most`.
        """
        halves, exits, before = dict(self._open_country), self._exits(), self._before
        before.clear()
        first = self._first_state(start)
        ends = () if end is None else {end, end + ABOARD, end + LANDED}
        settled, best, heap = dict[int, int](), {first: 0}, [first + ABOARD]
        while heap:
            entry = heappop(heap)
            price, state = entry >> STATE_BITS, (entry & STATE_MASK) - ABOARD
            here = state - LANDED if state > LANDED_THRESHOLD else state
            # Having landed is no better than having walked here, with the vessel still to be used.
            if state in settled or here in settled:
                continue
            if most is not None and price > most:
                break
            settled[state] = price
            if state in ends:
                break
            # What is settled can be reached no more cheaply, so it is struck off.
            own_half = halves.pop(here, 0) if state == here else halves.get(here, 0)
            if own_half:
                # Open country and open water are nearly all of the work, so they skip the lookups of `moves`.
                # A path never makes a step dearer, so what `moves` then finds can only improve on this.
                at_edge = price + own_half
                for step in STEPS:
                    if half := halves.get(here + step):
                        total, other = at_edge + half, state + step
                        if other not in best or total < best[other]:
                            best[other], before[other] = total, state
                            heappush(heap, (total << STATE_BITS) + other + ABOARD)
                if here not in exits:
                    continue
            for move in self.moves(state, exits[here] if own_half else STEPS):
                if move.state in settled:
                    continue
                cost = self._after(price, move)
                if cost is not None and cost < best.get(move.state, cost + 1):
                    best[move.state], before[move.state] = cost, state
                    heappush(heap, (cost << STATE_BITS) + move.state + ABOARD)
        return settled

    @abstractmethod
    def moves(self, state: int, steps: Iterable[int] = STEPS) -> Iterator[SearchMove]:
        """Yield each move from a state, whether or not its ground has a price."""

    @abstractmethod
    def _after(self, price: int, move: SearchMove) -> int | None:
        """Return the total price after a move; None if its ground cannot be crossed."""

    def _first_state(self, start: Hex) -> int:
        return start

    @cached_property
    def _open_country(self) -> dict[int, int]:
        return {}

    def _exits(self) -> dict[int, Collection[int]]:
        return {}

    def _next_morning(self, price: int) -> int:
        """Return a price rounded up to whole days, if stages take whole days."""
        return price + -price % self.day if self.day else price


class Search(GraphSearch):
    """A search of one hex map."""

    def __init__(self, hex_map: HexMap, prices: Prices, berth: Hex | None = None, day: int = 0) -> None:
        super().__init__(prices, berth, day)
        self.hex_map, self._rivers = hex_map, hex_map.on_paths(RIVER)

    def _first_state(self, start: Hex) -> int:
        return start + ABOARD if start == self.berth and self.hex_map.terrain[start] == WATER else start

    @cached_property
    def _open_country(self) -> dict[int, int]:
        """The price of half of each hex that can be crossed without a path, on foot or aboard."""
        kinds = set(self.hex_map.terrain.values())
        plain = {kind: self.prices.get(HalfStep(TravelMode.LAND, kind)) for kind in kinds}
        halves = {place: half for place, kind in self.hex_map.terrain.items() if (half := plain[kind])}
        if self.berth is not None:
            halves |= {place + ABOARD: self.prices.get(self._sea(place), 0) for place in self.hex_map.shores}
        return halves

    def _exits(self) -> dict[int, Collection[int]]:
        """Return, for each state that has any, the steps that follow a path, board the vessel or leave it."""
        exits: dict[int, Collection[int]] = {**self.hex_map.path_steps}
        if self.berth is not None:
            exits |= dict.fromkeys([self.berth, *neighbours(self.berth)], STEPS)
            exits |= {place + ABOARD: steps for place, steps in self.hex_map.shores.items() if steps}
        return exits

    def moves_to(self, state: int) -> list[SearchMove]:
        """Return the moves that lead to a state which the last call of `settle` reached."""
        moves = []
        while (earlier := self._before.get(state)) is not None:
            step = split(state)[0] - split(earlier)[0]
            moves.append(
                next(move for move in self.moves(earlier, [step] if step else []) if move.state == state)
            )
            state = earlier
        return moves[::-1]

    def moves(self, state: int, steps: Iterable[int] = STEPS) -> Iterator[SearchMove]:
        """Yield each move from a state in these directions, whether or not its ground has a price."""
        hex_map, (here, footing) = self.hex_map, split(state)
        at_sea = hex_map.terrain[here] == WATER
        if footing == ABOARD and not at_sea:
            yield SearchMove(here + LANDED, ())
        if footing == ON_FOOT and here == self.berth and here in self._rivers and not at_sea:
            yield SearchMove(here + ABOARD, ())
        for there in (here + step for step in steps):
            if (kind := hex_map.terrain.get(there)) is None:
                continue
            if footing != ABOARD:
                halves = on_foot(hex_map, here, there)
                yield SearchMove(there + footing, halves)
                if footing == ON_FOOT and kind == WATER and self._boards(here, there):
                    yield SearchMove(there + ABOARD, (halves[0], self._sea(there)))
                continue
            if at_sea and kind == WATER:
                yield SearchMove(there + ABOARD, (self._sea(here), self._sea(there)))
                continue
            if at_sea:
                yield SearchMove(there + LANDED, (self._sea(here), on_foot(hex_map, here, there)[1]))
            if hex_map.joins(RIVER, here, there):
                river = DOWNSTREAM if (here, there) in hex_map.links[RIVER] else UPSTREAM
                halves = (self._sea(here) if at_sea else river, self._sea(there) if kind == WATER else river)
                yield SearchMove(there + ABOARD, halves)

    def _boards(self, shore: Hex, water: Hex) -> bool:
        """Return whether this step boards the vessel. One that lies on land can put into any water by it."""
        return self.berth in (shore, water) and self.hex_map.terrain[shore] != WATER

    def _sea(self, place: Hex) -> HalfStep:
        return SEAS[len(self.hex_map.shores[place])]

    def _after(self, price: int, move: SearchMove) -> int | None:
        """Return the total price after a move; None if its ground cannot be crossed."""
        if not move.halves:
            return self._next_morning(price)
        leaving, entering = move.halves
        if (first := self.prices.get(leaving)) is None or (second := self.prices.get(entering)) is None:
            return None
        if leaving.mode is entering.mode and leaving.flow == entering.flow:
            return price + first + second
        return self._next_morning(price + first) + second
