"""The sheets that open on the roster page: an entry's tabs, and the gear of an entry or a place."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms

from movement_site.roster.forms.adding import NewItemForm
from movement_site.roster.forms.items import STATES, GiveForm, ItemForm, StackForm
from movement_site.roster.gear_list import gear_lines
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Item, Place
from movement_site.roster.operations.packing import belongings
from movement_site.roster.outline import Outline
from movement_site.roster.place_list import contents_of, summaries
from movement_site.ui.http import as_id

EDIT, GIVE = "item", "give"  # the panels of an item, as the address names them


class Panel(NamedTuple):
    """The panel that is open under one item's row."""

    kind: str
    item_id: int

    @classmethod
    def named_in(cls, query: Mapping[str, Any]) -> "Panel | None":
        ids = ((kind, as_id(query.get(kind, ""))) for kind in (EDIT, GIVE))
        return next((cls(kind, item_id) for kind, item_id in ids if item_id), None)


@dataclass(frozen=True)
class OpenSheet:
    """The sheet that is open, and the slot of the page that it fills."""

    slot: str  # "new", "entry-5", "place-3" or "group-2"
    template: str
    context: Mapping[str, Any] = field(default_factory=dict)
    holder: Entry | Place | None = None

    @property
    def has_errors(self) -> bool:
        return any(isinstance(value, forms.Form) and value.errors for value in self.context.values())

    @property
    def entry_id(self) -> int | None:
        return self.holder.pk if isinstance(self.holder, Entry) else None

    @property
    def query(self) -> str:
        """The query that opens the roster at this sheet's gear, and at the same panel."""
        panel = self.context.get("panel")
        return opening(self.holder) + (f"&{panel.kind}={panel.item_id}" if panel else "")


def slot_of(holder: Entry | Place) -> str:
    return f"{'place' if isinstance(holder, Place) else 'entry'}-{holder.pk}"


def opening(holder: Entry | Place | None) -> str:
    """Return the query that opens the roster at an entry or a place."""
    return f"?{'place' if isinstance(holder, Place) else 'open'}={holder.pk}" if holder else ""


def entry_sheet(roster: Roster, entry: Entry, tab: str, **context: Any) -> OpenSheet:
    """Return an entry's sheet, open at one of its tabs."""
    entry = roster.entries.get(entry.pk, entry)  # the roster's has its gear loaded
    context |= {"entry": entry, "tab": tab, "calculators": roster.calculators_for(entry)}
    context["notes"] = roster.other_speeds(entry.pk)
    # The group's head may be far off the screen, so the sheet repeats its speed.
    if group := roster.groups.get(entry.group_id or 0):
        context |= {"entry_group": group, "entry_group_speed": roster.group_speed(group.pk)}
    return OpenSheet(slot_of(entry), f"roster/sheets/{tab}.html", context, entry)


def gear_sheet(roster: Roster, holder: Entry | Place, **context: Any) -> OpenSheet:
    """Return the gear of an entry, or what is at a place. Forms in `context` keep their typing and errors."""
    seat = roster.seat
    if isinstance(holder, Place):
        items = list(contents_of(seat, holder))
        context = _gear_list(roster, holder, items, **context) | {"place": holder}
        returnable = (item for item in items if item.bearer and not item.bearer.is_unseen)
        context["may_give_back"] = any(map(seat.may_edit, returnable))
        context["groups"] = [group for pk, group in roster.groups.items() if roster.party.leaders(pk)]
        return OpenSheet(slot_of(holder), "roster/sheets/place.html", context, holder)
    owned = list(seat.visible(Item).filter(bearer=holder).select_related("place"))
    items = [item for item in owned if not item.place]
    for item in items:
        item.bearer = holder
    context = _gear_list(roster, holder, items, **context) | _beneath_gear(roster, holder, items)
    context["stored"] = summaries(seat.system, [item for item in owned if item.place])
    return entry_sheet(roster, holder, "gear", **context)


def recounted_sheet(roster: Roster, entry: Entry, item: Item) -> OpenSheet:
    """Return only the parts of an entry's gear, and of its section, that follow the count of one item."""
    items = list(entry.items.filter(place=None))
    containers, shown = {other.pk: other.inside_id for other in items}, [item.pk]
    while outer := containers.get(shown[-1]):
        shown.append(outer)
    context = _beneath_gear(roster, entry, items) | {
        "entry": entry,
        "lines": gear_lines(roster.seat, items, None, only=shown),
        "may_add": True,
        "states": STATES,
        "notes": roster.other_speeds(entry.pk),
        "section": Outline(roster).section_around(entry),
    }
    return OpenSheet(slot_of(entry), "roster/sheets/gear.html", context, entry)


def _beneath_gear(roster: Roster, entry: Entry, items: Sequence[Item]) -> dict[str, Any]:
    gear = belongings(roster.seat.system, items)
    return {
        "has_loose_gear": bool(gear.stow(gear.loose())),
        "working": roster.party.loaded_bearers[entry.pk].working(),
    }


def _gear_list(
    roster: Roster,
    holder: Entry | Place,
    items: Sequence[Item],
    panel: Panel | None = None,
    refused: tuple[int, StackForm] | None = None,
    **sent: Any,
) -> dict[str, Any]:
    """Return what a list of gear shows. An item's panel is open only while that item is still in the list."""
    seat = roster.seat
    context: dict[str, Any] = {
        "holder": holder,
        "lines": gear_lines(seat, items, refused),
        "may_add": seat.may_edit(Item.held_by(holder)),
        "stack_form": refused and refused[1],
        "states": STATES,
    }
    item = next((item for item in items if panel and item.pk == panel.item_id), None)
    if panel and item and seat.may_edit(item):
        item.campaign = seat.campaign
        context |= {"item": item, "panel": panel}
        context["panel_form"] = GiveForm(seat, item, None) if panel.kind == GIVE else ItemForm(item, None)
    if "new_item_form" not in sent:
        context["new_item_form"] = NewItemForm(
            seat, holder, [item for item in items if item.is_container], None
        )
    return context | sent
