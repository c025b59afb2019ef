"""The board for a fight: a grid, on which each cell has one kind of ground and holds one creature."""

from collections.abc import Collection, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby, pairwise

from rules.encounters.board import Board, Mover
from rules.encounters.cells import ROW, Cell, CellShape, Paper
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.places import Place
from rules.encounters.ways import Sighting, Way
from rules.text.words import Number, listed


@dataclass(frozen=True)
class Grid(Board):
    """A grid, with each feature on some of its cells."""

    paper: Paper
    cell_size: Fraction  # in the system's unit

    has_room_to_turn = True

    @property
    def shape(self) -> CellShape:
        return self.paper.shape

    @cached_property
    def patches(self) -> list[tuple[Feature, Set[Cell]]]:
        """Each feature that is on the grid, with its cells. A hidden one lies over one that is in sight."""
        patches: list[tuple[Feature, Set[Cell]]] = []
        bare = self.paper.cells
        for feature in sorted(self.features, key=lambda feature: (feature.hidden, feature.id), reverse=True):
            if cells := feature.cells & bare:
                patches.append((feature, cells))
                bare -= cells
        return patches

    def ground_at(self, cell: Cell) -> Feature | None:
        return next((feature for feature, cells in self.patches if cell in cells), None)

    def cells_of(self, *kinds: FeatureKind) -> set[Cell]:
        return set().union(*(cells for feature, cells in self.patches if feature.kind in kinds))

    @cached_property
    def solid(self) -> Set[Cell]:
        return self.cells_of(FeatureKind.SOLID)

    @cached_property
    def floor(self) -> frozenset[Cell]:
        """The cells that are not solid."""
        return self.paper.cells - self.solid if self.solid else self.paper.cells

    @cached_property
    def _cornered(self) -> dict[int, Set[Cell]]:
        """For each step, the cells from which it would cross the corner of a wall."""
        cornered: dict[int, Set[Cell]] = dict.fromkeys(self.shape.directions, frozenset())
        if self.shape is CellShape.SQUARES:
            for across, down in [(1, ROW), (1, -ROW), (-1, ROW), (-1, -ROW)]:
                cornered[across + down] = {wall - side for wall in self.solid for side in (across, down)}
        return cornered

    def touching(self, cell: Cell) -> list[Cell]:
        """Return the cells that touch one, but not across the corner of a wall. Some may be solid."""
        return [cell + step for step, cornered in self._cornered.items() if cell not in cornered]

    def around(self, cells: Set[Cell]) -> set[Cell]:
        """Return what `touching` gives for all of some cells."""
        return {cell + step for step, cornered in self._cornered.items() for cell in cells - cornered}

    def rings(self, cells: Iterable[Cell], over: Set[Cell]) -> Iterator[Set[Cell]]:
        """Yield these cells, then those of `over` that are one step away, then two, and so on."""
        ring = set(cells)
        seen = set(ring)
        while ring:
            yield ring
            ring = (self.around(ring) & over) - seen
            seen |= ring

    def is_reversal(self, heading: int, step: int) -> bool:
        """Return whether a step is at more than a right angle to a heading."""
        (right, down), (step_right, step_down) = self.shape.offset(heading), self.shape.offset(step)
        return right * step_right + down * step_down < 0

    def engaging(self, mover: Mover) -> set[Cell]:
        """Return the cells that end a move: those next to an enemy whom the mover is not next to yet."""
        return self.around({*map(int, mover.enemies)} - {*self.touching(int(mover.at))})

    def name_of(self, place: Place) -> str:
        return self.shape.name_of(int(place))

    def under(self, place: Place, kind: FeatureKind) -> Feature | None:
        feature = self.ground_at(int(place))
        return feature if feature and feature.kind is kind else None

    def distance(self, one: Place, other: Place) -> Fraction:
        return self.shape.steps_between(int(one), int(other)) * self.cell_size

    def least_distance(self, some: Collection[Place], others: Collection[Place]) -> Fraction:
        cells = [*map(int, others)]
        return (
            min(self.shape.steps_between(one, other) for one in map(int, some) for other in cells)
            * self.cell_size
        )

    def melee_distance(self, reach: int) -> Fraction:
        return self.cell_size

    def next_to(self, place: Place, others: Collection[Place], reach: int) -> list[Place]:
        return [Place(cell) for cell in self.touching(int(place)) if cell in others]

    def clusters(self, places: Sequence[Place], within: Number) -> list[list[int]]:
        cells, steps = [*map(int, places)], within // self.cell_size
        clusters: list[list[int]] = []
        unplaced = [*range(len(cells))]
        while unplaced:
            cluster = [unplaced.pop(0)]
            for member in cluster:  # which grows as it is read
                near = {
                    index
                    for index in unplaced
                    if self.shape.steps_between(cells[member], cells[index]) <= steps
                }
                cluster += near
                unplaced = [index for index in unplaced if index not in near]
            clusters.append(sorted(cluster))
        return clusters

    def features_touched(self, places: Sequence[Place]) -> list[Feature]:
        return [feature for feature, cells in self.patches if not cells.isdisjoint(map(int, places))]

    def passed_by(self, places: Sequence[Place], others: Collection[Place]) -> set[Place]:
        cells = {*map(int, places)}
        return {other for other in others if not cells.isdisjoint([int(other), *self.touching(int(other))])}

    def straight_way(self, mover: Mover, heading: int) -> "Path":
        """Return the way straight on from a mover, as far as the edge, a wall or an enemy.

        It stops short of a gap that has nowhere to land beyond it.
        """
        cells = [int(mover.at)]
        while (cell := cells[-1] + heading) in self.floor and cell not in mover.enemies:
            if cell not in self.touching(cells[-1]):
                break
            cells.append(cell)
        while cells[1:] and self.under(Place(cells[-1]), FeatureKind.GAP):
            cells.pop()
        return Path(self, mover, cells[1:], heading, is_for_crossing=True)


class Path(Way):
    """A way through cells, each of which touches the last. A step costs what the cell that it enters does."""

    def __init__(
        self,
        grid: Grid,
        mover: Mover,
        cells: Sequence[Cell],
        heading: int = 0,
        *,
        is_for_crossing: bool = False,
    ) -> None:
        """`cells` leaves out the mover's own. With none, `heading` says which way it turns on the spot.

        On a path that `is_for_crossing`, there is no room for a move at any pace.
        """
        self.grid, self.mover, self.size = grid, mover, grid.cell_size
        self.cells = [int(mover.at), *cells]
        self.heading = cells[0] - self.cells[0] if cells else heading
        self.turns_around = grid.is_reversal(mover.heading, self.heading)
        self.is_for_crossing = is_for_crossing
        self.ahead = [] if mover.is_vessel or mover.is_aloft else [*self._sightings()]

    def _sightings(self) -> Iterator[Sighting]:
        """Yield each obstacle by itself, and each unbroken run of other ground as one."""
        index = 0
        for feature, run in groupby(self.cells, self.grid.ground_at):
            first, index = index, index + len([*run])
            if feature is None:
                continue
            entered = range(max(first, 1), index)
            near, width = (entered.start - 1) * self.size, len(entered) * self.size
            if not feature.kind.has_length:
                for step in entered:
                    yield Sighting(feature, (step - 1) * self.size, step * self.size, self.size)
            elif feature.kind is FeatureKind.GAP:
                # Nobody stands in its last cell, so it is crossed only at the next one.
                yield Sighting(feature, near, near + width + self.size, width, first == 0)
            elif entered:
                yield Sighting(feature, near, near + width, width, first == 0)

    @cached_property
    def end(self) -> tuple[Fraction, str]:
        if self.is_for_crossing:
            return Fraction(0), ""
        enemies, engaged = self.mover.enemies, {*self.grid.touching(self.cells[0])}
        for step, cell in enumerate(self.cells):
            if met := [
                enemies[Place(other)]
                for other in self.grid.touching(cell)
                if other in enemies and other not in engaged
            ]:
                return step * self.size, f"{self.grid.shape.name_of(cell)}, next to {listed(sorted(met))}"
        return (len(self.cells) - 1) * self.size, ""

    def _steps(self, distance: Fraction) -> int:
        return min(distance // self.size, len(self.cells) - 1)

    def _step_to(self, place: Place) -> int:
        """Return the step at which it last comes to a cell. With waypoints it may come there twice."""
        return len(self.cells) - 1 - self.cells[::-1].index(int(place))

    def place_at(self, distance: Fraction) -> Place:
        return Place(self.cells[self._steps(distance)])

    def distance_to(self, place: Place) -> Fraction:
        return self._step_to(place) * self.size

    def heading_at(self, place: Place) -> int:
        step = self._step_to(place)
        return self.cells[step] - self.cells[step - 1] if step else self.heading

    def inside(self, seen: Sighting) -> Place:
        cells = self.cells[self._steps(seen.near) + 1 : self._steps(seen.near + seen.width) + 1]
        return Place(next((cell for cell in cells if cell not in self.mover.others), cells[0]))

    def places_to(self, distance: Fraction) -> Sequence[Place]:
        return [*map(Place, self.cells[1 : self._steps(distance) + 1])]

    def last_stop(self, distance: Fraction) -> Fraction:
        step = self._steps(distance)
        while step and (self.cells[step] in self.mover.others or self.cells[step] in self.grid.solid):
            step -= 1
        return step * self.size

    def straight_before(self, distance: Fraction) -> Fraction:
        backwards = [after - before for before, after in pairwise(self.cells[: self._steps(distance) + 1])][
            ::-1
        ]
        return next((len([*run]) for _, run in groupby(backwards)), 0) * self.size
