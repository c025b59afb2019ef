"""The tables of speed: yards a round and miles per hour, and what slows them."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated

from rules.calculators.calculator import Step, core
from rules.calculators.inputs import Exact, Inputs, InputT, Whole
from rules.calculators.keyed_tables import KeyedRows, KeyedTable
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet, SingleFigure
from rules.text.refusals import Refused
from rules.text.words import Number, number, scales

PACE_NAMES = ("cautious", "standard", "running")
ROUNDS_PER_TURN = 6
YARDS_PER_INCH = 2
MAX_YARDS_PER_MOVEMENT = 50
MAX_MPH = 1000


# The yards that each point of M covers in a round, at each pace.
class PaceFigures(Inputs):
    cautious: Annotated[int, Whole("Cautious pace", "× M yards", least=1, most=MAX_YARDS_PER_MOVEMENT)] = 2
    standard: Annotated[int, Whole("Standard pace", "× M yards", least=1, most=MAX_YARDS_PER_MOVEMENT)] = 4
    running: Annotated[int, Whole("Running pace", "× M yards", least=1, most=MAX_YARDS_PER_MOVEMENT)] = 16
    tiring: Annotated[int, Whole("A runner slows by", "yards a round", most=100)] = 1


def require_paces_in_order(row: Inputs, paces: Sequence[str], *path: str) -> None:
    """Refuse, at the cell, a pace that is slower than the one before it."""
    for slower, faster in pairwise(paces):
        if getattr(row, faster) < getattr(row, slower):
            raise Refused(f"{faster.capitalize()} pace cannot be slower than {slower} pace.", *path, faster)


PACES = FigureSet(
    "paces",
    "Yards a round",
    PaceFigures,
    help="Miles per hour have a table of their own, and do not follow these.",
    check=lambda figures: require_paces_in_order(figures, PACE_NAMES),
)
DIFFICULT_GROUND_SPEED = SingleFigure(
    "difficult_ground_speed", Exact("Difficult ground", "× speed", above=0, most=1), Fraction(1, 2)
)
OBSTACLE_SPEED = SingleFigure(
    "obstacle_speed", Exact("An obstacle", "× the move", above=0, most=1), Fraction(1, 2)
)


# The miles per hour of one M, at each pace.
class MphRow(Inputs):
    cautious: Annotated[Fraction, Exact("Cautious", "mph", above=0, most=MAX_MPH)]
    standard: Annotated[Fraction, Exact("Standard", "mph", above=0, most=MAX_MPH)]
    running: Annotated[Fraction, Exact("Running", "mph", above=0, most=MAX_MPH)]


def mph_table(schema: type[InputT], book: Mapping[int, Sequence[float]]) -> KeyedTable[InputT]:
    """Return a table of miles per hour, with a row for each M from 1 and a column for each pace."""
    paces = list(schema.model_fields)

    def check(rows: KeyedRows[InputT]) -> None:
        for key, row in rows.items():
            require_paces_in_order(row, paces, key)
        for (_, above), (key, row) in pairwise(rows.items()):
            for pace in paces:
                if getattr(row, pace) < (least := getattr(above, pace)):
                    raise Refused(
                        f"A higher M cannot be slower. The row above has {number(least)}.", key, pace
                    )

    rows = {str(movement): (f"M {movement}", *speeds) for movement, speeds in book.items()}
    return KeyedTable(
        "miles_per_hour", "Miles per hour", schema, KeyedRows.of(schema, paces, rows), noun="M", check=check
    )


MPH = mph_table(
    MphRow,
    {
        1: (0.5, 1, 3.5),
        2: (1, 1.75, 7.25),
        3: (1.25, 2.75, 10.75),
        4: (1.75, 3.5, 14.25),
        5: (2.25, 4.5, 18),
        6: (2.75, 5.25, 21.5),
        7: (3, 6.25, 25),
        8: (3.5, 7.25, 28.75),
        9: (4, 8, 32.25),
        10: (4.5, 9, 35.75),
        11: (5, 9.75, 39.5),
        12: (5.25, 10.75, 43),
        13: (5.75, 11.75, 46.5),
        14: (6.25, 12.5, 50),
        15: (6.75, 13.5, 53.75),
        16: (7.25, 14.25, 57.25),
        17: (7.75, 15.25, 60.75),
        18: (8, 16, 64.5),
        19: (8.5, 17, 68),
        20: (9, 18, 71.5),
    },
)
# The cells lost from the source, which are rebuilt as yards a round × 360 / 1609.344, to the nearest quarter.
REBUILT = {
    "cautious": {3, 4, 5, 6, 8, 10, 12, 13, 14, 15, 16, 19},
    "standard": {2, 3, 4, 5, 6, 7, 8, 11},
    "running": {1, 2},
}


def yards_per_round(ruleset: Ruleset, movement: Number, pace: str) -> Fraction:
    return Fraction(movement * getattr(ruleset[PACES], pace))


def mph(ruleset: Ruleset, movement: Number, pace: str) -> Fraction:
    return Fraction(getattr(ruleset[MPH][str(int(movement))], pace) if movement >= 1 else 0)


def is_rebuilt(ruleset: Ruleset, movement: int, pace: str) -> bool:
    """Return whether a speed is one that was lost from the source, and the campaign has left it so."""
    return movement in REBUILT[pace] and mph(ruleset, movement, pace) == mph(BOOK, movement, pace)


def changed_pace_steps(ruleset: Ruleset, pace: str) -> list[Step]:
    """Return a step for the yards a round of this pace, if they are not the book's."""
    multiple = getattr(ruleset[PACES], pace)
    if multiple == getattr(PACES.book, pace):
        return []
    return [PACES.mark(core(f"{pace.capitalize()} pace is {multiple} × M yards a round."), ruleset, pace)]


def changed_mph_steps(ruleset: Ruleset, movement: int, pace: str) -> list[Step]:
    """Return a step for the miles per hour of this M and pace, if they are not the book's."""
    speed = mph(ruleset, movement, pace)
    return [] if speed == mph(BOOK, movement, pace) else [mph_step(ruleset, movement, pace)]


def mph_step(ruleset: Ruleset, movement: Number, pace: str) -> Step:
    step = core(f"M {movement} at {pace} pace is {number(mph(ruleset, movement, pace))} mph.")
    return MPH.mark(step, ruleset, pace, row=str(int(movement)))


def difficult_ground_step(ruleset: Ruleset, what: str, more: str = "") -> Step:
    """Return what difficult ground does to `what`, and then any `more` that is to be said."""
    step = core(f"Difficult ground {scales(what, ruleset[DIFFICULT_GROUND_SPEED])}.{more}")
    return DIFFICULT_GROUND_SPEED.mark(step, ruleset)
