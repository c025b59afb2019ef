"""The three texts in which a GM describes a calendar, and the calendar that they make."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from rules.dates.calendar import Calendar, Month
from rules.dates.typed import RESERVED_WORDS, checked, comparable
from rules.text.refusals import Refused, require

LONGEST_TEXT = 10_000
LONGEST_NAME = 40
MAX_MONTHS = 100  # with the festivals
MAX_MONTH_LENGTH = 1000
MAX_WEEKDAYS = 30
MAX_FIRST_YEAR = 999_999

# By a month's number, which festivals do not have. Any other month is in winter.
USUAL_SEASONS = {"spring": range(3, 6), "summer": range(6, 9), "autumn": range(9, 12)}
_SEASON_WORDS = {season: season for season in (*USUAL_SEASONS, "winter")} | {"fall": "autumn"}
_FESTIVAL_WORDS = {"festival", "holiday", "feast"}
_OUTSIDE_THE_WEEK = re.compile(r"\b(?:(?:outside|not in|not part)(?: of)?(?: the)? week|intercalary)\b")
_LIST_MARK = re.compile(r"^(?:[-*•–] ?|\(?[0-9]+(?:st|nd|rd|th)?[.):, ] ?)")
_SEPARATORS = " ,:;|=(-–—"


class CalendarTexts(NamedTuple):
    """What a GM types to describe a calendar. All three are empty for no calendar."""

    months: str = ""
    weekdays: str = ""
    start: str = ""  # the date of day 1


@lru_cache(maxsize=256)
def read_calendar(texts: CalendarTexts) -> Calendar:
    """Return the calendar that the texts describe. A refusal's field is the text that is at fault."""
    for field, text in texts._asdict().items():
        if len(text) > LONGEST_TEXT:
            raise Refused(f"Use at most {LONGEST_TEXT:,} characters.", field)
    if not any(text.strip() for text in texts):
        return Calendar()
    taken: set[str] = set()
    with _blaming("months"):
        months = _read_months(texts.months, taken)
    with _blaming("weekdays"):
        weekdays = _read_weekdays(texts.weekdays, taken)
    with _blaming("start"):
        return _starting_on(Calendar(months, weekdays), texts.start)


@contextmanager
def _blaming(field: str, where: str = "") -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{where}{refusal}", field) from None


def _unlisted(line: str) -> str:
    """Return a line with single spaces, and without the number or bullet of a list."""
    return _LIST_MARK.sub("", " ".join(unicodedata.normalize("NFC", line).split()))


def _read_months(text: str, taken: set[str]) -> tuple[Month, ...]:
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
    require(lines, "List the months, one to a line, such as “Nuwmont 28”.")
    require(len(lines) <= MAX_MONTHS, f"A year has at most {MAX_MONTHS} months and festivals.")
    months = []
    for number, line in lines:
        with _blaming("months", f"Line {number}: "):
            months.append(_read_month(_unlisted(line), taken))
    return _with_seasons(months)


def _read_month(line: str, taken: set[str]) -> Month:
    """Return the month on one line. Its season is "" unless the line gives one."""
    parts = re.fullmatch(r"([^0-9]+)([0-9]+)([^0-9]*)", line)
    if not parts:
        raise Refused("Give one name and then one number, its days, such as “Nuwmont 28”.")
    name = _new_name(parts[1].strip(_SEPARATORS), taken)
    require(
        len(parts[2]) < 10 and 1 <= int(parts[2]) <= MAX_MONTH_LENGTH and not re.search(" -$", parts[1]),
        f"A month has from 1 to {MAX_MONTH_LENGTH:,} days.",
    )
    length = int(parts[2])
    notes, is_outside = _OUTSIDE_THE_WEEK.subn("", comparable(parts[3]))
    words = [word for word in notes.split() if word not in {"day", "days", "d", "month", *_SEPARATORS}]
    for word in words:
        require(
            word in _SEASON_WORDS or word in _FESTIVAL_WORDS,
            f"After the days may come a season, “festival” or “outside the week”, but not “{word[:40]}”.",
        )
    seasons = {_SEASON_WORDS[word] for word in words if word in _SEASON_WORDS}
    require(len(seasons) <= 1, f"Give {name} only one season.")
    is_festival = bool(is_outside or length == 1 or _FESTIVAL_WORDS.intersection(words))
    return Month(name, length, "".join(seasons), is_festival, is_in_week=not is_outside)


def _new_name(name: str, taken: set[str]) -> str:
    """Return a name that a date can hold without doubt, and add it to those `taken`."""
    require(len(name) <= LONGEST_NAME, f"A name has at most {LONGEST_NAME} characters.")
    key = comparable(name)
    require(
        key.replace(" ", "").isalpha() and not re.search(r"[(),]|[-–—.]$", name),
        f"“{name}” cannot be a name. Use only letters, spaces, hyphens and apostrophes.",
    )
    require(key not in RESERVED_WORDS, f"“{name}” cannot be a name, since it has its own meaning in a date.")
    require(key not in taken, f"“{name}” is there twice. Each month and weekday needs its own name.")
    taken.add(key)
    return name


def _with_seasons(listed: list[Month]) -> tuple[Month, ...]:
    """Return the months with the usual season for each that was given none."""
    seasons = {}
    for number, month in enumerate((month for month in listed if not month.is_festival), 1):
        usual = next((season for season, numbers in USUAL_SEASONS.items() if number in numbers), "winter")
        seasons[month.name] = month.season or usual
    require(seasons, "A year needs at least one month that is not a festival.")
    *_, season = seasons.values()  # a festival that opens the year follows the last month
    months = []
    for month in listed:
        season = seasons.get(month.name, season)
        months.append(replace(month, season=month.season or season))
    return tuple(months)


def _read_weekdays(text: str, taken: set[str]) -> tuple[str, ...]:
    lines = [_unlisted(line) for line in re.split(r"[\r\n]", re.sub(r"(?<=[^\W\d])\t", ",", text))]
    names = [name.strip(" .") for line in lines for name in re.split("[,;]| and ", line)]
    names = [_unlisted(name) for name in names if name]
    if len(names) == 1:  # no week is one day long, so these have only spaces between them
        names = names[0].split()
    require(len(names) <= MAX_WEEKDAYS, f"A week has at most {MAX_WEEKDAYS} days.")
    return tuple(_new_name(name, taken) for name in names)


def _starting_on(calendar: Calendar, text: str) -> Calendar:
    """Return the calendar with day 1 on a date. Without a weekday, its year starts on the first one."""
    example = replace(calendar, first_year=1000).dated(1)
    require(text.strip(), f"Give the date of day 1, such as “{example}”.")
    typed = calendar.parts_of(checked(text))
    days_before = calendar.days_into_year(typed)
    if typed.year is None:
        raise Refused(f"Give the year too, as in “{example}”.")
    require(typed.year <= MAX_FIRST_YEAR, f"The year of day 1 is at most {MAX_FIRST_YEAR:,}.")
    calendar = replace(calendar, first_year=typed.year, days_before=days_before)
    if typed.weekday is None:
        return calendar
    require(calendar.weekday(1), f"{calendar.date(1)} is outside the week, so it has no weekday.")
    shift = typed.weekday - calendar.weekdays.index(calendar.weekday(1))
    return replace(calendar, first_weekday=shift % len(calendar.weekdays))
