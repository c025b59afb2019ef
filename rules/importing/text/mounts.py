"""The ways in which a character sheet names its mount, put into the one that the reader of gear knows."""

import re

from rules.importing.entry_types import NAME
from rules.importing.names import gist, stems, word_set
from rules.importing.text.clues import GLANCE, Clues
from rules.importing.text.descriptions import animal_in
from rules.importing.text.labels import split_label

LABELS = word_set("mount steed animal packanimal transport vehicle")
_TYPE = r"[^\W\d]+(?:[ -][^\W\d]+){0,3}"
_NAME_THEN_TYPE = re.compile(
    rf"(?<![^,;])(?: ?)[\"“]?({NAME})[\"”]?(?: \(({_TYPE})(?:\)|[,;] ([^()]*)\))|(?:,| [-–—]| the) ({_TYPE}))"
)
_TYPE_THEN_NAME = re.compile(rf"(?<![^,;])(?: ?)({_TYPE}) \(({NAME})\)")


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


def mount_in(words: str, clues: Clues) -> str:
    """Return the new animal in what someone rides, as gear. “Ash” and “the mule” are listed elsewhere."""
    field = f"Mounts: {words}"
    if (named := with_mounts_named(field, clues)) != field:
        return split_label(named)[1]
    animal = animal_in(words, clues)
    return words if animal and (animal.name or words.lower().startswith(("a ", "an "))) else ""
