"""The state of an encounter at one moment: who is where, and what they carry."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Generic, NamedTuple, Self, TypeVar

from rules.calculators.inputs import Exact, Inputs, InputT, input_specs
from rules.calculators.ruleset import BOOK, Ruleset
from rules.encounters.board import Board
from rules.encounters.features import Feature, FeatureKind
from rules.encounters.intents import Intent
from rules.encounters.places import RIGHT, Place
from rules.loads.party import Bearer, LoadedBearer, Party
from rules.loads.stats import Kind, StatBlock, StatsT

StateT = TypeVar("StateT", bound=Inputs)  # what a system keeps about a combatant from turn to turn
StateT_co = TypeVar("StateT_co", bound=Inputs, covariant=True)

LAST_ROUND = 100_000


class Side(StrEnum):
    """One of the two sides of an encounter."""

    PARTY = "party"
    FOES = "foes"

    @property
    def label(self) -> str:
        return f"The {self}"


class DroppableStack(NamedTuple):
    """A stack that could be dropped."""

    id: int
    name: str
    quantity: int
    weight: Fraction  # of one, with its contents
    inside: int | None = None  # the id of its container
    is_worn: bool = False
    is_kept: bool = False  # or it holds something that is


@dataclass(frozen=True)
class Combatant(Generic[StateT_co]):
    """One participant in an encounter: its side, its place on the board and its turn."""

    id: int
    bearer: int  # in the party
    party: Party = field(repr=False, compare=False)
    side: Side
    at: Place
    state: StateT_co  # all else that its system keeps from turn to turn
    heading: int = RIGHT
    # The round of its next turn. With no pointer to whose turn it is, nobody waits on someone hidden.
    round: int = 1
    is_out: bool = False
    hidden: bool = False
    intent: Intent = field(default_factory=Intent)

    @property
    def takes_turns(self) -> bool:
        return not (self.is_out or self.intent.awaits_rider)

    @property
    def own(self) -> LoadedBearer:
        """The combatant's own bearer, even while it rides."""
        return self.party.loaded_bearers[self.bearer]

    @property
    def name(self) -> str:
        return self.own.name

    @cached_property
    def mover(self) -> LoadedBearer:
        """What does its moving: itself, or whatever carries it."""
        bearer = self.own.bearer
        while under := self.party.bearers.get(bearer.carried_by or bearer.hitched_to or 0):
            bearer = under
        return self.party.loaded_bearers[bearer.id]

    @property
    def stats(self) -> StatBlock:
        """The stats of whatever does its moving."""
        return self.mover.bearer.stats

    def stats_as(self, stat_block: type[StatsT]) -> StatsT:
        """Return those stats as the system's own class, which they must be."""
        assert isinstance(self.stats, stat_block)
        return self.stats

    @property
    def is_craft(self) -> bool:
        return self.mover.bearer.kind in (Kind.VEHICLE, Kind.VESSEL)

    @property
    def is_vessel(self) -> bool:
        return self.mover.bearer.kind is Kind.VESSEL

    @property
    def is_animal(self) -> bool:
        """Whether an animal does its moving."""
        return self.mover.bearer.kind is Kind.MOUNT

    @property
    def is_baggage(self) -> bool:
        """Whether it is one of the party's animals or vehicles. Whoever rides one is another combatant."""
        return self.side is Side.PARTY and self.own.bearer.kind in (Kind.MOUNT, Kind.VEHICLE)

    def with_state(self, **changes: object) -> Self:
        """Return the combatant with these changes to its state. Counts stop at their declared bounds."""
        for name, spec in input_specs(type(self.state)).items():
            if isinstance(spec, Exact) and isinstance(amount := changes.get(name), int | Fraction):
                changes[name] = min(max(amount, spec.least), spec.most)
        return replace(self, state=self.state.model_copy(update=changes))


@dataclass(frozen=True)
class Scene(Generic[StateT]):
    """An encounter at one moment. An action makes a new scene, and never changes one."""

    party: Party
    combatants: Sequence[Combatant[StateT]]  # as the GM lists them
    board: Board
    setting: Inputs  # of the class that `TurnRules.setting` gives
    quarry: Side | None = None  # in a chase
    ruleset: Ruleset = BOOK
    loads: Mapping[int, Sequence[DroppableStack]] = field(default_factory=dict)  # by bearer
    hidden_bearers: Collection[int] = ()
    is_by_side: bool = False  # a side's members take their turns together, in any order
    # Someone who is not in this scene has still to act in round 1. Only the surprised learn of that.
    is_ambush_open: bool = False
    fixed_bearers: Collection[int] = ()  # they get on nothing, and nobody gets on them

    @cached_property
    def active(self) -> list[Combatant[StateT]]:
        return [who for who in self.combatants if who.takes_turns]

    @cached_property
    def _drivers(self) -> dict[int, Combatant[StateT]]:
        ranked = sorted(
            self.active,
            key=lambda who: (
                who.hidden,
                who.own.bearer.kind != Kind.CHARACTER,
                who.own is not who.mover,
            ),
        )
        return {who.mover.bearer.id: who for who in reversed(ranked)}

    @cached_property
    def standing(self) -> dict[Place, list[Combatant[StateT]]]:
        """Who is at each place, of those who take turns."""
        found: dict[Place, list[Combatant[StateT]]] = {}
        for who in self.active:
            found.setdefault(who.at, []).append(who)
        return found

    @property
    def gap(self) -> Fraction | None:
        """The distance between the two nearest enemies; None if a side is empty."""
        party, foes = ({who.at for who in self.active if who.side is side} for side in Side)
        return self.board.least_distance(party, foes) if party and foes else None

    def setting_as(self, schema: type[InputT]) -> InputT:
        """Return its setting as the system's own class, which it must be."""
        assert isinstance(self.setting, schema)
        return self.setting

    def driver_of(self, who: Combatant[StateT]) -> Combatant[StateT]:
        """Return who moves this combatant: of all on one mount or craft, the first character listed."""
        return self._drivers.get(who.mover.bearer.id, who)

    def drives(self, who: Combatant[StateT]) -> bool:
        return self.driver_of(who).id == who.id

    def find(self, id: int | None) -> Combatant[StateT] | None:
        return next((who for who in self.combatants if who.id == id), None)

    def enemies_of(self, who: Combatant[StateT]) -> list[Combatant[StateT]]:
        return [other for other in self.active if other.side != who.side]

    def distance_to_enemy(self, who: Combatant[StateT], at: Place) -> Fraction | None:
        """Return how far a combatant would be from its nearest enemy at a place; None if it has none."""
        enemies = {enemy.at for enemy in self.enemies_of(who)}
        return self.board.least_distance([at], enemies) if enemies else None

    def under(self, who: Combatant[StateT], kind: FeatureKind) -> Feature | None:
        """Return the feature of this kind that a combatant is in, if any. A vessel is in none."""
        return None if who.is_vessel else self.board.under(who.at, kind)

    def gathered(self) -> Self:
        """Return the scene with each passenger where its driver is."""
        astray = {who.id: at for who in self.combatants if (at := self.driver_of(who).at) != who.at}
        return self.with_places(astray) if astray else self

    def with_places(self, places: Mapping[int, Place]) -> Self:
        """Return the scene with some combatants, by id, in new places."""
        moved = [replace(who, at=places[who.id]) if who.id in places else who for who in self.combatants]
        return replace(self, combatants=moved)

    def with_intents(self, intents: Mapping[int, Intent]) -> Self:
        """Return the scene with new intents for some combatants, by id."""
        changed = [
            replace(who, intent=intents[who.id]) if who.id in intents else who for who in self.combatants
        ]
        return replace(self, combatants=changed)

    def with_bearers(self, bearers: Iterable[Bearer]) -> Self:
        """Return the scene with a party of these bearers, and without combatants who are not among them."""
        party = Party(bearers, self.party.unit)
        present = [replace(who, party=party) for who in self.combatants if who.bearer in party.bearers]
        return replace(self, party=party, combatants=present)

    @cached_property
    def public(self) -> "Scene[StateT]":
        """The scene as the players see it, with everything hidden taken out."""
        seen = [who for who in self.combatants if not who.hidden]
        if len(seen) == len(self.combatants) and self.board.public is self.board and not self.hidden_bearers:
            return self
        scene = replace(self, combatants=seen, board=self.board.public, hidden_bearers=())
        if not self.hidden_bearers:
            return scene
        return scene.with_bearers(
            bearer for id, bearer in self.party.bearers.items() if id not in self.hidden_bearers
        )

    def known_to(self, who: Combatant[StateT]) -> "Scene[StateT]":
        """Return the scene on which a combatant acts.

        Whoever is in sight acts only on what is in sight, so nothing that they do gives a secret away.
        """
        return self if who.hidden else self.public
