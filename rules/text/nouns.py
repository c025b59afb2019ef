"""The singular and the plural of a creature's name."""

import re
from collections.abc import Mapping

# A pattern for a name's ending, and what replaces it. The first that matches is used.
_UNCHANGING = r"(?:folk|fish|deer|sheep|moose|swine|cattle|dead|people|cyclops|chaos)$"
_TO_SINGULAR = {
    _UNCHANGING: r"\g<0>",
    r"(?<!speci)men$": "man",
    r"\boxen$": "ox",
    r"\bgeese$": "goose",
    r"\bmice$": "mouse",
    r"(?<=child)ren$": "",
    r"(?:(?<=l)|(?<=thie)|(?<=dwar))ves$": "f",
    r"(zomb|pix|nix|brown|faer|gen|kelp|selk|valkyr|magp)ies$": r"\1ie",
    r"(?<=\w\w)ies$": "y",
    r"(ch|sh|x|ss|octopus|walrus|pegasus|colossus|cubus|hero)es$": r"\1",
    r"(?<=\w[^\Wsu])s$": "",
}
_TO_PLURAL = {
    _UNCHANGING: r"\g<0>",
    r"(?<!hu)(?<!sha)(?<!cai)man$": "men",
    r"\box$": "oxen",
    r"\bgoose$": "geese",
    r"\bmouse$": "mice",
    r"(?<=child)$": "ren",
    r"(?:(?<=l)|(?<=thie)|(?<=dwar))f$": "ves",
    r"(?<=[^aeiou])y$": "ies",
    r"(ch|sh|x|s|hero)$": r"\1es",
    r"$": "s",
}
# What follows the noun itself: "men-at-arms", "knights of the road", "orcs (asleep)".
_AFTER_THE_NOUN = re.compile(r"[ -](?:of|at|in|on|with|from)[ -]| ?[(,]", re.IGNORECASE)


def _inflected(name: str, endings: Mapping[str, str]) -> str:
    end = after.start() if (after := _AFTER_THE_NOUN.search(name, 1)) else len(name)
    for ending, replacement in endings.items():
        noun, changes = re.subn(ending, replacement, name[:end], count=1, flags=re.IGNORECASE)
        if changes:
            return noun + name[end:]
    return name


def singular_of(name: str) -> str:
    """Return "dire wolf" for "dire wolves". A name that is singular already stays as it is."""
    return _inflected(name, _TO_SINGULAR)


def plural_of(name: str) -> str:
    """Return "lizard men" for "lizard man"."""
    return _inflected(name, _TO_PLURAL)
