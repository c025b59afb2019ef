"""How a stored row names a terrain or a type, either of which a house rule can remove."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.calculators.keyed_tables import LONGEST_KEY, KeyedTable
from rules.interface.system import System
from rules.loads.stats import Kind
from rules.text import words
from rules.text.refusals import Refused


class KeyUse(NamedTuple):
    """One row's use of the key of a terrain or a type."""

    column: str
    key: str
    one: str  # what has the key, in words for a GM
    many: str
    kinds: Sequence[Kind] = ()  # the catalogues that may hold the type; none for a terrain
    amount: int = 1

    def tables(self, system: System) -> list[KeyedTable[Any]]:
        """Return the tables of which one must have the key."""
        return [system.catalogues[kind].table for kind in self.kinds] or [system.terrain.table]

    def depends_on(self, table: KeyedTable[Any], system: System) -> bool:
        """Return whether no table but this one could give the key a meaning."""
        tables = self.tables(system)
        others = (other for other in tables if other is not table)
        return table in tables and not any(self.key in system.ruleset[other] for other in others)

    def require_in(self, system: System) -> None:
        """Refuse unless the system has the terrain or type."""
        tables = self.tables(system)
        if any(self.key in system.ruleset[table] for table in tables):
            return
        in_the_book = (table.book.labels[self.key] for table in tables if self.key in table.book)
        name = next(in_the_book, ascii(self.key)[1:-1][:LONGEST_KEY].replace("_", " "))
        raise Refused(
            f"That needs the {tables[0].noun} “{name}”, which is not in this campaign’s rules. "
            "It may have been removed."
        )

    def counted(self, amount: int) -> str:
        """Return so many of what has the key: "212 hexes"."""
        return f"{words.number(amount)} {self.one if amount == 1 else self.many}"
