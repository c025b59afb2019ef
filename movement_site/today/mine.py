"""A player's own part of Today: their characters and animals, their gear, and what they could drop."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from movement_site.journeys.food import as_food
from movement_site.roster.forms.items import neighbours
from movement_site.roster.loading import Roster
from movement_site.roster.models import Entry, Item
from movement_site.roster.outline import EntrySummary, Outline
from movement_site.today.loading import Situation
from movement_site.ui.fields import as_text
from rules.calculators.calculator import Calculator
from rules.importing.gear.reader import listed_as
from rules.interface.system import System
from rules.loads.gear import SCALE, State, from_thousandths
from rules.loads.outfit import Outfit
from rules.loads.party import LoadedBearer
from rules.text import words

PACK = "pack"  # among a button's ids, a pack that is no item, but only a figure in the entry's stats


class DropOffer(NamedTuple):
    """A button that drops some gear, and what dropping it would gain."""

    label: str
    ids: str
    gain: str


class Supply(NamedTuple):
    """A stack that is used up or spent, and so has − and +."""

    item: Item
    amount: str
    container: str  # named only if that tells it from another stack of the same


@dataclass(frozen=True)
class CharacterCard:
    """One of a player's characters or animals, as their page shows it."""

    entry: Entry
    line: EntrySummary
    supplies: Sequence[Supply]
    other_gear: Sequence[Item]
    takers: Sequence[Entry]
    drop_offers: Sequence[DropOffer]
    dropped: Sequence[Item]
    calculators: Sequence[Calculator[Any, Any]]

    @property
    def dropped_ids(self) -> str:
        """Return the value of the button that picks everything up again."""
        return as_text([PACK, *(item.pk for item in self.dropped)])


def cards(roster: Roster, situation: Situation | None) -> list[CharacterCard]:
    """Return a card for each entry that the seat's user owns, given the group that Today shows."""
    own = [entry for entry in roster.entries.values() if entry.owner_id == roster.seat.user.pk]
    if not own:
        return []
    roster = situation.roster_as_it_stands if situation else roster
    outline = Outline(roster)
    things = list(roster.seat.visible(Item).filter(bearer__in=own, place=None))
    found = []
    for entry in sorted(own, key=lambda entry: entry.kind):
        gear = [item for item in things if item.bearer_id == entry.pk]
        held = [item for item in gear if not item.inside_id]
        on_hand = [item for item in gear if item.pk in roster.on_hand]
        supplies = [item for item in on_hand if _is_supply(roster.seat.system, item)]
        found.append(
            CharacterCard(
                entry,
                outline.line_of(entry),
                _as_supplies(supplies, gear),
                [item for item in on_hand if item.quantity and item not in supplies],
                neighbours(entry, roster.entries.values()),
                _drop_offers(roster.party.loaded_bearers[entry.pk], entry.outfit, held),
                [item for item in held if item.state == State.DROPPED],
                roster.calculators_for(entry),
            )
        )
    return found


def is_counted_in_days(item: Item) -> bool:
    """Return whether an item is food of which one piece lasts more than a day."""
    return item.food_days > SCALE


def _as_supplies(items: Sequence[Item], gear: Sequence[Item]) -> list[Supply]:
    """Return the items with their amounts in words, and with like things next to each other."""
    names, containers = [item.name for item in items], {item.pk: f"in {item}" for item in gear}
    return [
        Supply(
            item,
            words.count(from_thousandths(as_food(item, item.food_days).left), "day")
            if is_counted_in_days(item)
            else words.number(item.quantity),
            containers.get(item.inside_id or 0, "") if names.count(item.name) > 1 else "",
        )
        for item in sorted(items, key=lambda item: names.index(item.name))
    ]


def _is_supply(system: System, item: Item) -> bool:
    """Return whether an item is food, money, or something else that is used up one by one."""
    listed = listed_as(system, item.name)
    return bool(item.food_days or (listed and (listed.is_supply or listed.is_coin)))


def _drop_offers(loaded: LoadedBearer, outfit: Outfit, held: Sequence[Item]) -> list[DropOffer]:
    """Return a button for each pack or container, and one for all that can be dropped."""
    packs, figures = {pack.id for pack in outfit.droppable_packs}, outfit.dropping_pack()
    loose = [item for item in held if item.state == State.CARRIED or item.pk in packs]

    def offer(label: str, items: Sequence[Item], *, with_pack: bool = False) -> DropOffer:
        after = loaded.bearer.with_states({item.pk: State.DROPPED for item in items})
        stats = after.stats.model_copy(update=figures) if with_pack else after.stats
        dropped_weight = loaded.bearer.gear - after.gear
        mobility = loaded.mobility if stats == loaded.bearer.stats else stats.mobility([])
        rate = mobility.bands.at(loaded.load - dropped_weight)
        is_faster = rate > loaded.rate or not items
        gain = stats.speed(rate).headline if is_faster else f"{loaded.weighed(dropped_weight)} lighter"
        ids = [item.pk for item in items]
        return DropOffer(label, as_text([PACK, *ids] if with_pack else ids), gain)

    found = [offer(f"Drop {item}", [item]) for item in loose if item.is_container or item.pk in packs]
    if figures:
        found.append(offer("Drop the pack", [], with_pack=True))
    everything = offer("Drop all but what is worn or kept", loose, with_pack=bool(figures))
    if loose and everything.ids not in {button.ids for button in found}:
        found.append(everything)
    return found
