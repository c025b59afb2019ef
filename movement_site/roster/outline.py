"""The roster as its page shows it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from movement_site.roster import folding
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Group
from movement_site.roster.operations.positions import borne_how
from movement_site.ui.drawings import LoadBar, load_bar
from rules.loads.group_speed import CarryingRoom, GroupSpeed, TravelMode
from rules.loads.party import LoadedBearer
from rules.loads.stats import Speed


@dataclass(frozen=True)
class EntrySummary:
    """What a row shows while it is closed."""

    key: str
    name: str
    kind: str
    caption: str
    load: str
    bar: LoadBar
    speed: Speed
    is_slowed: bool
    is_slowest: bool
    is_carried: bool
    warnings: Sequence[str]
    tags: Sequence[str]


@dataclass(frozen=True)
class OutlineRow:
    """An entry or a fold, with the rows that are nested under it."""

    entry_id: int  # of the first, in a fold
    line: EntrySummary
    below: Sequence["OutlineRow"]  # its team and riders, or a fold's members
    is_fold: bool = False

    def with_all_below(self) -> Iterator["OutlineRow"]:
        yield self
        for row in self.below:
            yield from row.with_all_below()

    @property
    def member_ids(self) -> list[int]:
        return [row.entry_id for row in self.below]


@dataclass(frozen=True)
class RoomLine:
    """How much more a group could carry at one speed, or how much it is over."""

    speed: str
    text: str
    is_present: bool
    is_out_of_reach: bool


@dataclass(frozen=True)
class GroupHeader:
    """A group's speed, the reason for it, and the room at each speed."""

    group_id: int
    name: str
    hidden: bool
    speed: Speed | None = None
    mode: str = ""
    explanation: Sequence[str] = ()
    rooms: Sequence[RoomLine] = ()

    @property
    def key(self) -> str:
        return f"group-{self.group_id}"


@dataclass(frozen=True)
class GroupSection:
    """A group's header and its rows."""

    head: GroupHeader | None  # None for those in no group
    rows: Sequence[OutlineRow]

    @property
    def lines(self) -> list[EntrySummary]:
        return [descendant.line for row in self.rows for descendant in row.with_all_below()]


class Outline:
    """The whole roster as sections of nested rows."""

    def __init__(self, roster: Roster) -> None:
        self.roster = roster
        self.laden = {
            pk for pk, loaded in roster.party.loaded_bearers.items() if loaded.riders or loaded.team
        }

    @cached_property
    def sections(self) -> list[GroupSection]:
        sections = [self._section(group) for group in self.roster.groups.values()]
        if self.roster.party.leaders(None):
            sections.append(self._section(None))
        return sections

    def line_of(self, entry: Entry) -> EntrySummary:
        """Return what one entry's row shows."""
        loaded_bearers = self.roster.party.loaded_bearers
        group_speed = self.roster.group_speed(entry.group_id) if entry.group_id else None
        loaded = loaded_bearers[entry.pk]
        parent = loaded_bearers.get(loaded.bearer.carried_by or loaded.bearer.hitched_to or 0)
        return self._row(loaded, group_speed, parent).line

    def section_of(self, entry: Entry) -> GroupSection:
        """Return the section that an entry is in."""
        return self._section(self.roster.groups.get(entry.group_id or 0))

    def section_around(self, entry: Entry) -> GroupSection:
        """Return an entry's section with only the one outermost row that its load can change."""
        party = self.roster.party
        leader = self.roster.entries[party.leader_of(entry.pk).bearer.id]
        run = next(run for run in self._runs(party.leaders(entry.group_id)) if leader in run)
        group = self.roster.groups.get(entry.group_id or 0)
        return self._section(group, [party.loaded_bearers[member.pk] for member in run])

    def _section(self, group: Group | None, only: Sequence[LoadedBearer] = ()) -> GroupSection:
        if group is None:
            return GroupSection(None, self._rows(only or self.roster.party.leaders(None), None))
        group_speed = self.roster.group_speed(group.pk)
        head = _head(group, group_speed) if group_speed else GroupHeader(group.pk, group.name, group.hidden)
        return GroupSection(head, self._rows(only or self.roster.party.leaders(group.pk), group_speed))

    def _runs(self, siblings: Sequence[LoadedBearer]) -> list[list[Entry]]:
        entries = [self.roster.entries[loaded.bearer.id] for loaded in siblings]
        return folding.entries_by_row(entries, self.laden)

    def _rows(
        self,
        loaded_bearers: Sequence[LoadedBearer],
        group_speed: GroupSpeed | None,
        parent: LoadedBearer | None = None,
    ) -> list[OutlineRow]:
        rows = []
        for run in self._runs(loaded_bearers):
            in_run = [self.roster.party.loaded_bearers[entry.pk] for entry in run]
            members = [self._row(loaded, group_speed, parent) for loaded in in_run]
            if len(run) == 1:
                rows += members
                continue
            worst = max(in_run, key=lambda loaded: (-loaded.rate, loaded.load))
            line = _folded(members[in_run.index(worst)].line, members)
            rows.append(OutlineRow(run[0].pk, line, members, is_fold=True))
        return rows

    def _row(
        self, loaded: LoadedBearer, group_speed: GroupSpeed | None, parent: LoadedBearer | None
    ) -> OutlineRow:
        entry = self.roster.entries[loaded.bearer.id]
        caption = entry.type_label
        if parent:
            caption += (
                f", {'drawing' if entry.hitched_to_id else borne_how(parent.bearer.kind)} {parent.name}"
            )
        flies = (
            group_speed is not None and group_speed.mode is TravelMode.AIR and loaded in group_speed.movers
        )
        bands = group_speed.bands(loaded) if group_speed and flies else loaded.mobility.bands
        line = EntrySummary(
            key=f"entry-{entry.pk}",
            name=entry.name,
            kind=entry.kind,
            caption=f"{caption}, flying" if flies else caption,
            load=loaded.weighed(loaded.load),
            bar=load_bar(loaded.load, loaded.mobility.limits),
            speed=entry.stats.speed(bands.at(loaded.load)),
            is_slowed=loaded.is_overloaded,
            is_slowest=group_speed is not None and loaded in group_speed.singled_out,
            is_carried=parent is not None and not entry.hitched_to_id,
            warnings=loaded.warnings(),
            tags=self._tags(entry),
        )
        return OutlineRow(entry.pk, line, self._rows([*loaded.team, *loaded.riders], group_speed, loaded))

    def _tags(self, entry: Entry) -> list[str]:
        tags = {
            "hidden": entry.hidden,
            "yours": entry.owner_id == self.roster.seat.user.pk,
            "shared": entry.is_shared,
        }
        return [tag for tag, applies in tags.items() if applies]


def _folded(worst: EntrySummary, members: Sequence[OutlineRow]) -> EntrySummary:
    """Return a fold's summary, which shows its slowest and most laden member."""
    first = members[0]
    alike = all((row.line.load, row.line.speed) == (worst.load, worst.speed) for row in members)
    return replace(
        worst,
        key=f"fold-{first.entry_id}",
        name=f"{folding.base_name(worst.name)} × {len(members)}",
        caption=worst.caption if alike else f"{worst.caption}; showing {worst.name}",
        load=f"{worst.load} each" if alike else worst.load,
        warnings=[*dict.fromkeys(warning for row in members for warning in row.line.warnings)],
    )


def _head(group: Group, group_speed: GroupSpeed) -> GroupHeader:
    mode_label = group_speed.mode_label
    return GroupHeader(
        group.pk,
        group.name,
        group.hidden,
        group_speed.speed,
        mode_label,
        group_speed.explanation(),
        room_lines(group_speed, group_speed.neighbouring_rooms()),
    )


def room_lines(group_speed: GroupSpeed, rooms: Sequence[CarryingRoom]) -> list[RoomLine]:
    return [
        RoomLine(
            room.speed.headline, group_speed.room_text(room), room.rate == group_speed.rate, bool(room.excess)
        )
        for room in rooms
    ]
