"""Units of distance, in words."""

from typing import NamedTuple

from rules.text.words import Number, number

FEET_IN_A_YARD = 3


class Unit(NamedTuple):
    """The name of a system's unit of distance, singular and plural."""

    one: str
    many: str

    def text(self, amount: Number) -> str:
        return f"{number(amount)} {self.one if 0 < amount <= 1 else self.many}"


FEET = Unit("ft", "ft")
YARDS = Unit("yard", "yards")
