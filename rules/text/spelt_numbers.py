"""Numbers that are written in words: “seven”, “twenty-four”, “two dozen”."""

import re
from fractions import Fraction
from itertools import count


def _numbered(text: str, *, start: int, step: int = 1) -> dict[str, int]:
    return dict(zip(text.split(), count(start, step), strict=False))


SMALL_NUMBERS = _numbered(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""",
    start=1,
)
TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", start=20, step=10)
MULTIPLIERS = {"brace": 2, "couple": 2, "trio": 3, "dozen": 12, "doz": 12, "score": 20}
MULTIPLIERS |= {"hundred": 100, "thousand": 1000, "k": 1000}

NUMBER_WORDS = SMALL_NUMBERS | TENS
_LOTS = {word: size for word, size in MULTIPLIERS.items() if word != "k"} | {"pair": 2}
_SMALL = "|".join(SMALL_NUMBERS)
_BELOW_100 = rf"(?:(?:{'|'.join(TENS)})(?:[ -](?:{_SMALL}))?|{_SMALL})\b"
_LEADING = re.compile(
    rf"(?:(?P<half>(?:a )?half(?:[ -]a)?[ -](?=doz))|an? |(?P<lots>{_BELOW_100}|[1-9][0-9]?) )?"
    rf"(?P<lot>{'|'.join(_LOTS)})(?:(?<=hundred) (?:and )?(?P<more>{_BELOW_100}))?(?: of)?(?:[ ,]+|$)"
    rf"|(?P<plain>{_BELOW_100})(?:[ ,]+|$)",
    re.IGNORECASE,
)


def leading_count(text: str) -> tuple[int, str] | None:
    """Return the count and the rest of “a dozen brigands”, if it begins with a count in words."""
    if not (found := _LEADING.match(text)):
        return None
    rest = text[found.end() :]
    if found["plain"]:
        return _sum(found["plain"]), rest
    lots = Fraction(1, 2) if found["half"] else _sum(found["lots"] or "one")
    return int(lots * _LOTS[found["lot"].lower()]) + _sum(found["more"] or ""), rest


def _sum(words: str) -> int:
    return sum(NUMBER_WORDS.get(word) or int(word) for word in re.findall(r"\w+", words.lower()))
