"""An import that waits to be saved: the file, read again with the user's answers and changes so far."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Entry, Group, Item
from movement_site.roster.operations.items import described
from movement_site.roster.operations.positions import borne_how
from movement_site.roster.remembered import gear_reader
from movement_site.transfer.arrivals import Arrival, IfPresent, arrivals, namesakes
from movement_site.transfer.forms import SaveRosterForm
from movement_site.ui.fields import amount_text
from rules.importing import loads, opening
from rules.importing.mending import EntryLines, ItemLine, mend, type_choices
from rules.importing.questions import Answers
from rules.interface.records import EntryRecord, RosterRecord
from rules.loads.gear import State, from_thousandths
from rules.loads.party import LoadedBearer
from rules.loads.worth import exact_worth
from rules.text import words
from rules.text.digest import digest

TOKENS = ("csrfmiddlewaretoken", "request_key", "gear_seen")
MAX_OPEN = 8  # entries, above which each starts folded
MAX_NAMED = 40  # things that will go


class ShownItem(NamedTuple):
    """One item as the check page shows it."""

    line: ItemLine
    count_as_read: str
    weight_as_read: str
    remark: str  # its state, its worth and its days of food
    total: str


class ShownEntry(NamedTuple):
    """One entry as the check page shows it."""

    lines: EntryLines
    record: EntryRecord
    loaded: LoadedBearer | None  # None if it is left out
    facts: str
    changes: list[str]  # to the entry that is on the roster
    items: list[ShownItem]
    is_present: bool
    is_target: bool
    usual_type: str  # the label of the type that it has if none is chosen

    @property
    def chosen_type(self) -> str:
        """The value of the chosen option under Type. It is empty if no type was given."""
        return f"{self.record.kind}:{self.record.type}" if self.lines.entry.gives_type else ""


class Check:
    """A file as it is now read, and all that the check page shows of it.

    `target` is the entry that the text was pasted into, if it was.
    """

    def __init__(
        self, seat: Seat, data: bytes, posted: Mapping[str, str] | None, target: Entry | None
    ) -> None:
        self.seat, self.target, self.answers = seat, target, Answers(posted)
        as_read = opening.read(opening.open_file(data), gear_reader(seat, self.answers))
        self.roster_record, self._lines = mend(
            _only_entries(as_read) if target else as_read, self.answers, seat.system
        )
        self.present = namesakes(seat, self.roster_record, target)
        groups = [] if target else list(seat.visible(Group))
        self.form = SaveRosterForm(self.roster_record, self.present, groups, target, posted)
        # Whose gear a nameless list is can be asked only where no entry was chosen first.
        nameless = (lines for lines in self._lines if not lines.read.is_named)
        self.nameless = None if target else next(nameless, None)

    def answers_to_keep(self) -> dict[str, str]:
        """Return the user's answers, to store with the upload. An empty one counts only as No group does."""
        return {
            name: text
            for name, text in self.answers.given.items()
            if (text or name in self.form.fields) and name not in TOKENS and "\0" not in name + text
        }

    def gear_digest(self) -> str:
        """Return a mark of the gear that is on the roster now, of the entries that the file stands for."""
        gear = self.seat.visible(Item).filter(bearer__in=[entry.pk for entry in self.present if entry])
        return digest(list(gear.values_list("pk", "quantity")))

    def would_lose_unseen_gear(self) -> bool:
        """Return whether saving would replace gear that has changed since the page was shown."""
        seen = self.answers.given.get("gear_seen")
        return seen is not None and self.form.choice() is IfPresent.REPLACE and seen != self.gear_digest()

    def type_choices(self) -> dict[str, dict[str, str]]:
        return type_choices(self.seat.system)

    def roster_names(self) -> list[str]:
        return list(self.seat.visible(Entry).values_list("name", flat=True))

    def entries(self) -> list[ShownEntry]:
        """Return each entry that was read, as it would be once saved."""
        arriving = arrivals(self.seat, self.roster_record, self.present, self.form.choice())
        after = replace(self.roster_record, entries=[arrival.as_it_will_be() for arrival in arriving])
        kept = iter(
            zip(
                arriving,
                loads.loaded_bearers(after, self.seat.system),
                strict=True,
            )
        )
        shown = []
        for lines in self._lines:
            arrival, loaded = (Arrival(lines.entry), None) if lines.is_skipped else next(kept)
            facts = "left out" if lines.is_skipped else self._facts(arrival)
            items = [self._item(line, lines.entry) for line in lines.lines]
            shown.append(
                ShownEntry(
                    lines,
                    arrival.record,
                    loaded,
                    facts,
                    [*self._changes(arrival)],
                    items,
                    bool(arrival.entry),
                    bool(self.target) and arrival.entry == self.target,
                    self._type_label(lines.read, lines.read.type),
                )
            )
        return shown

    def _type_label(self, record: EntryRecord, slug: str) -> str:
        return self.seat.system.catalogues[record.kind].labels.get(slug, f"Made-up {record.kind}")

    def _facts(self, arrival: Arrival) -> str:
        record = arrival.record
        facts = [self._type_label(record, record.type)]
        if record.parent is not None:
            parent = self.roster_record.entries[record.parent]
            facts.append(
                f"{'hitched to' if record.carried_by is None else borne_how(parent.kind)} {parent.name}"
            )
        if record.group is not None:
            facts.append(f"with {self.roster_record.groups[record.group].name}")
        if record.hidden:
            facts.append("hidden")
        if arrival.entry:
            facts.append("on the roster already")
        return " · ".join(facts)

    def _changes(self, arrival: Arrival) -> Iterator[str]:
        """Yield a sentence for each thing that an entry on the roster will lose."""
        record, entry = arrival.record, arrival.entry
        if entry and entry.type != record.type:
            old, new = (self._type_label(record, slug) for slug in (entry.type, record.type))
            yield f"The type will change from {old} to {new}."
        old_gear, new_gear = (
            Counter(described(item.name, item.quantity) for item in items)
            for items in (arrival.removed_items, record.items)
        )
        if lost := list((old_gear - new_gear).elements()):
            yield f"This gear will go: {words.listed(lost, MAX_NAMED)}."
        if arrival.kept_items:
            yield f"{record.name} keeps {words.count(len(arrival.kept_items), 'item')} from before."

    def _item(self, line: ItemLine, entry: EntryRecord) -> ShownItem:
        item, system = line.item, self.seat.system
        remarks = [
            ""
            if item.state is State.CARRIED
            else f"{item.state.value} {item.place and 'at'} {item.place}".strip(),
            system.as_money(exact_worth(item.worth, item.quantity)) if item.worth else "",
            f"{words.count(from_thousandths(item.quantity * item.food_days), 'day')} of food"
            if item.food_days
            else "",
        ]
        total = system.weighed(loads.item_load(item, entry))
        as_read = "?" if line.read.needs_weight else amount_text(line.read.weight)
        return ShownItem(line, str(line.read.quantity), as_read, " · ".join(filter(None, remarks)), total)


def _only_entries(roster_record: RosterRecord) -> RosterRecord:
    """Return a roster without groups, seats or secrets, which a paste into one entry does not arrange."""
    entries = [
        replace(entry, group=None, carried_by=None, hitched_to=None, hidden=False, is_shared=False)
        for entry in roster_record.entries
    ]
    return replace(roster_record, entries=entries, groups=[], columns=roster_record.columns & {"state"})
