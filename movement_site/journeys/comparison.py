"""Plans side by side."""

from collections.abc import Sequence
from dataclasses import dataclass

from movement_site.journeys.forecast import JourneyForecast
from rules.calculators.results import Chart, Table
from rules.journeys.dated import dated_chart, season_caveat
from rules.text import words

MAX_COMPARED = 4


@dataclass(frozen=True)
class Comparison:
    """The figures and charts of several plans, and which is best."""

    forecasts: Sequence[JourneyForecast]
    verdict: str
    table: Table
    charts: Sequence[Chart]  # on one scale of dates


def compare(forecasts: Sequence[JourneyForecast]) -> Comparison | None:
    """Return a comparison, or None for fewer than two plans."""
    if len(forecasts) < 2:
        return None
    columns = [_figures(plan_forecast) for plan_forecast in forecasts]
    labels = dict.fromkeys(label for column in sorted(columns, key=len, reverse=True) for label in column)
    rows = [[label, *(column.get(label, "–") for column in columns)] for label in labels]
    names = [plan_forecast.plan.journey.name for plan_forecast in forecasts]
    open_ones = [plan_forecast for plan_forecast in forecasts if plan_forecast.answer]
    charts = [chart for plan_forecast in open_ones if (chart := _chart(plan_forecast, open_ones))]
    return Comparison(forecasts, _verdict(forecasts), Table(["", *names], rows), charts)


def _date_by_which(journey_forecast: JourneyForecast, chance: float) -> int:
    return journey_forecast.days_ahead.first + journey_forecast.forecast.day_by_which(chance) - 1


def _chart(journey_forecast: JourneyForecast, among: Sequence[JourneyForecast]) -> Chart | None:
    """Return a plan's chart of arrival, over all the dates on which any of the plans may arrive."""
    answer, days_ahead = journey_forecast.answer, journey_forecast.days_ahead
    if not (answer and answer.result.arrival):
        return None
    first = days_ahead.day_of(min(_date_by_which(other, 0.001) for other in among))
    last = days_ahead.day_of(max(_date_by_which(other, 0.995) for other in among))
    name, marks = journey_forecast.plan.journey.name, {"median": answer.result.median_day}
    chart = Chart(name, answer.result.arrival, f"{name}: {answer.sentence}", marks, range(first, last + 1))
    return dated_chart(chart, days_ahead)


def _figures(journey_forecast: JourneyForecast) -> dict[str, str]:
    """Return one plan's column of the table, by label."""
    if journey_forecast.answer is None:
        return {
            "Arrival": journey_forecast.plan.ending or journey_forecast.itinerary.problem or "It has no legs."
        }
    figures = {
        "Arrival": journey_forecast.answer.figure,
        "Distance": words.count(journey_forecast.itinerary.miles, "mile"),
    }
    figures |= dict(journey_forecast.answer.result.facts())
    if season := journey_forecast.remaining.weather.season:
        caveat = season_caveat(season, journey_forecast.days_ahead, journey_forecast.answer.result.day_95)
        figures["Weather"] = caveat or season.capitalize()
    if journey_forecast.supplies:
        figures["Running out of food"] = words.percent(journey_forecast.supplies.run_out_chance)
    return figures


def _verdict(forecasts: Sequence[JourneyForecast]) -> str:
    """Say which plan is quickest, and whether another is safer."""
    results = [(other.plan.journey.name, other.answer.result) for other in forecasts if other.answer]
    if not results:
        return "None of these has a way ahead."
    quickest, best = min(results, key=lambda pair: (pair[1].mean_day, pair[1].travel_days))
    lead = min((result.mean_day - best.mean_day for _, result in results if result is not best), default=None)
    if lead is None:
        return f"Only {quickest} has a way ahead."
    said = (
        f"{quickest} is quickest, by {words.about(lead, 'day')} on average."
        if lead
        else "The quickest is a tie."
    )
    safest, least = min(results, key=lambda pair: pair[1].wreck_chance)
    if least.wreck_chance < best.wreck_chance:
        said += f" {safest} is less likely to end in a wreck."
    return said
