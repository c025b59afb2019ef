"""The journey calculator that every system has: legs and a speed, with no roster behind them."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import model_validator

from rules.calculators.calculator import Answer, Calculator, Step, Switch
from rules.calculators.inputs import locating_refusals
from rules.calculators.lists import KindsOf
from rules.calculators.results import Table
from rules.calculators.rolling import DiceRoller, Outcome
from rules.calculators.ruleset import Ruleset
from rules.journeys.arrival import ArrivalResult, Deadline, arrival
from rules.journeys.legs import (
    MAX_DAYS,
    MAX_LEGS,
    AnyConditions,
    Impassable,
    Leg,
    StageKey,
    TravelConditions,
    TravelOptions,
    times_in_words,
    too_long,
)
from rules.journeys.morning import Morning
from rules.journeys.night import night_chance
from rules.journeys.play import roll_day
from rules.journeys.remaining import Mishap, RemainingJourney, RemainingLeg
from rules.journeys.travel import Travel
from rules.journeys.weather import WEATHER_INPUT, Weather, WeatherAhead
from rules.text.refusals import Refused
from rules.text.words import count, number

LOGGED = {Mishap.LOST: "lost", Mishap.GALE: "a gale", Mishap.DAMAGE: "shipping water"}


def legs_of(*kinds: type[Leg], example: Sequence[dict[str, object]]) -> KindsOf:
    """Return the input spec for a list of legs, each of one of these kinds."""
    return KindsOf("Legs", "leg", kinds, most=MAX_LEGS, example=example)


class JourneyInputs(TravelOptions):
    """A system's subclass adds its speed, and says what kinds of leg there are."""

    legs: Sequence[Leg]
    deadline: Deadline = None
    weather: Annotated[tuple[Weather, ...], WEATHER_INPUT] = ()

    @abstractmethod
    def conditions(self, leg: Leg) -> AnyConditions:
        """Return the speed, vessel and headcount with which a leg is begun. Not called for a stay."""

    def remaining(self, ruleset: Ruleset) -> RemainingJourney:
        """Return the whole journey, with every leg timed. Raises Refused for an impassable leg."""
        remaining_legs = []
        for place, leg in enumerate(self.legs):
            try:
                conditions = self.conditions(leg) if leg.mode else TravelConditions(Fraction(0), None, 1)
                if leg.mode and not conditions.rate:
                    raise Impassable("The speed is 0.")
                conditions = replace(conditions, ruleset=ruleset)
                timing, stage = leg.travel(conditions, self), StageKey(leg.slug, conditions.vessel)
                remaining_legs.append(RemainingLeg(place, leg.title, leg, conditions, timing, stage))
            except Impassable as cause:
                raise Refused(f"Leg {place + 1} cannot be travelled. {cause}", "legs", place) from cause
        return RemainingJourney(remaining_legs, self, weather=WeatherAhead(self.weather))

    @model_validator(mode="after")
    @locating_refusals
    def _can_be_travelled(self) -> Self:
        if (days := self.remaining(self.ruleset).travel_days) > MAX_DAYS:
            raise Refused(too_long(days), "legs")
        return self


def journey_calculator(
    inputs: type[JourneyInputs], travel: Travel, switches: Sequence[Switch] = (), keywords: str = ""
) -> Calculator[JourneyInputs, ArrivalResult]:
    """Return a system's journey calculator, which forecasts the arrival and can roll the days out."""

    def journey(given: JourneyInputs, ruleset: Ruleset) -> Answer[ArrivalResult]:
        remaining = given.remaining(ruleset)
        answer = arrival(remaining, travel.forecast(remaining), given.deadline)
        steps = [
            Step(f"Leg {remaining_leg.place + 1}: {step.text}", step.origin)
            for remaining_leg in remaining.remaining_legs
            for step in remaining_leg.timing.steps
        ]
        if remaining.weather:
            steps.append(travel.weather_step)
        return replace(answer, steps=[*steps, *answer.steps], tables=[_leg_table(remaining)])

    def resolve(given: JourneyInputs, ruleset: Ruleset, dice_roller: DiceRoller) -> Outcome | None:
        return _played_through(travel, given.remaining(ruleset), dice_roller)

    return Calculator(
        "journey",
        "Journey",
        "When do we arrive?",
        inputs,
        ArrivalResult,
        journey,
        switches,
        keywords=f"travel trip distance days miles overland forecast deadline legs weather {keywords}",
        resolve=resolve,
    )


def _leg_table(journey: RemainingJourney) -> Table:
    times = times_in_words([leg.timing.days for leg in journey.remaining_legs])
    rows = [
        (
            f"{leg.place + 1}. {leg.title}",
            number(leg.timing.miles) if leg.timing.miles else "",
            leg.timing.pace,
            time,
        )
        for leg, time in zip(journey.remaining_legs, times, strict=True)
    ]
    return Table(("Leg", "Miles", "Pace", "Time"), rows)


def _played_through(travel: Travel, journey: RemainingJourney, dice_roller: DiceRoller) -> Outcome | None:
    """Roll every day until arrival or wreck, and return a summary; None if no dice were needed."""
    days: list[Morning] = []
    has_encounters = travel.has_dice or night_chance(journey.ruleset)
    while journey.remaining_legs and not (days and Mishap.WRECK in days[-1].mishaps):
        with dice_roller.prefixed(f"Day {len(days) + 1}"):
            day = roll_day(travel, journey, dice_roller)
        journey = day.remaining
        days.append(day.morning)
    if not dice_roller.throws:
        return None
    tally = {mishap: sum(mishap in morning.mishaps for morning in days) for mishap in Mishap}
    met = [f"{name} on {count(tally[mishap], 'day')}" for mishap, name in LOGGED.items() if tally[mishap]]
    if journey.weather:
        slowed = sum(morning.speed < 1 for morning in days if morning.sky)
        met.append(f"slowed by the weather on {count(slowed, 'day')}" if slowed else "no bad weather")
    if has_encounters:
        by_night = tally[Mishap.NIGHT_ENCOUNTER]
        encounters = count(tally[Mishap.ENCOUNTER] + by_night, "encounter")
        met.append(f"{encounters}, {number(by_night)} at night" if by_night else encounters)
    end = "Wrecked" if tally[Mishap.WRECK] else "Arrived"
    return Outcome(f"{end} on day {len(days)}: {'; '.join(met)}.", failed=bool(tally[Mishap.WRECK]))
