"""An animal or a craft in a list of gear, and the name that it is given there."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from rules.importing.entry_types import LIKENESSES, NAME
from rules.importing.gear.line import LineContext
from rules.importing.gear.phrases import Phrase
from rules.importing.gear.vocabulary import PREPOSITIONS
from rules.loads.stats import Kind

FindsType = Callable[[Sequence[str]], tuple[Kind, str] | None]

_BEFORE_A_NAME = ('"', "“", "named", "called")
_NAMED = re.compile(rf"[\"“]([^\"”]{{1,60}})[\"”]|\b(?:named|called) ({NAME}|\w+)|^({NAME}) the ")


class ListedAnimal(NamedTuple):
    """An animal or a craft that a phrase names."""

    entry_type: tuple[Kind, str]
    name: str  # empty if it has none of its own
    phrase: Phrase  # with only its count and its gear in its brackets


def listed_animal(head: Phrase, line: LineContext, finds_type: FindsType) -> ListedAnimal | None:
    """Return the animal of “mule called Bess”, “Bess (mule)” or “mule (Bess, tent)”."""
    written = line.written(replace(head, asides=[], end=head.tokens[-1].end)) if head.tokens else ""
    first, others = (head.asides[0], head.asides[1:]) if head.asides else (None, [])
    if entry_type := finds_type(_without_name(head)):
        if (named := _NAMED.search(written)) and head.stems[0] not in PREPOSITIONS:
            return ListedAnimal(entry_type, next(filter(None, named.groups())), head)
        if first and not finds_type(first.stems) and _is_a_name(first, line):
            return ListedAnimal(entry_type, first.as_written, replace(head, asides=[*first.asides, *others]))
        return ListedAnimal(entry_type, "", head)
    entry_type = finds_type(first.stems) if first and first.tokens == first.words else None
    if first and entry_type and _is_a_name(head, line):
        return ListedAnimal(entry_type, head.as_written, replace(head, asides=[*first.asides, *others]))
    return None


def _without_name(phrase: Phrase) -> Sequence[str]:
    """Return the stems of “mule” from “mule called Bess”, or from a mule with its name in quotes."""
    kept = list(takewhile(lambda token: token.text.lower() not in _BEFORE_A_NAME, phrase.tokens))
    return replace(phrase, tokens=kept).stems or phrase.stems


def _is_a_name(phrase: Phrase, line: LineContext) -> bool:
    """Return whether some words beside an animal's type are its name, asking if they may be."""
    is_only_a_name = phrase.tokens == phrase.words and re.fullmatch(NAME, phrase.as_written)
    if not is_only_a_name or LIKENESSES.intersection(phrase.stems) or any(line.index.parts(phrase.stems)):
        return False
    options = {"name": "The animal’s name", "thing": "A thing"}
    return line.answers.ask("pet", phrase.as_written, "Is it a name, or a thing?", options).answer == "name"
