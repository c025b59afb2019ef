"""Who rides or pulls what, as a text says it: “ridden by Grimna”, “pulls the cart”."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.importing.names import quoted, stems
from rules.interface.records import EntryRecord, RosterRecord
from rules.interface.system import System
from rules.loads.stats import Kind

_SEATING = re.compile(
    r"(?:(?P<below>(?i:ridden by|driven by|rider(?=:)|pulls|pulling|hitched to))"
    r"|(?i:rides(?: on| in)?|mounted on|pulled by|drawn by)|riding(?= (?:an? |the |[A-Z])))"
    r":? (?P<other>[^\W\d].{0,80})"
)
_ARTICLES = frozenset(stems("a an the his her their named called"))


class Seating(NamedTuple):
    """Some words that put an entry on, or in harness to, another."""

    written: str
    other: str  # the words for the other entry
    is_harness: bool
    is_ridden: bool  # the entry carries the other, and not the other way round

    @property
    def is_a_rider(self) -> bool:
        return not (self.is_harness or self.is_ridden)


def seating_in(text: str) -> Seating | None:
    if not (found := _SEATING.fullmatch(text)):
        return None
    is_harness = text.lower().startswith(("pull", "hitched", "drawn"))
    return Seating(text, found["other"], is_harness, bool(found["below"]) and not is_harness)


def seat(at: int, seating: Seating, roster: RosterRecord, system: System) -> None:
    """Link the entry at some place to those that the words name, or warn that it was not done."""
    entries = roster.entries
    for words in re.split(r" (?:and|&) ", seating.other):
        others = _named(words, at, entries, system)
        if len(others) != 1 or not _link(at, others[0], seating, entries):
            roster.warnings.append(
                f"{entries[at].name}: {quoted(seating.written)} was left out, as it is not clear "
                f"which entry of this text {quoted(words)} can be. Arrange it on the roster after saving."
            )


def _named(words: str, at: int, entries: Sequence[EntryRecord], system: System) -> list[int]:
    """Return the places of the other entries that some words fit. A whole name is better than a part."""
    said = set(stems(words)) - _ARTICLES
    names = {place: set(stems(entry.name)) for place, entry in enumerate(entries) if place != at}
    if whole := [place for place, name in names.items() if name == said]:
        return whole
    is_described = re.search(r'["“]| (?:named|called) ', words)  # “a grey mare called Ash”
    fitting = []
    for place, name in names.items():
        entry = entries[place]
        label = system.catalogues[entry.kind].labels.get(entry.type, "")
        is_theirs = entry.name.startswith(f"{entries[at].name}’s ")
        if said and (said <= name.union(stems(label)) or (is_described and name <= said)):
            if is_theirs:
                return [place]
            is_of_its_owner = "’s " in entry.name and said.isdisjoint(stems(label))
            fitting += [] if is_of_its_owner else [place]
    return fitting


def _link(at: int, other: int, seating: Seating, entries: Sequence[EntryRecord]) -> bool:
    """Seat a rider or hitch an animal, and return True, unless the two cannot go together."""
    if seating.is_harness:
        animal, vehicle = (at, other) if entries[at].kind is Kind.MOUNT else (other, at)
        is_a_team = (entries[animal].kind, entries[vehicle].kind) == (Kind.MOUNT, Kind.VEHICLE)
        if not is_a_team or entries[animal].hitched_to not in (None, vehicle):
            return False
        entries[animal].hitched_to = vehicle
        return True
    rider, mount = (other, at) if seating.is_ridden else (at, other)
    can_ride = entries[rider].kind is Kind.CHARACTER and entries[mount].kind is not Kind.CHARACTER
    if not can_ride or entries[rider].carried_by not in (None, mount):
        return False
    entries[rider].carried_by = mount
    return True
