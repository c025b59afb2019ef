"""Inches, and what one is worth in feet and miles."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Step, added, core, ruling
from rules.calculators.inputs import Exact
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import SingleFigure
from rules.text.words import Number, count, number

FASTEST = 1000
FEET_PER_MINUTE = 10  # for each inch, as is the next
FEET_PER_SEGMENT = 1

MILES_PER_INCH = SingleFigure(
    "miles_per_inch", Exact("An inch of rate, outdoors", "miles a day", above=0, most=100), Fraction(1)
)
MARCHING_HOURS = SingleFigure(
    "marching_hours", Exact("A day’s march", "hours", least=1, most=24), Fraction(8)
)

Rate = Annotated[Fraction, Exact("Movement rate", "inches", above=0, most=FASTEST, example=12)]


def inches(rate: Number) -> str:
    """Return a rate as it is written, such as 12″."""
    return f"{number(rate)}″"


def miles_per_day(rate: Number, ruleset: Ruleset) -> Fraction:
    return rate * ruleset[MILES_PER_INCH]


def mph(rate: Number, ruleset: Ruleset) -> Fraction:
    return miles_per_day(rate, ruleset) / ruleset[MARCHING_HOURS]


def mark_miles(step: Step, ruleset: Ruleset) -> Step:
    """Return a step that turns inches into miles a day, as a house rule if an inch's worth is changed."""
    return MILES_PER_INCH.mark(step, ruleset, book=f"{count(MILES_PER_INCH.book, 'mile')} a day for an inch")


def inch_step(ruleset: Ruleset) -> Step:
    step = core(
        f"Each inch (″) of movement rate covers {FEET_PER_MINUTE} feet in a minute, "
        f"{FEET_PER_SEGMENT} foot in a segment and, "
        f"outdoors, {count(ruleset[MILES_PER_INCH], 'mile')} in a day."
    )
    return mark_miles(step, ruleset)


def day_step(ruleset: Ruleset) -> Step:
    return MARCHING_HOURS.mark(
        added(f"A day’s march lasts {count(ruleset[MARCHING_HOURS], 'hour')}."), ruleset
    )


def mph_step(ruleset: Ruleset) -> Step:
    step = ruling(f"Each inch of movement rate is {number(mph(1, ruleset))} mph.")
    if mph(1, ruleset) == mph(1, BOOK):
        return step
    changed = MILES_PER_INCH if ruleset.changes(MILES_PER_INCH) else MARCHING_HOURS
    return changed.mark(step, ruleset, book=f"{number(mph(1, BOOK))} mph")


ROUND_STEP = added("A round lasts a minute.")
ADJUSTMENT = "The GM changes the day’s miles to suit the ground, the weather and the baggage."
