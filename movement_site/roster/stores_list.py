"""A group's stores as rows of like things, each with who holds them and its boxes to tick."""

import hashlib
from collections import Counter
from collections.abc import Container
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from movement_site.roster.models import Item
from movement_site.roster.operations.stores import tick_for
from movement_site.roster.stores import Stores
from rules.importing.gear.alike import common_name, is_found
from rules.importing.gear.reader import listed_as
from rules.loads.gear import State
from rules.text import words


class Holding(NamedTuple):
    """One stack in a row."""

    tick: str  # empty if the seat may not act on it
    is_ticked: bool
    quantity: int
    label: str  # who has how many
    remark: str


@dataclass
class Row:
    """Like things, totalled."""

    key: str
    name: str
    coin: Fraction
    is_dropped: bool
    is_ticked: bool
    is_found: bool = False
    holdings: list[Holding] = field(default_factory=list)

    @property
    def total(self) -> int:
        return sum(holding.quantity for holding in self.holdings)

    @property
    def usable_total(self) -> int:
        return sum(holding.quantity for holding in self.holdings if holding.tick)

    @property
    def ticks(self) -> str:
        """What its own box stands for: all its stacks that the seat may act on."""
        return " ".join(holding.tick for holding in self.holdings if holding.tick)

    @property
    def has_several_holdings(self) -> bool:
        return len(self.holdings) > 1

    @property
    def has_tick(self) -> bool:
        return self.is_ticked or any(holding.is_ticked for holding in self.holdings)


def rows_of(stores: Stores, search: str, ticked: Container[str]) -> list[Row]:
    """Return the rows that a search finds or that have a tick: money first, and then by name."""
    coins = {pile.id: pile.coin for pile in stores.piles}
    usable = {member.pk for member in stores.usable}
    turns = {pk: turn for turn, pk in enumerate(stores.members)}
    rows: dict[tuple[str, bool, bool], Row] = {}
    for item in sorted(stores.items.values(), key=lambda item: turns[item.bearer_id or 0]):
        if not item.quantity:
            continue
        likeness, name = common_name(stores.seat.system, item.name)
        is_dropped, holder = item.pk not in stores.on_hand, stores.members[item.bearer_id or 0]
        kind = (likeness, is_dropped, item.pk in coins)
        if kind not in rows:
            key = hashlib.sha256(repr(kind).encode()).hexdigest()[:12]
            rows[kind] = Row(key, name, coins.get(item.pk, Fraction(0)), is_dropped, key in ticked)
        row, tick = rows[kind], tick_for(item) if holder.pk in usable else ""
        row.is_found = row.is_found or is_found(
            search, name, item.name, holder.name, *_purposes(stores, item)
        )
        remarks = [
            item.state if item.state in (State.WORN, State.KEPT) else "",
            f"in {stores.items[item.inside_id]}" if item.inside_id in stores.items else "",
            "hidden" if holder.hidden else "",
        ]
        label, remark = f"{holder.name} ×{words.number(item.quantity)}", ", ".join(filter(None, remarks))
        row.holdings.append(Holding(tick, tick in ticked, item.quantity, label, remark))
    shown = (row for row in rows.values() if row.is_found or row.has_tick)
    return sorted(shown, key=lambda row: (not row.is_found, -row.coin, row.name.casefold()))


def _purposes(stores: Stores, item: Item) -> list[str]:
    """Return the plain words, besides its name, by which someone might look for an item."""
    listed = listed_as(stores.seat.system, item.name)
    purposes = {
        "food": item.food_days,
        "light": listed and listed.light,
        "weapon": listed and listed.is_weapon,
        "money": listed and listed.is_coin,
    }
    short_names = listed.synonyms if listed and listed.is_coin else ()
    return [*(word for word, applies in purposes.items() if applies), *short_names]


def stored_elsewhere(stores: Stores, search: str) -> list[tuple[str, int, str, str]]:
    """Return what a search finds among the members' stored things: what, how many, whose and where."""
    if not search:
        return []
    stored = stores.seat.visible(Item).filter(bearer__group=stores.group, place__isnull=False, quantity__gt=0)
    found = Counter[tuple[str, str, str]]()
    for name, owner, place, quantity in stored.values_list("name", "bearer__name", "place__name", "quantity"):
        if is_found(search, name, owner):
            found[name, owner, place] += quantity
    return [(name, quantity, owner, place) for (name, owner, place), quantity in sorted(found.items())]
