"""From entries to rows that read back the same."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, repeat
from operator import itemgetter
from typing import Any

from rules.calculators.inputs import Choice, input_specs
from rules.importing.gear.reader import GearReader
from rules.importing.names import guarded, is_absent, likeness, tidy
from rules.importing.sheets.columns import HEADINGS, stat_headings
from rules.importing.sheets.items import HOLDS_NOTHING, NO_ROLE, NOT_WEIGHED, usual_item
from rules.importing.sheets.reader import GROUP
from rules.interface.records import EntryRecord, GroupRecord, ItemRecord, RosterRecord
from rules.interface.system import System
from rules.loads.gear import from_thousandths
from rules.text import words
from rules.text.typed import write_number

Cell = str | words.Number
TRAITS = ("capacity", "has_weightless_contents", "counts_as", "is_magic", "weightless_when_worn")
ONLY_IF_NEEDED = (
    "bearer",
    "total",
    "key",
    "hidden",
    "shared",
    "item_key",
    "place",
    "holds",
    "eaten",
    *TRAITS,
)
_trait_values = itemgetter(*TRAITS)


def rows_of(roster: RosterRecord, system: System) -> list[list[Cell]]:
    """Return the header, and then a row for each item or for an entry with none."""
    # A reader for each name, since one will read only so much.
    usual_for = cache(lambda name: usual_item(tidy(name), GearReader(system)))
    keys = _keys([entry.name for entry in roster.entries])
    group_keys = _keys([group.name for group in roster.groups])
    rows = list(_group_rows(roster, group_keys))
    for entry, key in zip(roster.entries, keys, strict=True):
        who = {"name": entry.name, "key": "" if key == entry.name else key}
        own = {
            "kind": entry.kind.value,
            "type": system.catalogues[entry.kind].labels.get(entry.type, ""),
            "group": _named(group_keys, entry.group),
            "rides": _named(keys, entry.carried_by),
            "pulls": _named(keys, entry.hitched_to),
            "hidden": "yes" if entry.hidden else "",
            "shared": "yes" if entry.is_shared else "",
            **_stats(entry, system),
        }
        first, *others = list(_item_rows(entry, usual_for)) or [{}]
        rows += [who | own | first, *(who | other for other in others)]
    used: dict[str, None] = {}
    for row in rows:
        used |= {column: None for column, cell in row.items() if column not in used and cell != ""}
    columns = [column for column in HEADINGS if column in used or column not in ONLY_IF_NEEDED]
    return tabulate(rows, [*columns, *(column for column in used if column not in HEADINGS)])


def tabulate(rows: Sequence[Mapping[str, Cell]], columns: Sequence[str]) -> list[list[Cell]]:
    header: list[Cell] = [HEADINGS.get(column, [column])[0] for column in columns]
    cells, tidied = (map(row.get, columns, repeat("")) for row in rows), cache(tidy)
    return [header, *([tidied(cell) if isinstance(cell, str) else cell for cell in row] for row in cells)]


def as_csv(rows: Sequence[Sequence[Cell]]) -> bytes:
    """Return a CSV file, with the byte order mark that Excel needs to see UTF-8."""
    csv.writer(text := io.StringIO()).writerows(
        [guarded(cell) if isinstance(cell, str) else write_number(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _keys(names: Sequence[str]) -> list[str]:
    """Return each name; but “Mule #1” and “Mule #2” where two share it, or it could pass for no name."""
    plain = [likeness(tidy(name)) for name in names]
    uses = Counter(plain)
    numbers = {folded: count(1) for folded in uses}
    return [
        name
        if uses[folded] == 1 and not is_absent(folded)
        else next(f"{name} #{number}" for number in numbers[folded] if f"{folded} #{number}" not in uses)
        for name, folded in zip(names, plain, strict=True)
    ]


def _named(keys: Sequence[str], place: int | None) -> str:
    return "" if place is None else keys[place]


def _group_rows(roster: RosterRecord, keys: Sequence[str]) -> Iterator[dict[str, Cell]]:
    """Yield a row for each group, if the entries' own rows would not give them all in order."""
    met = dict.fromkeys(entry.group for entry in roster.entries if entry.group is not None)
    if list(met) != list(range(len(keys))) or roster.groups != [*map(GroupRecord, keys)]:
        for group, key in zip(roster.groups, keys, strict=True):
            own_key = "" if key == group.name else key
            yield {"name": group.name, "key": own_key, "kind": GROUP, "hidden": "yes" if group.hidden else ""}


def _stats(entry: EntryRecord, system: System) -> dict[str, Cell]:
    cells: dict[str, Cell] = {}
    for name, spec in input_specs(system.catalogues[entry.kind].stat_block).items():
        if entry.overrides.get(name) is not None:
            value: Any = spec.check(entry.overrides[name])
            if isinstance(value, bool):
                value = "yes" if value else "no"
            cells[stat_headings(system, entry.kind)[name]] = (
                spec.options[value] if isinstance(spec, Choice) else value
            )
    return cells


def _item_rows(entry: EntryRecord, usual_for: Callable[[str], ItemRecord]) -> Iterator[dict[str, Cell]]:
    holding = {item.inside for item in entry.items if item.inside is not None}
    keys = _keys([item.name for item in entry.items]) if holding else []  # only a container is referred to
    for at, item in enumerate(entry.items):
        usual = usual_for(item.name)
        would_hold = at in holding or usual.is_container
        yield {
            "item": item.name,
            "item_key": keys[at] if at in holding and keys[at] != item.name else "",
            "quantity": item.quantity,
            "weight": NOT_WEIGHED if item.needs_weight else from_thousandths(item.weight),
            "in": _named(keys, item.inside),
            "state": item.state.value,
            "place": item.place,
            "value": from_thousandths(item.worth) if item.worth or usual.worth else "",
            "holds": "" if item.is_container == would_hold else "yes" if item.is_container else "no",
            "food_days": from_thousandths(item.food_days) if item.food_days or usual.food_days else "",
            "eaten": from_thousandths(item.eaten) or "",
            **_traits(item, usual),
        }


def _traits(item: ItemRecord, usual: ItemRecord) -> dict[str, Cell]:
    """Return what an item does, where the equipment list would say otherwise of its name."""
    usual_traits = vars(usual) if item.is_container else vars(usual) | HOLDS_NOTHING
    if _trait_values(vars(item)) == _trait_values(usual_traits):
        return {}
    cells: dict[str, Cell] = {
        "capacity": from_thousandths(item.capacity),
        "has_weightless_contents": "yes" if item.has_weightless_contents else "no",
        "counts_as": item.counts_as or NO_ROLE,
        "is_magic": "yes" if item.is_magic else "no",
        "weightless_when_worn": "yes" if item.weightless_when_worn else "no",
    }
    return {name: cell for name, cell in cells.items() if getattr(item, name) != usual_traits[name]}
