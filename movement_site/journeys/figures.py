"""Which of a forecast's figures are shown at once, and which are folded away."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.journeys.arrival import ArrivalResult

MAX_MAIN_FIGURES = 4
# The fields of the result, gravest first. The verdict above them has the days of arrival and the deadline.
MAIN_FIELDS = ("wreck_chance", "lost_chance", "encounters", "gale_chance", "travel_days")


class Figures(NamedTuple):
    """A forecast's figures, each as its label and its text."""

    main: Sequence[tuple[str, str]]
    rest: Sequence[tuple[str, str]]


def sorted_figures(result: ArrivalResult) -> Figures:
    """Return the main risks that this journey runs, and apart from them all its other figures."""
    facts = dict(result.facts())
    labels = [
        type(result).model_fields[name].metadata[0].label for name in MAIN_FIELDS if getattr(result, name)
    ]
    main = [(label, facts.pop(label)) for label in labels[:MAX_MAIN_FIGURES] if label in facts]
    return Figures(main, list(facts.items()))
