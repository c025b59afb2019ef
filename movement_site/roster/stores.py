"""All that a group has, as one seat may see it, and the money, food and light that it comes to."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from movement_site.campaigns.access import Seat
from movement_site.roster.models import Entry, Group, Item
from rules.importing.gear.reader import listed_as
from rules.journeys.supplies import Food, days_of_food
from rules.loads import gear, light, money
from rules.loads.equipment import Light
from rules.loads.stats import Kind


@dataclass(frozen=True)
class Stores:
    """A group's members and the items that they have, dropped or not. Both are by id."""

    seat: Seat
    group: Group
    members: dict[int, Entry]  # in marching order
    items: dict[int, Item]

    @cached_property
    def on_hand(self) -> set[int]:
        """The ids of the items that are neither dropped nor inside something that is."""
        return {stack.id for stack in gear.on_hand([item.stack for item in self.items.values()])}

    @cached_property
    def usable(self) -> list[Entry]:
        """The members whose things the seat may act on."""
        return [member for member in self.members.values() if self.seat.may_edit(Item.held_by(member))]

    @property
    def characters(self) -> list[Entry]:
        return [member for member in self.members.values() if member.kind == Kind.CHARACTER]

    def is_one_of_them(self, member: Entry) -> bool:
        """Return whether a member has a part in the group's money. One hidden from the rest has none."""
        return self.group.hidden or not member.hidden

    def containers_of(self, item: Item) -> list[Item]:
        """Return all that an item is inside, the nearest first."""
        container = self.items.get(item.inside_id or 0)
        return [container, *self.containers_of(container)] if container else []

    @cached_property
    def piles(self) -> list[money.Pile]:
        """The coins on hand."""
        return [
            money.Pile(pk, item.bearer_id or 0, coin, item.quantity)
            for pk, item in self.items.items()
            if pk in self.on_hand
            if (coin := money.coin_worth(listed_as(self.seat.system, item.name), item.worth))
        ]

    @cached_property
    def spendable(self) -> list[money.Pile]:
        """The coins that the seat may spend or split: shared baggage first, and then the largest stacks."""
        payers = {member.pk for member in self.usable if self.is_one_of_them(member)}
        piles = (
            pile
            for pile in self.piles
            if pile.bearer in payers and self.items[pile.id].state != gear.State.KEPT
        )
        return sorted(piles, key=lambda pile: (not self.members[pile.bearer].is_shared, -pile.quantity))

    @property
    def worth(self) -> Fraction:
        return money.worth_of(money.pooled(self.piles))

    @property
    def spendable_worth(self) -> Fraction:
        return money.worth_of(money.pooled(self.spendable))

    @property
    def food_days(self) -> int:
        """The whole days for which the characters can eat, or if there are none, for which one could."""
        left = sum(
            Food(pk, item.bearer_id or 0, item.quantity, item.weight, item.food_days, item.eaten).left
            for pk, item in self.items.items()
            if item.food_days and pk in self.on_hand
        )
        return days_of_food(gear.from_thousandths(left), len(self.characters) or 1)

    @cached_property
    def lights(self) -> Counter[Light]:
        found = Counter[Light]()
        for item in map(self.items.__getitem__, self.on_hand):
            if (listed := listed_as(self.seat.system, item.name)) and listed.light:
                found[listed.light] += item.quantity
        return found

    @property
    def light_hours(self) -> Fraction:
        return light.hours_of_light(self.lights, self.seat.system.ruleset)

    @property
    def lacks_lantern(self) -> bool:
        return bool(self.lights[Light.OIL] and not self.lights[Light.LANTERN])


def load_stores(seat: Seat, group: Group) -> Stores:
    """Return a group's stores, in two queries however large it is."""
    members = {entry.pk: entry for entry in seat.visible(Entry).filter(group=group)}
    items = {item.pk: item for item in seat.visible(Item).filter(bearer__group=group, place=None)}
    return Stores(seat, group, members, {pk: item for pk, item in items.items() if item.bearer_id in members})
