"""A vessel's pace over many days, whatever a campaign has made the winds."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.calculators import dice
from rules.calculators.calculator import Origin, Step, core, ruling
from rules.calculators.ruleset import BOOK, Ruleset
from rules.systems.becmi.calculators import wind
from rules.systems.becmi.calculators.sea_tables import (
    EXTREME_WINDS,
    GALE,
    NORMAL_WINDS,
    WIND_ROLLS,
    WINDS,
)
from rules.systems.becmi.calculators.speed import daily
from rules.systems.becmi.loads.vessels import VesselStats
from rules.text.words import listed, number

WIND_ODDS = dice.odds(2, 6)
FURTHEST_FROM_MEAN = 2  # as a factor: beyond it, normal winds are no guide to a voyage's length
# The days after which a wind that comes with chance p is all but sure to have come are this, over p.
WAIT_FOR_LUCK = 28


class SeaPace(NamedTuple):
    """A sound vessel's miles in a day."""

    by_roll: Mapping[int, Fraction]  # short of a gale
    mean: Fraction  # over all days, gales included

    @property
    def usual(self) -> Fraction:
        """The miles by which a voyage is planned: those of normal winds, unless they are far from the mean.

        So the limit on a journey's planned days also limits the days that it really takes.
        """
        normal = self.by_roll[NORMAL_WINDS]
        is_near = self.mean / FURTHEST_FROM_MEAN <= normal <= self.mean * FURTHEST_FROM_MEAN
        return normal if is_near else self.mean

    @property
    def days_of_bad_luck(self) -> Fraction:
        """About how long even the shortest voyage can last. That is longer, the more uneven the winds."""
        return WAIT_FOR_LUCK * max(self.by_roll.values()) / self.mean


@lru_cache(maxsize=256)
def sea_pace(vessel: VesselStats, ruleset: Ruleset) -> SeaPace:
    by_roll = {roll: max(wind.sail_and_oars(vessel, roll, ruleset)) for roll in WIND_ROLLS}
    return SeaPace(by_roll, sum((WIND_ODDS[roll] * miles for roll, miles in by_roll.items()), Fraction(0)))


def pace_step(vessel: VesselStats, ruleset: Ruleset) -> Step:
    """Return the step that gives the miles by which a voyage is planned."""
    pace = sea_pace(vessel, ruleset)
    if pace.usual == pace.by_roll[NORMAL_WINDS]:
        step = core(f"In normal winds it makes {daily(pace.usual)}.")
    else:
        step = ruling(f"These winds are so uneven that it is timed by its average: {daily(pace.usual)}.")
    by_the_book = sea_pace(vessel, BOOK).usual
    return step if pace.usual == by_the_book else WINDS.mark(step, ruleset, book=daily(by_the_book))


def wind_steps(vessel: VesselStats, ruleset: Ruleset) -> list[Step]:
    """Return the rule for the wind, and any house rules that bear on this vessel's days."""
    step = core(
        f"Roll 2d6 each day for the wind: {_slow_rolls(ruleset)} slows a sail, "
        f"on {EXTREME_WINDS} the vessel may ship water, "
        f"and {GALE} is a gale."
    )
    changed = [
        f"{number(row.speed)} × speed for a roll of {roll}"
        for roll, row in WINDS.book.items()
        if row.speed != ruleset[WINDS][roll].speed
    ]
    others = [wind.shipping_water_step(vessel, ruleset), wind.damage_step(ruleset)]
    if vessel.rowers_tire:
        others.append(wind.tired_rowers_step(vessel, ruleset))
    return [
        WINDS.mark(step, ruleset, "speed", book=listed(changed, most=len(changed))),
        *(other for other in others if other.origin is Origin.HOUSE),
    ]


def _slow_rolls(ruleset: Ruleset) -> str:
    slow = [roll for roll in WIND_ROLLS if wind.sailing_factor(roll, ruleset) < 1]
    if len(slow) > 1 and slow == list(WIND_ROLLS[: len(slow)]):
        return f"{slow[-1]} or less"
    return " or ".join(map(str, slow)) or "no roll"
