"""The lines of a system's equipment list, and the means to build a list from tables of them."""

from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from enum import Enum, auto
from functools import cached_property

from rules.calculators.keyed_tables import key_for
from rules.calculators.results import Table
from rules.loads.gear import State
from rules.loads.synonyms import shared_synonyms
from rules.text.words import Number, number


class Light(Enum):
    """What a thing has to do with light."""

    TORCH = auto()
    LANTERN = auto()
    OIL = auto()


@dataclass(frozen=True)
class Equipment:
    """A kind of thing, with the figures that one starts with when it is added to someone's gear."""

    name: str
    weight: Number
    worth: Number = 0
    _: KW_ONLY
    state: State = State.CARRIED
    is_container: bool = False
    capacity: Number = 0  # the weight that a container holds; 0 is no limit
    has_weightless_contents: bool = False
    food_days: Number = 0  # for one person
    counts_as: str = ""  # one of the system's `gear_roles`, if it is more to speed than a weight
    is_magic: bool = False
    weightless_when_worn: bool = False
    # The rest is not stored on an item. It serves to read a line of gear, or is looked up by an item's name.
    synonyms: Sequence[str] = ()
    feet: Number = 0  # the length of one, for what comes by length
    is_coin: bool = False
    is_treasure: bool = False  # carried for its worth, so it is no need when the list prices it
    is_supply: bool = False  # used up one by one, as torches and arrows are, so a number beside it is a count
    is_small: bool = False  # a container for one kind of thing, such as a quiver or a purse
    is_weapon: bool = False  # or ammunition
    is_held: bool = False  # though it counts as worn, as a shield does, it can be let go at once
    light: Light | None = None
    is_ours: bool = False  # no book gives its weight
    book_name: str = ""  # if a campaign has renamed it
    own_key: str = ""  # if it is a campaign's own

    @cached_property
    def key(self) -> str:
        """Its key in the equipment table."""
        return self.own_key or key_for(self.book_name or self.name)

    @property
    def names(self) -> list[str]:
        """Its name, and then the book's if that is another."""
        return [self.name, self.book_name] if self.book_name else [self.name]


def worn(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as starting out worn."""
    return [replace(thing, state=State.WORN) for thing in table]


def containers(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as able to hold others."""
    return [replace(thing, is_container=True) for thing in table]


def supplies(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as used up one by one."""
    return [replace(thing, is_supply=True) for thing in table]


def weapons(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as weapons or their ammunition."""
    return [replace(thing, is_weapon=True) for thing in table]


def treasure(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as carried for their worth."""
    return [replace(thing, is_treasure=True) for thing in table]


def coins(table: Iterable[Equipment]) -> list[Equipment]:
    """Return the table's things, marked as money."""
    return [replace(thing, is_coin=True, is_treasure=True) for thing in table]


def build_catalogue(*tables: Iterable[Equipment]) -> dict[str, Equipment]:
    """Return the tables' things by name, each with the shared synonyms added to its own.

    The order is kept, and matters: of two things that one word can mean, the first is the better guess.
    """
    things = [thing for table in tables for thing in table]
    shared = shared_synonyms({thing.name: thing.synonyms for thing in things})
    return {thing.name: replace(thing, synonyms=(*thing.synonyms, *shared[thing.name])) for thing in things}


def weight_tables(equipment: Sequence[Equipment], heading: str) -> list[Table]:
    """Return a GM's screen's tables of weights: the game's figures, and then ours with the campaign's own."""
    tables = []
    has_own = any(thing.own_key for thing in equipment)
    ours = "Our figures, and this campaign’s own things" if has_own else "Our figures"
    for title, is_ours in (("The game’s figures", False), (ours, True)):
        things = [thing for thing in equipment if thing.is_ours == is_ours]
        if things:
            rows = sorted([thing.name, number(thing.weight)] for thing in things)
            tables.append(Table(("Item", heading), rows, title))
    return tables
