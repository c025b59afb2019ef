"""The cheapest route through some places, and how far a group can get."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from rules.journeys.legs import Impassable
from rules.loads.group_speed import TravelMode
from rules.maps.geometry import Hex, distance, straight
from rules.maps.hexmap import WATER, HexMap
from rules.maps.search import ABOARD, Search, SearchMove, split
from rules.maps.terrain import AIR, ExpectedCost, HalfStep
from rules.maps.travellers import AFLOAT, MAX_HALVES, Prices, Travellers, common_unit

MAX_WAYPOINTS = 8
DAYS_SHADED = 3
MAX_STEPS = 1000  # as the crow flies, to bound the work
TOO_LONG = "That is too long for one journey. Plan it in parts."


@dataclass(frozen=True)
class HexRoute:
    """The hexes of a route in order, and the ground crossed between them."""

    hexes: Sequence[Hex]
    halves: Sequence[HalfStep]  # two for each step

    @property
    def is_ever_afloat(self) -> bool:
        return any(half_step.mode is TravelMode.WATER for half_step in self.halves)


def by_speed(cost: ExpectedCost) -> Sequence[Fraction]:
    """Return the measures by which the fastest route is chosen, the most important first."""
    return cost.days, cost.wrecks, cost.encounters


def by_safety(cost: ExpectedCost) -> Sequence[Fraction]:
    """Return the measures by which the safest route is chosen, the most important first."""
    return cost.wrecks, cost.encounters, cost.days


def _check_length(places: Sequence[Hex]) -> None:
    if sum(distance(*pair) for pair in pairwise(places)) > MAX_STEPS:
        raise Impassable(TOO_LONG)


def flight(places: Sequence[Hex]) -> HexRoute:
    """Return the straight route by air through some places. Raises Impassable if it is too long."""
    _check_length(places)
    hexes = straight(*places)
    return HexRoute(hexes, [AIR] * 2 * (len(hexes) - 1))


def cheapest(
    hex_map: HexMap, travellers: Travellers, prices: Prices, places: Sequence[Hex], berth: Hex | None = None
) -> HexRoute:
    """Return the cheapest route from each place to the next. Raises Impassable.

    The vessel starts at `berth`, and after each place it lies wherever it was last left.
    """
    _check_length(places)
    hexes, halves, search = [places[0]], list[HalfStep](), Search(hex_map, prices, berth)
    for start, end in pairwise(places):
        if (moves := _cheapest_moves(search, start, end)) is None:
            raise Impassable(_what_blocks(hex_map, travellers, start, end, search.berth))
        for move in moves:
            place, footing = split(move.state)
            search.berth = place if footing == ABOARD else search.berth
            if move.halves:
                hexes.append(place)
            halves += move.halves
    return HexRoute(hexes, halves)


def _cheapest_moves(search: Search, start: Hex, end: Hex) -> list[SearchMove] | None:
    last = next(reversed(search.settle(start, end)))
    return search.moves_to(last) if split(last)[0] == end else None


def _what_blocks(hex_map: HexMap, travellers: Travellers, start: Hex, end: Hex, berth: Hex | None) -> str:
    """Return why there is no route, by naming the obstacles on the route that has fewest of them."""
    half_steps = [*travellers.system.terrain.ashore, *(AFLOAT if berth is not None else ())]
    prices = {half_step: 1 if half_step in travellers.days else MAX_HALVES for half_step in half_steps}
    if (moves := _cheapest_moves(Search(hex_map, prices, berth), start, end)) is None:
        return f"No hexes on the map join {hex_map.name_of(start)} to {hex_map.name_of(end)}."
    first_met: dict[str, Hex] = {}
    here = start
    for move in moves:
        there = split(move.state)[0]
        for place, half_step in zip((here, there), move.halves, strict=False):
            first_met.setdefault(travellers.obstacle(half_step), place)
        here = there
    sentences = [
        f"At {hex_map.layout.number(place)}: {obstacle}" for obstacle, place in first_met.items() if obstacle
    ]
    if any(half_step.terrain == WATER for move in moves for half_step in move.halves):
        sentences.append(
            "The vessel does not lie on that water." if berth is not None else "A vessel would help."
        )
    return " ".join(sentences)


def reach(hex_map: HexMap, travellers: Travellers, start: Hex, berth: Hex | None = None) -> list[set[Hex]]:
    """Return the hexes whose middles can be reached within 1, 2 and 3 days, with no mishap."""
    day = common_unit(travellers.days.values())
    prices = {half_step: int(days * day) for half_step, days in travellers.days.items()}
    if travellers.can_fly and berth is None:
        times = [(2 * prices[AIR] * distance(start, place), place) for place in hex_map.terrain]
    else:
        search = Search(hex_map, prices, berth, day if travellers.system.travel.whole_days else 0)
        settled = search.settle(start, most=DAYS_SHADED * day)
        times = [(price, split(state)[0]) for state, price in settled.items()]
    return [{place for price, place in times if price <= days * day} for days in range(1, DAYS_SHADED + 1)]
