"""Numbers and lists, written as the books write them."""

import re
from collections.abc import Sequence
from fractions import Fraction

Number = int | Fraction

# Every figure on a page comes through here, so fractions are taken apart: their own arithmetic is slow.
GLYPHS = {
    (1, 2): "½",
    (1, 3): "⅓",
    (2, 3): "⅔",
    (1, 4): "¼",
    (3, 4): "¾",
    (1, 8): "⅛",
    (3, 8): "⅜",
    (5, 8): "⅝",
    (7, 8): "⅞",
}
_SPELT: dict[Number, str] = dict(
    enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1)
)


def number(value: Number) -> str:
    """Return a number as text: 1,200, 43⅓ or 399.8.

    It is rounded only when neither a glyph nor three decimals can show it.
    """
    top, bottom = value.as_integer_ratio()
    if top < 0:
        return "−" + number(-value)
    if bottom == 1:
        return f"{top:,}"
    whole, part = divmod(top, bottom)
    if glyph := GLYPHS.get((part, bottom)):
        return f"{whole:,}{glyph}" if whole else glyph
    return _decimal(value, 3) if 1000 % bottom == 0 else rounded(value)


def numbers(*values: Number) -> list[str]:
    return [*map(number, values)]


def rounded(value: Number) -> str:
    """Return a number to one decimal, for durations and means, where 2.375 would be false precision.

    Whole numbers, halves, thirds and quarters are written exactly.
    """
    top, bottom = value.as_integer_ratio()
    if bottom <= 4:
        return number(value)
    if 10 * top < bottom:
        return "under 0.1"
    # The decimal stays, so that 3.02 days is not mistaken for exactly 3.
    return f"{float(value):,.1f}"


def _decimal(value: Number, places: int) -> str:
    return f"{float(value):,.{places}f}".rstrip("0")


def spelt(value: Number) -> str:
    """Return a small whole number as a word, and any other in figures."""
    return _SPELT.get(value) or number(value)


def signed(value: Number) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def ordinal(place: int) -> str:
    """Return a place in order: 1st, 2nd, 11th."""
    ending = "th" if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
    return f"{place}{ending}"


def scales(what: str, factor: Number) -> str:
    """Return what a factor does to something: "halves the move", or "multiplies the move by ¾"."""
    return f"halves {what}" if 2 * factor == 1 else f"multiplies {what} by {number(factor)}"


def percent(chance: Number) -> str:
    """Return a chance as a whole percentage. Only the impossible is 0%, and only the certain is 100%."""
    top, bottom = chance.as_integer_ratio()
    if 0 < 100 * top < bottom:
        return "under 1%"
    if 99 * bottom < 100 * top < 100 * bottom:
        return "over 99%"
    return f"{(200 * top + bottom) // (2 * bottom)}%"


def count(value: Number, noun: str) -> str:
    """Return a number with its noun: 1 mile, ½ mile, 2 miles."""
    return f"{number(value)} {_inflected(noun, value)}"


def about(value: Number, noun: str) -> str:
    """Return a rounded number with its noun: 2.4 days."""
    return f"{rounded(value)} {_inflected(noun, value)}"


def unit_for(value: Number, unit: str) -> str:
    """Return a plural unit, such as "miles a day", in the singular for a size above 0 and up to 1."""
    return re.sub(r"^(inch)es\b|^(\w+)s\b", r"\1\2", unit) if value and -1 <= value <= 1 else unit


def _inflected(noun: str, value: Number) -> str:
    return noun if 0 < value.numerator <= value.denominator else f"{noun}s"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Return names as a phrase of at most `most` parts: "Ann, Bo and Cy", or "Ann, Bo and 7 others"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def span(least: Number, most: Number) -> str:
    """Return a range such as 2–12, or one number if its ends are the same."""
    return number(least) if least == most else f"{number(least)}–{number(most)}"


def capitalised(text: str) -> str:
    """Return the text with a capital first letter. Unlike `str.capitalize`, it lowers no other."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """Return the text with a capital letter and a full stop."""
    return f"{capitalised(text)}."


def plain(name: str) -> str:
    """Return a name in the form used to compare it: trimmed, in lower case, with straight apostrophes."""
    return name.strip().casefold().replace("’", "'")
