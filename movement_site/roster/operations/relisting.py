"""Bringing what is already carried up to date with a changed equipment list."""

from collections.abc import Iterator
from functools import cache

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change, snapshot
from movement_site.roster.models import ITEM_TRAITS, Item
from rules.importing.gear.relisted import relisted
from rules.interface.system import System

FIGURES = [name for name in ITEM_TRAITS if name not in ("name", "needs_weight")]


def outdated_items(seat: Seat, new_system: System) -> list[Item]:
    """Return the items that a new equipment list would change, with their new figures, though not saved.

    One that was weighed by hand is left alone.
    """
    return [Item(**snapshot(item) | figures) for item, figures in _updates(seat, seat.system, new_system)]


def update_items(change: Change, old_system: System) -> int:
    """Give outdated items the figures of the list that was just saved, and return how many there were."""
    updates = list(_updates(change.seat, old_system, change.campaign.system))
    for item, figures in updates:
        change.save(item, **figures)
    return len(updates)


def _updates(seat: Seat, old: System, new: System) -> Iterator[tuple[Item, dict[str, object]]]:
    """Yield each outdated item with its new figures."""
    if old.ruleset[old.equipment_table] == new.ruleset[new.equipment_table]:
        return

    @cache
    def before_and_after(name: str) -> list[Item]:
        return [*map(Item.from_equipment, relisted(name, old, new) or ())]

    for item in seat.visible(Item):
        if (listed := before_and_after(item.name)) and (figures := _new_figures(item, *listed)):
            yield item, figures


def _new_figures(item: Item, before: Item, after: Item) -> dict[str, object]:
    """Return the figures that the list has changed, of those that the item still has from it."""
    if item.weight != before.weight and not item.needs_weight:
        return {}
    figures = {
        name: getattr(after, name)
        for name in FIGURES
        if getattr(item, name) == getattr(before, name) != getattr(after, name)
    }
    if item.is_container:
        figures.pop("is_container", None)  # it may have things in it
    if "food_days" in figures and item.eaten:
        figures["eaten"] = item.eaten * after.food_days // max(item.food_days, 1)
    if item.needs_weight:
        figures |= {"weight": after.weight, "needs_weight": False}
    return figures
