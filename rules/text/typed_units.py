"""The ways in which people type a unit after a number."""

import re

# Each is a pattern for all the spellings of one unit.
_SPELLINGS = (
    r"inch(?:es)?|ins?|[\"″”“]|''|’’",
    r"ft|feet|foot|['’\u2032]",
    r"yards?|yds?",
    r"miles?|mi",
    r"lbs?|pounds?",
    r"cns?|coins?",
    r"hours?|hrs?|h",
    r"hex(?:es)?",
)
_NUMBER_AND_UNIT = re.compile(r"([-+−.,/\d\s¼-¾⅐-⅞]{1,40})(.{1,40})")


def without_unit(text: str, unit: str) -> str:
    """Return “12″” as “12” if the unit is inches. Another unit stays, so that the number is refused."""
    found = _NUMBER_AND_UNIT.fullmatch(text)
    return found[1] if found and unit and _is_unit(found[2].strip().removesuffix("."), unit) else text


def _is_unit(typed: str, unit: str) -> bool:
    """Return whether some words are a unit. A speed such as “ft a turn” may be typed without its time."""
    if re.search(r"\d", unit):  # “d10” and “in 6” say what the number is for
        return False
    if unit.istitle() and len(unit) == 1:  # “4 m” is not an M of 4
        return typed == unit
    measure, _, time = unit.partition(" a ")
    as_printed = re.escape(measure.removesuffix("s")) + "s?"
    spellings = next((pattern for pattern in _SPELLINGS if re.fullmatch(pattern, measure)), as_printed)
    per_time = rf"(?:(?: a | per | ?/ ?){re.escape(time)})?" if time else ""
    return bool(re.fullmatch(f"(?:{spellings}){per_time}", typed, re.IGNORECASE))
