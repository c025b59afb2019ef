"""From the rows that a seat may see to the plain values that `rules` works on."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from django.db.models import Q

from movement_site.campaigns.access import Seat
from movement_site.roster.clocks import own_group
from movement_site.roster.models import Entry, Group, Item
from rules.calculators.calculator import Calculator, Switch, other_readings
from rules.calculators.ruleset import Ruleset
from rules.interface.system import System
from rules.loads import gear
from rules.loads.group_speed import GroupSpeed
from rules.loads.party import Bearer, Party
from rules.loads.stats import Kind


@dataclass(frozen=True)
class Roster:
    """What one seat may see of a campaign's roster, as rows and as the `Party` that `rules` works on."""

    seat: Seat
    entries: dict[int, Entry]  # in marching order
    groups: dict[int, Group]
    party: Party
    system: System  # the campaign's, unless this is the roster as it would be under other rules
    stacks: Sequence[gear.Stack]

    @cached_property
    def on_hand(self) -> dict[int, gear.Stack]:
        """The stacks that are neither set down nor inside something that is, by id, as they weigh."""
        return {stack.id: stack for stack in gear.on_hand(self.stacks)}

    @cached_property
    def food_figures(self) -> list[tuple[int, int, int]]:
        """The id, `food_days` and `eaten` of each item that is food. The first use makes one query."""
        food = self.seat.visible(Item).filter(food_days__gt=0).exclude(bearer=None)
        return list(food.values_list("pk", "food_days", "eaten"))

    @property
    def own_group(self) -> Group | None:
        """The group whose date the viewer sees."""
        return own_group(self.seat, self.groups.values(), self.entries.values())

    @cached_property
    def groups_with_members(self) -> list[Group]:
        return [group for pk, group in self.groups.items() if self.party.leaders(pk)]

    def group_speed(self, group_id: int | None) -> GroupSpeed | None:
        """Return a group's speed, or None if nobody is in it."""
        return GroupSpeed.of(self.party.leaders(group_id))

    @property
    def group_names(self) -> dict[str, str]:
        """Return the groups' names by id, as a form's choices."""
        return {str(group.pk): group.name for group in self.groups.values()}

    def calculators_for(self, entry: Entry) -> list[Calculator[Any, Any]]:
        """Return the calculators that an entry's stats can fill in."""
        return [
            calculator
            for slug in entry.stats.calculators()
            if (calculator := self.seat.system.calculator(slug))
        ]

    def other_speeds(self, entry_id: int) -> list[str]:
        """Return a note for each reading that would give an entry another speed."""
        return [
            switch.note(reading, ", ".join(speed))
            for switch, reading, other in other_readings(self.system.switches, self.system.ruleset)
            if (party := self._party_as_read([entry_id], other)) is not self.party
            and (speed := party.loaded_bearers[entry_id].speed) != self.party.loaded_bearers[entry_id].speed
        ]

    def read_otherwise(self, switches: Sequence[Switch]) -> Iterator[tuple[Switch, str, "Roster"]]:
        """Yield each reading that is not in force, with its switch and the roster as it would then be."""
        for switch, reading, other in other_readings(switches, self.system.ruleset):
            party = self._party_as_read(self.entries, other)
            yield switch, reading, replace(self, system=self.system.under(other), party=party)

    def _party_as_read(self, entry_ids: Iterable[int], other: Ruleset) -> Party:
        """Return the party under other readings: the very same object, unless they change these entries."""
        changed = {}
        for entry in map(self.entries.__getitem__, entry_ids):
            catalogue = entry.catalogue
            if catalogue.as_read(entry.type, other) != catalogue.as_read(entry.type, self.system.ruleset):
                outfit = replace(entry.outfit, catalogue=catalogue.under(other))
                changed[entry.pk] = replace(self.party.bearers[entry.pk], stats=outfit.stats, outfit=outfit)
        return Party((self.party.bearers | changed).values(), self.party.unit) if changed else self.party


def _cut_unseen_links(entry: Entry, entries: Container[int], groups: Container[int]) -> None:
    """Clear an entry's links to what the seat may not see, in memory only."""
    for link, seen in (("carried_by_id", entries), ("hitched_to_id", entries), ("group_id", groups)):
        if getattr(entry, link) not in seen:
            setattr(entry, link, None)


def load_roster(seat: Seat, *, of_groups: Collection[int | None] | None = None) -> Roster:
    """Return the roster that a seat may see, in three queries however large the campaign.

    With `of_groups`, it holds only the entries of the groups with those ids. None stands for no group.
    """
    rows = seat.visible(Entry)
    if of_groups is not None:
        rows = rows.filter(
            Q(group__in=of_groups) | Q(group=None) if None in of_groups else Q(group__in=of_groups)
        )
    entries = {entry.pk: entry for entry in rows}
    items = seat.visible(Item).order_by()
    items = items.exclude(bearer=None) if of_groups is None else items.filter(bearer__in=entries)
    # Items come as tuples: models would cost far more.
    stacks = sorted(map(gear.Stack._make, items.values_list(*gear.Stack._fields)))
    loads, own_stacks = gear.loads(stacks), gear.by_bearer(stacks)
    groups = {group.pk: group for group in seat.visible(Group)}
    bearers = []
    for entry in entries.values():
        entry.campaign, entry.stacks = seat.campaign, own_stacks.get(entry.pk, ())
        if not seat.is_gm:
            _cut_unseen_links(entry, entries, groups)
        if entry.group_id in groups:
            entry.group = groups[entry.group_id]
        bearers.append(
            Bearer(
                id=entry.pk,
                name=entry.name,
                kind=Kind(entry.kind),
                stats=entry.stats,
                gear=loads.get(entry.pk, Fraction(0)),
                carried_by=entry.carried_by_id,
                hitched_to=entry.hitched_to_id,
                group=entry.group_id,
                type=entry.type,
                outfit=entry.outfit,
            )
        )
    return Roster(seat, entries, groups, Party(bearers, seat.system.weight_unit), seat.system, stacks)
