"""The cheapest paths across a grid, for one mover on the terms of one allowance.

The search only proposes paths. Each is then put to the system's rules as a way, like any on the line.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Set
from fractions import Fraction
from typing import NamedTuple

from rules.encounters.board import Mover
from rules.encounters.cells import Cell
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.grid import Grid
from rules.encounters.paces import Allowance
from rules.text.words import Number

MAX_RIVALS = 6  # of the equally cheap paths to a cell, each over other features


class Terms(NamedTuple):
    """What an allowance makes of a grid's features. Allowances with the same terms share one search."""

    multipliers: tuple[Number | None, ...]  # for each patch; None where it cannot be entered
    only_one: tuple[bool, ...]
    turning: Number
    is_swim: bool


def terms_of(grid: Grid, mover: Mover, allowance: Allowance) -> Terms:
    def multiplier(feature: Feature) -> Number | None:
        if feature.kind is FeatureKind.SOLID:
            return 1 if mover.is_aloft else None
        if mover.is_vessel or mover.is_aloft:
            return 1
        if allowance.is_swim and feature.kind is not FeatureKind.WATER:
            return None
        return max(allowance.cost(feature), 1) if allowance.passes(feature) else None

    features = [feature for feature, _ in grid.patches]
    only_one = tuple(not mover.is_vessel and allowance.only_one(feature) for feature in features)
    return Terms(tuple(map(multiplier, features)), only_one, allowance.turning, allowance.is_swim)


class Stop(NamedTuple):
    """A cell that has been reached, and whether the move has had its one obstacle or danger by then."""

    cell: Cell
    has_crossed: bool


class Ground(NamedTuple):
    """Cells that cost the same to enter."""

    cells: Set[Cell]
    cost: int
    feature: Feature | None = None
    is_only_one: bool = False


class Search:
    """Every cell within a distance of a start, with the least that it costs to get there.

    It spreads whole sets of cells at a time, the cheapest first. Costs are whole numbers of `unit`.
    """

    def __init__(
        self, grid: Grid, mover: Mover, terms: Terms, distance: Number, start: Cell | None = None
    ) -> None:
        """`start` is a waypoint to go on from, if the search is not from where the mover stands."""
        self.grid, self.mover = grid, mover
        self.start = int(mover.at) if start is None else start
        turning = Fraction(terms.turning if start is None else 0) / grid.cell_size
        scale = math.lcm(
            turning.denominator, *(Fraction(each or 1).denominator for each in terms.multipliers)
        )
        self.unit, self.turning = grid.cell_size / scale, int(turning * scale)
        self.engaging = grid.engaging(mover)

        enemies = {*map(int, mover.enemies)}
        patches = [*zip(grid.patches, terms.multipliers, terms.only_one, strict=True)]
        self.grounds = [
            Ground(cells - enemies, int(multiplier * scale), feature, is_only_one)
            for (feature, cells), multiplier, is_only_one in patches
            if multiplier
        ]
        if not terms.is_swim:
            self.grounds.append(
                Ground(grid.paper.cells.difference(enemies, *(cells for _, cells in grid.patches)), scale)
            )
        # A flyer that is aloft passes over the corners of walls too.
        self.corners = Grid((), grid.paper, grid.cell_size) if mover.is_aloft else grid
        self.costs: tuple[dict[Cell, int], dict[Cell, int]] = {self.start: 0}, {}  # by `has_crossed`
        self.levels: list[tuple[int, Set[Cell]]] = []  # the cells reached at each cost, the cheapest first
        is_in_a_gap = any(
            feature.kind is FeatureKind.GAP and self.start in cells and not multiplier
            for (feature, cells), multiplier, _ in patches
        )
        if not is_in_a_gap:
            self._spread(self.budget(distance))

    def budget(self, distance: Number) -> int:
        return int(distance // self.unit)

    def _turning_cost(self, first: Cell) -> int:
        return self.turning if self.grid.is_reversal(self.mover.heading, first - self.start) else 0

    def _spread(self, budget: int) -> None:
        waiting: dict[tuple[int, bool], set[Cell]] = defaultdict(set)

        def enter(cells: Set[Cell], cost: int, has_crossed: bool, left: Set[Cell]) -> None:
            for ground in self.grounds:
                if cost + ground.cost <= budget and (entered := cells & ground.cells):
                    if ground.is_only_one and has_crossed:
                        # Only the one that is being crossed can be gone on with.
                        is_long = ground.feature and ground.feature.kind.has_length
                        entered = entered & self.corners.around(left & ground.cells) if is_long else set()
                    waiting[cost + ground.cost, has_crossed or ground.is_only_one] |= entered

        for first in self.corners.touching(self.start):
            enter({first}, self._turning_cost(first), False, {self.start})
        while waiting:
            cost, has_crossed = key = min(waiting)
            known = self.costs[has_crossed]
            if cells := {cell for cell in waiting.pop(key) if cell not in known}:
                known.update(dict.fromkeys(cells, cost))
                self.levels.append((cost, cells))
                going_on = cells - self.engaging
                enter(self.corners.around(going_on), cost, has_crossed, going_on)

    def cost_of(self, cell: Cell) -> int | None:
        return min((costs[cell] for costs in self.costs if cell in costs), default=None)

    def within(self, least: Number, most: Number) -> set[Cell]:
        """Return the cells whose cheapest path is from `least` to `most` long, as its costs count."""
        low, high = least / self.unit, self.budget(most)
        reached: set[Cell] = set().union(*(cells for cost, cells in self.levels if cost <= high))
        return reached.difference(*(cells for cost, cells in self.levels if cost < low))

    def _ground_at(self, cell: Cell) -> Ground | None:
        return next((ground for ground in self.grounds if cell in ground.cells), None)

    def _stops_before(self, stop: Stop) -> Iterator[Stop]:
        """Yield the stops from which a cheapest path comes to this one."""
        if stop == (self.start, False) or (ground := self._ground_at(stop.cell)) is None:
            return
        cost = self.costs[stop.has_crossed][stop.cell] - ground.cost
        is_long = bool(ground.feature and ground.feature.kind.has_length)
        for cell in self.corners.touching(stop.cell):
            if ground.is_only_one:
                states = [False, True] if is_long and cell in ground.cells else [False]
            else:
                states = [stop.has_crossed]
            for has_crossed in states:
                if (cell, has_crossed) == (self.start, False):
                    if cost == self._turning_cost(stop.cell):
                        yield Stop(cell, has_crossed)
                elif self.costs[has_crossed].get(cell) == cost and cell not in self.engaging:
                    yield Stop(cell, has_crossed)

    def paths_to(self, goal: Cell) -> list[list[Cell]]:
        """Return the cheapest paths to a cell, without the start: the straightest for each set of features.

        Those over fewer features come first, and one that only adds to another's is left out.
        """
        cost = self.cost_of(goal)
        ends = [
            Stop(goal, state)
            for state in (False, True)
            if cost is not None and self.costs[state].get(goal) == cost
        ]
        before: dict[Stop, list[Stop]] = {}
        waiting = [*ends]
        while waiting:
            if (stop := waiting.pop()) not in before:
                before[stop] = [*self._stops_before(stop)]
                waiting += before[stop]

        offset = self.grid.shape.offset
        goal_right, goal_down = offset(goal - self.start)
        trails = {Stop(self.start, False): [_Trail(frozenset(), 0, ())]}
        for stop in sorted(before.keys() - trails, key=lambda stop: self.costs[stop.has_crossed][stop.cell]):
            right, down = offset(stop.cell - self.start)
            astray = (right * goal_down - down * goal_right) ** 2
            feature = self.grid.ground_at(stop.cell)
            rivals = (trail for earlier in before[stop] for trail in trails[earlier])
            trails[stop] = [trail.on_to(stop.cell, astray, feature) for trail in _best_of(rivals)]
        return [[*trail.cells] for trail in _best_of(trail for stop in ends for trail in trails[stop])]

    def run_up_to(self, goal: Cell, straight: Number) -> tuple[int, list[Cell]] | None:
        """Return the cost and the straight cells of the cheapest charge to a cell; None if there is none.

        The first of the cells is where the straight begins. A run-up never doubles back on itself.
        """
        steps, costs, found = math.ceil(straight / self.grid.cell_size), self.costs[False], []
        for heading in self.grid.shape.directions:
            cells = [goal - back * heading for back in range(steps, -1, -1)]
            if cells[0] not in costs or not self.engaging.isdisjoint(cells[:-1]):
                continue
            grounds = [ground for cell in cells[1:] if (ground := self._ground_at(cell))]
            is_clear = len(grounds) == steps and all(
                cell + heading in self.corners.touching(cell) for cell in cells[:-1]
            )
            if is_clear and all(costs.get(cell, -1) >= costs[cells[0]] for cell in cells[1:]):
                found.append((costs[cells[0]] + sum(ground.cost for ground in grounds), cells))
        return min(found, default=None)


class _Trail(NamedTuple):
    """A path so far: the ids of the features that it crosses, and how far it strays from a straight line."""

    features: frozenset[int]
    astray: int
    cells: tuple[Cell, ...]

    def on_to(self, cell: Cell, astray: int, feature: Feature | None) -> "_Trail":
        features = self.features | {feature.id} if feature else self.features
        return _Trail(features, self.astray + astray, (*self.cells, cell))


def _best_of(trails: Iterator[_Trail]) -> list[_Trail]:
    best: list[_Trail] = []
    for trail in sorted(trails, key=lambda trail: (len(trail.features), trail.astray)):
        if not any(kept.features <= trail.features for kept in best):
            best.append(trail)
    return best[:MAX_RIVALS]
