"""Finding the line of a catalogue that some words mean."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import combinations, permutations
from typing import NamedTuple

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from rules.importing.gear.phrases import Phrase, meaningful
from rules.importing.gear.scanner import Scanner
from rules.importing.gear.tokens import TokenKind
from rules.importing.gear.vocabulary import DESCRIBING, OPTIONAL, TITLE_MAY_LEAD, TITLED, TITLED_AFTER_OF
from rules.importing.names import before_brackets, is_plural, stems
from rules.loads.equipment import Equipment

Stems = tuple[str, ...]

# Looking a name up tries every order of its words, and every choice of its optional ones.
MAX_REORDERED = 4
MAX_OPTIONAL = 4
MAX_WORDS = 12
MAX_NEAR = 4
NEAR_ENOUGH = 72  # out of 100
MAX_MISTYPED = 0.34  # the share of its letters. A tapestry is not a mistyped taper


class Match(NamedTuple):
    """The lines of a catalogue that some words name."""

    things: Sequence[Equipment]  # several if the words fit several, the likeliest first
    used: Stems  # the words that found it. The others only describe it
    is_plural_by_nature: bool  # as boots are

    @property
    def thing(self) -> Equipment:
        return self.things[0]


class GearIndex:
    """A system's equipment and kits, and the gear that a campaign has remembered, by every name they have."""

    def __init__(
        self, equipment: Sequence[Equipment], kits: Mapping[str, str], remembered: Sequence[Equipment] = ()
    ) -> None:
        self.kits = {_key(name): line for name, line in kits.items()}
        # What the list has is no longer remembered, in whatever order its words were.
        listed = {_in_any_order(name) for thing in equipment for name in thing.names} if remembered else ()
        remembered = [thing for thing in remembered if _in_any_order(thing.name) not in listed]
        self.by_name = {thing.name: thing for thing in (*remembered, *equipment)}
        self.scanner = Scanner([*equipment, *remembered])
        bare_names = [(before_brackets(name), thing) for thing in equipment for name in thing.names]
        self._by_length = {_key(name): thing for name, thing in reversed(bare_names) if thing.feet}
        self._things: dict[str, list[Equipment]] = {}
        self._spaced: dict[str, str] = {}
        self._plurals: set[str] = set()
        # Of two things that go by one name, the one in the earlier of these has it.
        self._add([(thing.name, thing) for thing in equipment])
        self._add([(name, thing) for thing in equipment for name in thing.synonyms])
        self._add(bare_names)
        self._add([(thing.name, thing) for thing in remembered])
        self.find = lru_cache(maxsize=4096)(self._find)
        self.near = lru_cache(maxsize=512)(self._near)

    def _add(self, named: Sequence[tuple[str, Equipment]]) -> None:
        added: dict[str, list[Equipment]] = defaultdict(list)
        for name, thing in named:
            # No rule can tell “bardiches” from “torches”, so such a name is also filed by its plural.
            for key in map(_key, [name, f"{name}s"] if name.endswith("che") else [name]):
                if key and key not in self._things and thing not in added[key]:
                    added[key].append(thing)
                    self._spaced[key] = " ".join(meaningful(stems(name)))
                    if is_plural_name(name):
                        self._plurals.add(key)
        self._things.update(added)

    def _find(self, words: Stems, has_length: bool = False) -> Match | None:
        """Return what the words name, in any order, with as few describing words left out as may be."""
        for used in _shortenings(words):
            orders = permutations(used) if len(used) <= MAX_REORDERED else [used]
            for order in orders:
                key = "".join(order)
                if has_length and key in self._by_length:
                    return Match([self._by_length[key]], used, False)
                if key in self._things:
                    return Match(self._things[key], used, key in self._plurals)
        return None

    def match(self, phrase: Phrase) -> Match | None:
        """Return what a phrase names without its brackets. “Silver” with no figure names nothing."""
        found = self.find(phrase.stems) or self.titled(phrase)
        is_bare = not (phrase.asides or phrase.having(TokenKind.NUMBER, TokenKind.TIMES, TokenKind.DICE))
        if found and found.thing.is_coin and is_bare and DESCRIBING.issuperset(phrase.stems):
            return None
        return found

    def titled(self, phrase: Phrase) -> Match | None:
        """Return the potion in “potion of healing” or “healing potion”."""
        words = [stem for word in phrase.words[:MAX_WORDS] for stem in stems(word.text)]
        for at, word in enumerate([*words, ""]):
            nouns = TITLED | TITLED_AFTER_OF if word == "of" else TITLED
            found = self.find(meaningful(words[:at])) if word in ("of", "to", "from", "") else None
            if found and found.used[-1] in nouns:
                return found
        return self.find((words[-1],)) if TITLE_MAY_LEAD.intersection(words[-1:]) else None

    def holds(self, phrase: Phrase) -> bool:
        """Return whether a phrase names a container."""
        found = self.find(phrase.stems)
        return bool(found and found.thing.is_container)

    def kit(self, words: Stems) -> str | None:
        """Return the line of gear that a kit's name stands for."""
        return self.kits.get("".join(words))

    def parts(self, words: Stems) -> Iterator[Match]:
        """Yield what runs of the words name: longest first, then last first, as the noun is usually last."""
        words = words[:MAX_WORDS]
        for length in range(min(len(words), MAX_REORDERED), 0, -1):
            for start in range(len(words) - length, -1, -1):
                used = words[start : start + length]
                if (key := "".join(used)) in self._things and not OPTIONAL.issuperset(used):
                    yield Match(self._things[key], used, key in self._plurals)

    def _near(self, words: Stems) -> list[Equipment]:
        """Return what the words may have meant: things that they name in part, then those spelt alike."""
        nouns = " ".join(word for word in words[:MAX_WORDS] if word not in OPTIONAL)
        alike = process.extract(
            nouns, self._spaced, scorer=fuzz.ratio, limit=MAX_NEAR, score_cutoff=NEAR_ENOUGH
        )
        mistyped = (key for name, _, key in alike if _may_be_mistyped(nouns, name))
        sharing = (key for key, name in self._spaced.items() if f" {nouns} " in f" {name} ")
        found = [
            *(match.thing for match in self.parts(words)),
            *(thing for key in (*mistyped, *sharing) for thing in self._things[key]),
        ]
        return list({thing.name: thing for thing in found}.values())[:MAX_NEAR]


def is_plural_name(name: str) -> bool:
    """Return whether one thing has a plural for its name, as “Boots of speed” has."""
    name = before_brackets(name)
    return is_plural(name) or is_plural(name.partition(" of ")[0])


def _may_be_mistyped(written: str, name: str) -> bool:
    """Return whether a few slips would turn a name into what was written. A first letter is seldom one."""
    return written[:1] == name[:1] and OSA.normalized_distance(written, name) <= MAX_MISTYPED


def _key(name: str) -> str:
    return "".join(meaningful(stems(name)))


def _in_any_order(name: str) -> Stems:
    return tuple(sorted(meaningful(stems(name))))


def _shortenings(words: Stems) -> Iterator[Stems]:
    """Yield the words with all their optional ones, then with fewer and fewer."""
    if len(words) > MAX_WORDS:
        return
    optional = [at for at, word in enumerate(words) if word in OPTIONAL]
    yield words
    for count in range(min(len(optional) - 1, MAX_OPTIONAL), -1, -1):
        for kept in combinations(optional[::-1][:MAX_OPTIONAL], count):
            if shorter := tuple(word for at, word in enumerate(words) if at in kept or at not in optional):
                yield shorter
