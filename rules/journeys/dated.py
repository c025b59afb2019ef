"""A forecast in a campaign's dates."""

from dataclasses import dataclass, replace

from rules.calculators.calculator import Answer
from rules.calculators.results import Chart
from rules.dates.calendar import Calendar
from rules.journeys.arrival import ArrivalResult, DayNumber, arrival, time_taken
from rules.journeys.forecast import Forecast
from rules.journeys.remaining import RemainingJourney
from rules.text.words import about, listed, percent, sentence

LEAST_CHANCE_NAMED = 0.001  # of a day whose month a chart names


@dataclass(frozen=True)
class DaysAhead:
    """The dates of the days that a group has still to travel, which a forecast counts from 1."""

    calendar: Calendar
    today: int
    first: int  # the date of the next day of travel: today, or else tomorrow

    def date(self, day: int) -> str:
        return self.calendar.date(self.first + day - 1, self.today)

    def date_in_a_sentence(self, day: int) -> str:
        return self.calendar.date_in_a_sentence(self.first + day - 1, self.today)

    def from_now(self, day: int) -> str:
        """Return "today" or "tomorrow", or nothing for a later day."""
        return {0: "today", 1: "tomorrow"}.get(self.first + day - 1 - self.today, "")

    def day_of(self, date: int) -> int:
        """Return which day of travel falls on a date. It is below 1 if the date is past."""
        return date - self.first + 1


class DatedResult(ArrivalResult):
    """The figures of a forecast, which shows its days as dates."""

    _days_ahead: DaysAhead

    def facts(self) -> list[tuple[str, str]]:
        dates = {
            figure.label: self._days_ahead.date(day)
            for figure, day in self.figures()
            if isinstance(figure, DayNumber)
        }
        return [(label, dates.get(label, text)) for label, text in super().facts()]

    def charts(self) -> list[Chart]:
        return [dated_chart(chart, self._days_ahead) for chart in super().charts()]


def dated_chart(chart: Chart, days_ahead: DaysAhead) -> Chart:
    """Return a chart of the days of arrival, with dates under its bars and their months in its label."""
    calendar, before = days_ahead.calendar, days_ahead.first - 1
    likely = [day for day, chance in sorted(chart.odds.items()) if chance >= LEAST_CHANCE_NAMED]
    months = [*dict.fromkeys(filter(None, (calendar.month_name(before + day) for day in likely)))]
    return chart._replace(
        label=f"{chart.label}, in {listed(months, most=len(months))}" if months else chart.label,
        short_name=lambda day: calendar.short(before + day),
        name=days_ahead.date,
    )


def season_caveat(season: str, days_ahead: DaysAhead, day_95: int) -> str:
    """Return a warning if a forecast in one season's weather has its 95% day in another; else nothing."""
    later = days_ahead.calendar.season(days_ahead.first + day_95 - 1)
    if not (season and later) or later == season:
        return ""
    return f"This assumes {season} weather throughout, but {days_ahead.date(day_95)} is in {later}."


def dated_arrival(
    journey: RemainingJourney,
    forecast: Forecast,
    days_ahead: DaysAhead,
    deadline: int | None = None,
    occasion: str = "",
) -> Answer[ArrivalResult]:
    """Return a forecast as an answer in dates. `deadline` is a date, and `occasion` says what it is."""
    last_day = None if deadline is None else days_ahead.day_of(deadline)
    answer = arrival(journey, forecast, None if last_day is None else max(last_day, 0))
    result = DatedResult(**dict(answer.result))
    result._days_ahead, date = days_ahead, days_ahead.date_in_a_sentence
    likely = date(result.median_day)
    if name := days_ahead.from_now(result.median_day):
        likely += f" ({name})"
    if forecast.is_certain:
        distance = f"{about(journey.miles, 'mile')} in " if journey.miles else ""
        # Otherwise three days of travel from the 10th to the 12th look like a slip.
        counting = (
            ", counting today" if days_ahead.first == days_ahead.today and result.median_day > 1 else ""
        )
        sentences = [f"Arrive on {likely}: {distance}{time_taken(journey)}{counting}."]
    else:
        sentences = [f"Arrive by {likely} half the time; 19 times in 20 by {date(result.day_95)}."]
    if result.wreck_chance:
        sentences.append(f"The chance of wreck is {percent(result.wreck_chance)}.")
    if last_day is not None and result.deadline_chance is not None:
        by = f"{occasion or 'in time for the deadline'}, {date(last_day)}"
        sentences.append(sentence(f"{by}: {percent(result.deadline_chance) if last_day > 0 else 'too late'}"))
    if caveat := season_caveat(journey.weather.season, days_ahead, result.day_95):
        sentences.append(caveat)
    return replace(
        answer, result=result, figure=days_ahead.date(result.median_day), sentence=" ".join(sentences)
    )
