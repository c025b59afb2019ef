"""A table that is read by "up to": most often, speed by load."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from rules.words import Number


class Bands:
    """`Bands({400: 120, 800: 90}, above=0)` is 120 up to 400, 90 up to 800, and then 0.

    Values never rise from one band to the next.
    """

    def __init__(self, table: Mapping[Any, Number], above: Number) -> None:
        self.rows = tuple((Fraction(limit), Fraction(value)) for limit, value in table.items())
        self.above = Fraction(above)

    @property
    def best(self) -> Fraction:
        return self.rows[0][1] if self.rows else self.above

    @property
    def values(self) -> set[Fraction]:
        return {value for _, value in self.rows} | {self.above}

    def at(self, amount: Number) -> Fraction:
        return next((value for limit, value in self.rows if amount <= limit), self.above)

    def limit_for(self, wanted: Number) -> Fraction | None:
        """The largest amount that still gives `wanted`, which is at most `best`. None if any does."""
        if self.above >= wanted:
            return None
        return max(limit for limit, value in self.rows if value >= wanted)

    def last_passed(self, amount: Number) -> tuple[Fraction, Fraction] | None:
        """The nearest limit below `amount` that gives something better, and what it gives."""
        present = self.at(amount)
        return next(((limit, value) for limit, value in reversed(self.rows) if value > present), None)

    def scaled(self, factor: Number) -> "Bands":
        return Bands({limit: value * factor for limit, value in self.rows}, self.above * factor)

    def capped(self, ceiling: Number) -> "Bands":
        limits = {min(value, ceiling): limit for limit, value in self.rows}
        above = min(self.above, ceiling)
        return Bands({limit: value for value, limit in limits.items() if value > above}, above)
