"""The items of an entry or a place, as a sheet lists them: each container followed by its contents."""

import json
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from movement_site.campaigns.access import Seat
from movement_site.roster.forms.items import StackForm
from movement_site.roster.models import Item
from movement_site.ui.conflicts import starts_in
from rules.interface.system import System
from rules.loads import gear
from rules.loads.worth import exact_worth
from rules.text import words


@dataclass(frozen=True)
class GearLine:
    """One item's row in a gear sheet."""

    item: Item
    depth: int
    weight: str  # of the stack, with its contents
    worth: str
    role: str  # what it counts as, if its name does not say so
    fill: str  # how much of its capacity a container uses
    is_overfull: bool
    is_dropped: bool
    may_edit: bool
    refused: StackForm | None  # an edit that was not saved, whose typing and errors stay in the row

    @property
    def typed(self) -> dict[str, object]:
        """Return what its boxes hold."""
        if self.refused:
            return {field.name: field.data or "" for field in self.refused}
        return {**StackForm.texts(self.item)}

    @property
    def opened(self) -> str:
        """Return what its boxes started from, as JSON.

        The row saves itself, so a conflict leaves these as they were. Otherwise the next edit of any box
        would save over the other person's change, which may not have been read yet.
        """
        form = self.refused
        edited = (
            {name: text for name, text in starts_in(form.data).items() if name not in form.replaced}
            if form
            else {}
        )
        return json.dumps(StackForm.texts(self.item) | edited)


def gear_lines(
    seat: Seat,
    items: Sequence[Item],
    refused: tuple[int, StackForm] | None,
    only: Container[int] | None = None,
) -> list[GearLine]:
    """Return a row for each item, with a container's contents after it.

    `refused` is an item's id, and the form of an edit to it that was not saved.
    `only` has the ids of the rows that are wanted, with those of all their containers.
    """
    system, stacks = seat.system, {item.pk: item.stack for item in items}
    held = gear.held_weights(list(stacks.values()))
    overfull = {stack.id for stack in gear.overfull(list(stacks.values()))}
    contents: dict[int | None, list[Item]] = defaultdict(list)
    for item in items:
        if only is None or item.pk in only:
            contents[item.inside_id].append(item)

    def weighed(thousandths: int) -> str:
        return system.weighed(gear.from_thousandths(thousandths))

    def lines(container: int | None, depth: int, is_in_dropped: bool) -> Iterator[GearLine]:
        for item in contents[container]:
            inside, is_dropped = held.get(item.pk, 0), is_in_dropped or item.state == gear.State.DROPPED
            held_text = words.number(gear.from_thousandths(inside))
            fill = f"holds {held_text} of {weighed(item.capacity * item.quantity)}"
            yield GearLine(
                item,
                depth,
                weight=weighed(stacks[item.pk].load + (0 if item.has_weightless_contents else inside)),
                worth=system.as_money(exact_worth(item.worth, item.quantity)) if item.worth else "",
                role=_role(system, item),
                fill=fill if item.capacity else "",
                is_overfull=item.pk in overfull,
                is_dropped=is_dropped,
                may_edit=seat.may_edit(item),
                refused=refused[1] if refused and refused[0] == item.pk else None,
            )
            yield from lines(item.pk, depth + 1, is_dropped)

    return list(lines(None, 0, False))


def _role(system: System, item: Item) -> str:
    """Return a note of what an item counts as, where its name does not say so."""
    label = system.gear_roles.get(item.counts_as, "")
    notes = [label] if label.casefold() not in item.name.casefold() else []
    if item.is_magic and item.counts_as in system.magic_roles:
        notes.append("magic")
    if item.weightless_when_worn:
        notes.append("weightless when worn")
    if item.has_weightless_contents:
        notes.append("contents weigh nothing")
    return ", ".join(notes).lower()
