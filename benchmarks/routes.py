"""Routes across 100 × 100 hexes, against networkx's Dijkstra on a graph that is already built.

    .venv/bin/python -m benchmarks.routes

Our time includes all that a request does after loading the map: timing the group over each kind of ground,
finding which hexes have paths, the search, and reading the way back. networkx is given integer nodes and
integer weights, which is its best case. Times are of the processor, and the median of several runs.
It exits with 1 if ours is the slower, or finds a worse route.

Then whole requests are timed on a map of 40,000 hexes. It also exits with 1 if any takes a second.
"""

import statistics
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import networkx as nx

from benchmarks.stage import site
from rules.maps.geometry import Hex, hex_at
from rules.maps.hexmap import HexMap
from rules.maps.proposals import propose
from rules.maps.routes import HexRoute, by_speed, cheapest
from rules.maps.travellers import Travellers
from tests.rules.maps.hex_worlds import becmi_walkers, expected_days, random_map, walking_graph

SIDE = 100
RUNS, RUNS_AT_THE_LIMIT = 15, 5
MAX_MILLISECONDS = 1000
PARTS_OF_A_DAY = 2880  # in which every half step is a whole number
CORNERS = [hex_at(1, 1), hex_at(SIDE, SIDE)]


def milliseconds(*rivals: Callable[[], object], runs: int = RUNS) -> list[float]:
    """They take turns, so that a busy moment slows all alike."""
    times: list[list[float]] = [[] for _ in rivals]
    for _ in range(runs):
        for rival, taken in zip(rivals, times, strict=True):
            began = time.process_time()
            rival()
            taken.append(time.process_time() - began)
    return [1000 * statistics.median(taken) for taken in times]


def fastest(hex_map: HexMap, travellers: Travellers, places: list[Hex]) -> HexRoute:
    hex_map, travellers = replace(hex_map), replace(travellers)  # with nothing cached
    return cheapest(hex_map, travellers, travellers.prices(by_speed), places)


def both_with_forecasts(hex_map: HexMap, travellers: Travellers, places: list[Hex]) -> object:
    return [each.answer for each in propose(replace(hex_map), replace(travellers), places)]


def is_behind_networkx() -> bool:
    maps = {
        "random terrain": random_map(1, SIDE, water=0, paths=0),
        "a tenth water, 40 paths": random_map(2, SIDE, water=0.1, paths=40),
        "all clear": HexMap(dict.fromkeys(random_map(3, SIDE).terrain, "clear")),
    }
    print(f"{'Map':<26}{'Ours':>9}{'networkx':>11}{'Ratio':>7}{'Both routes, forecast':>24}")
    missed = False
    for name, hex_map in maps.items():
        hex_map = replace(hex_map, terrain={**hex_map.terrain, **dict.fromkeys(CORNERS, "clear")})
        travellers = becmi_walkers()
        graph = walking_graph(hex_map, lambda *half: int(expected_days(*half) * PARTS_OF_A_DAY))
        ours, theirs, both = milliseconds(
            partial(fastest, hex_map, travellers, CORNERS),
            partial(nx.dijkstra_path, graph, *CORNERS),
            partial(both_with_forecasts, hex_map, travellers, CORNERS),
        )
        print(f"{name:<26}{ours:>6.1f} ms{theirs:>8.1f} ms{ours / theirs:>7.2f}{both:>21.1f} ms")
        cost = nx.path_weight(graph, fastest(hex_map, travellers, CORNERS).hexes, "weight")
        missed |= ours > theirs or cost != nx.dijkstra_path_length(graph, *CORNERS)
    return missed


def is_slow_at_the_limit() -> bool:
    with site():
        from benchmarks.largest_map import requests

        print(f"\n{'At 40,000 hexes':<50}{'Processor':>10}")
        missed = False
        for title, request in requests():
            (taken,) = milliseconds(request, runs=RUNS_AT_THE_LIMIT)
            print(f"{title:<50}{taken:>7.0f} ms")
            missed |= taken >= MAX_MILLISECONDS
    return missed


def main() -> int:
    return int(is_behind_networkx() | is_slow_at_the_limit())


if __name__ == "__main__":
    sys.exit(main())
