"""The tables for a day at sea: the winds, shipping water and gales."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.inputs import Exact, Inputs, Text
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.tables import FigureSet, SingleFigure
from rules.systems.becmi.calculators.chances import DieChance
from rules.text.refusals import Refused
from rules.text.words import number

BECALMED, NORMAL_WINDS, EXTREME_WINDS, GALE = 2, 7, 11, 12
WIND_ROLLS = range(BECALMED, GALE)
SLOWEST_DAMAGED = Fraction(1, 4)  # which bounds how far a voyage can outlast its plan


class Wind(Inputs):
    wind: Annotated[str, Text("Wind", longest=40)]
    speed: Annotated[Fraction, Exact("Sailing speed", "× usual", most=4)]


def _check_winds(winds: KeyedRows[Wind]) -> None:
    for roll, row in winds.items():
        if not row.wind.isprintable():
            raise Refused("A name is one line of plain text.", roll, "wind")


_BOOK_WINDS = [
    ("Becalmed", 0),
    ("Extreme light breeze", Fraction(1, 3)),
    ("Light breeze", Fraction(1, 2)),
    ("Moderate breeze", Fraction(2, 3)),
    *[("Normal winds", 1)] * 3,
    ("Strong breeze", Fraction(4, 3)),
    ("High winds", Fraction(3, 2)),
    ("Extreme high winds", 2),
]
WINDS = KeyedTable(
    "winds",
    "Winds",
    Wind,
    KeyedRows.of(
        Wind,
        ("wind", "speed"),
        {str(roll): (f"Roll of {roll}", *row) for roll, row in zip(WIND_ROLLS, _BOOK_WINDS, strict=True)},
    ),
    noun="wind",
    help=f"On 2d6. Rowers tire on a {BECALMED}, an {EXTREME_WINDS} may ship water, and a {GALE} is a gale.",
    check=_check_winds,
)
TIRED_ROWERS = SingleFigure("tired_rowers", Exact("Tired rowers", "× speed", most=1), Fraction(1, 3))


class ShippingWater(Inputs):
    sailing_ship: Annotated[Fraction, DieChance("A sailing ship ships water", out_of=10)] = Fraction(1, 10)
    oared: Annotated[Fraction, DieChance("An oared vessel ships water", out_of=10)] = Fraction(2, 10)
    speed: Annotated[
        Fraction,
        Exact("Speed until repaired", "× usual", most=1, help=f"At least {number(SLOWEST_DAMAGED)}."),
    ] = Fraction(2, 3)


def _check_shipping_water(figures: ShippingWater) -> None:
    if figures.speed < SLOWEST_DAMAGED:
        raise Refused(f"Enter {number(SLOWEST_DAMAGED)} or more.", "speed")


SHIPPING_WATER = FigureSet("shipping_water", "Shipping water", ShippingWater, check=_check_shipping_water)


class Gales(Inputs):
    sinks: Annotated[Fraction, DieChance("A sailing ship that rides it out sinks", out_of=10)] = Fraction(
        8, 10
    )
    running_speed: Annotated[Fraction, Exact("One that runs makes", "× speed", above=0, most=10)] = Fraction(
        3
    )
    breaks_up: Annotated[Fraction, DieChance("It breaks up on a coast", out_of=4)] = Fraction(3, 4)
    swamped: Annotated[Fraction, DieChance("An oared vessel is swamped", out_of=10)] = Fraction(8, 10)
    reaches_beach: Annotated[Fraction, DieChance("It first reaches a beach", out_of=6)] = Fraction(2, 6)


GALES = FigureSet("gales", "Gales", Gales)
