"""A roster in plain values, as a file gives it. A link is a place in a list."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from rules.calculators.ruleset import Ruleset
from rules.loads.gear import State
from rules.loads.stats import Kind
from rules.text.limits import LONGEST_NAME

MAX_ROWS = 5000
UNNAMED = "Unnamed"


@dataclass
class ItemRecord:
    """A stack of gear, as a file gives it."""

    name: str
    quantity: int = 1
    weight: int = 0  # of one; this and the other amounts are thousandths
    worth: int = 0
    state: State = State.CARRIED
    place: str = ""
    inside: int | None = None  # among its bearer's items
    is_container: bool = False
    capacity: int = 0  # of one; 0 is no limit
    has_weightless_contents: bool = False
    food_days: int = 0
    eaten: int = 0
    counts_as: str = ""
    is_magic: bool = False
    weightless_when_worn: bool = False
    needs_weight: bool = False
    source: str = field(default="", compare=False)  # where the file gives it, the same at every reading


@dataclass
class EntryRecord:
    """A character, mount, vehicle or vessel with its gear, as a file gives it."""

    name: str
    kind: Kind = Kind.CHARACTER
    type: str = ""
    overrides: dict[str, Any] = field(default_factory=dict)  # as read; a stat block checks them
    items: list[ItemRecord] = field(default_factory=list)
    group: int | None = None
    carried_by: int | None = None
    hitched_to: int | None = None
    hidden: bool = False
    is_shared: bool = False
    description: str = ""
    source: str = field(default="", compare=False)  # where the file gives it, the same at every reading
    # What a file leaves unsaid, it does not change in an entry that it replaces.
    is_named: bool = field(default=True, compare=False)
    gives_type: bool = field(default=True, compare=False)

    @property
    def parent(self) -> int | None:
        """The index of the entry that carries it, or to which it is hitched."""
        return self.hitched_to if self.carried_by is None else self.carried_by


def numbered(entry: EntryRecord, count: int) -> list[EntryRecord]:
    """Return so many of an entry, each with gear of its own: Porter 1, Porter 2."""
    if count == 1:
        return [entry]
    return [
        replace(
            entry,
            name=f"{entry.name[: LONGEST_NAME - 5]} {number}",
            overrides=dict(entry.overrides),
            items=[replace(item, source=f"{item.source}-{number}") for item in entry.items],
            source=f"{entry.source}-{number}",
        )
        for number in range(1, count + 1)
    ]


@dataclass
class GroupRecord:
    """A group, as a file gives it."""

    name: str
    hidden: bool = False


@dataclass
class RosterRecord:
    """All that was read from one file, with warnings about it."""

    entries: list[EntryRecord] = field(default_factory=list)  # in marching order
    groups: list[GroupRecord] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    # The columns that the file has. Where it has none, an entry that it replaces stays as it was.
    columns: frozenset[str] = frozenset()
    left_out: list[tuple[int, str]] = field(default_factory=list)  # the lines of a text that are not gear

    @property
    def item_count(self) -> int:
        return sum(len(entry.items) for entry in self.entries)


class LookedUp(NamedTuple):
    """One of a thing, as the catalogue or the user says that it is."""

    item: ItemRecord
    is_counted: bool  # it comes in numbers, as torches do, and not in uses or feet


class LooksUp(Protocol):
    """A function that finds an item by its name."""

    def __call__(self, name: str, *, is_weighed: bool) -> LookedUp | None:
        """Return what a name means, or None if the user has said to leave it out."""


@dataclass(frozen=True)
class ForeignFile:
    """Another program's JSON, which a system can read."""

    label: str
    read: Callable[[Sequence[object], LooksUp, Ruleset], RosterRecord]  # raises Unreadable
