"""A calendar, which gives each of a campaign's days its date, and reads a date back."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rules.dates.typed import TypedDate, checked, days_ahead, take_apart
from rules.text.refusals import Refused, require
from rules.text.words import count

LAST_DAY = 10_000_000
USUAL_WEEK = 7  # days, where no weekdays are named


@dataclass(frozen=True)
class Month:
    """A month or a festival."""

    name: str
    length: int
    season: str
    is_festival: bool = False
    is_in_week: bool = True


class _Date(NamedTuple):
    year: int
    month: int  # its place in the calendar's list
    day: int


@dataclass(frozen=True)
class Calendar:
    """The names of a campaign's days. One with no months is no calendar, and calls a day "Day 12"."""

    months: tuple[Month, ...] = ()
    weekdays: tuple[str, ...] = ()
    first_year: int = 0  # the year of day 1
    days_before: int = 0  # how many days of that year come before day 1
    first_weekday: int = 0  # the place in `weekdays` on which that year's weeks start

    def __bool__(self) -> bool:
        return bool(self.months)

    @property
    def year_length(self) -> int:
        return self._month_starts[-1]

    @property
    def week_length(self) -> int:
        return len(self.weekdays) or USUAL_WEEK

    def date(self, day: int, today: int | None = None) -> str:
        """Return a day's date, such as "12 Thaumont". It has its year only if `today` is in another."""
        if not self.months:
            return f"Day {day:,}"
        date = self._date(day)
        month = self.months[date.month]
        text = month.name if month.length == 1 else f"{date.day} {month.name}"
        return text if today is None or self._date(today).year == date.year else f"{text} {date.year}"

    def date_in_a_sentence(self, day: int, today: int | None = None) -> str:
        return self.date(day, today) if self.months else self.date(day).lower()

    def dated(self, day: int) -> str:
        """Return a day's date with its year, which `read` turns back into that day."""
        return f"{self.date(day)} {self._date(day).year}" if self.months else self.date(day)

    def weekday(self, day: int) -> str:
        """Return a day's weekday, or "" if it has none."""
        if not self.weekdays:
            return ""
        date = self._date(day)
        if not self.months[date.month].is_in_week:
            return ""
        earlier_years = (date.year - self.first_year) * self._weekdays_before[-1]
        weekdays_past = earlier_years + self._weekdays_before[date.month] + date.day - 1
        return self.weekdays[(self.first_weekday + weekdays_past) % len(self.weekdays)]

    def short(self, day: int) -> str:
        """Return a day's label on a chart: its day of the month, or with no calendar its number."""
        return str(self._date(day).day) if self.months else f"{day:,}"

    def month_name(self, day: int) -> str:
        """Return the name of a day's month, or "" with no calendar."""
        return self.months[self._date(day).month].name if self.months else ""

    def season(self, day: int) -> str:
        """Return a day's season, or "" with no calendar."""
        return self.months[self._date(day).month].season if self.months else ""

    def read(self, text: str, today: int) -> int:
        """Return the day that a typed date means. With no year it is the next such, from `today` on."""
        day = self._day_meant(checked(text), today)
        require(day >= 1, f"That is before the campaign’s first day, {self.dated(1)}.")
        require(day <= LAST_DAY, f"That is after the last day that can be counted, {self.dated(LAST_DAY)}.")
        return day

    def parts_of(self, words: str) -> TypedDate:
        """Return the parts of a `checked` date that names one of these months."""
        return take_apart(words, [(month.name, month.length) for month in self.months], self.weekdays)

    def days_into_year(self, typed: TypedDate) -> int:
        """Return how many days of its year come before a date, or refuse a day that its month lacks."""
        month = self.months[typed.month]
        if typed.day is None:
            raise Refused(f"Say which day of {month.name}, as in “1 {month.name}”.")
        require(
            1 <= typed.day <= month.length,
            f"{month.name} has {count(month.length, 'day')}, so there is no {typed.day} {month.name}.",
        )
        return self._month_starts[typed.month] + typed.day - 1

    def _day_meant(self, words: str, today: int) -> int:
        if (ahead := days_ahead(words, self.week_length)) is not None:
            return today + ahead
        if numbered := re.fullmatch("(day )?([0-9]+)", words):
            require(
                numbered[1] or not self.months,
                f"“{words}” alone is unclear. Add the month, or say “in {words} days” or “day {words}”.",
            )
            return int(numbered[2])
        require(self.months, "This campaign has no calendar. Give a day such as “day 12” or “in 6 days”.")
        typed = self.parts_of(words)
        year = self._date(today).year if typed.year is None else typed.year
        day = (year - self.first_year) * self.year_length + self.days_into_year(typed) - self.days_before + 1
        if typed.year is None and day < today:
            day += self.year_length
        if typed.weekday is not None and (named := self.weekdays[typed.weekday]) != self.weekday(day):
            actual = self.weekday(day) or "outside the week"
            raise Refused(f"{self.dated(day)} is {actual}, not {named}.")
        return day

    def _date(self, day: int) -> _Date:
        years, into_year = divmod(self.days_before + day - 1, self.year_length)
        month = bisect_right(self._month_starts, into_year) - 1
        return _Date(self.first_year + years, month, into_year - self._month_starts[month] + 1)

    @cached_property
    def _month_starts(self) -> list[int]:
        """The days of a year before each month, and last the whole year's."""
        return [0, *accumulate(month.length for month in self.months)]

    @cached_property
    def _weekdays_before(self) -> list[int]:
        """The same, counting only days that are in the week."""
        return [0, *accumulate(month.length if month.is_in_week else 0 for month in self.months)]
