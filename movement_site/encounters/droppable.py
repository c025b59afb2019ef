"""What the combatants of an encounter could drop."""

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property

from movement_site.roster.loading import Roster
from movement_site.roster.models import Item
from rules.encounters.loads import droppable
from rules.encounters.scene import DroppableStack
from rules.importing.gear.reader import listed_as
from rules.loads.equipment import Equipment
from rules.loads.gear import State


class DroppableLoads(Mapping[int, list[DroppableStack]]):
    """The stacks that a seat may have some bearers drop, by bearer.

    Each is worked out when it is asked for, since a turn concerns one bearer and most systems ask for none.
    """

    def __init__(self, roster: Roster, bearer_ids: Collection[int]) -> None:
        self.roster = roster
        self._found: dict[int, list[DroppableStack]] = {}
        self.entries = {
            pk: entry
            for pk, entry in roster.entries.items()
            if pk in bearer_ids and (entry.is_shared or roster.seat.may_edit(entry))
        }

    def __iter__(self) -> Iterator[int]:
        return iter(self.entries)

    def __len__(self) -> int:
        return len(self.entries)

    @cached_property
    def _items(self) -> dict[int, tuple[str, bool]]:
        """Each item's name, and whether it is a container, by id."""
        items = self.roster.seat.visible(Item).filter(bearer__in=self.entries).order_by()
        return {
            pk: (name, is_container)
            for pk, name, is_container in items.values_list("pk", "name", "is_container")
        }

    def __getitem__(self, bearer_id: int) -> list[DroppableStack]:
        if bearer_id not in self._found:
            self._found[bearer_id] = self._load(bearer_id)
        return self._found[bearer_id]

    def _load(self, bearer_id: int) -> list[DroppableStack]:
        stacks = [stack for stack in self.entries[bearer_id].stacks if stack.id in self._items]
        names = {stack.id: self._items[stack.id][0] for stack in stacks}
        armour = {
            stack.id
            for stack in stacks
            if stack.state == State.WORN
            and not (self._items[stack.id][1] or stack.weightless_when_worn)
            and _may_be_armour(listed_as(self.roster.system, names[stack.id]))
        }
        return droppable(stacks, names, armour).get(bearer_id, [])


def _may_be_armour(listed: Equipment | None) -> bool:
    """Whether a worn thing is armour, by its line in the catalogue. One that has none is taken to be."""
    return listed is None or (listed.state is State.WORN and not listed.is_held)
