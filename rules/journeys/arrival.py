"""The answer to "when do we arrive?": a forecast put into figures and sentences."""

from fractions import Fraction
from typing import Annotated

from rules.calculators.calculator import Answer, Step, ruling
from rules.calculators.dice import Odds
from rules.calculators.inputs import Whole
from rules.calculators.results import Chance, Chart, Distribution, Figure, Mean, Result
from rules.journeys.forecast import Forecast
from rules.journeys.night import night_step
from rules.journeys.remaining import Mishap, RemainingJourney
from rules.journeys.weather import WEATHER, mean_speed
from rules.text.words import about, capitalised, count, percent

DEADLINE = Whole("Deadline", "day", least=1, most=100_000, help="Counted from the journey’s first day.")
Deadline = Annotated[int | None, DEADLINE]


class DayNumber(Figure):
    """A figure that is a day of the journey, shown as "day 12"."""

    def text(self, value: int) -> str:
        return f"day {value:,}"


# The figures of a forecast. A chance is None where no stage of the journey has that mishap.
class ArrivalResult(Result):
    travel_days: Annotated[Fraction, Mean("With no mishap or rest", "days")]
    arrival: Annotated[
        Odds,
        Distribution(
            "Day of arrival", marks={"median_day": "median", "day_95": "95%", "deadline": "deadline"}
        ),
    ]
    median_day: Annotated[int, DayNumber("Half the time, there by")]
    day_95: Annotated[int, DayNumber("19 times in 20, there by")]
    mean_day: Annotated[Fraction, Mean("On average", "days")]
    deadline: Annotated[int | None, DayNumber("Deadline")]
    deadline_chance: Annotated[Fraction | None, Chance("Arriving in time")]
    arrive_chance: Annotated[Fraction, Chance("Arriving at all")]
    wreck_chance: Annotated[Fraction, Chance("Wreck")]
    lost_chance: Annotated[Fraction | None, Chance("Lost at least once")]
    gale_chance: Annotated[Fraction | None, Chance("A gale")]
    damage_chance: Annotated[Fraction | None, Chance("Shipping water")]
    encounters: Annotated[Fraction | None, Mean("Encounters expected")]

    def charts(self) -> list[Chart]:
        return super().charts() if len(self.arrival) > 1 else []

    def facts(self) -> list[tuple[str, str]]:
        """Return the figures to show, less those that say nothing, as most do when the day is certain."""
        omitted = {"deadline"}
        if not self.wreck_chance:
            omitted |= {"arrive_chance", "wreck_chance"}
        if len(self.arrival) == 1:
            omitted |= {"median_day", "day_95", "mean_day"}
        labels = {type(self).model_fields[name].metadata[0].label for name in omitted}
        return [fact for fact in super().facts() if fact[0] not in labels]


def arrival(
    journey: RemainingJourney, forecast: Forecast, deadline: int | None = None, occasion: str = ""
) -> Answer[ArrivalResult]:
    """Return a forecast as a calculator's answer. `occasion` names the deadline, as in "by spring"."""
    result = ArrivalResult(
        travel_days=journey.travel_days,
        arrival=forecast.arrival,
        median_day=forecast.day_by_which(0.5),
        day_95=forecast.day_by_which(0.95),
        mean_day=forecast.mean_day,
        deadline=deadline,
        deadline_chance=None if deadline is None else forecast.in_time(deadline) * forecast.arrive_chance,
        arrive_chance=forecast.arrive_chance,
        wreck_chance=forecast.wreck_chance,
        lost_chance=forecast.chance_of(Mishap.LOST),
        gale_chance=forecast.chance_of(Mishap.GALE),
        damage_chance=forecast.chance_of(Mishap.DAMAGE),
        encounters=forecast.encounters or None,
    )
    if forecast.is_certain:
        distance = f"{count(journey.miles, 'mile')} in " if journey.miles else ""
        sentences = [f"Arrive on day {result.median_day}: {distance}{time_taken(journey)}."]
        step = ruling("Nothing is rolled, so the day of arrival is certain. The first day is day 1.")
    else:
        sentences = [
            f"Arrive by day {result.median_day} half the time; 19 times in 20 by day {result.day_95}."
        ]
        step = ruling(
            "Each stage takes whole days. Its odds are worked out over every way that its dice can fall. "
            "The days of arrival that are shown leave out any voyage that ends in a wreck."
        )
    if result.wreck_chance:
        sentences.append(f"The chance of wreck is {percent(result.wreck_chance)}.")
    if result.deadline_chance is not None:
        by = f"{capitalised(occasion)}, day" if occasion else "By day"
        sentences.append(f"{by} {deadline}: {percent(result.deadline_chance)}.")
    steps = [
        *_weather_steps(journey),
        step,
        *([night_step(journey.ruleset)] if forecast.night_chance else ()),
    ]
    return Answer(result, f"Day {result.median_day}", " ".join(sentences), steps, forecast.notes)


def time_taken(journey: RemainingJourney) -> str:
    """Return the time that a journey takes with no mishap, in words that own up to ignoring any weather."""
    return about(journey.travel_days, "day") + (" at the usual speed" if journey.weather else "")


def _weather_steps(journey: RemainingJourney) -> list[Step]:
    if not (weather := journey.weather):
        return []
    rolled = ruling(
        f"The weather is rolled each morning{f', always as in {weather.season}' if weather.season else ''}. "
        f"On average it allows {round(100 * mean_speed(weather.kinds))}% of a usual day’s progress."
    )
    if weather.season:
        rolled = WEATHER.mark(rolled, journey.ruleset, book="no weather")
    if weather.first:
        return [rolled, ruling(f"Today’s weather is known, and is counted as it is: {weather.first.name}.")]
    return [rolled]
