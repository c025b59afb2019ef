"""A cell of movement that gives several speeds, as a bestiary does for what flies or swims."""

import re

_WAYS = (
    r"fl(?:y|ying|ies|ight)?|air|glid(?:e|ing)|sw(?:im|ims|imming)?|water|webs?"
    r"|burrow(?:s|ing)?|br|climb(?:s|ing)?|jump(?:ing)?|leap(?:ing)?"
)
_OTHER_WAY = re.compile(rf"\(?\b(?:(?:when|in|on) )?(?:{_WAYS})\b[:.]?\)?", re.IGNORECASE)
_ON_FOOT = re.compile(r"\(?\b(?:on )?(?:walk(?:ing)?|ground|land|foot(?<=on foot))\b:?\)?", re.IGNORECASE)
_BETWEEN = re.compile(
    rf"[/*@;]+|,(?!\d)| or | and | (?=\(?(?:{_WAYS})[:.]? ?\d)| (?=\(\d[^()]*(?:{_WAYS})\))", re.IGNORECASE
)
_FRACTION = re.compile(r"(?<!\d)(?:\d*[13579]/[24]|[12]/3)(?![\d/])")  # which 12/3 and 3/18 are not
_FEET_A_ROUND = r" ?\(\d+ ?(?:['’\u2032]|ft\.?)?\)"  # as in 120' (40')
_REMARK = re.compile(r" ?\([^()]*\)?$")


def ground_speed(text: str, *, is_in_feet: bool) -> tuple[str, str]:
    """Return the part of a cell that is the speed on the ground, and a note if the cell said more."""
    # A fraction's slash is held as another character, so that it parts nothing.
    held = _FRACTION.sub(lambda fraction: fraction[0].replace("/", "\N{FRACTION SLASH}"), text)
    parts = [part.strip() for part in _BETWEEN.split(held) if part.strip()]
    speeds = [part for part in parts if re.search(r"\d", part)]
    if not speeds:
        return text, ""
    on_the_ground = [part for part in speeds if not _OTHER_WAY.search(part)]
    chosen = (on_the_ground or speeds)[0]
    parts.remove(chosen)
    speed = _ON_FOOT.sub("", _OTHER_WAY.sub("", chosen)).strip()
    if is_in_feet:
        speed = re.sub(f"{_FEET_A_ROUND}$", "", speed)
    if remark := _REMARK.search(speed):
        speed, parts = speed[: remark.start()], [remark[0].strip(), *parts]
    notes = [] if on_the_ground else [f"It gives no speed on the ground, so {speed} was taken for that."]
    if parts:
        notes.append(f"Only {speed} was read, and “{', '.join(parts)}” was left out.")
    return speed, " ".join(notes)
