"""Text Mapper files. Only hexes, labels, notes and paths are read: nothing is fetched or rendered."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from rules.maps.chunks import MAX_CHUNKS, TOO_SCATTERED, by_square
from rules.maps.geometry import FURTHEST, Hex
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
from rules.maps.imported import LONGEST_NOTE, ImportedMap
from rules.maps.layout import HORIZONTAL, SWAPPED, Layout
from rules.maps.terrain_table import USUAL_NAMES
from rules.maps.vocabulary import TerrainTally, Vocabulary, write_terrain
from rules.text.files import Unreadable, refuse_house_rules
from rules.text.words import listed, number

POINT = re.compile(r"(-?\d{2,9})\.(-?\d{2,9})(?:\.(\d{2,9}))?|(-?\d\d)(-?\d\d)(\d\d)?", re.ASCII)
# A label or an attribute, raw SVG, a comment, or a word.
TOKEN = re.compile(r"""(?:(\w{1,30})=)?["“„]([^"“”]*)["“”]?|<.*|#.*|([^\s"“”„<#]+)""")
LINK = re.compile(r"\[\[([^\[\]]*)\]\]")
ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"} | {
    sign: f"&#{ord(sign)};" for sign in "|[“”„\n"
}
ESCAPES, UNESCAPES = str.maketrans(ENTITIES), {entity: sign for sign, entity in ENTITIES.items()}
ESCAPED = re.compile("|".join(UNESCAPES))
# What we write, and gnomeyland.txt does not define.
STYLES = {
    "road": ['road path attributes stroke="#8a5a2b" stroke-width="8" fill="none"'],
    "jungle": [
        'jungle path attributes stroke="#b7c18c" stroke-width="5" fill="none"',
        "jungle path M0,35 V-15 M-35,-5 Q-20,-35 0,-15 Q20,-35 35,-5 M-22,-40 Q-5,-38 0,-15 Q5,-38 22,-40",
    ],
    "broken": [
        'rock attributes fill="#c9b79c"',
        'badland path attributes stroke="black" stroke-width="4" fill="none"',
        "badland path M-50,15 l15,-30 h20 l10,30 M5,25 l12,-35 h18 l12,35",
    ],
}
STYLING = re.compile(
    r"[#<]|(include|option|other|text|label|glow|license|url) |\S+ (attributes|path|lib|xml) "
)
LAYOUT_OPTION = re.compile(rf"^[ \t]*option[ \t]+({HORIZONTAL}|{SWAPPED})\b", re.IGNORECASE | re.MULTILINE)
# A row of a hex key, whose name would be taken for words of terrain.
KEY_ROW = re.compile(r'[^\t"“]*\t[^\t"“]*\t[^\t"“#<]*[A-Z]')
MAX_NAMED = 12  # in one warning


def is_map(text: str) -> bool:
    """Return whether, styling aside, at least half of a text's lines begin with a hex or a path."""
    lines = [line.split() for line in text.split("\n") if line.strip() and not STYLING.match(line.lstrip())]
    return bool(lines) and 2 * sum(bool(_points(words[0])) for words in lines) >= len(lines)


def read(text: str, terrains: Mapping[str, str] = USUAL_NAMES, first_line: int = 1) -> ImportedMap:
    """Return the map that a Text Mapper file describes, in the terrains of these names. Raises Unreadable."""
    refuse_house_rules(text)
    options = {option.lower() for option in LAYOUT_OPTION.findall(text)}
    reader = _Reader(Layout(is_pointy=HORIZONTAL in options, is_swapped=SWAPPED in options))
    for line_number, line in enumerate(text.split("\n"), first_line):
        try:
            reader.take(line.strip(), line_number)
        except Unreadable as cause:
            raise Unreadable(f"Line {line_number}: {cause}") from None
    return reader.finish(Vocabulary(terrains))


def shown_label(label: str) -> str:
    """Return what Obsidian shows of a label that may be a link: "Oakby" of "Places/Oakby|Oakby"."""
    label = LINK.sub(lambda link: link[1].rpartition("|")[2], label)
    target, _, shown = label.rpartition("|")
    return " ".join((shown.strip() or target.rstrip("\\")).split())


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

    layout: Layout
    words: dict[Hex, list[str]] = field(default_factory=dict)
    notes: dict[Hex, str] = field(default_factory=dict)
    labels: dict[Hex, str] = field(default_factory=dict)
    paths: list[Path] = field(default_factory=list)
    path_hexes: int = 0
    noted: dict[str, dict[str, None]] = field(default_factory=dict)  # each warning, and what it names

    def note(self, warning: str, name: object) -> None:
        self.noted.setdefault(warning, {})[str(name)[:30]] = None

    def take(self, line: str, line_number: int) -> None:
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
        if KEY_ROW.match(line):
            raise Unreadable(
                "this looks like a hex key. Give it a first row such as: Hex, Terrain, Name, Notes"
            )
        tokens = TOKEN.findall(rest)
        words = [word.lower() for *_, word in tokens if word]
        quoted = {tag.lower(): text for tag, text, _ in reversed(tokens) if text.strip()}
        label = " ".join(_unescaped(shown_label(quoted.get("name") or quoted.get("", ""))).split())
        if len(label) > LONGEST_LABEL:
            self.note(f"Labels were cut to {LONGEST_LABEL} characters on these lines", line_number)
        for tag in sorted(quoted.keys() - {"", "name", "note"}):
            self.note("Only the attributes name and note are read. These were left out", tag)
        label, hexes = label[:LONGEST_LABEL].rstrip(), [self.layout.hex_at(*point[:2]) for point in points]
        if hexes[1:]:
            self._take_path(hexes, words, label)
        else:
            self._take_hex(hexes[0], words, label, _unescaped(quoted.get("note", "")).strip())

    def _take_hex(self, place: Hex, words: Sequence[str], label: str, note: str) -> None:
        self.words.setdefault(place, []).extend(words)
        if label:
            self.labels[place] = label
        if note:
            self.notes[place] = f"{self.notes[place]}\n{note}" if place in self.notes else note
            if len(self.notes[place]) > LONGEST_NOTE:
                raise Unreadable(f"a note may have at most {number(LONGEST_NOTE)} characters.")
        if len(self.words) > MAX_HEXES:
            raise Unreadable(TOO_MANY_HEXES.lower())

    def _take_path(self, waypoints: Sequence[Hex], words: Sequence[str], label: str) -> None:
        if (kind := words[0] if words else "no kind") not in PATHS:
            self.note("Only roads, trails and rivers are read. These paths were left out", kind)
            return
        hexes = list(islice(self.layout.through(waypoints), MAX_PATH_HEXES + 1))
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
        tally = TerrainTally(vocabulary)
        terrain = {place: tally.read(words) or CLEAR for place, words in self.words.items()}
        warnings = [f"{text}: {listed(list(names), MAX_NAMED)}." for text, names in self.noted.items()]
        hex_map = HexMap(terrain, self.labels, self.paths, self.layout)
        return ImportedMap(hex_map, [*warnings, *tally.warnings()], self.notes)


def write(
    hex_map: HexMap, heading: str, colours: Mapping[str, str] = {}, notes: Mapping[Hex, str] = {}
) -> str:
    """Return a map as a Text Mapper file. `colours` are for the campaign's own terrains, by key."""
    layout = hex_map.layout
    lines = [f"# {' '.join(heading.split())}", *(f"option {option}" for option in layout.options)]
    for place in sorted(hex_map.terrain, key=layout.column_row):
        words, label = write_terrain(hex_map.terrain[place]), _quoted(hex_map.labels.get(place, ""))
        note = f' note="{_escaped(notes[place])}"' if place in notes else ""
        lines.append(f"{layout.number(place)} {words}{label}{note}")
    for path in hex_map.paths:
        lines.append(f"{_waypoints(layout, path.hexes)} {path.kind}{_quoted(path.name)}")
    lines.append("include gnomeyland.txt")
    for key in sorted({*hex_map.terrain.values(), *(path.kind for path in hex_map.paths)}):
        if key in colours and key not in USUAL_NAMES:
            lines.append(f'{key} attributes fill="{colours[key]}"')
        lines += STYLES.get(key, ())
    return "\n".join([*lines, ""])


def _waypoints(layout: Layout, hexes: Sequence[Hex]) -> str:
    """Return a path's hexes. Text Mapper reads them only if all are short, or all have a full stop."""
    numbers = [*map(layout.number, hexes)]
    if any("." in number for number in numbers):
        pairs = map(layout.column_row, hexes)
        numbers = [".".join(f"{part:03}" if part < 0 else f"{part:02}" for part in pair) for pair in pairs]
    return "-".join(numbers)


def _quoted(label: str) -> str:
    """Return a label as it follows a hex's words."""
    return f' "{_escaped(label)}"' if label else ""


def _escaped(text: str) -> str:
    """Return text as it can stand between quotation marks. Text Mapper puts it into SVG as it is."""
    return text.translate(ESCAPES)


def _unescaped(text: str) -> str:
    return ESCAPED.sub(lambda found: UNESCAPES[found[0]], text)
