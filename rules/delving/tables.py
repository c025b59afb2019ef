"""The tables for time underground. Each system says what its book has in them."""

from typing import Annotated

from rules.calculators.inputs import Inputs, Whole
from rules.calculators.tables import FigureSet, SingleFigure

CHECK_DIE = 6
LONGEST_INTERVAL = 1000  # turns

_TURNS_BEFORE_REST = Whole(
    "A rest is due after", "turns", most=LONGEST_INTERVAL, help="0 if nobody need rest."
)
RESTS = SingleFigure("turns_before_rest", _TURNS_BEFORE_REST, 5)
NO_RESTS = SingleFigure("turns_before_rest", _TURNS_BEFORE_REST, 0)

TurnsBetween = Annotated[
    int, Whole("A check comes every", "turns", most=LONGEST_INTERVAL, help="0 for no wandering checks.")
]


class WanderingChecks(Inputs):
    turns_between: TurnsBetween = 0
    met_in_six: Annotated[int, Whole("Something is met", f"in {CHECK_DIE}", most=CHECK_DIE)] = 1


def wandering_checks(every: int) -> FigureSet[WanderingChecks]:
    """Return the table for a system whose book has a check every so many turns."""

    class AsInTheBook(WanderingChecks):
        turns_between: TurnsBetween = every

    return FigureSet("wandering_checks", "Wandering checks", AsInTheBook)


NO_CHECKS = wandering_checks(every=0)
