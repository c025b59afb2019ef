"""The legs of a journey: overland and by boat."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from rules.calculators.calculator import Step, ruling
from rules.calculators.inputs import Choice, Exact, Flag
from rules.journeys.legs import Hazard, Impassable, Leg, LegTiming, Miles, TravelConditions, TravelOptions
from rules.loads.group_speed import TravelMode
from rules.systems.wfrp1.calculators.pace import DifficultGround, SteadyPace
from rules.systems.wfrp1.calculators.risk import pass_chance
from rules.systems.wfrp1.calculators.speeds import (
    DIFFICULT_GROUND_SPEED,
    MPH,
    difficult_ground_step,
    mph,
    mph_step,
)
from rules.systems.wfrp1.calculators.transport import DIRECTIONS, has_sail, speed_factor
from rules.systems.wfrp1.loads.stat_blocks import BoatStats
from rules.text.words import about, count, number


# The options for a whole journey: the length of the travelling day.
class Hours(TravelOptions):
    hours_per_day: Annotated[Fraction, Exact("Travelling day", "hours", above=0, most=24)] = Fraction(8)


def _by_the_hour(
    leg: "OverlandLeg | BoatLeg", speed: Fraction, hours: Hours, steps: Sequence[Step]
) -> LegTiming:
    """Return the timing of a leg that is travelled at `speed` miles per hour."""
    day = ruling(f"The party travels {count(hours.hours_per_day, 'hour')} a day at {number(speed)} mph.")
    timing = LegTiming.covering(leg.miles, speed * hours.hours_per_day, [*steps, day])
    return replace(timing, pace=f"{number(speed)} mph for {about(leg.miles / speed, 'hour')}")


# A leg by land. Difficult ground is crossed at cautious pace, unless its Risk tests are waived.
class OverlandLeg(Leg):
    slug = "travel"
    title = "Overland"
    mode = TravelMode.LAND

    miles: Miles
    pace: SteadyPace = "standard"
    difficult_ground: DifficultGround = False
    waive_risk: Annotated[
        bool,
        Flag(
            "Waive the Risk tests for difficult ground",
            when={"difficult_ground": [True], "pace": ["standard"]},
        ),
    ] = False

    def travel(self, conditions: TravelConditions[None], options: TravelOptions) -> LegTiming:
        held_back = self.difficult_ground and self.pace != "cautious" and not self.waive_risk
        pace = "cautious" if held_back else self.pace
        ruleset = conditions.ruleset
        speed, steps = mph(ruleset, conditions.rate, pace), [mph_step(ruleset, conditions.rate, pace)]
        if held_back:
            steps.insert(
                0, ruling("Difficult ground is crossed at cautious pace, to avoid a Risk test every round.")
            )
        if self.difficult_ground:
            speed *= ruleset[DIFFICULT_GROUND_SPEED]
            steps.append(difficult_ground_step(ruleset, "that speed"))
        timing = _by_the_hour(self, speed, options.narrowed_to(Hours), steps)
        if self.difficult_ground and pace == "cautious":
            hurry = Hazard("Hurt if they hurry", 1 - pass_chance(ruleset), "a round, by Risk test")
            return replace(timing, hazards=[hurry])
        return timing


# A leg by water, which the current and the wind can help or hinder.
class BoatLeg(Leg):
    slug = "boat"
    title = "By boat"
    mode = TravelMode.WATER

    miles: Miles
    pace: SteadyPace = "standard"
    current: Annotated[str, Choice("Current", DIRECTIONS)] = "none"
    wind: Annotated[str, Choice("Wind", DIRECTIONS, help="The wind affects only a boat with a sail.")] = (
        "none"
    )

    def in_reverse(self) -> Self:
        return self.model_copy(
            update={"current": {"with": "against", "against": "with"}.get(self.current, "none")}
        )

    def travel(self, conditions: TravelConditions[BoatStats], options: TravelOptions) -> LegTiming:
        wind = self.wind if has_sail(conditions.vessel) else "none"
        ruleset, movement = conditions.ruleset, conditions.rate
        factor, steps = speed_factor(ruleset, self.pace, self.current, wind)
        if not factor:
            raise Impassable("The boat makes no headway against the current or the wind.")
        standard = mph(ruleset, movement, "standard")
        step = ruling(f"A boat of M {movement} makes {number(standard)} mph.")
        steps.insert(0, MPH.mark(step, ruleset, "standard", row=str(int(movement))))
        return _by_the_hour(self, standard * factor, options.narrowed_to(Hours), steps)
