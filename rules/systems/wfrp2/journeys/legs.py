"""The legs of a journey, and the length of its day."""

from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any

from rules.calculators.calculator import Step, added, ruling
from rules.calculators.inputs import Exact, Flag, Inputs, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import FigureSet
from rules.journeys.legs import Leg, LegTiming, Miles, TravelConditions, TravelOptions
from rules.loads.group_speed import TravelMode
from rules.systems.wfrp2.calculators.move import mph, mph_step
from rules.systems.wfrp2.loads.stat_blocks import Stats
from rules.text.words import Number, count, ordinal, percent

USUAL_HOURS = 8
LONGEST_DAY = 16

BOAT_STEP = ruling(
    "A boat makes the same miles per hour as a walker with its M, and slows on a long day as a walker does."
)


# How a long day tires a traveller.
class LongDayFigures(Inputs):
    fresh_hours: Annotated[int, Whole("Full speed lasts", "hours", least=1, most=LONGEST_DAY)] = 8
    lost_each_hour: Annotated[int, Whole("Each later hour loses a further", "% of speed", most=100)] = 10


LONG_DAYS = FigureSet("long_days", "Long days", LongDayFigures)


def share_of_speed(ruleset: Ruleset, hour: int) -> Fraction:
    """Return the share of full speed made in one hour of the day. The first is hour 1."""
    figures = ruleset[LONG_DAYS]
    return Fraction(max(100 - figures.lost_each_hour * max(hour - figures.fresh_hours, 0), 0), 100)


def hours_at_full_speed(ruleset: Ruleset, hours: Number) -> Fraction:
    """Return what a day of this length is worth, in hours at full speed.

    Part of an hour counts in proportion.
    """
    whole, part = divmod(Fraction(hours), 1)
    shares = (share_of_speed(ruleset, hour) for hour in range(1, whole + 1))
    return sum(shares, part * share_of_speed(ruleset, whole + 1))


def _tiring_steps(ruleset: Ruleset, hours: Fraction) -> list[Step]:
    """Return what a day of this length is worth, if it tires, or would by the book."""
    worth, by_the_book = hours_at_full_speed(ruleset, hours), hours_at_full_speed(BOOK, hours)
    if worth == by_the_book == hours:
        return []
    why = "No hour of it is slower"
    if worth < hours:
        first = ruleset[LONG_DAYS].fresh_hours + 1
        why = f"The {ordinal(first)} hour is at {percent(share_of_speed(ruleset, first))} speed"
        if first < LONGEST_DAY:
            why += f", the {ordinal(first + 1)} at {percent(share_of_speed(ruleset, first + 1))} and so on"
    step = added(f"{why}, so the day is worth {count(worth, 'hour')} at full speed.")
    return [LONG_DAYS.mark(step, ruleset, book=count(by_the_book, "hour"))]


def tires(ruleset: Ruleset) -> bool:
    """Return whether any hour of the longest day is slower than the first."""
    return share_of_speed(ruleset, LONGEST_DAY) < 1


def _hours_help(ruleset: Ruleset) -> dict[str, Any]:
    last_fresh = ordinal(ruleset[LONG_DAYS].fresh_hours)
    return {"help": f"Each hour past the {last_fresh} is slower than the last." if tires(ruleset) else ""}


# The options for a whole journey: the length of the travelling day.
class Hours(TravelOptions):
    hours_per_day: Annotated[
        Fraction,
        Exact(
            "Travelling day",
            "hours",
            above=0,
            most=LONGEST_DAY,
            follows=_hours_help,
            **_hours_help(BOOK),
        ),
    ] = Fraction(USUAL_HOURS)


# A leg by land, at standard or hampered pace.
class OverlandLeg(Leg):
    slug = "travel"
    title = "Overland"
    mode = TravelMode.LAND

    miles: Miles
    hampered: Annotated[bool, Flag("Hampered", help="Slowed by bad ground or the like.")] = False

    def travel(self, conditions: TravelConditions[Stats | None], options: TravelOptions) -> LegTiming:
        pace = "hampered" if self.hampered else "standard"
        ruleset, hours = conditions.ruleset, options.narrowed_to(Hours).hours_per_day
        miles_per_day = mph(ruleset, conditions.rate, pace) * hours_at_full_speed(ruleset, hours)
        steps = [
            mph_step(ruleset, conditions.rate, pace),
            ruling(f"The party travels {count(hours, 'hour')} a day."),
            *_tiring_steps(ruleset, hours),
        ]
        return LegTiming.covering(self.miles, miles_per_day, steps)


# A leg by water, which is timed as one by land is.
class BoatLeg(OverlandLeg):
    slug = "boat"
    title = "By boat"
    mode = TravelMode.WATER

    hampered: Annotated[bool, Flag("Hampered", help="Against the stream or the wind, or in shallows.")] = (
        False
    )

    def travel(self, conditions: TravelConditions[Stats | None], options: TravelOptions) -> LegTiming:
        timing = super().travel(conditions, options)
        return replace(timing, steps=[BOAT_STEP, *timing.steps])
