"""How long torches and oil give light."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Inputs, Whole
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import FigureSet
from rules.loads.equipment import Light

TURNS_IN_AN_HOUR = 6
LONGEST_BURNING = 1000  # turns


class BurningTimes(Inputs):
    torch: Annotated[int, Whole("A torch", "turns", least=1, most=LONGEST_BURNING)] = 6
    oil: Annotated[int, Whole("A flask of oil", "turns", least=1, most=LONGEST_BURNING)] = 24


BURNING_TIMES = FigureSet(
    "burning_times",
    "How long a light burns",
    BurningTimes,
    help="One that is already lit keeps what it has left.",
)


def turns_of_burning(ruleset: Ruleset) -> dict[Light, int]:
    """Return the turns for which one of each fuel burns."""
    times = ruleset[BURNING_TIMES]
    return {Light.TORCH: times.torch, Light.OIL: times.oil}


def usable_fuels(carried: Mapping[Light, int]) -> list[Light]:
    """Return those of the things carried that can be lit. Oil burns only in a lantern."""
    fuels = [Light.TORCH, Light.OIL] if carried.get(Light.LANTERN) else [Light.TORCH]
    return [fuel for fuel in fuels if carried.get(fuel)]


def turns_of_light(carried: Mapping[Light, int], ruleset: Ruleset) -> int:
    """Return the turns for which these last, one light at a time."""
    return sum(carried[fuel] * turns_of_burning(ruleset)[fuel] for fuel in usable_fuels(carried))


def hours_of_light(carried: Mapping[Light, int], ruleset: Ruleset) -> Fraction:
    return Fraction(turns_of_light(carried, ruleset), TURNS_IN_AN_HOUR)
