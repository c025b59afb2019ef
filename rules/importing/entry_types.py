"""Which species, animal or craft some words mean."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rules.importing.names import family_index, likeness, stems, type_index, word_set
from rules.interface.system import System
from rules.loads.stats import Kind

# Words that no catalogue has, each with the words to try in its place.
NEAREST = {
    "donkey ass burro": ("mule", "pony"),
    "charger destrier courser warhorse": ("war horse", "medium warhorse"),
    "steed stallion mare gelding palfrey nag": ("riding horse",),
    "packhorse carthorse": ("draught horse", "mule"),
    "dwarven dwarvish": ("dwarf",),
    "elven elvish": ("elf",),
    "hobbit": ("halfling",),
    "rowboat dinghy skiff": ("rowing boat", "lifeboat"),
    "handcart": ("cart",),
}
_IN_PLACE_OF = {word: others for words, others in NEAREST.items() for word in words.split()}
MAX_WORDS = 12
LIKENESSES = word_set("toy model wooden carved figurine statue statuette")  # such a horse is a thing
NAME = r"[A-ZÀ-Þ][^\W\d]{1,30}(?:[ -][A-ZÀ-Þ][^\W\d]{1,30}){0,2}"  # a pattern for “Old Hans”


class FoundType(NamedTuple):
    """A line of one of a system's catalogues of species, animals or craft."""

    kind: Kind
    slug: str
    label: str
    is_exact: bool  # or else only the nearest, which deserves a note


class TypeFinder:
    """Finds a system's types by the names that people give them."""

    def __init__(self, system: System) -> None:
        self._catalogues = system.catalogues
        self._types, self._families = type_index(system.catalogues), family_index(system.catalogues)
        self._as_written = {
            (kind, likeness(label)): slug
            for kind, catalogue in system.catalogues.items()
            for slug, label in catalogue.labels.items()
        }
        # A line of a sheet is looked at from several sides.
        self.named = lru_cache(maxsize=512)(self._named)
        self.among = lru_cache(maxsize=512)(self._among)

    def _named(self, text: str, kind: Kind | None = None) -> FoundType | None:
        """Return the type that the whole of the text names, or the nearest: a pack mule is a mule.

        `kind` decides between types of one name, which a campaign may have.
        """
        for likely in [kind] if kind else Kind:
            if slug := self._as_written.get((likely, likeness(text))):
                return self._found((likely, slug), is_exact=True)
        if exact := self._types.find(text):
            return self._found(exact, is_exact=True)
        words = stems(text)
        if len(words) > 3:
            return None
        for last in (" ".join(words[-2:]), "".join(words[-1:])):
            for word in (last, *_IN_PLACE_OF.get(last, ())):
                if near := self._types.find(word) or self._families.find(word):
                    return self._found(near, is_exact=False)
        return None

    def _among(self, text: str) -> FoundType | None:
        """Return a type that is named anywhere in the text, as a dwarf is in “3rd level dwarf fighter”."""
        words = [word for word in stems(text)[:MAX_WORDS] if word.isalpha()]
        runs = [" ".join(words[at : at + size]) for size in (3, 2, 1) for at in range(len(words) - size + 1)]
        if exact := next(filter(None, map(self._types.find, runs)), None):
            return self._found(exact, is_exact=True)
        return next(filter(None, map(self.named, words)), None)

    def beast_or_craft(self, words: Sequence[str]) -> tuple[Kind, str] | None:
        """Return what a line of gear names, if it is something that carries and is not carried."""
        found = None if LIKENESSES.intersection(words) else self.named(" ".join(words))
        return (found.kind, found.slug) if found and found.kind is not Kind.CHARACTER else None

    def _found(self, key: tuple[Kind, str], *, is_exact: bool) -> FoundType:
        return FoundType(*key, self._catalogues[key[0]].labels[key[1]], is_exact)


@lru_cache(maxsize=128)
def type_finder(system: System) -> TypeFinder:
    return TypeFinder(system)
