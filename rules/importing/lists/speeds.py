"""A cell of movement that gives several speeds, as a bestiary does for what flies or swims."""

import re

_OTHER_WAY = re.compile(
    r"\(?\b(?:(?:when|in|on) )?(?:fl(?:y|ying|ies|ight)?|air|glid(?:e|ing)|sw(?:im|ims|imming)?|water|webs?"
    r"|burrow(?:s|ing)?|br|climb(?:s|ing)?|jump(?:ing)?|leap(?:ing)?)\b[:.]?\)?",
    re.IGNORECASE,
)
_ON_FOOT = re.compile(r"\(?\b(?:on )?(?:walk(?:ing)?|ground|land|foot(?<=on foot))\b:?\)?", re.IGNORECASE)
# A slash between plain figures is a fraction's if halves, thirds or quarters follow it.
_BETWEEN = re.compile(r"(?<!\d)/+|/+(?![234](?![\d'\"’”″]))|;|,(?!\d)| or | and ")
_FEET_A_ROUND = r" ?\(\d+ ?(?:['’\u2032]|ft\.?)?\)"  # as in 120' (40')
_REMARK = re.compile(r" ?\([^()]*\)?$")


def ground_speed(text: str, *, is_in_feet: bool) -> tuple[str, str]:
    """Return the part of a cell that is the speed on the ground, and a note if the cell said more."""
    parts = [part.strip() for part in _BETWEEN.split(text) if part.strip()]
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
