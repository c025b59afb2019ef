"""The words by which a Text Mapper file or a hex key gives a hex's terrain."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from string import digits
from typing import NamedTuple

from rules.maps.hexmap import CLEAR
from rules.maps.terrain_table import USUAL_NAMES, within_sentence
from rules.text.words import listed, number

MAX_STRANGE_WORDS = 60  # in a warning

# The first row that any word matches wins, so a forested hill is hills.
TERRAIN_WORDS = {
    "water": {"water", "ocean", "sea", "lake", "coast"},
    "mountain": {"mountain", "volcano"},
    "swamp": {"swamp", "marsh", "wetland", "fen", "bog"},
    "jungle": {"jungle"},
    "hills": {"hill"},
    "forest": {"forest", "tree", "fir", "woodland", "wood"},
    "desert": {"desert", "dune"},
    "broken": {"tundra", "moor", "snow", "badland", "broken", "ice", "barren"},
    "grassland": {"grass", "grassland", "bush", "brushland", "steppe", "plain"},
}
# These count only alone: "sand grass" is grass on a sandy colour, and coastal hills are dry.
LESSER_WORDS = {"water": {"coastal"}, "desert": {"sand"}}
COLOURS = {
    *("light", "dark", "white", "grey", "gray", "black", "green", "blue", "red", "yellow", "brown"),
    *("dust", "soil", "sand", "rock"),
}
SETTLEMENTS = {"thorp", "hamlet", "village", "town", "large", "city", "house", "keep", "tower", "castle"}
KNOWN = {CLEAR, "shrine", "ruin", "land"}.union(
    COLOURS, SETTLEMENTS, *TERRAIN_WORDS.values(), *LESSER_WORDS.values()
)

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
        usual, lesser, unknown = _read_usual(words)
        phrase, own = self._longest_phrase(_parts(text)) if self._by_first_part else ((), "")
        unknown = [word for word in unknown if not {*_parts(word)} <= {*phrase}]
        # In "sand hill" the sand is only a colour, even where a terrain is called Sand.
        if own and not (usual and {*phrase} <= COLOURS | SETTLEMENTS):
            return HexReading(own, unknown)
        usual = usual or lesser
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


class TerrainTally:
    """Reads the terrains of a file's hexes, and remembers what must be said of them."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.strange: set[str] = set()
        self.replaced: Counter[tuple[str, str]] = Counter()

    def read(self, words: Sequence[str]) -> str:
        """Return a hex's terrain, or "" if it has no words, or strange ones and no terrain."""
        terrain, unknown, lacking = self.vocabulary.read(words)
        if lacking:
            self.replaced[lacking, terrain] += 1
        self.strange.update(word[:30] for word in unknown)
        is_doubtful = terrain == CLEAR and CLEAR not in words and not lacking and (unknown or not words)
        return "" if is_doubtful else terrain

    def warnings(self, *, is_laid_over: bool = False) -> list[str]:
        names = {key: within_sentence(name) for key, name in {**USUAL_NAMES, **self.vocabulary.names}.items()}
        warnings = []
        for (lacking, used), count in self.replaced.items():
            hexes = "1 hex" if count == 1 else f"{number(count)} hexes"
            warnings.append(
                f"This campaign has no {names[lacking]}, so {names[used]} took its place in {hexes}."
            )
        if self.strange:
            quoted = listed(sorted(self.strange), MAX_STRANGE_WORDS)
            fate = "keeps what it had" if is_laid_over else f"is {names[CLEAR]}"
            warnings.append(f"These words were not understood: {quoted}. A hex with no terrain {fate}.")
        return warnings


def write_terrain(key: str) -> str:
    """Return a terrain's words in a file. A campaign's own is written as its key."""
    return WRITTEN.get(key, key)


def _parts(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W_]+", text.casefold()))


def _read_usual(words: Sequence[str]) -> tuple[list[str], list[str], list[str]]:
    """Return the usual terrains of a hex's words, best first; those of lesser words; and strange words."""
    parts = [part.rstrip(digits) for word in words for part in re.split("[-_,;/()]", word)]
    stems = {part: {part, part.removesuffix("s"), part.removesuffix("es")} & KNOWN for part in parts}
    found = set[str]().union(*stems.values())
    terrains = [terrain for terrain, row in TERRAIN_WORDS.items() if row & found]
    lesser = [terrain for terrain, row in LESSER_WORDS.items() if row & found and CLEAR not in found]
    return (
        terrains,
        lesser,
        [part for part, known in stems.items() if not known and any(map(str.isalpha, part))],
    )
