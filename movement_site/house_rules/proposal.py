"""A change of rules that is not yet saved: what differs, who changes speed, and what is to be settled."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

from django.forms import BoundField

from movement_site.campaigns.access import Seat
from movement_site.campaigns.uses import uses_of
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.operations.relisting import outdated_items
from movement_site.ui.fields import FlagField, SelectField
from movement_site.ui.forms import Form
from rules.calculators.keyed_tables import KeyedTable
from rules.calculators.ruleset import Ruleset
from rules.calculators.tables import Difference
from rules.loads import gear
from rules.loads.group_speed import GroupSpeed
from rules.loads.party import Party
from rules.loads.stats import Kind, Speed
from rules.text import words

UPDATE_ITEMS = "update_items"

Replacements = dict[KeyedTable[Any], dict[str, str]]  # in each table, the key that takes an old one's place


class BeforeAndAfter(NamedTuple):
    """One line of a preview, in words, such as an entry and its two speeds."""

    label: str
    before: str
    after: str


class Proposal(Form):
    """New rules for a campaign. Its fields ask what replaces anything removed, and about carried gear."""

    def __init__(self, seat: Seat, ruleset: Ruleset, data: Mapping[str, str]) -> None:
        super().__init__(data)
        self.seat, self.old, self.new = seat, seat.system, seat.system.under(ruleset)
        self._removed: dict[str, tuple[KeyedTable[Any], str]] = {}  # by the field that asks about it
        self.changed_tables = self.old.differences(ruleset)
        for table in self.changed_tables:
            if isinstance(table, KeyedTable):
                self._ask_for_replacements(table, is_saving="save" in data)
        self.differences: dict[str, list[Difference]] = {
            table.title: differences for table, differences in self.changed_tables.items()
        } | self._changed_readings()
        self.outdated = outdated_items(seat, self.new)
        if self.outdated:
            names = words.listed(list(dict.fromkeys(item.name for item in self.outdated)))
            self.fields[UPDATE_ITEMS] = FlagField(f"Also update what is already carried or stored: {names}")

    def _ask_for_replacements(self, table: KeyedTable[Any], *, is_saving: bool) -> None:
        before, after = self.old.ruleset[table], self.new.ruleset[table]
        removed = [key for key in before if key not in after]
        for key, uses in uses_of(self.seat.campaign, table, removed).items():
            self._removed[name := f"replace-{table.id}-{key}"] = table, key
            self.fields[name] = SelectField(
                label=f"In place of {before.labels[key]}",
                help_text=f"It is used by {words.listed(uses, len(uses))}.",
                choices={"": "Choose one", **after.labels},
                required=is_saving,
                error_messages={"required": "Choose what takes its place."},
            )

    def _changed_readings(self) -> dict[str, list[Difference]]:
        changes = [
            Difference(switch.id, switch.id, switch.title, switch.readings[before], switch.readings[after])
            for switch in self.old.switches
            if (before := self.old.ruleset[switch]) != (after := self.new.ruleset[switch])
        ]
        return {"Rules that read two ways": changes} if changes else {}

    def _answer(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name)

    @property
    def replacements(self) -> Replacements:
        """The replacements that have been chosen so far."""
        chosen: Replacements = {}
        for name, (table, key) in self._removed.items():
            if replacement := self._answer(name):
                chosen.setdefault(table, {})[key] = replacement
        return chosen

    @property
    def unanswered(self) -> BoundField | None:
        """The first question about a replacement that has no answer yet."""
        return next((self[name] for name in self._removed if not self._answer(name)), None)

    @property
    def updates_items(self) -> bool:
        return bool(self._answer(UPDATE_ITEMS))

    @cached_property
    def _roster(self) -> Roster:
        return load_roster(self.seat)

    @cached_property
    def _party(self) -> Party:
        """The party under the new rules. One whose type has no replacement yet stays as it is."""
        roster, replacements = self._roster, self.replacements
        updated = {item.pk: item.stack for item in self.outdated if self.updates_items}
        stacks = [updated.get(stack.id, stack) for stack in roster.stacks]
        loads, own_stacks, bearers = gear.loads(stacks), gear.by_bearer(stacks), dict(roster.party.bearers)
        for entry in roster.entries.values():
            catalogue = self.new.catalogues[Kind(entry.kind)]
            type = replacements.get(catalogue.table, {}).get(entry.type, entry.type)
            if not type or type in catalogue.listings:
                outfit = replace(
                    entry.outfit, catalogue=catalogue, type=type, stacks=own_stacks.get(entry.pk, ())
                )
                bearers[entry.pk] = replace(
                    bearers[entry.pk],
                    stats=outfit.stats,
                    outfit=outfit,
                    gear=loads.get(entry.pk, Fraction(0)),
                )
        return Party(bearers.values(), roster.party.unit)

    @cached_property
    def entry_changes(self) -> list[BeforeAndAfter]:
        """Each entry whose own speed would change."""
        return [
            _speed_change(before.name, before.speed, after.speed)
            for pk, before in self._roster.party.loaded_bearers.items()
            if (after := self._party.loaded_bearers[pk]).speed != before.speed
        ]

    @property
    def who_changes(self) -> str:
        return words.listed([change.label for change in self.entry_changes], most=2)

    @cached_property
    def group_changes(self) -> list[BeforeAndAfter]:
        """Each group whose speed would change."""
        return [
            _speed_change(group.name, before.speed, after.speed)
            for pk, group in self._roster.groups.items()
            if (before := self._roster.group_speed(pk))
            and (after := GroupSpeed.of(self._party.leaders(pk)))
            and after.speed != before.speed
        ]


def _speed_change(name: str, before: Speed, after: Speed) -> BeforeAndAfter:
    if before.headline != after.headline:
        return BeforeAndAfter(name, before.headline, after.headline)
    return BeforeAndAfter(name, before.detail, after.detail)
