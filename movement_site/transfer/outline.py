"""A roster that has been read, in words, for its sender to check."""

from collections.abc import Sequence
from typing import NamedTuple

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Entry
from movement_site.roster.operations.items import described
from movement_site.roster.operations.placing import borne_how
from rules.gear import State, from_thousandths
from rules.party import Standing
from rules.sheets import loads
from rules.sheets.records import EntryRecord, ItemRecord, Reading


class Line(NamedTuple):
    entry: EntryRecord
    standing: Standing
    facts: str
    items: list[tuple[str, str, str]]  # what, where, and its weight


def outline(seat: Seat, reading: Reading, namesakes: Sequence[Entry | None]) -> list[Line]:
    def item_line(entry: EntryRecord, item: ItemRecord) -> tuple[str, str, str]:
        where = [
            "" if item.state is State.CARRIED else item.state.value,
            item.place and f"at {item.place}",
            "" if item.inside is None else f"in {entry.items[item.inside].name}",
        ]
        weight = seat.system.weighed(from_thousandths(item.quantity * item.weight))
        return described(item.name, item.quantity), " ".join(filter(None, where)), weight

    standings = loads.standings(reading, seat.system, seat.campaign.readings)
    return [
        Line(
            entry,
            standing,
            _facts(seat, reading, entry, namesake),
            [item_line(entry, item) for item in entry.items],
        )
        for entry, standing, namesake in zip(reading.entries, standings, namesakes, strict=True)
    ]


def _facts(seat: Seat, reading: Reading, entry: EntryRecord, namesake: Entry | None) -> str:
    facts = [seat.system.catalogues[entry.kind].labels.get(entry.type, f"Made-up {entry.kind}")]
    if entry.parent is not None:
        parent = reading.entries[entry.parent]
        facts.append(f"{'hitched to' if entry.carried_by is None else borne_how(parent.kind)} {parent.name}")
    if entry.group is not None:
        facts.append(f"with {reading.groups[entry.group].name}")
    return " · ".join([*facts, *["hidden"] * entry.hidden, *["on the roster already"] * bool(namesake)])
