"""The geometry of the line. Lengths along it are percentages, so that text keeps its size at any width."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from rules.encounters.features import Feature, FeatureKind
from rules.encounters.places import RIGHT
from rules.encounters.scene import Combatant, Scene
from rules.text import words

MARGIN = 4
LANE = 21  # pixels
LETTER = 2.4  # of the width, on the narrowest screen
LEAST_ROOM = 21  # letters, which a label has even in the middle of the line
WIDE = 2  # a wide screen has at least so many times the letters of the narrowest
SHORTEST_LINE = 8
MAX_TICKS = 6
SLOPES = {FeatureKind.WALL: "↗ ", FeatureKind.DROP: "↘ "}


class Label(NamedTuple):
    """Text beside the line. It starts at `at`, or with `ends_there` it ends there."""

    text: str
    narrow: str  # as much of it as fits the narrowest screen
    wide: str  # and a wide one
    at: float
    y: int
    ends_there: bool


class Marker(NamedTuple):
    """The marker for one combatant, or for several who stand together."""

    label: Label
    classes: str
    faces_right: bool
    place: str


class Band(NamedTuple):
    """The stretch of the line that a feature covers."""

    label: Label
    classes: str
    left: float
    width: float


class Drawing(NamedTuple):
    """All that the template needs to draw the line."""

    tokens: Sequence[Marker]
    bands: Sequence[Band]
    ticks: Sequence[tuple[float, str]]
    line_y: int
    height: int


class _Lanes:
    """Gives each label the first lane in which it has room."""

    def __init__(self) -> None:
        self.taken: list[list[tuple[float, float]]] = []

    def place(self, name: str, at: float, after: str = "") -> Label:
        """Return a label that runs towards the far end of the line. Only its name is ever cut short."""
        room = max(int((max(at, 100 - at) - MARGIN) / LETTER), LEAST_ROOM)
        narrow, wide = (_short(name, max(letters - len(after), 6)) + after for letters in (room, WIDE * room))
        width, ends_there = len(narrow) * LETTER + MARGIN, at > 50
        start, end = (at - width, at + MARGIN / 2) if ends_there else (at - MARGIN / 2, at + width)
        free = (lane for lane in self.taken if all(end < left or right < start for left, right in lane))
        if (lane := next(free, None)) is None:
            self.taken.append(lane := [])
        lane.append((start, end))
        y = LANE * next(n for n, other in enumerate(self.taken) if other is lane)
        return Label(name + after, narrow, wide, at, y, ends_there)


def _short(text: str, room: int) -> str:
    return text if len(text) <= room else f"{text[: room - 1].rstrip()}…"


def _others(huddle: Sequence[Combatant[Any]]) -> str:
    """Return what follows the first name in the label for combatants who stand together."""
    return f" and {words.count(len(huddle) - 1, 'other')}" if huddle[1:] else ""


def _classes(first: str, **others: bool) -> str:
    """Return a CSS class, and those of the others that apply."""
    return " ".join([first, *(name for name, applies in others.items() if applies)])


def _step(length: Fraction) -> int:
    """Return the distance between ticks: the smallest round number that does not give too many."""
    sizes: Iterable[int] = (first * 10**power for power in range(7) for first in (1, 2, 5))
    return next(size for size in sizes if length / size <= MAX_TICKS)


def draw(scene: Scene[Any], current: Combatant[Any] | None) -> Drawing:
    """Lay out a scene's line, with the combatant whose turn it is marked."""
    marks = [who.at for who in scene.active]
    marks += [at for feature in scene.board.features for at in (feature.start, feature.end)]
    start = min(marks, default=Fraction(0))
    length = max(max(marks, default=start) - start, Fraction(SHORTEST_LINE))

    def across(at: Fraction | int) -> float:
        return round(MARGIN + float((at - start) / length) * (100 - 2 * MARGIN), 2)

    huddles = defaultdict(list)
    for who in scene.active:
        is_current = bool(current and who.id == current.id)
        classes = _classes(who.side, current=is_current, unseen=who.hidden)
        huddles[who.at, classes, who.heading == RIGHT].append(who)
    above, below = _Lanes(), _Lanes()
    tokens = [
        Marker(
            above.place(huddle[0].name, across(at), _others(huddle)),
            classes,
            faces_right,
            scene.board.name_of(at),
        )
        for (at, classes, faces_right), huddle in huddles.items()
    ]
    line_y = LANE * max(len(above.taken), 1) + 8

    def band(feature: Feature) -> Band:
        left, right = across(feature.start), across(feature.end)
        text = SLOPES.get(feature.kind, "") + (feature.name or feature.kind.label)
        label = below.place(text, round((left + right) / 2, 2))
        classes = _classes(feature.kind, unseen=feature.hidden)
        return Band(label._replace(y=line_y + 42 + label.y), classes, left, max(round(right - left, 2), 0.7))

    # The long ones first, so that nothing is drawn over a door.
    bands = [*map(band, sorted(scene.board.features, key=lambda feature: -feature.length))]
    step = _step(length)
    ticks = range(math.ceil(start / step) * step, math.floor(start + length) + 1, step)
    return Drawing(
        [token._replace(label=token.label._replace(y=line_y - 16 - token.label.y)) for token in tokens],
        bands,
        [(across(at), words.number(at)) for at in ticks],
        line_y,
        line_y + 32 + LANE * len(below.taken),
    )
