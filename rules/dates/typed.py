"""Dates as people type them, taken apart. Nothing here knows which day a date is."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from rules.text.refusals import Refused, require

LONGEST_DATE = 200
EXAMPLE_DAY = 12

_NUMBER = r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+"
_TOKEN = re.compile(rf"({_NUMBER})(?:(?:st|nd|rd|th)\b)?|([^\W\d_]+|[^\s,.()-])")
_SIGNED_OR_SPLIT = re.compile(r"(?<!\w)[-.] ?[0-9]|[0-9][-./][0-9]")
_APOSTROPHES = "'’`\N{LEFT SINGLE QUOTATION MARK}\N{MODIFIER LETTER APOSTROPHE}"
_DASHES = "−–—\N{HYPHEN}\N{NON-BREAKING HYPHEN}"
_PUNCTUATION = str.maketrans(dict.fromkeys(_APOSTROPHES) | dict.fromkeys(_DASHES, "-"))
_NAMED_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_FILLERS = {"the", "of", "on", "in", "year"}
_ERA = re.compile(r"(?!bce?$|day$)[a-z]{2,3}")  # years BC count backwards, so that mark cannot be ignored

# A month with one of these names would make "6 days" or "the 6th of May" mean two things.
RESERVED_WORDS = frozenset({*_NAMED_DAYS, *_FILLERS, "day", "days", "week", "weeks", "a day", "a week"})


class TypedDate(NamedTuple):
    """The parts of a date. A month and a weekday are places in their lists."""

    month: int
    day: int | None
    year: int | None
    weekday: int | None


def _folded(text: str) -> str:
    """Return text without capitals, accents or apostrophes, which people leave out."""
    letters = unicodedata.normalize("NFD", text.translate(_PUNCTUATION).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def comparable(text: str) -> str:
    """Return a name or a date as its words and numbers, with single spaces between."""
    return " ".join(word or digits.replace(",", "") for digits, word in _TOKEN.findall(_folded(text)))


def checked(text: str) -> str:
    """Return a date in its comparable form, or refuse one whose meaning would be lost in that."""
    require(len(text) <= LONGEST_DATE, f"Enter a date of at most {LONGEST_DATE} characters.")
    require(
        not _SIGNED_OR_SPLIT.search(_folded(text)),
        "Give one date, with any month by name, and with no negative numbers or fractions.",
    )
    words = comparable(text)
    require(words, "Enter a date.")
    return words


def days_ahead(words: str, week_length: int) -> int | None:
    """Return how far after today a date such as "in 6 days" is, or None for another kind of date."""
    if words in _NAMED_DAYS:
        return _NAMED_DAYS[words]
    if added := re.fullmatch(r"\+ ([0-9]+)", words):
        return int(added[1])
    span = re.fullmatch(r"(in |\+ )?([0-9]+|a) (day|week)s?( ago| from now| from today| time)?", words)
    if not span or (span[1] and span[4] == " ago"):
        return None
    days = (1 if span[2] == "a" else int(span[2])) * (week_length if span[3] == "week" else 1)
    return -days if span[4] == " ago" else days


def take_apart(words: str, months: Sequence[tuple[str, int]], weekdays: Sequence[str]) -> TypedDate:
    """Return the parts of a `checked` date that names a month. Each month is a name and a length."""
    names = [*(name for name, _ in months), *weekdays]
    found_months: list[int] = []
    found_weekdays: list[int] = []
    before: list[int] = []
    after: list[int] = []
    unknown: list[str] = []
    for token in _with_names_found(words, names):
        if isinstance(token, int) and token < len(months):
            found_months.append(token)
        elif isinstance(token, int):
            found_weekdays.append(token - len(months))
        elif re.fullmatch("[0-9]+", token):
            (after if found_months else before).append(int(token))
        elif token not in _FILLERS:
            unknown.append(token)

    example = _example(months)
    if not found_months:
        _refuse_unknown(unknown, names, example)
        raise Refused(f"Name the month too, as in “{example}”.")
    require(len(found_months) == 1 and len(found_weekdays) <= 1, "Give only one date.")
    _, length = months[found_months[0]]
    numbers = [*before, *after]
    if length == 1 and not before and len(after) < 2:
        numbers.insert(0, 1)  # a festival of one day is named without it
    require(len(before) <= 1 and len(numbers) <= 2, f"That has too many numbers for a date like “{example}”.")
    has_year = len(numbers) == 2
    if not (has_year and _ERA.fullmatch("".join(unknown))):
        _refuse_unknown(unknown, names, example)
    return TypedDate(
        month=found_months[0],
        day=numbers[0] if numbers else None,
        year=numbers[1] if has_year else None,
        weekday=found_weekdays[0] if found_weekdays else None,
    )


def _example(months: Sequence[tuple[str, int]]) -> str:
    name, length = next((month for month in months if month[1] >= EXAMPLE_DAY), months[0])
    return f"{min(EXAMPLE_DAY, length)} {name}"


def _with_names_found(words: str, names: Sequence[str]) -> list[str | int]:
    """Return the words, with each name replaced by its place in `names`. The longest name wins."""
    places = {tuple(comparable(name).split()): place for place, name in enumerate(names)}
    longest = max(map(len, places))
    rest = tuple(words.split())
    tokens: list[str | int] = []
    while rest:
        size = next((size for size in range(longest, 1, -1) if rest[:size] in places), 1)
        tokens.append(places.get(rest[:size], rest[0]))
        rest = rest[size:]
    return tokens


def _refuse_unknown(unknown: Sequence[str], names: Sequence[str], example: str) -> None:
    """Refuse if there are any unknown words, and suggest the names that are near them."""
    if not unknown:
        return
    spellings = {comparable(name): name for name in names}
    for typed in (" ".join(unknown), *unknown):
        near = [spelling for spelling in spellings if len(typed) > 2 and typed in spelling]
        if near := near[:3] or get_close_matches(typed, spellings, n=1, cutoff=0.7):
            suggestions = " or ".join(spellings[spelling] for spelling in near)
            raise Refused(f"This calendar has no “{typed}”. Did you mean {suggestions}?")
    raise Refused(f"This calendar has no “{' '.join(unknown)}”. Try “{example}” or “in 6 days”.")
