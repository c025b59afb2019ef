"""A walker's speed, by load."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from rules.calculators.calculator import Answer, Calculator, core
from rules.calculators.inputs import Exact, Inputs
from rules.calculators.results import Figure, Result
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import OrderedTable, require_not_rising, require_rising
from rules.loads.bands import Bands
from rules.text.refusals import Refused
from rules.text.words import Number, count, number

HEAVIEST = 1_000_000_000
FASTEST = 10_000


class LoadBand(Inputs):
    up_to: Annotated[Fraction, Exact("Load up to", "cn", most=HEAVIEST)]
    feet_per_turn: Annotated[Fraction, Exact("Speed", "ft a turn", most=FASTEST)]


def _check_load_bands(bands: Sequence[LoadBand]) -> None:
    if not bands[0].feet_per_turn:
        raise Refused("Nobody could ever move. Enter more than 0.", 0, "feet_per_turn")
    require_rising(bands, "up_to", "Each load must be more than the last.")
    require_not_rising(bands, "feet_per_turn", "A heavier load cannot be faster.")


LOAD_BANDS = OrderedTable(
    "load_bands",
    "Load bands",
    LoadBand,
    [(400, 120), (800, 90), (1200, 60), (1600, 30), (2400, 15)],
    most=20,
    help="Anyone who carries more than the last row’s load cannot move.",
    check=_check_load_bands,
)

FeetPerTurn = Annotated[Fraction, Figure("Normal speed", "ft a turn")]
MilesPerDay = Annotated[Fraction, Figure("Overland", "miles a day")]


@lru_cache(maxsize=128)
def load_bands(ruleset: Ruleset) -> Bands:
    """Return a walker's feet a turn by load. Neighbouring rows with one speed are one band."""
    limits = {band.feet_per_turn: band.up_to for band in ruleset[LOAD_BANDS]}
    return Bands({limit: feet for feet, limit in limits.items() if feet}, above=0)


def miles_per_day(feet_per_turn: Number) -> Fraction:
    return Fraction(feet_per_turn, 5)


def feet_per_round(feet_per_turn: Number) -> Fraction:
    return Fraction(feet_per_turn, 3)


def daily(miles: Number) -> str:
    """Return a speed in words, such as “18 miles a day”."""
    return f"{count(miles, 'mile')} a day"


class SpeedInput(Inputs):
    load: Annotated[Fraction, Exact("Load", "cn", most=HEAVIEST, example=870)]


class SpeedResult(Result):
    feet_per_turn: FeetPerTurn
    encounter_feet_per_round: Annotated[Fraction, Figure("Encounter speed", "ft a round")]
    running_feet_per_round: Annotated[Fraction, Figure("Running", "ft a round")]
    miles_per_day: MilesPerDay


def speed(given: SpeedInput, ruleset: Ruleset) -> Answer[SpeedResult]:
    """Return a walker's speeds under a load."""
    bands = load_bands(ruleset)
    feet, passed = bands.at(given.load), bands.last_passed(given.load)
    band = f"over {number(passed[0])}" if passed else f"within {number(bands.rows[0][0])}"
    step = core(f"A load of {number(given.load)} cn is {band} cn, so the speed is {number(feet)} ft a turn.")
    if (by_the_book := load_bands(BOOK).at(given.load)) != feet:
        step = LOAD_BANDS.mark(step, ruleset, book=f"{number(by_the_book)} ft a turn")
    pace = f"covers {daily(miles_per_day(feet))}" if feet else "cannot move"
    return Answer(
        SpeedResult(
            feet_per_turn=feet,
            encounter_feet_per_round=feet_per_round(feet),
            running_feet_per_round=feet,
            miles_per_day=miles_per_day(feet),
        ),
        f"{number(feet)} ft a turn",
        f"With {number(given.load)} cn, a walker {pace}.",
        [
            step,
            core(
                "In a round of an encounter, a walker covers a third of that distance, "
                "or all of it by running."
            ),
            core("To get miles a day, divide the feet a turn by 5."),
        ],
    )


SPEED = Calculator(
    "speed",
    "Speed on foot",
    "How fast is a laden walker?",
    SpeedInput,
    SpeedResult,
    speed,
    keywords="encumbrance load weight coins carry run encounter",
    personal=["load"],
)
