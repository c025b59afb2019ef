"""Where a combatant can go on a grid, and its options for going to one cell."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import Generic, NamedTuple

from rules.encounters.cells import Cell
from rules.encounters.features import FeatureKind, is_rough
from rules.encounters.grid import Grid, Path
from rules.encounters.options import Option
from rules.encounters.paces import Allowance, Effort, Pace
from rules.encounters.places import Place
from rules.encounters.scene import StateT
from rules.encounters.search import Search, Terms, terms_of
from rules.encounters.turn import Turn
from rules.text.words import Number, capitalised

MAX_WAYPOINTS = 20
LONGEST_RUN_UP = 3  # cells. A gap that is further off is not put to the rules as something to leap.

# A path, with what is left of the allowance at its end.
Proposal = tuple[Number, list[Cell]]


class Substitute(NamedTuple):
    """A cell to go to in place of one that was asked for, and why if that is not plain."""

    cell: Cell
    reason: str


def _easiest_first(options: Sequence[Option]) -> list[Option]:
    """Return the options for going to one cell, with the one that a second tap takes at the front.

    A deliberate move, such as leaving a slow group, beats a faster one unless it is a crossing or riskier.
    """
    usual = (option.mishap for option in options if not (option.barred or option.is_deliberate))
    least_risk = min(usual, default=1)

    def rank(option: Option) -> tuple[bool, bool, Effort, bool, Fraction]:
        is_last_resort = option.is_deliberate and (option.is_crossing or option.mishap > least_risk)
        return bool(option.barred), is_last_resort, option.effort, option.is_deliberate, option.mishap

    return sorted(options, key=rank)


class Reach(Generic[StateT]):
    """One turn's moves on a grid."""

    def __init__(self, turn: Turn[StateT], grid: Grid) -> None:
        self.turn, self.grid, self.mover = turn, grid, turn.mover
        self.start = int(turn.me.at)
        self.paces = [*turn.rules.paces(turn)]
        self.taken = {*map(int, self.mover.others)}
        self._searches: dict[Terms, Search] = {}

    @cached_property
    def _terms(self) -> dict[Allowance, Terms]:
        allowances = (allowance for pace in self.paces for allowance in pace.allowances)
        return {allowance: terms_of(self.grid, self.mover, allowance) for allowance in allowances}

    def _search(self, allowance: Allowance) -> Search:
        terms = self._terms[allowance]
        if terms not in self._searches:
            distance = max(other.distance for other, its_terms in self._terms.items() if its_terms == terms)
            self._searches[terms] = Search(self.grid, self.mover, terms, distance)
        return self._searches[terms]

    def cells_at(self, pace: Pace) -> set[Cell]:
        """Return the cells in which a move at one pace can end."""
        found: set[Cell] = set()
        for allowance in pace.allowances:
            search = self._search(allowance)
            cells = search.within(allowance.least, allowance.distance)
            if allowance.charge:
                budget = search.budget(allowance.distance)
                run_ups = {cell: search.run_up_to(cell, allowance.charge) for cell in cells & search.engaging}
                cells = {cell for cell, run_up in run_ups.items() if run_up and run_up[0] <= budget}
            found |= cells
        return found - self.taken - self.grid.solid - {self.start}

    @cached_property
    def cells(self) -> dict[Cell, Effort]:
        """Every cell in which a move can end, with the least effort that it takes."""
        found = [(pace.effort, self.cells_at(pace)) for pace in self.paces]
        found += [(option.effort, {option.path[-1]}) for option in self.crossings if option.path]
        efforts: dict[Cell, Effort] = {}
        for effort, cells in sorted(found, key=lambda pair: pair[0], reverse=True):
            efforts.update(dict.fromkeys(cells, effort))
        return efforts

    def _moves_along(self, path: Path) -> Iterator[Option]:
        """Yield the system's moves along a path, each with the cells that it goes through."""
        for option in self.turn.rules.moves(self.turn.along(path)):
            cells = [] if option.to is None else path.places_to(path.distance_to(option.to))
            yield replace(option, path=tuple(map(int, cells)))

    @cached_property
    def crossings(self) -> list[Option]:
        """The options to leap, climb or get past whatever is close by, each in a straight line."""
        paths = [
            self.grid.straight_way(self.mover, heading)
            for heading in self.grid.shape.directions
            if self.grid.patches
        ]
        paths = [path for path in paths if self._has_something_to_cross(path)]
        if self.grid.under(self.mover.at, FeatureKind.GAP):  # the way out is by the nearest side
            paths = [path for path in paths if path.cells[1:]]
            nearest = min((path.ahead[0].far for path in paths), default=0)
            paths = [path for path in paths if path.ahead[0].far == nearest]
        return [
            option
            for path in paths
            for option in self._moves_along(path)
            if option.is_crossing and option.to not in self.taken
        ]

    def _has_something_to_cross(self, path: Path) -> bool:
        seen = next((seen for seen in path.ahead if not is_rough(seen.feature)), None)
        if seen is None:
            return False
        return seen.near <= (
            LONGEST_RUN_UP * self.grid.cell_size if seen.feature.kind is FeatureKind.GAP else 0
        )

    @cached_property
    def on_the_spot(self) -> list[Option]:
        """The moves that need no cell, such as turning around, and the reasons why some are barred."""
        heading = self.turn.me.heading
        paths = [Path(self.grid, self.mover, (), way) for way in (heading, -heading)]
        found = [option for path in paths for option in self._moves_along(path) if not option.is_crossing]
        if self.paces:  # then what bars a move of no length says nothing about a real one
            found = [option for option in found if not option.barred]
        found += [option for option in self.crossings if not option.path]
        return [*{(option.key, option.barred): option for option in found}.values()]

    def _proposals(self, allowance: Allowance, through: Sequence[Cell]) -> list[Proposal]:
        """Return the cheapest paths through some cells in turn, that one allowance can pay for."""
        search, left, so_far = self._search(allowance), allowance.distance, list[Cell]()
        for waypoint in through[:-1]:
            if (cost := search.cost_of(waypoint)) is None:
                return []
            left, so_far = left - cost * search.unit, so_far + search.paths_to(waypoint)[0]
            search = Search(self.grid, self.mover, self._terms[allowance], left, waypoint)
        goal, straight = through[-1], list[Cell]()
        if allowance.charge:
            cost, (goal, *straight) = search.run_up_to(goal, allowance.charge) or (None, [goal])
        else:
            cost = search.cost_of(goal)
        if cost is None or (left := left - cost * search.unit) < 0:
            return []
        return [(left, [*so_far, *cells, *straight]) for cells in search.paths_to(goal)]

    def options_to(self, through: Sequence[Cell]) -> list[Option]:
        """Return the options that end in the last of these cells, by way of the others, the easiest first.

        Each goes by the path that leaves most of its pace over; of equals, by the one with the least risk.
        """
        goal = through[-1]
        paces_by_path: dict[tuple[Cell, ...], list[str]] = {}
        for pace in self.paces:
            proposals = [
                found for allowance in pace.allowances for found in self._proposals(allowance, through)
            ]
            most_left = max((left for left, _ in proposals), default=0)
            for left, cells in proposals:
                if cells and left == most_left:
                    paces_by_path.setdefault(tuple(cells), []).append(pace.key)

        efforts = {pace.key: pace.effort for pace in self.paces}
        found = [option for option in self.crossings if option.path and option.to == goal and not through[1:]]
        for path, keys in paces_by_path.items():
            found += [
                replace(option, effort=efforts.get(option.key, option.effort))
                for option in self._moves_along(Path(self.grid, self.mover, path))
                if not option.is_crossing
                and (option.key in keys or option.key not in efforts)
                and (option.path == path or (option.barred and option.key in keys))
            ]
        best: dict[str, Option] = {}
        for option in _easiest_first(found):
            best.setdefault(option.key, option)
        return [*best.values()]

    def why_not(self, through: Sequence[Cell]) -> str:
        """Return a sentence on why no option ends in the last of these cells."""
        goal, name = through[-1], self.turn.me.name
        cell = self.grid.shape.name_of(goal)
        if goal == self.start:
            return f"{name} is at {cell} already."
        if goal in self.grid.solid:
            return f"{cell} is a wall."
        if goal in self.taken:
            return f"{name} cannot get next to {self.turn.scene.standing[Place(goal)][0].name} this turn."
        by_way = " by way of those waypoints" if through[1:] else ""
        return f"{name} cannot get to {cell}{by_way} this turn."

    def instead_of(self, wanted: Cell) -> Substitute | None:
        """Return where to go if a cell is taken, or lies past something to cross; None if nowhere will do."""
        if wanted in self.cells:
            return None
        if wanted in self.taken and (beside := self._beside(wanted)) is not None:
            return Substitute(beside, "")
        return self._edge_before(wanted)

    def _beside(self, someone: Cell) -> Cell | None:
        """Return the cell next to someone that is easiest to reach, but for any in a gap."""
        shape = self.grid.shape

        def difficulty(cell: Cell) -> tuple[Effort, int, int]:
            right, down = shape.offset(cell - self.start)
            return self.cells[cell], shape.steps_between(self.start, cell), right**2 + down**2

        cells = (
            cell for cell in self.grid.touching(someone) if not self.grid.under(Place(cell), FeatureKind.GAP)
        )
        return min(self.cells.keys() & cells, key=difficulty, default=None)

    def _edge_before(self, wanted: Cell) -> Substitute | None:
        """Return the cell before the door, gap or water that keeps another out of reach."""
        furthest = max((allowance.distance for allowance in self._terms), default=0)
        anywhere = Allowance(furthest, lambda feature: True)
        search = Search(self.grid, self.mover, terms_of(self.grid, self.mover, anywhere), furthest)
        for before, cell in pairwise(next(iter(search.paths_to(wanted)), [])):
            feature = self.grid.ground_at(cell)
            if feature and not is_rough(feature) and cell not in self.cells and before in self.cells:
                tap = "beyond it" if feature.kind is FeatureKind.GAP else "it"
                how = f"Go there first, and then tap {tap}."
                return Substitute(
                    before,
                    f"{capitalised(feature.called)} is crossed from its edge. {how}",
                )
        return None
