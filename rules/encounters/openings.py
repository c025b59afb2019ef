"""The tables for surprise and distance, in the systems that roll for them."""

from typing import Annotated

from rules.calculators.inputs import Inputs, Whole
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.tables import SingleFigure
from rules.text.refusals import Refused
from rules.text.words import number

SURPRISE_DIE = 6
FURTHEST_OPENING = 30_000  # so many yards still fit the tracker, in feet

SURPRISE = SingleFigure(
    "surprised_in_six", Whole("A side is surprised", f"in {SURPRISE_DIE}", most=SURPRISE_DIE), 2
)


# Dice whose sum is multiplied to give a distance.
class DistanceDice(Inputs):
    dice: Annotated[int, Whole("Dice", least=1, most=20)]
    sides: Annotated[int, Whole("Sides", least=2, most=100)]
    times: Annotated[int, Whole("Multiplied by", least=1, most=1000)]

    @property
    def text(self) -> str:
        return f"{self.dice}d{self.sides} × {number(self.times)}"


def _check_distances(rows: KeyedRows[DistanceDice]) -> None:
    for key, row in rows.items():
        if row.dice * row.sides * row.times > FURTHEST_OPENING:
            raise Refused(f"{row.text} can come to more than {number(FURTHEST_OPENING)}.", key, "times")


DISTANCES = KeyedTable(
    "encounter_distances",
    "Encounter distance",
    DistanceDice,
    KeyedRows.of(
        DistanceDice,
        ("dice", "sides", "times"),
        {
            "outdoors": ("Outdoors", 4, 6, 10),
            "underground": ("Underground", 2, 6, 10),
            "after_surprise": ("If either side is surprised", 1, 4, 10),
        },
    ),
    noun="distance",
    help="Distances are in yards outdoors, and in feet underground.",
    check=_check_distances,
)
