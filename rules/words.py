"""Numbers and lists, written as the books write them."""

from collections.abc import Sequence
from fractions import Fraction

Number = int | Fraction

GLYPHS = {
    Fraction(1, 2): "½",
    Fraction(1, 3): "⅓",
    Fraction(2, 3): "⅔",
    Fraction(1, 4): "¼",
    Fraction(3, 4): "¾",
    Fraction(1, 8): "⅛",
    Fraction(3, 8): "⅜",
    Fraction(5, 8): "⅝",
    Fraction(7, 8): "⅞",
}


def number(value: Number) -> str:
    """1,200, 43⅓ or 399.8; rounded only when neither a glyph nor three decimals can show it."""
    if value < 0:
        return "−" + number(-value)
    if value.denominator == 1:
        return f"{value.numerator:,}"
    whole, part = divmod(Fraction(value), 1)
    if glyph := GLYPHS.get(part):
        return f"{whole:,}{glyph}" if whole else glyph
    return _decimal(value, 3) if 1000 % part.denominator == 0 else rounded(value)


def numbers(*values: Number) -> list[str]:
    return [*map(number, values)]


def rounded(value: Number) -> str:
    """For durations and means, where 2.375 would be false precision."""
    if value % 1 == 0 or (value % 1 in GLYPHS and value.denominator <= 4):
        return number(value)
    if value < Fraction(1, 10):
        return "under 0.1"
    # The decimal stays, so that 3.02 days is not mistaken for exactly 3.
    return f"{float(value):,.1f}"


def _decimal(value: Number, places: int) -> str:
    return f"{float(value):,.{places}f}".rstrip("0")


def signed(value: Number) -> str:
    return f"+{number(value)}" if value > 0 else number(value)


def percent(chance: Number) -> str:
    """Only the impossible is 0%, and only the certain is 100%."""
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    if Fraction(99, 100) < chance < 1:
        return "over 99%"
    return f"{int(chance * 100 + Fraction(1, 2))}%"


def count(value: Number, noun: str) -> str:
    """1 mile, ½ mile, 2 miles."""
    return f"{number(value)} {_inflected(noun, value)}"


def about(value: Number, noun: str) -> str:
    return f"{rounded(value)} {_inflected(noun, value)}"


def _inflected(noun: str, value: Number) -> str:
    return noun if 0 < value <= 1 else f"{noun}s"


def listed(names: Sequence[str], most: int = 3) -> str:
    """Ann, Bo and Cy; or Ann, Bo and 7 others."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def span(least: Number, most: Number) -> str:
    return number(least) if least == most else f"{number(least)}–{number(most)}"


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def plain(name: str) -> str:
    """For comparing names as they are typed."""
    return name.strip().casefold().replace("’", "'")
