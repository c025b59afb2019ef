"""The plain values in which a system lays out its GM's screen."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rules.calculators.calculator import Origin, Step
from rules.calculators.results import Table
from rules.calculators.tables import RuleTable


@dataclass(frozen=True)
class ScreenPanel:
    """One topic on a GM's screen, with its rules and tables."""

    title: str
    rules: Sequence[Step]
    tables: Sequence[Table] = ()
    calculator: str = ""  # the slug of the one that works these rules out
    editable: Sequence[RuleTable[Any]] = ()  # the declarations that its figures come from

    @property
    def ours(self) -> list[Step]:
        """The rules that are not in the source text: additions and rulings."""
        return [rule for rule in self.rules if rule.origin in (Origin.ADDED, Origin.RULING)]
