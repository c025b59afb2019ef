"""The legs of a journey. The playtest has no overland rules, so all of this is a house rule."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Exact, Whole
from rules.calculators.ruleset import BOOK, Ruleset
from rules.calculators.tables import SingleFigure
from rules.journeys.legs import Impassable, Leg, LegTiming, Miles, TravelConditions, TravelOptions
from rules.loads.group_speed import TravelMode
from rules.systems.system24.calculators.profile import FASTEST, TerrainPenalty
from rules.systems.system24.calculators.rate import LEAST_MR, movement_rate
from rules.systems.system24.loads.stat_blocks import UNWRITTEN, Stats
from rules.text.words import Number, count, number, signed

NO_OVERLAND_RULES = "The playtest has no overland rules"

POINT_OF_MR = Exact("Each point of MR", "miles a day", above=0, most=1000)
MILES_PER_MR = SingleFigure("miles_per_mr", POINT_OF_MR, Fraction(4))


def _own_miles_help(ruleset: Ruleset) -> str:
    return (
        f"{NO_OVERLAND_RULES}: this is a house rule. "
        f"Leave it empty to use {count(ruleset[MILES_PER_MR], 'mile')} a day."
    )


# The options for a whole journey: the miles a day that each point of MR makes, if not the table's.
class DailyMiles(TravelOptions):
    miles_per_mr: Annotated[
        Fraction | None,
        replace(
            POINT_OF_MR,
            help=_own_miles_help(BOOK),
            follows=lambda ruleset: {"help": _own_miles_help(ruleset)},
        ),
    ] = None


def _by_the_day(
    miles: Fraction, mr: Number, options: TravelOptions, ruleset: Ruleset, steps: Sequence[Step]
) -> LegTiming:
    """Return the timing of a leg that is travelled at an MR."""
    usual = ruleset[MILES_PER_MR]
    miles_per_mr = options.narrowed_to(DailyMiles).miles_per_mr or usual
    text = f"{NO_OVERLAND_RULES}. The house rule is MR {number(mr)} × {count(miles_per_mr, 'mile')} a day."
    if miles_per_mr == usual:
        step = MILES_PER_MR.mark(ruling(text), ruleset)
    elif ruleset.changes(MILES_PER_MR):
        step = ruling(f"{text} This journey sets that figure, in place of the usual {number(usual)}.")
    else:
        step = ruling(text)
    return LegTiming.covering(miles, mr * miles_per_mr, [*steps, step])


# A leg by land, where terrain cuts MR.
class OverlandLeg(Leg):
    slug = "travel"
    title = "Overland"
    mode = TravelMode.LAND

    miles: Miles
    terrain_penalty: TerrainPenalty = 0

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        mr = movement_rate(int(conditions.rate), self.terrain_penalty)
        cut = ruling(
            f"The terrain takes {number(self.terrain_penalty)} off MR {number(conditions.rate)}, "
            f"to no less than {LEAST_MR}."
        )
        return _by_the_day(self.miles, mr, options, conditions.ruleset, [cut] if self.terrain_penalty else [])


# A leg by water, where current and wind add to MR or take from it.
class BoatLeg(Leg):
    slug = "boat"
    title = "By boat"
    mode = TravelMode.WATER

    miles: Miles
    current: Annotated[
        int,
        Whole(
            "Current and wind",
            "MR",
            least=-FASTEST,
            most=FASTEST,
            help="Give a negative number if they are against you.",
        ),
    ] = 0

    def in_reverse(self) -> Self:
        return self.model_copy(update={"current": -self.current})

    def travel(self, conditions: TravelConditions[Stats], options: TravelOptions) -> LegTiming:
        if (mr := conditions.rate + self.current) <= 0:
            raise Impassable(f"MR {number(conditions.rate)} makes no headway against the current and wind.")
        drift = ruling(
            f"MR {number(conditions.rate)}, with {signed(self.current)} for current and wind, "
            f"is {number(mr)}."
        )
        return _by_the_day(self.miles, mr, options, conditions.ruleset, [drift] if self.current else [])


# A leg by air, which ignores terrain.
class AirLeg(Leg):
    slug = "air"
    title = "By air"
    mode = TravelMode.AIR

    miles: Miles

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        step = ruling(f"{UNWRITTEN} By house rule, flyers use their own MR and ignore terrain.")
        return _by_the_day(self.miles, conditions.rate, options, conditions.ruleset, [step])
