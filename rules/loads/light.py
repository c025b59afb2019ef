"""How long torches and oil give light."""

from collections.abc import Mapping
from fractions import Fraction

from rules.loads.equipment import Light

TURNS_IN_AN_HOUR = 6
TURNS_OF_BURNING = {Light.TORCH: 6, Light.OIL: 24}


def usable_fuels(carried: Mapping[Light, int]) -> list[Light]:
    """Return those of the things carried that can be lit. Oil burns only in a lantern."""
    fuels = [Light.TORCH, Light.OIL] if carried.get(Light.LANTERN) else [Light.TORCH]
    return [fuel for fuel in fuels if carried.get(fuel)]


def turns_of_light(carried: Mapping[Light, int]) -> int:
    """Return the turns for which these last, one light at a time."""
    return sum(carried[fuel] * TURNS_OF_BURNING[fuel] for fuel in usable_fuels(carried))


def hours_of_light(carried: Mapping[Light, int]) -> Fraction:
    return Fraction(turns_of_light(carried), TURNS_IN_AN_HOUR)
