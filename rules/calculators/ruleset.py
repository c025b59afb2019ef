"""The rules by which one table plays: its reading of each switch, and the tables that it has changed."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, Protocol, Self, TypeVar

ValueT_co = TypeVar("ValueT_co", bound=Hashable, covariant=True)
VersionT = TypeVar("VersionT")


class Rule(Protocol[ValueT_co]):
    """Something that a campaign may have otherwise than the book does: a `Switch` or a `RuleTable`."""

    @property
    def book(self) -> ValueT_co: ...


class Ruleset:
    """The value of every switch and table: `ruleset[ROAD_SPEED]`.

    It holds only what differs from the book. Start from `BOOK`, and use `changing`. It can key a cache.
    """

    def __init__(self, changes: frozenset[tuple[Rule[Any], Hashable]]) -> None:
        self._key = changes
        self._changes: dict[Rule[Any], Any] = dict(changes)
        self._versions: dict[Hashable, Any] = {}

    def __getitem__(self, rule: Rule[ValueT_co]) -> ValueT_co:
        value: ValueT_co = self._changes.get(rule, rule.book)
        return value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ruleset) and (self is other or self._key == other._key)

    def __hash__(self) -> int:
        return hash(self._key)

    def changes(self, rule: Rule[Any]) -> bool:
        """Return whether this switch or table is otherwise than in the book."""
        return rule in self._changes

    def changing(self, values: Mapping[Any, Hashable]) -> "Ruleset":
        """Return the ruleset with new values for some switches or tables."""
        merged = {**self._changes, **values}
        changes = frozenset((rule, value) for rule, value in merged.items() if value != rule.book)
        return _shared(changes) if changes else BOOK

    def version_of(self, original: VersionT, make: Callable[[], VersionT]) -> VersionT:
        """Return this ruleset's version of something that is declared for the book. It is made once."""
        if self is BOOK:
            return original
        if original not in self._versions:
            self._versions.setdefault(original, make())
        version: VersionT = self._versions[original]
        return version


BOOK = Ruleset(frozenset())
# Equal rulesets are one object, so that the versions which one request made serve the next.
_shared = lru_cache(maxsize=128)(Ruleset)


@dataclass(frozen=True, eq=False, kw_only=True)
class FollowsRuleset:
    """The base of a declaration that is made once, for the book, and has a version `under` each ruleset."""

    ruleset: Ruleset = field(default=BOOK, repr=False)
    original: Any = field(default=None, repr=False)  # set on a version

    @property
    def book(self) -> Self:
        """Its version under the book's rules."""
        book: Self = self.original or self
        return book

    def under(self, ruleset: Ruleset) -> Self:
        """Return its version under a ruleset."""
        book = self.book
        return ruleset.version_of(
            book, lambda: replace(book, ruleset=ruleset, original=book, **book.fields_under(ruleset))
        )

    def fields_under(self, ruleset: Ruleset) -> dict[str, Any]:
        """Return those of its fields that follow a ruleset, as they are under this one."""
        return {}
