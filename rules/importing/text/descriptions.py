"""The few words that say who someone is: a name, a species and class, or a kind of animal."""

import re
from typing import NamedTuple

from rules.calculators.inputs import input_specs
from rules.importing.entry_types import NAME
from rules.importing.gear.vocabulary import PREPOSITIONS
from rules.importing.names import is_plural, stems, word_set
from rules.importing.text.clues import CLASSES, Clues
from rules.loads.stats import Kind

MAX_WORDS = 8
# These go with a class, but do not say by themselves that a line is about a person.
TRAITS = word_set("lawful neutral chaotic good evil true lg ln le ng ne cg cn ce male female")
_BESIDE_A_CLASS = TRAITS | word_set("a an the magic lvl lv l st nd rd th f m mu c t d e h r p i n")
_NOT_IN_A_TYPE = PREPOSITIONS | word_set("a an the his her and with")
_CLASS_IN_LETTERS = re.compile(r"(?:MU|[FCTEDH])(?:/(?:MU|[FCTMIAR])){0,2} ?\d\d?(?:/\d\d?){0,2}")
_SPECIES_AS_CLASSES = {"D": "dwarf", "E": "elf", "H": "halfling"}
_LEVEL = re.compile(r"[^\W\d] ?\d\d?(?:/\d\d?){0,2}$|\b(?:level|lvl)\b", re.IGNORECASE)
_OWNER = re.compile(rf"(?:{NAME})['’]s? ")
_ARTICLE = re.compile(r"(?:an?|the|his|her) ", re.IGNORECASE)
_NAME_LAST = re.compile(rf"(.+?) (?:named |called )?[\"“]?({NAME})[\"”]?")


class Animal(NamedTuple):
    """An animal or a craft, in the words that named it."""

    type_words: str
    name: str = ""
    has_an_owner: bool = False


def has_a_level(text: str) -> bool:
    return bool(_LEVEL.search(text))


def class_in_words(text: str, clues: Clues) -> str:
    """Return “F/T 3/3” or “E1” with the letters spelt out that bear on movement."""
    stat_block = clues.reader.system.catalogues[Kind.CHARACTER].stat_block
    # Where a class is not a species, D is a druid.
    words = {"T": "thief"} if "character_class" in input_specs(stat_block) else _SPECIES_AS_CLASSES
    return re.sub(r"\b[A-Z](?=/| ?\d)", lambda letter: f"{words.get(letter[0], letter[0])} ", text)


def is_only_a_class(text: str, clues: Clues) -> bool:
    """Return whether it is a species or a class and no more, as “NG half-elf F/MU 2/2” is."""
    words = {word for stem in stems(text) for word in re.findall(r"[^\W\d]+", stem)}
    if _CLASS_IN_LETTERS.fullmatch(text):
        return True
    if re.search(r"['’]s\b|^\d+ (?!level)", text):  # “3 elves”
        return False
    found = clues.types.among(text)
    species = stems(found.label) if found and found.kind is Kind.CHARACTER else ()
    others = words - _BESIDE_A_CLASS
    return bool(others) and others <= CLASSES.union(species)


def describes_a_person(text: str, clues: Clues) -> bool:
    """Return whether it is a species or a class, perhaps with other words: “Dwarf Troll Slayer”."""
    if len(text.split()) > MAX_WORDS:
        return False
    if is_only_a_class(text, clues):
        return True
    is_set_off = has_a_level(text) or (text.istitle() and not text[0].isdigit())
    return is_set_off and clues.describes_someone(text)


def animal_in(text: str, clues: Clues) -> Animal | None:
    """Return the one animal that is all of “a mule”, “Bo’s horse Star” or “pony called Button”."""
    if _is_a_type(text, clues):
        return Animal(text)
    prefix = _OWNER.match(text) or _ARTICLE.match(text)
    rest, has_an_owner = text[prefix.end() if prefix else 0 :], bool(_OWNER.match(text))
    if _is_a_type(rest, clues):
        return Animal(rest, has_an_owner=has_an_owner)
    named = _NAME_LAST.fullmatch(rest)
    is_marked_as_a_name = has_an_owner or re.search(r'["“]| (?:named|called) ', rest)
    if named and is_marked_as_a_name and _is_a_type(named[1], clues):
        return Animal(named[1], named[2], has_an_owner)
    return None


def _is_a_type(text: str, clues: Clues) -> bool:
    """Return whether it is “grey mare”, and not “2 mules”, “toy horse” or “Bess the mule”."""
    is_a_noun = re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+){0,2}", text) and not is_plural(text)
    if not is_a_noun or _NOT_IN_A_TYPE.intersection(text.lower().split()):
        return False
    return bool(clues.types.beast_or_craft(stems(text)))
