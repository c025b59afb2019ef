"""The rules that a system gives the encounter engine, and the turn that the engine hands to them."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Generic, NamedTuple

from rules.calculators.inputs import Inputs
from rules.calculators.rolling import Outcome
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.encounters.options import ActionResult, Option, joined
from rules.encounters.scene import Combatant, Scene, StateT
from rules.encounters.track import FURTHEST, Feature, FeatureKind, Sighting, covered, in_front
from rules.text.units import Unit
from rules.text.words import Number, number


@dataclass(frozen=True, eq=False)
class TurnRules(FollowsRuleset, Generic[StateT]):
    """A system's rules for encounters. The engine keeps the order and the track, and asks these the rest."""

    unit: Unit
    usual_gap: int
    state: type[StateT]  # the GM can overrule each field that it declares
    features: Mapping[FeatureKind, type[Inputs]]  # what is asked about each
    _: KW_ONLY
    moves: Callable[["Turn[StateT]"], Iterable[Option]]  # asked for each direction along the track
    actions: Callable[["Turn[StateT]"], Iterable[Option]]
    marks: Callable[["Turn[StateT]"], Iterable[str]]  # someone's state, in a few words each
    # The distance in each turn to come, at the present pace. The last holds for ever.
    speeds: Callable[["Turn[StateT]"], Sequence[Number]]
    setting: type[Inputs] = Inputs  # what is asked about the whole encounter
    reach: int = 0  # an enemy this near is next to you
    is_aloft: Callable[[Combatant[StateT]], bool] = lambda who: False
    may_react: Callable[[Combatant[StateT]], bool] = lambda who: False  # has options out of turn
    precedence: Callable[[Combatant[StateT]], tuple[int, ...]] | None = None  # or else the GM's order
    first_round: Callable[[Combatant[StateT]], int] = lambda who: 1
    awaited: Callable[[Scene[StateT]], str] = lambda scene: ""  # why no turn can be taken yet
    calls: Callable[[Scene[StateT]], Iterable[Option]] = lambda scene: ()  # the GM's own options
    facts: Callable[[Scene[StateT]], Iterable[tuple[str, str]]] = lambda scene: ()  # each with a heading

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        return {
            "state": self.state.under(ruleset),
            "features": {kind: details.under(ruleset) for kind, details in self.features.items()},
            "setting": self.setting.under(ruleset),
        }


class TrackMove(NamedTuple):
    """A move along the track: where it ends, what it crosses and what stops it."""

    to: Fraction
    distance: Fraction
    effort: Fraction  # how much of the allowance it takes
    crossed: Sequence[Feature]
    stop: str  # what cuts it short
    text: str

    def over(self, kind: FeatureKind) -> bool:
        return any(feature.kind is kind for feature in self.crossed)

    @property
    def note(self) -> str:
        return f"Stops at {self.stop}." if self.stop else ""

    def told(self, verb: str) -> str:
        """Return the move as a sentence that opens with this verb."""
        return f"{verb} {self.text}, to {self.stop or number(self.to)}."


def is_rough(feature: Feature) -> bool:
    return feature.kind is FeatureKind.ROUGH


@dataclass(frozen=True)
class Turn(Generic[StateT]):
    """One combatant, looking one way along the track."""

    rules: TurnRules[StateT]
    scene: Scene[StateT]
    me: Combatant[StateT]
    direction: int  # RIGHT or LEFT
    is_own: bool = True  # or else it is someone else's turn
    limit: Fraction | None = None  # the furthest that it wants to go

    @property
    def state(self) -> StateT:
        return self.me.state

    @cached_property
    def ahead(self) -> list[Sighting]:
        """The features ahead, the nearest first. For a vessel there are none: the track is open water."""
        return [] if self.me.is_vessel else in_front(self.scene.features, self.me.at, self.direction)

    @property
    def barrier(self) -> Feature | None:
        """The feature that it is right up against, other than rough ground."""
        return next((feature for feature, near, _ in self.ahead if not near and not is_rough(feature)), None)

    @cached_property
    def enemies(self) -> list[tuple[Fraction, Combatant[StateT]]]:
        """The enemies on the ground, each with its distance, which is below 0 behind."""
        grounded = (enemy for enemy in self.scene.enemies_of(self.me) if not self.rules.is_aloft(enemy))
        return [((enemy.at - self.me.at) * self.direction, enemy) for enemy in grounded]

    @property
    def adjacent(self) -> list[Combatant[StateT]]:
        """The enemies within reach, with no door, drop or wall between."""
        near = (enemy for distance, enemy in self.enemies if abs(distance) <= self.rules.reach)
        dividers = [feature.middle for feature in self.scene.features if not feature.kind.has_length]
        return [enemy for enemy in near if all((self.me.at < at) == (enemy.at < at) for at in dividers)]

    def go(
        self,
        allowance: Number,
        passes: Callable[[Feature], bool] = is_rough,
        cost: Callable[[Feature], Number] = lambda feature: 1,
        *,
        whole: bool = False,
    ) -> TrackMove:
        """Return the move that an allowance buys, as far as the first impassable feature or the next enemy.

        With `whole`, a move that the allowance cuts short is rounded down to whole units.
        """
        stops = [(near, feature.called) for feature, near, _ in self.ahead if not passes(feature)]
        if not self.rules.is_aloft(self.me):
            stops += [
                (distance, enemy.name) for distance, enemy in self.enemies if distance > self.rules.reach
            ]
        stops.append((max(FURTHEST - self.me.at * self.direction, Fraction(0)), "the end of the track"))
        if self.limit is not None:
            stops.append((self.limit, ""))
        room, stop = min(stops, key=lambda stop: stop[0])
        distance, effort = covered(self.ahead, room, max(allowance, 0), cost)
        if whole and distance < room:
            distance, effort = covered(self.ahead, Fraction(math.floor(distance)), allowance, cost)
        crossed = [feature for feature, near, _ in self.ahead if near < distance]
        to, text = self.me.at + distance * self.direction, self.rules.unit.text(distance)
        return TrackMove(to, distance, effort, crossed, stop if distance == room else "", text)

    def swim(self, allowance: Number, water: Feature) -> TrackMove:
        """Return a move through water. Nobody swims up out of a gap: the water must lead on beyond it."""

        def passes(feature: Feature) -> bool:
            if feature.kind is FeatureKind.GAP:
                return water.holds(feature.far_edge(self.direction))
            return feature.kind.has_length

        return self.go(allowance, passes)

    def with_state(self, **changes: object) -> "Turn[StateT]":
        """Return the turn with these changes to the combatant's state."""
        return replace(self, me=self.me.with_state(**changes))

    def action_result(
        self, *told: Outcome | str | None, to: Fraction | None = None, ends: bool = True, **state: object
    ) -> ActionResult:
        """Return a result for this combatant: what is told, where it ends up, and changes to its state."""
        moved = replace(self.me, at=self.me.at if to is None else to, heading=self.direction)
        return ActionResult(moved.with_state(**state), joined(*told), ends_turn=ends and self.is_own)
