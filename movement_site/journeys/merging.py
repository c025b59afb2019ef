"""The three-way merge of a plan: what its form started from, what was sent, and what is saved now.

It is pure, and knows a plan only as text in boxes.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple


@dataclass(frozen=True)
class Part:
    """A journey, a leg or a stop: the text of each box, and in order the rows that it holds, by key."""

    boxes: Mapping[str, str] = field(default_factory=dict)
    rows: Mapping[str, "Part"] = field(default_factory=dict)

    def says_the_same(self, other: "Part") -> bool:
        """Return whether two parts are equal, the order of their rows included."""
        return (
            self.boxes == other.boxes
            and list(self.rows) == list(other.rows)
            and all(row.says_the_same(other.rows[key]) for key, row in self.rows.items())
        )

    def is_within(self, other: "Part") -> bool:
        """Return whether another part has the same rows, and the same text in each of this one's boxes."""
        return (
            all(text == other.boxes.get(name, "") for name, text in self.boxes.items())
            and list(self.rows) == list(other.rows)
            and all(row.is_within(other.rows[key]) for key, row in self.rows.items())
        )


class Clash(Enum):
    """What two people disagree about."""

    BOX = auto()  # both changed it
    ORDER = auto()  # both reordered a part's rows
    THEY_REMOVED = auto()  # a row that the sender changed
    SENDER_REMOVED = auto()  # a row that they changed


class Conflict(NamedTuple):
    """One thing that the sender and someone else changed differently."""

    clash: Clash
    path: tuple[str, ...]  # the keys that lead to the part
    box: str = ""


class Merge(NamedTuple):
    """The sender's changes, made to what is saved now."""

    merged: Part  # where there is a conflict, it has the sender's version
    start: Part  # for the next merge: what is saved, but the old start wherever there is a conflict
    conflicts: Sequence[Conflict]


def merge(start: Part, sent: Part, saved: Part, path: tuple[str, ...] = ()) -> Merge:
    """Return `saved` with the changes that the sender made to `start`."""
    boxes, starts, conflicts = dict(saved.boxes), dict(saved.boxes), []
    for name, text in sent.boxes.items():
        was = start.boxes.get(name)
        if text == was:
            continue
        boxes[name] = text
        if saved.boxes.get(name) not in (was, text, None):
            conflicts.append(Conflict(Clash.BOX, path, name))
            del starts[name]
            if was is not None:
                starts[name] = was

    rows, row_starts = {}, {}
    for key in {**sent.rows, **saved.rows}:
        row, row_start, found = _merge_row(
            start.rows.get(key), sent.rows.get(key), saved.rows.get(key), (*path, key)
        )
        conflicts += found
        if row is not None:
            rows[key] = row
        if row_start is not None:
            row_starts[key] = row_start

    shared = start.rows.keys() & sent.rows.keys() & saved.rows.keys()
    first, yours, theirs = ([key for key in part.rows if key in shared] for part in (start, sent, saved))
    merged = _in_order(rows, saved, sent) if yours == first else _in_order(rows, sent, saved)
    if yours != first and theirs not in (first, yours):
        conflicts.append(Conflict(Clash.ORDER, path))
        row_starts = _in_order(row_starts, start, saved)
    else:
        row_starts = _in_order(row_starts, saved, sent)
    return Merge(Part(boxes, merged), Part(starts, row_starts), conflicts)


def _merge_row(
    start: Part | None, sent: Part | None, saved: Part | None, path: tuple[str, ...]
) -> tuple[Part | None, Part | None, Sequence[Conflict]]:
    """Return what `merge` does, for a row that some of the three may lack. None is no row."""
    if sent is not None and saved is not None:
        return merge(start or Part(), sent, saved, path)
    if start is None:
        return sent or saved, saved, []  # one of the two added it
    remaining = sent or saved
    if remaining is None or remaining.says_the_same(start):
        return None, saved, []
    return sent, start, [Conflict(Clash.THEY_REMOVED if sent else Clash.SENDER_REMOVED, path)]


def _in_order(rows: Mapping[str, Part], leading: Part, other: Part) -> dict[str, Part]:
    """Return rows in the order of `leading`. One that only `other` has follows the row that it does there."""
    order = list(leading.rows)
    place = 0
    for key in other.rows:
        if key not in order:
            order.insert(place, key)
        place = order.index(key) + 1
    return {key: rows[key] for key in order if key in rows}
