"""A line that says who someone is and goes on to more: “Mirelle, elf 1, Dex 15: chain mail, long bow”."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rules.importing.entry_types import NAME
from rules.importing.gear.vocabulary import TITLED
from rules.importing.names import before_brackets, stems
from rules.importing.text.clues import GLANCE, Clues
from rules.importing.text.descriptions import (
    TRAITS,
    Animal,
    animal_in,
    describes_a_person,
    has_a_level,
    is_only_a_class,
)
from rules.importing.text.labels import Part, part_of
from rules.importing.text.seats import Seating, seating_in, split_at_seating, without_seatings
from rules.importing.text.stats import SCORES, count_scores, start_of_scores

MAX_WORDS_IN_A_NAME = 5
MIN_SCORES = 3  # that make a line someone's, though it gives no class

_SEPARATOR = re.compile(r"\s*(?:[,;:|—\t]|\s[-–]\s|(?<=[\d)\]A-Z])\.(?=\s|$)|(?<=[a-z]{4})\.\s|\s\s)\s*")
# “Blitz - warhorse with saddle”
_LADEN = re.compile(
    rf"(?P<animal>{NAME}(?: [-–—] |[,:] | \(| the )(?P<type>[^,;:()]{{1,60}}?)\)?),? "
    r"(?:(?:laden |loaded )?with|carrying|carries|wearing) "
)
_STAT_IN_WORDS = re.compile(r"(?:al|align|alignment|#? ?att?|attacks?|dmg|damage|sv|saves?)\b", re.IGNORECASE)


@dataclass
class Introduction:
    """What the start of a line says about someone, and the rest of the line."""

    name: str = ""
    classes: list[str] = field(default_factory=list)  # a person's species, class and level
    animal: Animal | None = None
    scores: list[str] = field(default_factory=list)
    seatings: list[Seating] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # words that are none of those
    rest: str = ""  # gear, or further fields
    is_a_label: bool = False  # a colon or a dash sets the rest apart
    may_be_a_list: bool = False  # “Anvil, mule, tent”

    @property
    def is_surely_someone(self) -> bool:
        """Whether it says what no list of gear would."""
        is_owned = bool(self.animal and self.animal.has_an_owner)
        return bool(self.classes or self.scores or self.seatings or is_owned)


def introduction_in(text: str, clues: Clues) -> Introduction | None:
    """Return what a line says about someone, if it begins by saying who they are."""
    if (laden := _LADEN.match(text)) and _ends_with_an_animal(laden["type"], clues):
        found = _introduction_in(f"{laden['animal']}, {text[laden.end() :]}", clues)
        if found and found.name and found.animal:
            return found
    return _introduction_in(text, clues)


def _introduction_in(text: str, clues: Clues) -> Introduction | None:
    found = Introduction()
    found.rest = text[_take_clauses(text, found, clues) :]
    _find_gear_after_scores(found, clues)
    found.rest, seatings = without_seatings(found.rest)
    found.seatings += seatings
    if found.scores and not found.animal:  # so “halfling herbalist” is no piece of gear
        _find_classes_among_remarks(found, clues)
    has_scores = count_scores(" ".join(found.scores)) >= MIN_SCORES
    return found if found.classes or found.animal or found.seatings or (found.name and has_scores) else None


def _take_clauses(text: str, found: Introduction, clues: Clues) -> int:
    """Take the clauses that are about someone, and return where the rest of the line begins."""
    unknown: list[str] = []  # they are gear, unless more about the person follows them
    end = 0
    for clause, mark, clause_end in _clauses(text):
        if mark == ":" and part_of(clause) and not is_only_a_class(clause, clues):
            return end
        if _take_clause(clause, found, clues, is_first=not end):
            found.may_be_a_list |= mark == "," and clause == found.name
        elif not end and _is_named_like_a_thing(text, clues):
            found.name = clause
        elif end and _STAT_IN_WORDS.match(clause):
            unknown.append(clause)
        elif not end or _may_be_gear(clause, text, clues):
            return end
        else:
            unknown.append(clause)
            if mark != ":":
                continue
        found.remarks += unknown
        unknown, end = [], clause_end
        found.is_a_label |= mark in (":", "-", "–", "—")
        is_described = mark == ":" and (found.classes or found.animal)
        if is_described and start_of_scores(text[end:GLANCE], clues.reader.system) != 0:
            return end
    if found.animal or len(text) > GLANCE:
        return end
    found.remarks += unknown  # “Dorn, dwarf, veteran”
    return len(text)


def _may_be_gear(clause: str, line: str, clues: Clues) -> bool:
    """Return whether a clause may be a thing. “Elf ears” may, unless the line has scores too."""
    if clause[0].isdigit() or clues.count_gear(clause):
        return True
    return bool(clues.types.among(clause)) and not (clues.describes_someone(clause) and count_scores(line))


def _is_named_like_a_thing(text: str, clues: Clues) -> bool:
    """Return whether it is “Pike, fighter 1: spear”, and not “Scroll, cleric 1: light”."""
    found = re.match(rf"({NAME}), ([^,:]{{1,40}}):", text)
    if not found or TITLED.intersection(stems(found[1])):
        return False
    return has_a_level(found[2]) and is_only_a_class(found[2], clues)


def _clauses(text: str) -> Iterator[tuple[str, str, int]]:
    """Yield each clause that is outside brackets, the mark after it, and where the next begins."""
    start = 0
    for gap in _SEPARATOR.finditer(text[:GLANCE]):
        clause, mark = text[start : gap.start()], gap[0].strip()
        last_word = "".join(re.findall(r"\w+$", clause)).lower()
        is_in_a_score = mark in (":", "") and last_word in SCORES and text[gap.end() :][:1].isdigit()
        seating = seating_in(f"{clause}: Bo") if mark == ":" else None
        is_in_a_seating = seating and seating.other == "Bo"  # “Rides: Ash”
        if clause.count("(") <= clause.count(")") and not (is_in_a_score or is_in_a_seating):
            if clause:
                yield clause, mark, gap.end()
            start = gap.end()
    if start < len(text) <= GLANCE:
        yield text[start:], "", len(text)


def _take_clause(clause: str, found: Introduction, clues: Clues, *, is_first: bool) -> bool:
    """Add a clause to what is known, and return True, unless it is not about the person."""
    if seating := seating_in(clause):
        found.seatings.append(seating)
        return True
    at = (
        None if _is_a_class_before_any(clause, found, clues) else start_of_scores(clause, clues.reader.system)
    )
    pieces = [piece.strip() for piece in re.split(r"[(),;]", clause[:at]) if piece.strip()]
    if pieces and (halves := split_at_seating(pieces[0])) and _ends_with_an_animal(halves[0], clues):
        pieces[:1] = halves
    if (is_first and not pieces) or any(_is_gear(piece, clues) for piece in pieces[1:]):
        return False
    if pieces and not (
        _take_piece(pieces[0], found, clues) or (is_first and _take_name(pieces[0], found, clues))
    ):
        if at is None or is_first or _is_gear(pieces[0], clues):
            return False
        found.remarks.append(pieces[0])
    for piece in pieces[1:]:
        if found.animal and not found.name and re.fullmatch(NAME, piece):  # “Mule (Bess)”
            found.name = piece
        elif not _take_piece(piece, found, clues):
            found.remarks.append(piece)
    if at is not None:
        found.scores.append(clause[at:])
    return True


def _is_a_class_before_any(clause: str, found: Introduction, clues: Clues) -> bool:
    """Return whether it is such a class as the T3 of “Wick, T3”, which in some games is a Toughness."""
    is_first_detail = not (found.classes or found.scores or found.animal)
    return is_first_detail and is_only_a_class(clause, clues) and not clues.is_a_stat(clause)


def _ends_with_an_animal(text: str, clues: Clues) -> bool:
    """Return whether it is “Cart” or “Bess the mule”, and not the portrait of “Portrait drawn by Otto”."""
    return bool(animal_in(text.rpartition(" the ")[2], clues))


def _is_gear(piece: str, clues: Clues) -> bool:
    return not is_only_a_class(piece, clues) and not seating_in(piece) and clues.begins_with_gear(piece)


def _take_piece(piece: str, found: Introduction, clues: Clues) -> bool:
    """Add a class, an animal's type or a seat to what is known, and return whether it was one."""
    animal = None if found.classes else animal_in(piece, clues)
    if seating := seating_in(piece):
        found.seatings.append(seating)
    elif animal and not found.animal:
        found.animal, found.name = animal, found.name or animal.name
    elif found.animal and re.fullmatch(rf"{NAME}['’]s?(?: mount| steed)?", piece):  # “pony (Bo’s)”
        found.animal = found.animal._replace(has_an_owner=True)
    elif (
        not found.animal and describes_a_person(piece, clues) and not _begins_with_a_name(piece, found, clues)
    ):
        found.classes.append(piece)
    elif stems(piece) and TRAITS.issuperset(stems(piece)):
        found.remarks.append(piece)
    else:
        return False
    return True


def _begins_with_a_name(piece: str, found: Introduction, clues: Clues) -> bool:
    is_first = not (found.name or found.classes or found.remarks)
    return is_first and not is_only_a_class(piece, clues) and bool(_name_and_type(piece, clues))


def _name_and_type(text: str, clues: Clues) -> tuple[str, str] | None:
    """Return the two halves of “Pip the halfling”, “Bess the mule” or “Brannoc fighter 3”."""
    name, _, rest = text.rpartition(" the ")
    if name and (is_only_a_class(rest, clues) or animal_in(rest, clues)):
        return (text if rest.istitle() and rest.isalpha() else name), rest
    gaps = re.finditer(" ", text) if has_a_level(text) else ()
    halves = ((text[: gap.start()], text[gap.end() :]) for gap in gaps)
    return next((half for half in halves if is_only_a_class(half[1], clues)), None)


def _take_name(text: str, found: Introduction, clues: Clues) -> bool:
    """Take a line's first words as a name, and return True, unless they are gear or a label."""
    name, type_words = _name_and_type(text, clues) or (text, "")
    if len(name.split()) > MAX_WORDS_IN_A_NAME or re.search(r"\d", name):
        return False
    if part_of(name) not in (None, Part.OTHER):  # “Al” may be a name, as well as an alignment
        return False
    if not clues.may_be_a_name(name[:1].upper() + name[1:]):
        return False
    found.name = name
    return not type_words or _take_piece(type_words, found, clues)


def _find_gear_after_scores(found: Introduction, clues: Clues) -> None:
    """Move the sword of “hp 9 sword, shield” to the rest of the line."""
    tail = re.search(r"(?<=\d) ([^\W\d]\D*)$", found.scores[-1]) if found.scores else None
    if tail and clues.begins_with_gear(before_brackets(tail[1])):
        found.scores[-1] = found.scores[-1][: tail.start()]
        found.rest = ", ".join(filter(None, [tail[1], found.rest]))


def _find_classes_among_remarks(found: Introduction, clues: Clues) -> None:
    """Move such a remark as “dwarf rat catcher” to the classes."""
    classes = [remark for remark in found.remarks if clues.describes_someone(remark)]
    found.remarks = [remark for remark in found.remarks if remark not in classes]
    found.classes += classes
