"""From bearers, riders and teams to each one's load and rate."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property

from rules.calculators.calculator import Step, ruling
from rules.loads.gear import Stack, State, loads, on_hand, overfull, total
from rules.loads.outfit import Outfit
from rules.loads.stats import DraughtAnimal, Kind, Mobility, Speed, StatBlock
from rules.text import words


@dataclass(frozen=True)
class Bearer:
    """A character, mount, vehicle or vessel, with its stats and the weight of its own gear."""

    id: int
    name: str
    kind: Kind
    stats: StatBlock
    gear: Fraction = Fraction(0)
    carried_by: int | None = None  # riding, aboard or stowed
    hitched_to: int | None = None
    group: int | None = None
    type: str = ""  # in its catalogue
    outfit: Outfit | None = field(default=None, compare=False, repr=False)  # if its items are known
    stated_capacity: Fraction | None = None  # of one that is hired, and has no capacity in its stats

    @property
    def stacks(self) -> Sequence[Stack]:
        return self.outfit.stacks if self.outfit else ()

    def with_states(self, states: Mapping[int, State]) -> "Bearer":
        """Return the bearer once some of its stacks, by id, have been dropped or picked up."""
        return self.with_outfit(self.outfit.with_states(states)) if self.outfit else self

    def with_outfit(self, outfit: Outfit) -> "Bearer":
        """Return the bearer with other gear, and with the load and the stats that follow from it."""
        figures = {name: getattr(outfit.stats, name) for name in self.stats.gear_stats}
        load = total(loads(outfit.stacks).values())
        return replace(self, stats=self.stats.model_copy(update=figures), gear=load, outfit=outfit)

    def without_packs(self) -> "Bearer":
        return self.with_states({pack.id: State.DROPPED for pack in self.stats.packs(self.stacks)})

    def overfull(self) -> int:
        """Return how many of the containers that it has on hand hold more than their capacity."""
        crammed = {stack.id for stack in overfull(self.stacks)}
        return sum(stack.id in crammed for stack in on_hand(self.stacks)) if crammed else 0

    def unweighed(self) -> int:
        """Return how many of the stacks that it has on hand still need a weight."""
        if not any(stack.needs_weight for stack in self.stacks):
            return 0
        return sum(1 for stack in on_hand(self.stacks) if stack.needs_weight and stack.quantity)


@dataclass(frozen=True, eq=False)
class LoadedBearer:
    """A bearer with all that it carries and all that draws it."""

    bearer: Bearer
    riders: Sequence["LoadedBearer"]
    team: Sequence["LoadedBearer"]
    load: Fraction
    mobility: Mobility
    rate: Fraction
    unit: str  # of weight

    @property
    def name(self) -> str:
        return self.bearer.name

    @property
    def speed(self) -> Speed:
        return self.bearer.stats.speed(self.rate)

    @property
    def is_vessel(self) -> bool:
        return self.bearer.kind is Kind.VESSEL

    @property
    def has_anyone_aboard(self) -> bool:
        """Whether it carries a person or an animal, at any depth."""
        aboard = (other for rider in self.riders for other in rider.with_all_aboard())
        return any(other.bearer.kind in (Kind.CHARACTER, Kind.MOUNT) for other in aboard)

    @property
    def is_overloaded(self) -> bool:
        """Whether its load is past its first limit."""
        return not all(self.mobility.bands.within(self.load, limit) for limit in self.mobility.limits[:1])

    @cached_property
    def weight(self) -> Fraction:
        """What it adds to whatever carries it. A vehicle's team goes aboard with it."""
        return self.bearer.stats.cargo_weight() + self.load + sum(animal.weight for animal in self.team)

    def rate_with_team_unladen(self) -> Fraction:
        """Return the rate that it would have if its team carried nothing."""
        team = [DraughtAnimal(animal.bearer.stats, animal.mobility.bands.best) for animal in self.team]
        return self.bearer.stats.mobility(team).bands.at(self.load)

    def weighed(self, amount: words.Number) -> str:
        """Return a weight in words, with the system's unit."""
        return f"{words.number(amount)} {self.unit}"

    def with_all_aboard(self) -> Iterator["LoadedBearer"]:
        """Yield this bearer, and then its team and its riders, at any depth."""
        yield self
        for other in (*self.team, *self.riders):
            yield from other.with_all_aboard()

    def warnings(self, load: Fraction | None = None) -> list[str]:
        """Return a sentence for each thing that is amiss, at its present load or at another."""
        load = self.load if load is None else load
        found = self.bearer.stats.warnings()
        capacity = self.mobility.capacity
        if capacity is not None and load > capacity:
            found = [
                f"{self.weighed(load - capacity)} over its capacity of {self.weighed(capacity)}.",
                *found,
            ]
        if self.bearer.kind is Kind.VEHICLE and not self.team and not self.mobility.bands.best:
            found = ["No team: hitch an animal to it.", *found]
        if self.bearer.carried_by and not self.bearer.stats.cargo_weight():
            found = [*found, "It has no weight as cargo: give it one in its stats."]
        if unweighed := self.bearer.unweighed():
            found = [
                *found,
                f"No weight yet for {words.count(unweighed, 'item')}, so the speed may be wrong.",
            ]
        if crammed := self.bearer.overfull():
            found = [*found, f"Too much is packed into {words.count(crammed, 'container')}."]
        return found

    def working(self) -> list[Step]:
        """Return the steps that explain its load and its rate."""
        steps = [
            ruling(
                f"{rider.name} adds {self.weighed(rider.weight)}: "
                f"{self.weighed(rider.bearer.stats.cargo_weight())} unladen, and the rest is what they bring."
            )
            for rider in self.riders
        ]
        if steps:
            steps.append(
                ruling(f"With {self.weighed(self.bearer.gear)} of gear, that is {self.weighed(self.load)}.")
            )
        if outfit := self.bearer.outfit:
            steps += outfit.catalogue.type_steps(outfit.type)
        return [*steps, *self.bearer.stats.working(_draught_animals(self.team))]


class Party:
    """Everyone in a campaign, in marching order. Links form no ring; one to a stranger is ignored."""

    def __init__(self, bearers: Iterable[Bearer], unit: str) -> None:
        self.unit = unit
        self.bearers = {bearer.id: bearer for bearer in bearers}
        self._riders: dict[int, list[Bearer]] = defaultdict(list)
        self._teams: dict[int, list[Bearer]] = defaultdict(list)
        independent = []
        for bearer in self.bearers.values():
            if bearer.carried_by in self.bearers:
                self._riders[bearer.carried_by].append(bearer)
            elif bearer.hitched_to in self.bearers:
                self._teams[bearer.hitched_to].append(bearer)
            else:
                independent.append(bearer)
        self._ashore: dict[int | None, Party] = {}
        self.loaded_bearers: dict[int, LoadedBearer] = {}
        self._independent = [self._load(bearer) for bearer in independent]

    def _load(self, bearer: Bearer) -> LoadedBearer:
        """Work out and record a bearer's load and rate, after those of its riders and its team."""
        riders = [self._load(rider) for rider in self._riders.get(bearer.id, ())]
        team = [self._load(animal) for animal in self._teams.get(bearer.id, ())]
        load = sum((rider.weight for rider in riders), bearer.gear)
        mobility = bearer.stats.mobility(_draught_animals(team))
        loaded = LoadedBearer(bearer, riders, team, load, mobility, mobility.bands.at(load), self.unit)
        self.loaded_bearers[bearer.id] = loaded
        return loaded

    def leaders(self, group: int | None) -> list[LoadedBearer]:
        """Return those in a group who are neither carried nor hitched. The rest go where these go."""
        return [loaded for loaded in self._independent if loaded.bearer.group == group]

    def leader_of(self, bearer_id: int) -> LoadedBearer:
        """Return what a bearer rides or draws, at whatever remove, or else the bearer itself."""
        bearer = self.bearers[bearer_id]
        parent = bearer.carried_by or bearer.hitched_to
        return self.leader_of(parent) if parent in self.bearers else self.loaded_bearers[bearer_id]

    @property
    def people(self) -> int:
        """The number of characters."""
        return sum(1 for bearer in self.bearers.values() if bearer.kind is Kind.CHARACTER)

    def ashore(self, group: int | None) -> "Party":
        """Return a group off its vessels. The vessels stay behind, and so do the boats stowed on them."""
        if group not in self._ashore:
            landed = (mover for leader in self.leaders(group) for mover in _landed(leader))
            bearers = (loaded.bearer for mover in landed for loaded in mover.with_all_aboard())
            self._ashore[group] = Party(
                (bearer if bearer.group == group else replace(bearer, group=group) for bearer in bearers),
                self.unit,
            )
        return self._ashore[group]


def _landed(loaded: LoadedBearer) -> Iterator[LoadedBearer]:
    """Yield the bearer itself or, for a vessel, all that would step off it."""
    if loaded.is_vessel:
        for passenger in loaded.riders:
            yield from _landed(passenger)
    else:
        yield loaded


def _draught_animals(team: Sequence[LoadedBearer]) -> list[DraughtAnimal]:
    return [DraughtAnimal(animal.bearer.stats, animal.rate) for animal in team]
