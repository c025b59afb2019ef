"""The tokens on a grid: one for all who share a cell, with a short label that no other has."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import count, dropwhile
from typing import Any, NamedTuple

from rules.encounters.cells import CellShape
from rules.encounters.scene import Combatant, Scene
from rules.text import words

NUMBERED = re.compile(r"(.*\S)\s+(\d{1,3})", re.ASCII | re.DOTALL)
LETTERS = 3
# A word that many names open with, and so tells nobody apart.
TITLE = re.compile(
    "abbess|abbot|baron|baroness|big|brother|captain|corporal|count|countess|dame|de|doctor|dr|duchess|"
    "duke|father|frau|friar|herr|king|lady|lieutenant|little|lord|madam|master|miss|mistress|mother|mr|"
    "mrs|of|old|prince|princess|queen|saint|ser|sergeant|sir|sister|squire|st|the|van|von|young",
    re.IGNORECASE,
)
NOTES = {"out": "out of action", "unseen": "hidden"}


class TokenLabel(NamedTuple):
    """A few letters of a name, and under them any number. On two lines, they cannot be read as a cell."""

    letters: str
    number: str


class Token(NamedTuple):
    """Whoever is in one cell. It goes by the one who acts, or else by the one who moves the rest."""

    id: int
    cell: str
    x: int
    y: int
    label: TokenLabel
    side: str
    classes: str
    others: int  # the mounts and riders that are with them
    facing: int | None  # degrees clockwise from east
    about: str


def _abbreviations(name: str) -> Iterator[str]:
    """Yield ways to shorten a name, the plainest first. A title is left off, unless it is all there is."""
    parts = re.findall(r"[^\W\d_]+", name) or [name.strip()]
    parts = [*dropwhile(TITLE.fullmatch, parts)] or parts
    first, rest = parts[0][:1].upper(), "".join(parts)[1:].lower()
    yield (first + rest)[:LETTERS]
    if parts[1:]:
        yield first + parts[-1][: LETTERS - 1].capitalize()
    yield from (first + rest[:1] + letter for letter in rest[2:])


def token_labels(names: Iterable[str]) -> list[TokenLabel]:
    """Return a different label for each name. No label depends on a later name."""
    letters_of: dict[str, str] = {}
    labels: dict[TokenLabel, None] = {}
    for name in names:
        stem, number = found.groups() if (found := NUMBERED.fullmatch(name)) else (name, "")
        if stem not in letters_of:
            ways = list(_abbreviations(stem))
            letters_of[stem] = next((way for way in ways if way not in letters_of.values()), ways[0])
        label, spare = TokenLabel(letters_of[stem], number), count(2)
        while label in labels:
            label = label._replace(number=str(next(spare)))
        labels[label] = None
    return list(labels)


def lay_tokens(
    scene: Scene[Any],
    shape: CellShape,
    current: Combatant[Any] | None,
    ready: Collection[int],
    *,
    has_facing: bool,
) -> list[Token]:
    """Return a scene's tokens, the lowest first. `ready` has the ids of those who could be picked to act."""
    # The hidden come last, so that the GM and the players have the same labels for the rest.
    everyone = sorted(scene.combatants, key=lambda who: (who.hidden, who.id))
    labels = dict(zip((who.id for who in everyone), token_labels(who.name for who in everyone), strict=True))
    current_id = current.id if current else None
    cells = defaultdict(list)
    for who in everyone:
        cells[int(who.at), who.is_out].append(who)

    def token(cell: int, together: Sequence[Combatant[Any]]) -> Token:
        who = min(
            together, key=lambda who: (who.id != current_id, who.id not in ready, not scene.drives(who))
        )
        names = {one.own.bearer.id: one.name for one in (who, *together)}
        names |= {one.mover.bearer.id: one.mover.name for one in together}
        marks = {
            "current": who.id == current_id,
            "ready": who.id in ready,
            "out": who.is_out,
            "unseen": who.hidden,
        }
        notes = [who.side.value, *(note for mark, note in NOTES.items() if marks[mark])]
        heading = scene.driver_of(who).heading
        facing = None
        if has_facing and not who.is_out and heading in shape.directions:
            right, down = shape.offset(heading)
            facing = round(math.degrees(math.atan2(down, right)))
            notes.append(f"facing {shape.directions[heading]}")
        return Token(
            who.id,
            shape.name_of(cell),
            *shape.centre(cell),
            labels[who.id],
            who.side.value,
            " ".join(mark for mark, applies in marks.items() if applies),
            len(names) - 1,
            facing,
            f"{words.listed(list(names.values()))} ({', '.join(notes)})",
        )

    lowest_first = sorted(cells.items(), key=lambda pair: not pair[0][1])
    return [token(cell, together) for (cell, _), together in lowest_first]
