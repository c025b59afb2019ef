"""The rules that a system gives the encounter engine, and the turn that the engine hands to them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple

from rules.calculators.inputs import Inputs
from rules.calculators.rolling import Outcome
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.encounters.board import Board, Mover
from rules.encounters.cells import CellShape
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.grid import Grid
from rules.encounters.options import ActionResult, Option, joined
from rules.encounters.paces import Allowance, Pace
from rules.encounters.places import Place
from rules.encounters.scene import Combatant, Scene, StateT
from rules.encounters.ways import Way
from rules.text.units import Unit
from rules.text.words import Number


@dataclass(frozen=True, eq=False)
class TurnRules(FollowsRuleset, Generic[StateT]):
    """A system's rules for encounters. The engine keeps the order and the board, and asks these the rest."""

    unit: Unit
    usual_gap: int
    state: type[StateT]  # the GM can overrule each field that it declares
    features: Mapping[FeatureKind, type[Inputs]]  # what is asked about each
    _: KW_ONLY
    cell: Number  # the size of a grid's cell
    paces: Callable[["Turn[StateT]"], Iterable[Pace]]  # how far it may go, whichever the way
    moves: Callable[["Turn[StateT]"], Iterable[Option]]  # asked for each way: at those paces, and across
    actions: Callable[["Turn[StateT]"], Iterable[Option]]
    marks: Callable[["Turn[StateT]"], Iterable[str]]  # someone's state, in a few words each
    # The distance in each turn to come, at the present pace. The last holds for ever.
    speeds: Callable[["Turn[StateT]"], Sequence[Number]]
    setting: type[Inputs] = Inputs  # what is asked about the whole encounter
    reach: int = 0  # on the line, an enemy this near is next to you
    cell_shapes: Sequence[CellShape] = (CellShape.SQUARES,)
    unit_on_squares: Unit | None = None  # if its unit is the cell, and has another name on those
    has_facing: bool = False  # so a grid shows which way everyone faces
    dangerous_ground: Mapping[str, object] | None = None  # the details that make rough ground dangerous
    can_act: Callable[["Turn[StateT]"], bool] = lambda turn: True  # or else it catches nobody
    is_aloft: Callable[[Combatant[StateT]], bool] = lambda who: False
    may_react: Callable[[Combatant[StateT]], bool] = lambda who: False  # has options out of turn
    precedence: Callable[[Combatant[StateT]], tuple[int, ...]] | None = None  # or else the GM's order
    # Whether its place in the order of turns is still to be rolled.
    awaits_initiative: Callable[[Combatant[StateT]], bool] = lambda who: False
    first_round: Callable[[StateT], int] = lambda state: 1
    awaited: Callable[[Scene[StateT]], str] = lambda scene: ""  # why no turn can be taken yet
    calls: Callable[[Scene[StateT]], Iterable[Option]] = lambda scene: ()  # the GM's own options
    facts: Callable[[Scene[StateT]], Iterable[tuple[str, str]]] = lambda scene: ()  # each with a heading
    # What another reading of a switch would make of those facts. Only the GM can set one, or sees these.
    switch_notes: Callable[[Scene[StateT]], Iterable[str]] = lambda scene: ()

    def unit_on(self, board: Board) -> Unit:
        """Return the unit in which distances on a board are told."""
        is_on_squares = isinstance(board, Grid) and board.shape is CellShape.SQUARES
        return self.unit_on_squares if is_on_squares and self.unit_on_squares else self.unit

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        return {
            "state": self.state.under(ruleset),
            "features": {kind: details.under(ruleset) for kind, details in self.features.items()},
            "setting": self.setting.under(ruleset),
        }


class Move(NamedTuple):
    """A move along a way: where it ends, what it crosses and what stops it."""

    to: Place
    distance: Fraction
    spent: Fraction  # how much of the allowance it takes
    crossed: Sequence[Feature]
    stop: str  # what cuts it short
    text: str  # its distance
    where: str  # the name of the place where it ends

    def over(self, kind: FeatureKind) -> bool:
        return any(feature.kind is kind for feature in self.crossed)

    @property
    def note(self) -> str:
        return f"Stops at {self.stop}." if self.stop else ""

    def told(self, verb: str) -> str:
        """Return the move as a sentence that opens with this verb."""
        return f"{verb} {self.text}, to {self.stop or self.where}."


@dataclass(frozen=True)
class Turn(Generic[StateT]):
    """One combatant, looking along one way."""

    rules: TurnRules[StateT]
    scene: Scene[StateT]
    me: Combatant[StateT]
    is_own: bool = True  # or else it is someone else's turn
    chosen_way: Way | None = None  # or else it looks straight ahead

    @property
    def state(self) -> StateT:
        return self.me.state

    def text(self, distance: Number) -> str:
        """Return a distance with its unit."""
        return self.rules.unit_on(self.scene.board).text(distance)

    @cached_property
    def mover(self) -> Mover:
        """The combatant as a board needs to know it."""
        scene, me, is_aloft = self.scene, self.me, self.rules.is_aloft(self.me)
        enemies = (
            [] if is_aloft else [enemy for enemy in scene.enemies_of(me) if not self.rules.is_aloft(enemy)]
        )
        names = {enemy.at: enemy.name for enemy in reversed(enemies)}
        others = {place for place in scene.standing if place != me.at}
        return Mover(me.at, me.heading, names, others, self.rules.reach, me.is_vessel, is_aloft)

    @cached_property
    def way(self) -> Way:
        return self.chosen_way or self.scene.board.straight_way(self.mover, self.me.heading)

    def along(self, way: Way | None) -> "Turn[StateT]":
        """Return the turn, looking along another way; with None, straight ahead."""
        return replace(self, chosen_way=way)

    @property
    def goes_straight_on(self) -> bool:
        return self.way.heading == self.me.heading

    @property
    def is_at_a_cliff(self) -> bool:
        """Whether it faces a wall, a drop or the side of a gap, whichever way it is looking."""
        return self.along(None).way.cliff is not None

    def enemies_next_to(self, place: Place) -> list[Combatant[StateT]]:
        """Return the enemies on the ground who are next to a place."""
        standing = self.scene.standing
        near = self.scene.board.next_to(place, standing, self.rules.reach)
        others = (other for at in near for other in standing[at] if other.side is not self.me.side)
        return sorted((enemy for enemy in others if not self.rules.is_aloft(enemy)), key=lambda who: who.name)

    @cached_property
    def adjacent(self) -> list[Combatant[StateT]]:
        return self.enemies_next_to(self.me.at)

    def left_behind(self, move: Move) -> list[Combatant[StateT]]:
        """Return the enemies who are next to it now, and whom a move leaves, even if it comes back."""
        staying = {enemy.id for enemy in self.adjacent}
        for place in self.way.places_to(move.distance) if staying else ():
            staying &= {enemy.id for enemy in self.enemies_next_to(place)}
        return [enemy for enemy in self.adjacent if enemy.id not in staying]

    def go(self, *allowances: Allowance) -> Move:
        """Return the furthest move along the way that any of these allowances buys; of equals, the first."""
        way = self.way
        distance, spent, stop = max(map(way.progress, allowances), key=lambda progress: progress.distance)
        crossed = [seen.feature for seen in way.ahead if seen.near < distance]
        to = way.place_at(distance)
        return Move(to, distance, spent, crossed, stop, self.text(distance), self.scene.board.name_of(to))

    def swimming(self, distance: Number) -> Allowance:
        """Return the allowance for a swim. Nobody swims up out of a gap: the water must lead on beyond it."""
        way = self.way
        flooded = [seen.feature for seen in way.ahead if seen.far < way.bank]

        def passes(feature: Feature) -> bool:
            return feature in flooded if feature.kind is FeatureKind.GAP else feature.kind.has_length

        return Allowance(distance, passes, is_swim=True)

    def with_state(self, **changes: object) -> "Turn[StateT]":
        """Return the turn with these changes to the combatant's state."""
        return replace(self, me=self.me.with_state(**changes))

    def action_result(
        self, *told: Outcome | str | None, to: Place | None = None, ends: bool = True, **state: object
    ) -> ActionResult:
        """Return a result for this combatant: what is told, where it ends up, and changes to its state."""
        at = self.me.at if to is None else to
        heading = self.chosen_way.heading_at(at) if self.chosen_way else self.me.heading
        moved = replace(self.me, at=at, heading=heading)
        return ActionResult(moved.with_state(**state), joined(*told), ends_turn=ends and self.is_own)
