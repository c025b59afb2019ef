"""A chance in a table, and the die that is rolled for it."""

from dataclasses import dataclass
from fractions import Fraction

from rules.calculators.inputs import Exact
from rules.calculators.rolling import DiceRoller
from rules.text.words import Number, count

DICE = (4, 6, 8, 10, 12, 20, 100)


def die_for(chance: Number, usual: int) -> int | None:
    """Return the sides of the usual die if it can give a chance, or else of the least that can, if any."""
    return next((sides for sides in (usual, *DICE) if sides % chance.denominator == 0), None)


def comes_up(dice_roller: DiceRoller, label: str, chance: Fraction, usual: int) -> bool:
    """Roll for a chance on the usual die, or on another if that one cannot give it."""
    return dice_roller.happens(label, chance, die_for(chance, usual) or chance.denominator)


def times_in(chance: Number, usual: int = 1) -> str:
    """Return a chance in words: "8 times in 10". It is in its lowest terms unless it fits the usual die."""
    if chance == 1:
        return "every time"
    out_of = usual if usual % chance.denominator == 0 else chance.denominator
    return f"{count(chance * out_of, 'time')} in {out_of if out_of > 1 else 6}"


@dataclass(frozen=True, eq=False, kw_only=True)
class DieChance(Exact):
    """A chance that one common die can give."""

    most: int = 1
    help: str = "A chance from 0 to 1, such as 1/6 or 0.35."
    out_of: int = 1  # how the book words it

    def check(self, value: object) -> Number:
        chance = super().check(value)
        if not die_for(chance, DICE[0]):
            raise ValueError("No die gives that chance. Enter sixths, eighths, twelfths or hundredths.")
        return chance

    def text(self, value: Number) -> str:
        return times_in(value, self.out_of)
