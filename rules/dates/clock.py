"""A group's date and time of day, and how a day of travel fills it."""

import re
from fractions import Fraction
from typing import NamedTuple

from rules.text.refusals import Refused, require
from rules.text.words import Number, count

MINUTES_IN_AN_HOUR = 60
MINUTES_IN_A_DAY = 24 * MINUTES_IN_AN_HOUR
# A day of travel, with its halts, is spread evenly from the first of these to the last.
SETTING_OUT, NOON, MAKING_CAMP = (hour * MINUTES_IN_AN_HOUR for hour in (8, 12, 18))
NAMED_HOURS = {"midnight": 0, "dawn": 6, "morning": 8, "noon": 12, "midday": 12, "dusk": 18, "evening": 18}
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:([ap])\.?m\.?)?")


class Clock(NamedTuple):
    """A moment of the campaign. The earlier of two is the lesser."""

    day: int
    minute: Fraction = Fraction(SETTING_OUT)  # since midnight

    def after(self, minutes: Number) -> "Clock":
        days, minute = divmod(self.minute + minutes, MINUTES_IN_A_DAY)
        return Clock(self.day + days, minute)

    def minutes_until(self, later: "Clock") -> Fraction:
        return (later.day - self.day) * MINUTES_IN_A_DAY + later.minute - self.minute

    @property
    def daylight(self) -> Fraction:
        """The share of a day's travel for which there is still time today."""
        left = (MAKING_CAMP - self.minute) / (MAKING_CAMP - SETTING_OUT)
        return min(max(left, Fraction(0)), Fraction(1))

    def after_travel(self, share: Fraction) -> "Clock":
        """Return the time once this share of a day has been travelled. That is never past making camp."""
        minute = max(self.minute, Fraction(SETTING_OUT)) + share * (MAKING_CAMP - SETTING_OUT)
        return Clock(self.day, max(min(minute, Fraction(MAKING_CAMP)), self.minute))

    def next_start(self, *, has_played_today: bool) -> "Clock":
        """Return when the next day of travel begins: now, if it is before noon and today is unplayed."""
        return Clock(self.day + 1) if has_played_today or self.minute >= NOON else self

    @property
    def time(self) -> str:
        hour, minute = divmod(int(self.minute), MINUTES_IN_AN_HOUR)
        return f"{hour}:{minute:02}"


def duration(minutes: int) -> str:
    """Return a length of time in words: "40 minutes", or "2 hours 10 minutes"."""
    hours, rest = divmod(minutes, MINUTES_IN_AN_HOUR)
    parts = [count(hours, "hour")] if hours else []
    return " ".join([*parts, count(rest, "minute")] if rest or not hours else parts)


def read_time(text: str) -> int:
    """Return the minutes since midnight that "14:30", "2.30 pm" or "dawn" means."""
    text = text.strip().casefold()
    if text in NAMED_HOURS:
        return NAMED_HOURS[text] * MINUTES_IN_AN_HOUR
    if not (found := _TIME.fullmatch(text)):
        raise Refused("Give a time such as 14:30, 2 pm or dawn.")
    hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
    require(1 <= hour <= 12 if half else hour < 24, "There is no such hour.")
    if half:
        hour = hour % 12 + (12 if half == "p" else 0)
    return hour * MINUTES_IN_AN_HOUR + minute
