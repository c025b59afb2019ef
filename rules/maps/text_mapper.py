"""Text Mapper files. Only hexes, labels and paths are read: nothing in a file is fetched or rendered."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from rules.maps.chunks import MAX_CHUNKS, TOO_SCATTERED, by_square
from rules.maps.geometry import FURTHEST, Hex, column_row, hex_at, hex_number, through
from rules.maps.hexmap import (
    CLEAR,
    LONGEST_LABEL,
    MAX_HEXES,
    MAX_PATH_HEXES,
    MAX_PATHS,
    PATHS,
    TOO_MANY_HEXES,
    TOO_MANY_PATHS,
    HexMap,
    Path,
)
from rules.maps.terrain_table import USUAL_NAMES, within_sentence
from rules.maps.vocabulary import Vocabulary, write_terrain
from rules.text.files import Unreadable, refuse_house_rules
from rules.text.words import listed, number

POINT = re.compile(r"(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?|(-?\d\d)(-?\d\d)(\d\d)?", re.ASCII)
# A label, raw SVG, a comment, or a word.
TOKEN = re.compile(r"""["“„]([^"“”]*)["“”]?|<.*|#.*|([^\s"“”„<#]+)""")
STYLING = re.compile(
    r"[#<]|(include|option|other|text|label|glow|license|url) |\S+ (attributes|path|lib|xml) "
)
OTHER_GEOMETRY = re.compile(r"option\s+(horizontal|swap-even-odd)\b", re.IGNORECASE)
MAX_NAMED = 12  # in one warning


class ImportedMap(NamedTuple):
    """A map read from a file, with warnings about what was left out."""

    hex_map: HexMap
    warnings: Sequence[str]

    def as_json(self) -> dict[str, object]:
        def key(place: Hex) -> str:
            return ",".join(map(str, column_row(place)))

        return {
            "terrain": {key(place): terrain for place, terrain in self.hex_map.terrain.items()},
            "labels": {key(place): label for place, label in self.hex_map.labels.items()},
            "paths": [{"kind": path.kind, "hexes": [*map(key, path.hexes)]} for path in self.hex_map.paths],
            "warnings": list(self.warnings),
        }


def is_map(text: str) -> bool:
    """Return whether, styling aside, at least half of a text's lines begin with a hex or a path."""
    lines = [line.split() for line in text.split("\n") if line.strip() and not STYLING.match(line.lstrip())]
    return bool(lines) and 2 * sum(bool(_points(words[0])) for words in lines) >= len(lines)


def read(text: str, terrains: Mapping[str, str] = USUAL_NAMES) -> ImportedMap:
    """Return the map that a Text Mapper file describes, in the terrains of these names. Raises Unreadable."""
    refuse_house_rules(text)
    reader = _Reader()
    for line_number, line in enumerate(text.split("\n"), 1):
        try:
            reader.take(line.strip(), line_number)
        except Unreadable as cause:
            raise Unreadable(f"Line {line_number}: {cause}") from None
    return reader.finish(Vocabulary(terrains))


def _points(text: str) -> list[tuple[int, int, int]]:
    """Return each waypoint's column, row and level; nothing unless that is all that the text holds."""
    points, at = [], 0
    while found := POINT.match(text, at):
        column, row, level = found.groups()[:3] if found[1] else found.groups()[3:]
        points.append((int(column), int(row), int(level or 0)))
        if found.end() == len(text):
            return points
        at = found.end() + 1
        if text[at - 1] not in "-–":  # word processors lengthen a hyphen
            break
    return []


@dataclass
class _Reader:
    """The hexes, paths and warnings gathered so far, as a file is read line by line."""

    words: dict[Hex, list[str]] = field(default_factory=dict)
    labels: dict[Hex, str] = field(default_factory=dict)
    paths: list[Path] = field(default_factory=list)
    path_hexes: int = 0
    noted: dict[str, dict[str, None]] = field(default_factory=dict)  # each warning, and what it names

    def note(self, warning: str, name: object) -> None:
        self.noted.setdefault(warning, {})[str(name)[:30]] = None

    def take(self, line: str, line_number: int) -> None:
        if option := OTHER_GEOMETRY.match(line):
            raise Unreadable(
                f"“option {option[1]}” lays the hexes out another way. "
                "Only flat tops, with even columns lower, can be read."
            )
        head, rest = [*line.split(maxsplit=1), "", ""][:2]
        if not (points := _points(head)):
            if re.match(r"-?\d", head):
                self.note("These lines begin with neither a hex nor a path, and were skipped", line_number)
            return
        if any(max(abs(column), abs(row)) > FURTHEST for column, row, _ in points):
            raise Unreadable(f"columns and rows go no further than {number(FURTHEST)}.")
        if levels := [level for *_, level in points if level]:
            self.note("Only level 0 is read. These levels were left out", levels[0])
            return
        tokens = TOKEN.findall(rest)
        words = [word.lower() for _, word in tokens if word]
        label = next((" ".join(label.split()) for label, _ in tokens if label.strip()), "")
        if len(label) > LONGEST_LABEL:
            self.note(f"Labels were cut to {LONGEST_LABEL} characters on these lines", line_number)
        hexes = [hex_at(column, row) for column, row, _ in points]
        (self._take_path if hexes[1:] else self._take_hex)(hexes, words, label[:LONGEST_LABEL].rstrip())

    def _take_hex(self, hexes: Sequence[Hex], words: Sequence[str], label: str) -> None:
        self.words.setdefault(hexes[0], []).extend(words)
        if label:
            self.labels[hexes[0]] = label
        if len(self.words) > MAX_HEXES:
            raise Unreadable(TOO_MANY_HEXES.lower())

    def _take_path(self, waypoints: Sequence[Hex], words: Sequence[str], label: str) -> None:
        if (kind := words[0] if words else "no kind") not in PATHS:
            self.note("Only roads, trails and rivers are read. These paths were left out", kind)
            return
        hexes = list(islice(through(waypoints), MAX_PATH_HEXES + 1))
        self.path_hexes += len(hexes)
        if self.path_hexes > MAX_PATH_HEXES or len(self.paths) == MAX_PATHS:
            raise Unreadable(TOO_MANY_PATHS.lower())
        if hexes[1:]:
            self.paths.append(Path(kind, hexes, label))

    def finish(self, vocabulary: Vocabulary) -> ImportedMap:
        if not self.words:
            levels = " on level 0" if any("level 0" in warning for warning in self.noted) else ""
            raise Unreadable(f"The file has no hexes{levels}. A hex is a line such as: 0203 forest")
        if len(by_square(self.words)) > MAX_CHUNKS:
            raise Unreadable(TOO_SCATTERED)
        terrain, strange, replaced = {}, dict[str, None](), Counter[tuple[str, str]]()
        for place, words in self.words.items():
            terrain[place], unknown, lacking = vocabulary.read(words)
            if lacking:
                replaced[lacking, terrain[place]] += 1
            strange.update(dict.fromkeys(word[:30] for word in unknown))
        warnings = [f"{text}: {listed(list(names), MAX_NAMED)}." for text, names in self.noted.items()]
        names = {key: within_sentence(name) for key, name in {**USUAL_NAMES, **vocabulary.names}.items()}
        for (lacking, used), count in replaced.items():
            hexes = "1 hex" if count == 1 else f"{number(count)} hexes"
            warnings.append(
                f"This campaign has no {names[lacking]}, so {names[used]} took its place in {hexes}."
            )
        if strange:
            quoted = listed(sorted(strange), 5 * MAX_NAMED)
            warnings.append(
                f"These words were not understood: {quoted}. A hex with no terrain is {names[CLEAR]}."
            )
        return ImportedMap(HexMap(terrain, self.labels, self.paths), warnings)


def write(hex_map: HexMap, heading: str) -> str:
    """Return a map as a Text Mapper file."""
    lines = [f"# {' '.join(heading.split())}"]
    for place, terrain in sorted(hex_map.terrain.items()):
        lines.append(f"{hex_number(place)} {write_terrain(terrain)}{_quoted(hex_map.labels.get(place, ''))}")
    for path in hex_map.paths:
        lines.append(f"{'-'.join(map(hex_number, path.hexes))} {path.kind}{_quoted(path.name)}")
    return "\n".join([*lines, "include gnomeyland.txt", ""])


def _quoted(label: str) -> str:
    """Return a label as it ends a line. The format cannot hold a double quote inside one."""
    return ' "{}"'.format(re.sub('["“”]', "'", label)) if label else ""
