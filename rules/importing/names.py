"""Names as people write them, and the lines of a catalogue or an equipment list that they mean."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from rules.loads.stats import Catalogue, Kind
from rules.text import words

T = TypeVar("T")

SPELLINGS = {
    "armor": "armour",
    "draft": "draught",
    "gray": "grey",
    "jewelry": "jewellery",
    "saber": "sabre",
    "waggon": "wagon",
}
# A pattern for the end of a plural, and the end of its singular.
PLURALS = {
    r"(?<=kni)ves": "fe",
    r"staves": "staff",
    r"(?:(?<=l)|(?<=thie)|(?<=loa)|(?<=lea)|(?<=ar))ves": "f",
    r"(?<=\w\w)ies": "y",
    r"(?:(?<=ch)|(?<=sh)|(?<=[^a]x)|(?<=ss)|(?<=lens)|(?<=lasso))es": "",
    r"(?<=\w[^\Ws])s": "",
}
_HANDED = re.compile(r"\b([12])[ -]?h(?:anded)?\b")
_SPELT_OTHERWISE = re.compile("|".join(SPELLINGS))
_PLURAL = re.compile("|".join(f"({ending})$" for ending in PLURALS))
_UNSEEN = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_ABSENT = re.compile(r"[-–—:?]*|n/?a|none|null|nil|nan", re.IGNORECASE)
_FORMULA = re.compile(r"'*[=+\-@]")


def word_set(text: str) -> frozenset[str]:
    """Return the words of a table that is written as one string."""
    return frozenset(text.split())


def visible(text: str) -> str:
    return _UNSEEN.sub("", text)


def tidy(text: str) -> str:
    """Return it without stray spaces, or characters that cannot be seen."""
    return " ".join(visible(text).split())


def likeness(name: str) -> str:
    """Return a key that is the same whatever the case, and however a keyboard typed the name."""
    return words.plain(unicodedata.normalize("NFKC", name[:500]))


def quoted(text: str) -> str:
    return f"“{text[:40]}…”" if len(text) > 40 else f"“{text}”"


def is_absent(text: str) -> bool:
    """Return whether it is empty, or what people put in a cell that does not apply."""
    return bool(_ABSENT.fullmatch(text))


def guarded(text: str) -> str:
    """Return it so that a spreadsheet does not take it for a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unguarded(text: str) -> str:
    return text.removeprefix("'") if _FORMULA.match(text) else text


def _bare_words(text: str) -> list[str]:
    bare = re.sub(r"['’\u0300-\u036f]", "", unicodedata.normalize("NFKD", text[:200]).casefold())
    bare = _HANDED.sub(lambda found: "one handed" if found[1] == "1" else "two handed", bare)
    return re.findall(r"[^\W_]+", bare.replace("&", " and "))


def singular(word: str) -> str:
    return _PLURAL.sub(lambda ending: list(PLURALS.values())[(ending.lastindex or 1) - 1], word, count=1)


@lru_cache(maxsize=4096)
def is_plural(text: str) -> bool:
    """Return whether its last word is. “Cutlass” and “wizard’s” are not."""
    return any(word != singular(word) for word in _bare_words(re.sub(r"['’]s$", "", text))[-1:])


@lru_cache(maxsize=4096)
def stems(text: str) -> tuple[str, ...]:
    """Return its words in lower case, in the singular, and in one spelling."""
    spelt = (
        _SPELT_OTHERWISE.sub(lambda word: SPELLINGS[word[0]], singular(word)) for word in _bare_words(text)
    )
    return tuple(re.sub("ax$", "axe", word) for word in spelt)


def gist(text: str) -> str:
    """Return a key that is the same whatever the case, spacing, punctuation, spelling or number."""
    return "".join(stems(text))


def name_forms(name: str) -> list[str]:
    """Return the keys by which a name is known, the most exact first."""
    return [f"={likeness(name)}", *filter(None, [gist(name), " ".join(sorted(stems(name)))])]


def before_brackets(text: str) -> str:
    return re.split(r"[(\[]", text, maxsplit=1)[0]


class Index(Generic[T]):
    """Finds “Riding horse” from “Horse, riding”. The first of two like names wins."""

    def __init__(self, named: Iterable[tuple[str, T]]) -> None:
        self._by_gist = {gist(name): value for name, value in reversed(list(named))}

    def find(self, text: str) -> T | None:
        for form in (text, re.split(r"\d", text, maxsplit=1)[0], before_brackets(text)):
            parts = stems(form)
            for turn in range(len(parts)):
                if (found := self._by_gist.get("".join(parts[turn:] + parts[:turn]))) is not None:
                    return found
        return None


def type_index(catalogues: Mapping[Kind, Catalogue]) -> Index[tuple[Kind, str]]:
    """Return an index of types by their names, and then by their keys, which outlast a renaming."""
    types = [
        (label, (kind, slug))
        for kind, catalogue in catalogues.items()
        for slug, label in catalogue.labels.items()
    ]
    return Index([*types, *((slug, (kind, slug)) for _, (kind, slug) in types)])


def family_index(catalogues: Mapping[Kind, Catalogue]) -> Index[tuple[Kind, str]]:
    """Return an index from “Horse” to the first kind of horse."""
    return Index(
        (label.split()[-1], (kind, slug))
        for kind, catalogue in catalogues.items()
        for slug, label in catalogue.labels.items()
    )
