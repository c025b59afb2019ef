"""From a line of gear to its tokens, each with its value."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import TypeVar

from rules.importing.gear import patterns, vocabulary
from rules.importing.gear.tokens import Token, TokenKind
from rules.importing.names import gist, quoted
from rules.loads.equipment import Equipment
from rules.text.files import Unreadable
from rules.text.spelt_numbers import MULTIPLIERS, NUMBER_WORDS
from rules.text.typed import read_number

T = TypeVar("T")

DOTTED_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(?:\.\d{3})+(?!\d)")

_APOSTROPHES = "’`\N{PRIME}\N{LEFT SINGLE QUOTATION MARK}\N{ACUTE ACCENT}"
_FULL_WIDTH = {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}
# A pattern that ignores case takes these for plain letters, so the words that it finds must be spelt so too.
_ODD_LETTERS = {"\u0130": "I", "\u0131": "i", "\u017f": "s", "\N{KELVIN SIGN}": "K"}
_PLAIN_CHARACTERS = str.maketrans(
    _FULL_WIDTH | _ODD_LETTERS | dict.fromkeys(_APOSTROPHES, "'") | {"\N{FRACTION SLASH}": "/"}
)
_ABBREVIATION = re.compile(r"\b(approx|doz|etc|misc|std)\.", re.IGNORECASE)
# Digits may touch a word, as in “gp50”. A number in words may touch only an x.
_NUMBER_IN_A_FIGURE = re.compile(rf"(?:(?=\d)|(?<![a-wyz])){patterns.NUMBER}(?<=\w)")
_NUMBER_PARTS = re.compile(rf"{patterns.DIGITS}|[a-z]+")
_WORTH = re.compile(patterns.WORTH)
_SCALES = {TokenKind.LENGTH: vocabulary.FEET, TokenKind.DAYS: vocabulary.DAYS}
_HAS_A_VALUE = {
    TokenKind.WEIGHT,
    TokenKind.MONEY,
    TokenKind.LENGTH,
    TokenKind.DAYS,
    TokenKind.USES,
    TokenKind.TIMES,
    TokenKind.NUMBER,
}
_BEFORE_A_PHRASE = {
    TokenKind.OPEN,
    TokenKind.COMMA,
    TokenKind.STOP,
    TokenKind.AND,
    TokenKind.WITH,
    TokenKind.CONTAINING,
    TokenKind.GAP,
    TokenKind.MONEY,
    TokenKind.COLON,
}
# What is left of “5s”, “5/-”, “6d” or the 6 of “5/6” without its number, and the coin that it means.
_OLD_MONEY = {"s": "shilling", "/": "shilling", "d": "penny", "p": "penny", "": "penny"}


class Scanner:
    """Splits text into tokens. It knows one catalogue's coins, and its names that must not be split."""

    def __init__(self, equipment: Sequence[Equipment]) -> None:
        named = [(name, thing) for thing in equipment for name in (thing.name, *thing.synonyms)]
        self._coins = {gist(name): thing.name for name, thing in reversed(named) if thing.is_coin}
        self._main_coin = min(
            (thing for thing in equipment if thing.is_coin), key=lambda coin: abs(Fraction(coin.worth) - 1)
        ).name
        coin_names = [name for name, thing in named if thing.is_coin]
        has_shillings = self._coins.keys() >= {*_OLD_MONEY.values()}
        first = [
            *patterns.PUNCTUATION,
            *patterns.whole_names(_plain(name) for name, _ in named),
            *patterns.FIGURES,
            *patterns.money(coin_names, has_shillings=has_shillings),
        ]
        opening = patterns.money_that_opens_a_phrase(coin_names, has_shillings=has_shillings)
        self._at_start = _Alternatives([*first, *opening, *patterns.COUNTS_AND_WORDS])
        self._midway = _Alternatives([*first, *patterns.COUNTS_AND_WORDS])

    def tokens(self, text: str) -> Iterator[Token]:
        plain, at, expected = _plain(text), 0, self._at_start
        while found := expected.search(plain, at):
            kind, match = found
            token = Token(kind, text[match.start() : match.end()], match.start())
            yield self._with_value(token, match[0].lower()) if kind in _HAS_A_VALUE else token
            at = match.end()
            expected = self._at_start if kind in _BEFORE_A_PHRASE else self._midway

    def _with_value(self, token: Token, text: str) -> Token:
        if number := _NUMBER_IN_A_FIGURE.search(text) or re.search(patterns.DIGITS, text):
            value, unit = _value(number[0], token.kind), text.replace(number[0], " ", 1)
        else:  # “a week”, “half a day”, “score”
            value, unit = _value(text, token.kind) or Fraction(1), text
        if token.kind is TokenKind.WEIGHT:
            return token._replace(value=value, unit=_unit(unit, vocabulary.WEIGHT_UNITS) or "")
        if token.kind is TokenKind.MONEY:
            named, is_price = _WORTH.sub("", unit), bool(_WORTH.search(unit))
            coin = self._main_coin if is_price and not gist(named) else self._coin(named)
            return token._replace(value=value, unit=coin, is_price=is_price)
        scale = _unit(unit, _SCALES.get(token.kind, {})) or 1
        return token._replace(value=value * scale)

    def _coin(self, text: str) -> str:
        """Return the catalogue's name for a coin."""
        key = _OLD_MONEY.get(text.strip(" -–")) or gist(text)
        return self._coins.get(key) or self._coins[key.removesuffix("s")]


class _Alternatives:
    """Several patterns as one, of which the first that fits wins."""

    def __init__(self, alternatives: Sequence[patterns.Pattern]) -> None:
        self._kinds = [kind for kind, _ in alternatives]
        either = "|".join(f"({pattern})" for _, pattern in alternatives)
        # Only a gap begins with a space. Saying so saves trying every pattern at every space.
        self._pattern = re.compile(rf"(?=\S|[\n\t]| {{3}})(?:{either})", re.IGNORECASE)

    def search(self, text: str, at: int) -> tuple[TokenKind, re.Match[str]] | None:
        match = self._pattern.search(text, at)
        return (self._kinds[match.lastindex - 1], match) if match and match.lastindex else None


def _plain(text: str) -> str:
    """Return the text as a keyboard would type it. Its length is kept, and so the place of each token."""
    return _ABBREVIATION.sub(r"\1 ", text.translate(_PLAIN_CHARACTERS))


def _unit(text: str, units: Mapping[str, T]) -> T | None:
    found = (unit for pattern, unit in units.items() if re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text))
    return next(found, None)


def _value(text: str, kind: TokenKind) -> Fraction:
    """Return the value of a number in figures or in words: “4,000”, “2½”, “two dozen”."""
    value = Fraction(0)
    for part in _NUMBER_PARTS.findall(text):
        if part in MULTIPLIERS:
            value = (value or Fraction(1)) * MULTIPLIERS[part]
        elif part == "half":
            value += Fraction(1, 2)
        elif part.isalpha():
            value += NUMBER_WORDS.get(part, 0)
        elif kind is not TokenKind.WEIGHT and DOTTED_THOUSANDS.fullmatch(part):
            value += int(part.replace(".", ""))
        else:
            try:
                value += read_number(re.sub(r"['\u00a0\u202f]", ",", part))
            except ValueError:
                raise Unreadable(f"{quoted(part)} is not a number that can be read.") from None
    return value
