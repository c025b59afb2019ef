"""The characteristics and skills that several rules ask for."""

from typing import Annotated

from rules.calculators.inputs import Flag, Whole

HEAVIEST = 1_000_000_000
FURTHEST = 10_000
MAX_ARMOUR_POINTS = 100

FASTEST = 20
Movement = Annotated[int, Whole("Movement", "M", most=FASTEST, example=4)]
Strength = Annotated[int, Whole("Strength", "S", most=100, example=3)]
Toughness = Annotated[int, Whole("Toughness", "T", most=100, example=3)]
Wounds = Annotated[int, Whole("Wounds", "W", most=1000, example=7)]
WoundsLost = Annotated[int, Whole("Wounds lost", most=1_000_000)]
ArmourPoints = Annotated[int, Whole("Armour", "points", most=MAX_ARMOUR_POINTS)]
Swim = Annotated[bool, Flag("Swim skill")]
Acrobatics = Annotated[bool, Flag("Acrobatics skill")]
ScaleSheerSurface = Annotated[bool, Flag("Scale Sheer Surface skill")]

GEAR_ROLES = {"metal_armour": "A piece of mail or plate"}


def why_immobile(movement: int) -> str:
    """Return why someone with this M can try no move, or "" if they can."""
    return "" if movement else "Someone with M 0 cannot move, so nothing is rolled."
