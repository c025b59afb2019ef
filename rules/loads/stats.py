"""Stat blocks: what a rule system must say about anything that moves or carries."""

from abc import abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, Any, ClassVar, NamedTuple, TypeVar

from rules.calculators.calculator import Step, core, ruling
from rules.calculators.inputs import Flag, Inputs, InputSpec, input_specs
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.ruleset import FollowsRuleset, Ruleset
from rules.loads.bands import Bands
from rules.loads.gear import Stack
from rules.text.refusals import Refused

StatsT = TypeVar("StatsT", bound="StatBlock")

MAX_OWN_TYPES = 200  # of each kind


class Kind(StrEnum):
    """The four sorts of entry in a roster."""

    CHARACTER = "character"
    MOUNT = "mount"
    VEHICLE = "vehicle"
    VESSEL = "vessel"


class Speed(NamedTuple):
    """A rate in words."""

    headline: str  # 24 miles a day
    detail: str  # 120 ft a turn


@dataclass(frozen=True)
class Mobility:
    """Rate by load. A rate is in the system's own measure, and only its stat blocks put it in words."""

    bands: Bands
    flying: Bands | None = None
    capacity: Fraction | None = None  # a limit that the rules give no speed for passing

    @property
    def limits(self) -> list[Fraction]:
        """The loads past which something changes, lightest first."""
        return [limit for limit, _ in self.bands.rows] if self.capacity is None else [self.capacity]


class DraughtAnimal(NamedTuple):
    """An animal in harness, and the rate that its own load leaves it."""

    stats: "StatBlock"
    rate: Fraction

    def stats_as(self, stat_block: type[StatsT]) -> StatsT:
        """Return its stats as the system's own class, which they must be."""
        assert isinstance(self.stats, stat_block)
        return self.stats


SelfMoving = Annotated[bool, Flag("Moves with no team", rare=True)]
TEAM_STEP = ruling("It is never faster than its team.")


def behind(team: Sequence[DraughtAnimal], own: Mobility, self_moving: bool) -> Mobility:
    """Return a vehicle's mobility, held to the rate of its slowest draught animal.

    With no team it cannot move, unless it is `self_moving`.
    """
    ceiling = min((animal.rate for animal in team), default=own.bands.best if self_moving else 0)
    return replace(own, bands=own.bands.capped(ceiling))


class Situation(NamedTuple):
    """What a calculator may need to know about an entry, beyond its stats."""

    type: str
    load: Fraction
    rate: Fraction
    group_rate: Fraction
    company: Sequence[tuple[str, "StatBlock"]]  # the name and stats of each character in its group


# The base of each system's figures for one kind of entry, and the questions that the engine puts to them.
class StatBlock(Inputs):
    """Every field has a default, which is what a made-up entry starts from."""

    gear_stats: ClassVar[Sequence[str]] = ()  # the fields that follow its gear
    passing_stats: ClassVar[Sequence[str]] = ()  # those that say how one entry is just now, which no type has
    # The roles of gear that can change its stats just by changing hands, with nobody putting it on.
    unworn_roles: ClassVar[Collection[str]] = ()

    @abstractmethod
    def mobility(self, team: Sequence[DraughtAnimal]) -> Mobility:
        """Return its rate by load, when drawn by this team. Only a vehicle has a team."""

    @abstractmethod
    def cargo_weight(self) -> Fraction:
        """Return what it weighs, unladen, to whatever carries it."""

    @abstractmethod
    def speed(self, rate: Fraction) -> Speed:
        """Return a rate in the system's own words."""

    @abstractmethod
    def summary(self) -> str:
        """Return its figures in one line."""

    @abstractmethod
    def working(self, team: Sequence[DraughtAnimal]) -> list[Step]:
        """Return the rules that its mobility comes from."""

    def hindrance(self) -> str:
        """Return a sentence on what slows it, other than load. Empty if nothing does."""
        return ""

    def from_gear(self, stacks: Sequence[Stack]) -> dict[str, object]:
        """Return the figures that this gear sets, in place of its type's."""
        return {}

    def overridden(self, stacks: Sequence[Stack], overrides: Mapping[str, object]) -> dict[str, object]:
        """Return the figures that this gear sets, with the GM's overrides on top."""
        return {**self.from_gear(stacks), **overrides}

    def packs(self, stacks: Sequence[Stack]) -> list[Stack]:
        """Return the stacks that are its packs, on or off, if a pack is more to it than a weight."""
        return []

    def dropping_pack(self) -> dict[str, object]:
        """Return the figures that change when it drops a pack that is only a stat, with no item to drop."""
        return {}

    def picking_up_pack(self) -> dict[str, object]:
        """Return the figures that change when it takes such a pack up again."""
        return {}

    def steady(self, rate: Fraction) -> Fraction:
        """Return how much of a rate it can keep up all day."""
        return rate

    def mark_steady(self, step: Step) -> Step:
        """Return a step about its `steady` rate, as a house rule if that rests on a changed table."""
        return step

    def warnings(self) -> list[str]:
        return []

    def calculators(self) -> Sequence[str]:
        """Return the slugs of the calculators that concern it."""
        return ()

    def known_inputs(self, situation: Situation) -> dict[str, object]:
        """Return the inputs that it can fill in for those calculators. Each takes the fields that it has."""
        return {}


@dataclass(frozen=True)
class Listing:
    """One type in a catalogue, such as a mule, with its starting figures."""

    label: str
    stats: StatBlock


@dataclass(frozen=True, eq=False)
class Catalogue(FollowsRuleset):
    """One kind's stat block, and the starting figures for each type of it."""

    kind: Kind
    stat_block: type[StatBlock]
    listings: Mapping[str, Listing]
    type_label: str = "Type"
    # The figures of a type that a ruleset changes through a switch, or through a table other than `table`.
    as_read: Callable[[str, Ruleset], Mapping[str, object]] = lambda type, ruleset: {}
    # For each type of vehicle, the type of mount that draws it when it is hired, and how many.
    hired_teams: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    # For each type that has no capacity, the load past which a hired one warns. It changes no speed.
    stated_capacities: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def table(self) -> KeyedTable[StatBlock]:
        """Its types, as a table that a campaign can change and add to."""
        if self is not self.book:
            return self.book.table
        rows = KeyedRows({type: (listing.label, listing.stats) for type, listing in self.listings.items()})
        columns = {
            name: _as_a_column(spec)
            for name, spec in input_specs(self.stat_block).items()
            if name not in self.stat_block.passing_stats
        }
        return KeyedTable(
            f"{self.kind}s",
            f"Types of {self.kind}",
            self.stat_block,
            rows,
            noun="type",
            most_own=MAX_OWN_TYPES,
            columns=columns,
            check=self._check_options,
        )

    def _check_options(self, rows: KeyedRows[StatBlock]) -> None:
        """Refuse to set, for a type of the book's, an option that each of its entries chooses for itself.

        The two might not go together, as twelve sections do not with a home-made raft.
        """
        usual = self.stat_block()
        for name, spec in input_specs(self.stat_block).items():
            for type in spec.when.get("type", ()):
                stats, by_the_book = rows.get(str(type)), getattr(self.listings[str(type)].stats, name)
                if stats and getattr(stats, name) != by_the_book == getattr(usual, name):
                    raise Refused("Set this on each entry, or on a type of your own.", str(type), name)

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        listings = {
            type: Listing(label, self._as_ruled(type, stats, ruleset))
            for type, (label, stats) in ruleset[self.table].labelled.items()
        }
        return {"stat_block": self.stat_block.under(ruleset), "listings": listings}

    def _as_ruled(self, type: str, stats: StatBlock, ruleset: Ruleset) -> StatBlock:
        figures: dict[str, Any] = {**dict(stats), **self.as_read(type, ruleset)}
        return self.stat_block.under(ruleset).model_construct(**figures)

    @cached_property
    def _made_up(self) -> StatBlock:
        return self._as_ruled("", self.stat_block(), self.ruleset)

    def type_steps(self, type: str, *columns: str) -> list[Step]:
        """Return a step that says so, if the campaign has added a type or changed these figures of it."""
        if not (type and self.ruleset.changes(self.table)):
            return []
        step = core(f"The {self.labels[type].lower()} has the campaign’s own figures.")
        book = self.table.book_figures(self.ruleset, type, *columns)
        marked = self.table.mark(step, self.ruleset, *columns, row=type, book=book)
        return [] if marked is step else [marked]

    def stated_capacity(self, type: str) -> Fraction | None:
        """Return the load past which a hired one warns, unless a campaign has given the type a capacity."""
        if type not in self.stated_capacities or dict(self.listings[type].stats).get("capacity") is not None:
            return None
        return Fraction(self.stated_capacities[type])

    @property
    def labels(self) -> dict[str, str]:
        return {slug: listing.label for slug, listing in self.listings.items()}

    def stats(
        self,
        type: str,
        overrides: Mapping[str, object] | None = None,
        stacks: Sequence[Stack] = (),
    ) -> StatBlock:
        """Return an entry's stats: its type's figures, then what its gear sets, then the GM's overrides.

        An empty type is a made-up entry. Overrides that are other types' options are ignored.
        """
        base = self.listings[type].stats if type else self._made_up
        if not overrides:
            from_gear = base.from_gear(stacks)
            return base.model_copy(update=from_gear) if from_gear else base
        foreign = {
            name
            for name, spec in input_specs(self.stat_block).items()
            if type not in spec.when.get("type", [type])
        }
        own = {name: value for name, value in overrides.items() if name not in foreign}
        return self.stat_block.model_validate(dict(base) | base.overridden(stacks, own))


def _as_a_column(spec: InputSpec) -> InputSpec:
    """Return a stat as a column of types. An option of a few types is open to all, but tucked away."""
    return replace(spec, when={}, rare=True) if "type" in spec.when else spec


def by_kind(*catalogues: Catalogue) -> dict[Kind, Catalogue]:
    return {catalogue.kind: catalogue for catalogue in catalogues}
