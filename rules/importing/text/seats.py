"""Who rides or pulls what, as a text says it: “ridden by Grimna”, “pulls the cart”."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.importing.names import quoted, stems
from rules.interface.records import EntryRecord, RosterRecord
from rules.interface.system import System
from rules.loads.stats import Kind
from rules.text.spelt_numbers import leading_count

_SEATING = re.compile(
    r"(?:(?P<below>(?i:ridden by|driven by|rider(?=:)|pulls|pulling|hitched to))"
    r"|(?i:rides(?: on| in)?|mounted on|pulled by|drawn by)|riding(?= (?:an? |the |[A-Z])))"
    r":? (?P<other>(?:\d\d? )?[^\W\d].{0,80})"
)
_BEFORE_A_SEATING = re.compile(r" (?=(?:pulled|drawn|ridden|driven) by |pulling |hitched to )")
# Among gear, “drawn by” is said of a map and “mounted on” of a gem, more often than of a cart or a rider.
_AMONG_GEAR = re.compile(r"[,;.] (?!drawn|mounted on an? )([^,;.()]{1,100})(?:\.$|(?=[,;.]|$))")
_ARTICLES = frozenset(stems("a an the his her their named called"))


class Seating(NamedTuple):
    """Some words that put an entry on, or in harness to, another."""

    written: str
    other: str  # the words for the other entry
    is_harness: bool
    names_a_mount: bool  # the other carries or pulls the entry, and not the other way round
    vehicle: str = ""  # the words for the entry, if it is among a sheet's gear

    @property
    def others(self) -> list[str]:
        return re.split(r" (?:and|&) ", self.other)


def seating_in(text: str) -> Seating | None:
    if not (found := _SEATING.fullmatch(text)):
        return None
    is_harness = text.lower().startswith(("pull", "hitched", "drawn"))
    return Seating(text, found["other"], is_harness, not found["below"])


def split_at_seating(text: str) -> list[str]:
    """Return the two halves of “Cart pulled by a mule”, or none."""
    halves = _BEFORE_A_SEATING.split(text, maxsplit=1)
    return halves if halves[1:] else []


def without_seatings(gear: str) -> tuple[str, list[Seating]]:
    """Return “plate, rides Thunder, shield” as “plate, shield”, and what was taken out."""
    seatings = []

    def kept(clause: re.Match[str]) -> str:
        seating = seating_in(clause[1])
        if not seating or gear.count("(", 0, clause.start()) > gear.count(")", 0, clause.start()):
            return clause[0]
        seatings.append(seating)
        return ""

    return _AMONG_GEAR.sub(kept, gear), seatings


def counted(words: str) -> tuple[int, str]:
    """Return the count and the rest of “2 mules” or “a pair of oxen”. With no count, it is 1."""
    first, _, rest = words.partition(" ")
    return leading_count(words) or ((int(first), rest) if first.isdecimal() else (1, words))


def seat(own: Sequence[int], seating: Seating, roster: RosterRecord, system: System) -> None:
    """Link an entry to those that the words name, or warn that it was not done.

    `own` has the places of the entries of one sheet, beginning with the one that the sheet is about.
    """
    entries = roster.entries
    vehicles = _named(seating.vehicle, own, entries, system)
    pulled = {entries[place].hitched_to for place in own}
    at = next((place for place in vehicles if place not in pulled), own[0])
    for words in seating.others:
        count, name = counted(words)
        unhitched = [place for place in own if place != at and entries[place].hitched_to is None]
        anyone = [place for place in range(len(entries)) if place != at]
        others = _named(name, unhitched, entries, system)[:count] or _named(name, anyone, entries, system)
        if len(others) != count or not all(_link(at, other, seating, entries) for other in others):
            roster.warnings.append(
                f"{entries[at].name}: {quoted(seating.written)} was left out, as it is not clear "
                f"which entry of this text {quoted(words)} can be. Arrange it on the roster after saving."
            )


def _named(words: str, places: Sequence[int], entries: Sequence[EntryRecord], system: System) -> list[int]:
    """Return those of some places whose entries the words fit. A whole name is better than a part."""
    said = set(stems(words)) - _ARTICLES
    names = {place: set(stems(entries[place].name)) for place in places}
    if whole := [place for place, name in names.items() if name == said]:
        return whole
    is_described = re.search(r'["“]| (?:named|called|the) ', words)  # “a grey mare called Ash”
    fitting = []
    for place, name in names.items():
        entry = entries[place]
        label = stems(system.catalogues[entry.kind].labels.get(entry.type, ""))
        is_of_its_owner = "’s " in entry.name and said.isdisjoint(label)
        if said and (said <= name.union(label) or (is_described and name <= said)) and not is_of_its_owner:
            fitting.append(place)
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
    rider, mount = (at, other) if seating.names_a_mount else (other, at)
    can_ride = entries[rider].kind is Kind.CHARACTER and entries[mount].kind is not Kind.CHARACTER
    if not can_ride or entries[rider].carried_by not in (None, mount):
        return False
    entries[rider].carried_by = mount
    return True
