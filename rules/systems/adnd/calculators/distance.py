"""Converting between hexes and feet."""

from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Exact, Inputs, locating_refusals
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import Ruleset
from rules.text.refusals import Refused
from rules.text.words import Number, number

FEET_PER_HEX = Fraction(10, 3)
FURTHEST = 1_000_000
MISPRINTED_HEXES = 13

HEX_STEP = core(f"A hex or square is {number(FEET_PER_HEX)} feet across, so three make exactly 10 feet.")
MISPRINT = (
    f"The source prints 32⅓ feet for {MISPRINTED_HEXES} hexes; "
    f"it should be {number(MISPRINTED_HEXES * FEET_PER_HEX)}."
)


def in_hexes(hexes: Number) -> str:
    """Return a number of hexes in words, such as “3 hexes”."""
    return f"{number(hexes)} {'hex' if 0 < hexes <= 1 else 'hexes'}"


def in_feet(hexes: Number) -> str:
    """Return the length of so many hexes in words, such as “10 ft”."""
    return f"{number(hexes * FEET_PER_HEX)} ft"


class DistanceInput(Inputs):
    hexes: Annotated[Fraction | None, Exact("Hexes or squares", most=FURTHEST, example=MISPRINTED_HEXES)] = (
        None
    )
    feet: Annotated[
        Fraction | None, Exact("Feet", most=FURTHEST, help="Fill in one box, and leave the other empty.")
    ] = None

    @model_validator(mode="after")
    @locating_refusals
    def _has_one_measure(self) -> Self:
        if self.hexes is None and self.feet is None:
            raise Refused("Give either hexes or feet.", "hexes")
        if self.hexes is not None and self.feet is not None:
            raise Refused("Give either hexes or feet, not both.", "feet")
        return self


class DistanceResult(Result):
    hexes: Annotated[Fraction, Figure("Hexes or squares")]
    feet: Annotated[Fraction, Figure("Distance", "ft")]


def distance(given: DistanceInput, ruleset: Ruleset) -> Answer[DistanceResult]:
    """Return a distance in both hexes and feet, given either."""
    hexes = given.hexes or (given.feet or 0) / FEET_PER_HEX
    asked, found = in_hexes(hexes), in_feet(hexes)
    if given.hexes is None:
        asked, found = found, asked
    return Answer(
        DistanceResult(hexes=hexes, feet=hexes * FEET_PER_HEX),
        found,
        f"A distance of {asked} is {found}.",
        [HEX_STEP],
        [MISPRINT] if hexes == MISPRINTED_HEXES else [],
    )


DISTANCE = Calculator(
    "distance",
    "Hexes and feet",
    "How far is that on the map?",
    DistanceInput,
    DistanceResult,
    distance,
    keywords="convert squares grid range scale battle mat",
)
