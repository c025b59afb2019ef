"""A player's own page: each of their characters and animals, and what dropping a pack would do for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Group, Item
from movement_site.roster.outline import Line, Outline
from movement_site.ui.fields import as_text
from rules import gear
from rules.calculator import Calculator
from rules.gear import State
from rules.march import March

PACK = "pack"  # among a button's ids, the pack that is a figure in the entry's stats


class Shedding(NamedTuple):
    label: str
    ids: str
    gain: str


@dataclass(frozen=True)
class Card:
    entry: Entry
    line: Line
    group: Group | None
    march: March | None
    sheddings: Sequence[Shedding]
    dropped: Sequence[Item]
    calculators: Sequence[Calculator[Any, Any]]

    @property
    def dropped_ids(self) -> str:
        return as_text([PACK, *(item.pk for item in self.dropped)])


def cards(roster: Roster) -> list[Card]:
    own = [entry for entry in roster.entries.values() if entry.owner_id == roster.seat.user.pk]
    lines = {line.key: line for line in Outline(roster).lines}
    things = list(roster.seat.visible(Item).filter(bearer__in=own, inside=None))
    found = []
    for entry in sorted(own, key=lambda each: each.kind):
        held = [item for item in things if item.bearer_id == entry.pk]
        group = roster.groups.get(entry.group_id or 0)
        found.append(
            Card(
                entry,
                lines[f"entry-{entry.pk}"],
                group,
                roster.march(group.pk) if group else None,
                _sheddings(roster, entry, [item for item in held if item.state == State.CARRIED]),
                [item for item in held if item.state == State.DROPPED],
                roster.calculators_for(entry),
            )
        )
    return found


def _sheddings(roster: Roster, entry: Entry, carried: Sequence[Item]) -> list[Shedding]:
    standing, figures = roster.party.standings[entry.pk], entry.stats.dropping_pack()

    def weight_of(ids: Sequence[int]) -> Fraction:
        left = gear.loads([each for each in roster.stacks if each.bearer == entry.pk and each.id not in ids])
        return standing.bearer.gear - left.get(entry.pk, 0)

    choices = [(f"Drop {item}", [item.pk]) for item in carried if item.is_container]
    if figures and not choices:
        choices.append(("Drop the pack", []))
    pack = max((ids for _, ids in choices), key=weight_of, default=[])
    everything = [item.pk for item in carried]
    if everything != pack:
        choices.append(("Drop all but what is worn or kept", everything))
    found = []
    for label, ids in choices:
        shed, with_pack = weight_of(ids), bool(figures) and ids in (pack, everything)
        mobility = entry.stats.model_copy(update=figures).mobility([]) if with_pack else standing.mobility
        rate = mobility.bands.at(standing.load - shed)
        if rate > standing.rate or not ids:
            gain = entry.stats.speed(rate).headline
        else:
            gain = f"{standing.weighed(shed)} lighter"
        found.append(Shedding(label, as_text([PACK, *ids] if with_pack else ids), gain))
    return found
