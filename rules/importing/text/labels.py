"""The labels on a character sheet, and what stands under each."""

import re
from enum import Enum, auto
from itertools import islice

from rules.importing.gear.vocabulary import CATEGORIES
from rules.importing.names import gist, is_plural, stems, word_set


class Part(Enum):
    """What a label on a character sheet introduces."""

    NAME = auto()
    TYPE = auto()
    GEAR = auto()  # where a sheet has this, nothing that is under no label is gear
    SOME_GEAR = auto()  # weapons or money, which may be listed apart from the rest
    LOAD = auto()
    SKILLS = auto()
    RULES = auto()  # spells, saves and abilities, whose names are never gear
    DEFENCE = auto()  # which may name armour
    OTHER = auto()


_LABELS = {
    Part.NAME: "name, character, character name, pc, pc name, npc",
    Part.TYPE: (
        "class, race, species, ancestry, kin, type, career, occupation, profession, class and level, "
        "class level, race and class, race class, class race, current career"
    ),
    Part.GEAR: (
        "equipment, gear, inventory, inv, trappings, possessions, belongings, items, kit, carried, "
        "carrying, carries, equipment carried, items carried, stuff"
    ),
    Part.SOME_GEAR: (
        "worn, wearing, equipped, packed, melee, ranged, missile, arms, armour worn, gems and jewellery, "
        "stored, stowed, dropped, funds, currency, containers, consumables, provisions, tack, other, "
        "mounts, steed, animals, transport"
    ),
    Part.LOAD: (
        "encumbrance, enc, load, total, total weight, total load, total encumbrance, weight carried, "
        "total enc, grand total, subtotal"
    ),
    Part.SKILLS: "skills, talents, skills and talents, basic skills, advanced skills, traits, feats, perks",
    Part.DEFENCE: "ac, aac, armour class, defence, defense, armour points",
    Part.RULES: (
        "abilities, ability scores, advances, attributes, career entries, career exits, characteristics, "
        "features, known, main profile, memorised, memorized, powers, prayers, prepared, "
        "proficiencies, profile, restrictions, saves, saving throws, secondary profile, special, "
        "special abilities, turn undead"
    ),
    Part.OTHER: (
        "age, al, alignment, appearance, att, attack, attacks, background, backstory, bio, biography, "
        "birthplace, bonds, build, campaign, combat, contacts, damage, deity, description, details, "
        "disorders, experience, eyes, fate points, flaws, gender, goals, god, hair, hd, height, history, "
        "hit dice, hit points, hp, ideals, initiative, insanity points, languages, level, lvl, marks, "
        "morale, movement, next level, notes, personality, player, player name, quirks, religion, sex, "
        "statistics, stats, story, tags, thac0, title, weight, xp, height weight, height and weight"
    ),
}
_BY_GIST = {gist(label): part for part, labels in _LABELS.items() for label in labels.split(", ")}
# A label with one of these in it is about magic or training, whatever else it says.
_NEVER_GEAR = dict.fromkeys(stems("spell cantrip proficiency ability allowed mastery save"), Part.RULES) | {
    "skill": Part.SKILLS,
    "note": Part.OTHER,
}
# What may follow “Weapons” or “Gear” and add nothing.
_AFTER_A_CATEGORY = word_set("list carried worn used held owned in hand on person")
_QUALIFIERS = word_set(
    "magic magical normal mundane adventuring personal general starting standard of per day"
)
LABEL_WORDS = frozenset(
    {word for labels in _LABELS.values() for label in labels.split(", ") for word in stems(label)}
    | {*_NEVER_GEAR, *_AFTER_A_CATEGORY, *_QUALIFIERS, *CATEGORIES}
)
_ON_THE_BODY = re.compile(
    r"(?:(?:on|in|at|over) (?:the |his |her |my )?(?:left |right )?|left |right )"
    r"(?:hands?|side|hip|back|belt|boots?|shoulder|head|body|person)",
    re.IGNORECASE,
)
_WHERE = re.compile(
    r"[(\[]|(?:(?<=gear)|(?<=equipment)|(?<=items)|(?<=treasure)) (?=(?:on|at|in|left|stored|kept) )",
    re.IGNORECASE,
)
_STORED = re.compile(
    r"(?:(?:stored|left|kept) (?:at|in|with)|at|in(?= (?:the )?(?:bank|town))) (.{1,60})", re.IGNORECASE
)
_LABELLED = re.compile(r"([^\W\d][^:=\t\n,;]{0,40}?) *(?:[:=\t]| [-–—] )\s*(.*)", re.DOTALL)
_TOTAL = re.compile(r"(total(?: weight| load)?|encumbrance)[ .]{1,80}(\d.*)", re.IGNORECASE)
_NEXT_LABEL = re.compile(r"(?:\s|[,;|]\s?)(?=((?:[^\W\d]{1,20} )?[^\W\d]{1,20}0?) ?:)")
MAX_LABEL_WORDS = 4
MAX_FIELDS = 20
LONGEST_FIELDS = 1000  # characters of a line in which further labels are looked for


def part_of(label: str) -> Part | None:
    """Return what a label introduces, if it is known."""
    words = stems(_WHERE.split(label, maxsplit=1)[0])
    if part := _BY_GIST.get("".join(words)):
        return None if part is Part.NAME and is_plural(label) else part  # “Characters” is a title
    if is_on_the_body(label):
        return Part.SOME_GEAR
    if len(words) > MAX_LABEL_WORDS or not words:
        return None
    if never := next((_NEVER_GEAR[word] for word in words if word in _NEVER_GEAR), None):
        return never
    if words[0] in stems("max maximum") or words[-1] in ("capacity", "allowance", "limit"):
        return Part.OTHER
    if words[-1] in ("load", "encumbrance", "enc") or (
        words[-1] == "weight" and LABEL_WORDS.issuperset(words)
    ):
        return Part.LOAD
    category = words[0] if _AFTER_A_CATEGORY.issuperset(words[1:]) else words[-1]
    if category not in CATEGORIES:
        return None
    return Part.GEAR if category in ("equipment", "gear", "inventory", "trapping") else Part.SOME_GEAR


def whereabouts(label: str) -> str:
    """Return “on the mule” from “Gear (on the mule)” or “Gear on the mule”."""
    return "".join(_WHERE.split(label, maxsplit=1)[1:]).strip(" )]")


def place_of_storage(text: str) -> str:
    """Return “the inn” from “Left at the inn”, or nothing if the words do not say that things are stored."""
    found = _STORED.fullmatch(text)
    return found[1] if found and not is_on_the_body(text) else ""


def is_on_the_body(label: str) -> bool:
    """Return whether a label says where things are carried: “On belt”, “Left hand”."""
    return bool(_ON_THE_BODY.fullmatch(label))


def split_label(text: str) -> tuple[str, str]:
    """Return the label and the value of “Class: Cleric”, or two empty strings."""
    found = _TOTAL.fullmatch(text) or _LABELLED.fullmatch(text)
    return (found[1], found[2]) if found and found[1].count("(") == found[1].count(")") else ("", "")


def fields_in(text: str) -> list[str]:
    """Return the fields of a line that has several: “Class: Cleric   Alignment: Lawful”."""
    fields, start = [], 0
    for label in islice(_NEXT_LABEL.finditer(text[:LONGEST_FIELDS]), MAX_FIELDS):
        field = text[start : label.start()]
        is_known = gist(label[1]) in _BY_GIST or (" " not in label[1] and part_of(label[1]))
        if is_known and split_label(field)[1] and field.count("(") == field.count(")"):
            fields.append(field)
            start = label.end()
    last = text[start:].strip(" \t;|")  # a comma at its end says that it goes on in the next line
    return [*(field.strip(" \t,;|") for field in fields), last]


def fields_after_gear(text: str) -> list[str]:
    """Return the gear and then each field of “sling, rope. Spells: light”."""
    label, _ = split_label(text)
    if part_of(label) and "." not in label:
        return fields_in(text)
    first, *others = fields_in(f"Gear: {text}")
    return [first.removeprefix("Gear:").strip(), *others]


def parts_in(text: str) -> set[Part]:
    """Return the parts of a character sheet whose labels, such as “Class”, begin lines of a text."""
    lines = (line.strip("#*|_ ") for line in text[:20_000].split("\n"))
    labels = {gist(re.split("[:|\t,;]", line, maxsplit=1)[0]) for line in lines}
    return {_BY_GIST[label] for label in labels if label in _BY_GIST}
