"""Which names mean the same thing, and which a search finds."""

import re
from functools import lru_cache

from rules.importing.gear.reader import listed_as
from rules.importing.names import before_brackets, gist, likeness, stems
from rules.interface.system import System

_SIGN = re.compile(r"(?<!\w)[-–\N{MINUS SIGN}](?=\d)")


@lru_cache(maxsize=8192)
def common_name(system: System, name: str) -> tuple[str, str]:
    """Return a key that like things share, and the name to total them under.

    That is the catalogue's name if this one says no more than it: “torches” is a torch, but “Sword +1” is
    not just a sword. Only coins go by their synonyms, since a ruby and a pearl may both be listed as gems.
    """
    if listed := listed_as(system, name):
        plain_names = [
            *listed.names,
            *map(before_brackets, listed.names),
            *(listed.synonyms if listed.is_coin else ()),
        ]
        if gist(name) in map(gist, plain_names):
            name = listed.name
    return gist(_SIGN.sub(" minus ", name)) or likeness(name), name


def is_found(search: str, *names: str) -> bool:
    """Return whether each word of a search is in one of the names, in the singular or as it was typed."""
    text = " ".join(f"{likeness(name)} {gist(name)}" for name in names)
    return all(
        word in text or (gist(word) and all(stem in text for stem in stems(word)))
        for word in likeness(search).split()
    )
