"""The ways in which a character sheet names its mount, put into the one that the reader of gear knows."""

import re

from rules.importing.entry_types import NAME
from rules.importing.names import gist, is_absent, stems, word_set
from rules.importing.text.clues import GLANCE, Clues
from rules.importing.text.descriptions import animal_in
from rules.importing.text.labels import split_label
from rules.importing.text.seats import Seating, counted, seating_in

RIDDEN = word_set("mount steed")
LABELS = RIDDEN | word_set("animal packanimal transport vehicle")
_TYPE = r"[^\W\d]+(?:[ -][^\W\d]+){0,3}"
_NAME_THEN_TYPE = re.compile(
    rf"(?<![^,;])(?: ?)[\"“]?({NAME})[\"”]?(?: \(({_TYPE})(?:\)|[,;] ([^()]*)\))|(?:,| [-–—]| the) ({_TYPE}))"
)
_TYPE_THEN_NAME = re.compile(rf"(?<![^,;])(?: ?)({_TYPE}) \(({NAME})\)")
_PULLED = re.compile(r"(^|[,;] )([^,;()]{1,40}) ((?:pulled|drawn) by [^,;:()]{1,80})")


def as_a_field(animal: str, name: str, gear: str) -> str:
    """Return such a line as “Mounts: mule "Bess" (tent)”."""
    return f'Mounts: {animal} "{name}"' + (f" ({gear})" if gear else "")


def with_mounts_named(text: str, clues: Clues) -> str:
    """Return “Mount: Bess (mule), tent” as “Mounts: mule "Bess" (tent)”, and other lines as they are."""
    label, value = split_label(text)
    if not value or len(value) > GLANCE or not (gist(label) in LABELS or animal_in(label, clues)):
        return text

    def named(found: re.Match[str], name: str, type_words: str, gear: str = "") -> str:
        animal = animal_in(type_words, clues)
        if not animal or animal_in(name, clues) or not clues.may_be_a_name(name):
            return found[0]
        return f' {animal.type_words} "{name}"' + (f" ({gear})" if gear else "")

    rewritten = _NAME_THEN_TYPE.sub(
        lambda found: named(found, found[1], found[2] or found[4], found[3]), value
    )
    rewritten = _TYPE_THEN_NAME.sub(lambda found: named(found, found[2], found[1]), rewritten)
    if rewritten == value:
        return text
    first = re.fullmatch(r' ([^",]+) "([^"]+)"(?:[,;:]| [-–—]| with) (.+)', rewritten)
    if first and not any(clues.types.beast_or_craft(stems(part)) for part in re.split('[,"(]', first[3])):
        return as_a_field(*first.groups())  # all that follows a single animal is on it
    return f"Mounts: {rewritten.strip()}"


def seatings_by_name(field: str, clues: Clues) -> list[Seating]:
    """Return the seat in “Mount: Bess”, which names another entry and says nothing of what it is."""
    label, value = split_label(field)
    if gist(label) not in RIDDEN or is_absent(value):
        return []
    names = re.split(", | and ", re.sub(r" \((?:see )?(?:above|below)\)|\.$", "", value[:GLANCE]))
    names = [name.strip('"“”') for name in names]
    if all(
        re.fullmatch(NAME, name) and clues.may_be_a_name(name) and not clues.types.beast_or_craft(stems(name))
        for name in names
    ):
        return [Seating(field, name, is_harness=False, names_a_mount=True) for name in names]
    return []


def with_teams_listed(text: str, clues: Clues) -> tuple[str, list[Seating]]:
    """Return “rope, cart pulled by a mule” as “rope, a mule, cart”, and who is hitched to what."""
    seatings = []

    def listed(found: re.Match[str]) -> str:
        vehicle, seating = animal_in(found[2], clues), seating_in(found[3].strip())
        if not (vehicle and seating):
            return found[0]
        seatings.append(seating._replace(vehicle=vehicle.name or vehicle.type_words))
        return found[1] + ", ".join([*mounts_in(seating, clues), found[2]])

    return _PULLED.sub(listed, text), seatings


def mounts_in(seating: Seating, clues: Clues) -> list[str]:
    """Return, as gear, the new animals that an entry rides or is pulled by."""
    mounts = [_as_gear(words, clues) for words in seating.others if seating.names_a_mount]
    return [mount for mount in mounts if mount]


def _as_gear(words: str, clues: Clues) -> str:
    """Return “Tom the mule” or “two mules” as gear. “Ash” and “the mule” are listed elsewhere."""
    count, animals = counted(words)
    if animals != words and clues.types.beast_or_craft(stems(animals)):
        return f"{count} {animals}"
    field = f"Mounts: {words}"
    if (named := with_mounts_named(field, clues)) != field:
        return split_label(named)[1]
    animal = animal_in(words, clues)
    return words if animal and (animal.name or words.lower().startswith(("a ", "an "))) else ""
