"""The words by which a Text Mapper file gives a hex's terrain."""

import re
from collections.abc import Mapping, Sequence
from string import digits
from typing import NamedTuple

from rules.maps.hexmap import CLEAR
from rules.maps.terrain_table import USUAL_NAMES

# The first row that any word matches wins, so a forested hill is hills.
TERRAIN_WORDS = {
    "water": {"water", "ocean", "sea", "lake"},
    "mountain": {"mountain", "volcano"},
    "swamp": {"swamp", "marsh", "wetland"},
    "jungle": {"jungle"},
    "hills": {"hill"},
    "forest": {"forest", "tree", "fir", "woodland"},
    "desert": {"desert"},
    "broken": {"tundra", "moor", "snow", "badland", "broken"},
    "grassland": {"grass", "bush", "brushland", "steppe", "plain"},
}
COLOURS = {
    *("light", "dark", "white", "grey", "gray", "black", "green", "blue", "red", "yellow", "brown"),
    *("dust", "soil", "sand", "rock"),
}
SETTLEMENTS = {"thorp", "hamlet", "village", "town", "large", "city", "house", "keep", "tower", "castle"}
KNOWN = {CLEAR, "shrine", "ruin"}.union(COLOURS, SETTLEMENTS, *TERRAIN_WORDS.values())

# With a colour each, so that Text Mapper's Gnomeyland set draws them.
WRITTEN = {
    CLEAR: "light-soil",
    "grassland": "light-green grass",
    "forest": "green forest",
    "hills": "light-green hill",
    "mountain": "light-grey mountain",
    "swamp": "dark-grey swamp",
    "jungle": "dark-green jungle",
    "desert": "sand desert",
    "broken": "rock badland",
    "water": "water",
}


class HexReading(NamedTuple):
    """What a hex's words come to."""

    terrain: str
    unknown: Sequence[str] = ()  # the words that were not understood
    lacking: str = ""  # the usual terrain that they give, if the campaign does not have it


class Vocabulary:
    """Reads a hex's words as one of a campaign's terrains. Its own are known by their keys and names."""

    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        own_keys = {key: key for key in names if key not in USUAL_NAMES}
        # What `write_terrain` gives must come back as it was, whatever else has taken one of its words.
        self._as_written = {write_terrain(key): key for key in reversed([*names])}
        new_names = {name: key for key, name in names.items() if name != USUAL_NAMES.get(key)}
        phrases = {_parts(text): key for text, key in (new_names | own_keys).items()}
        self._by_first_part: dict[str, list[tuple[tuple[str, ...], str]]] = {}
        for phrase in filter(None, phrases):
            self._by_first_part.setdefault(phrase[0], []).append((phrase, phrases[phrase]))

    def read(self, words: Sequence[str]) -> HexReading:
        text = " ".join(words)
        if text in self._as_written:
            return HexReading(self._as_written[text])
        usual, unknown = _read_usual(words)
        phrase, own = self._longest_phrase(_parts(text)) if self._by_first_part else ((), "")
        unknown = [word for word in unknown if not {*_parts(word)} <= {*phrase}]
        # In "sand hill" the sand is only a colour, even where a terrain is called Sand.
        if own and not (usual and {*phrase} <= COLOURS | SETTLEMENTS):
            return HexReading(own, unknown)
        terrain = next((key for key in usual if key in self.names), CLEAR)
        return HexReading(terrain, unknown, usual[0] if usual and usual[0] != terrain else "")

    def _longest_phrase(self, parts: tuple[str, ...]) -> tuple[tuple[str, ...], str]:
        """Return the longest key or name that lies among a hex's words, and its terrain."""
        found = (
            (phrase, key)
            for start, part in enumerate(parts)
            for phrase, key in self._by_first_part.get(part, ())
            if parts[start : start + len(phrase)] == phrase
        )
        return max(found, key=lambda match: len(match[0]), default=((), ""))


def write_terrain(key: str) -> str:
    """Return a terrain's words in a file. A campaign's own is written as its key."""
    return WRITTEN.get(key, key)


def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def _read_usual(words: Sequence[str]) -> tuple[list[str], list[str]]:
    """Return the usual terrains that a hex's words give, the best first, and the words not understood."""
    parts = [part.rstrip(digits) for word in words for part in re.split("[-_,;]", word)]
    stems = {part: {part, part.removesuffix("s"), part.removesuffix("es")} & KNOWN for part in parts}
    found = set[str]().union(*stems.values())
    terrains = [terrain for terrain, row in TERRAIN_WORDS.items() if row & found]
    return terrains, [part for part, known in stems.items() if not known and any(map(str.isalpha, part))]
