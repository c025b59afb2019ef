"""Sharing a haul out among a group."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from fractions import Fraction

from django.db.models import Q
from django.dispatch import Signal

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.roster.loading import Roster, load_roster
from movement_site.roster.models import Entry, Group, Item, Place
from movement_site.roster.operations.items import Destination, move, put_in_place
from movement_site.roster.operations.places import place_named
from movement_site.roster.remembered import remember
from rules.delving.goers import speed_inside
from rules.importing.gear.reader import is_ordinary_gear
from rules.importing.names import likeness
from rules.interface.records import ItemRecord
from rules.interface.system import System
from rules.loads import haul
from rules.loads.gear import Stack, State
from rules.loads.group_speed import GroupSpeed
from rules.loads.loot import Loot, piles_of, summary_of
from rules.loads.party import Bearer
from rules.loads.worth import PricedStack
from rules.text.refusals import Refused, require

# Sent with `change`, `group` and the log's `sentence`, so that the apps above can tell of it too.
haul_taken = Signal()


def as_loot(system: System, things: Sequence[ItemRecord | Item]) -> list[Loot]:
    """Return the things as the piles of a haul. A pile's key is its thing's place among them."""
    positions: dict[int | None, int] = {
        thing.pk: at for at, thing in enumerate(things) if isinstance(thing, Item)
    }

    def priced(at: int, thing: ItemRecord | Item) -> PricedStack:
        stack = Stack(
            id=at,
            bearer=0,
            inside=positions.get(thing.inside_id) if isinstance(thing, Item) else thing.inside,
            state=State.CARRIED,
            quantity=thing.quantity,
            weight=thing.weight,
            capacity=thing.capacity,
            has_weightless_contents=thing.has_weightless_contents,
        )
        is_need = bool(thing.food_days) or is_ordinary_gear(system, thing.name, thing.worth)
        return PricedStack(stack, thing.name, thing.worth, is_need=is_need)

    return piles_of([priced(at, thing) for at, thing in enumerate(things)])


def carriers_of(roster: Roster, group: Group) -> GroupSpeed | None:
    """Return the speed of those who can take a share: in a place, only those who went in. None if nobody."""
    if delve := group.delves.first():
        return speed_inside(roster.party, group.pk, with_animals=delve.with_animals)
    return roster.group_speed(group.pk)


def hidden_members(seat: Seat, group: Group) -> set[int]:
    """Return the ids of those who take no share, since to the players it would vanish."""
    hidden = seat.visible(Entry).filter(group=group, group__hidden=False, hidden=True)
    return set(hidden.values_list("pk", flat=True))


def there_for_the_taking(seat: Seat, place: Place, group: Group) -> list[Item]:
    """Return what a group would find at a place. Only a hidden group finds its hidden members' things."""
    strangers = seat.visible(Entry).filter(Entry.secrets()).exclude(group=group, group__hidden=True)
    return list(seat.visible(Item).filter(~Q(bearer__in=strangers), place=place, quantity__gt=0))


def share_out(
    change: Change, group: Group, found: Sequence[ItemRecord], keep: Fraction | None, place_name: str
) -> str:
    """Share a haul out among a group, at no less than the rate `keep` if one is given.

    What cannot be taken is left at the place of that name, and is nobody's.
    """
    group = change.fresh(group)
    outcome = _outcome(change, group, as_loot(change.seat.system, found), keep)
    created: dict[int, Item] = {}
    for share in outcome.shares:
        where = {"bearer_id": share.taker.bearer.id, "inside": _bag_for(share, created)}
        with _as_cargo(change, share.taker.bearer):
            created |= _create(change, share.loot, found, state=State.CARRIED, **where)
    weighed = change.seat.system.weighed
    sentence = f"{group} shared out {_taken(change, outcome)}"
    if outcome.left:
        place = place_named(change, place_name, in_secret=group.hidden)
        _create(change, outcome.left, found, place=place, state=State.STORED)
        sentence += f", and left {weighed(outcome.weight_left)}{_at(group, place)}"
    return _announced(change, group, f"{sentence}.")


def pick_up(change: Change, group: Group, place: Place, keep: Fraction | None) -> str:
    """Share what is at a place out among a group. What cannot be taken stays."""
    group, place = change.fresh(group), change.fresh(place)
    items = there_for_the_taking(change.seat, place, group)
    piles = as_loot(change.seat.system, items)
    outcome = _outcome(change, group, piles, keep)
    require(bool(outcome.shares), f"{group} can take nothing from {place}.")
    taken = {items[loot.key].pk for share in outcome.shares for loot in share.loot}
    for item in (items[pile.key] for pile in piles):
        if item.inside_id and taken & {item.pk, item.inside_id}:
            change.save(item, inside=None, state=State.STORED)
    for share in outcome.shares:
        to = Destination(Entry.objects.get(pk=share.taker.bearer.id), _bag_for(share, items))
        with _as_cargo(change, share.taker.bearer):
            for loot in share.loot:
                move(change, items[loot.key], to, loot.quantity)
    weighed = change.seat.system.weighed
    left = f", and left {weighed(outcome.weight_left)}" if outcome.left else ""
    return _announced(change, group, f"{group} picked up {_taken(change, outcome)}{_at(group, place)}{left}.")


def _announced(change: Change, group: Group, sentence: str) -> str:
    haul_taken.send(Group, change=change, group=group, sentence=sentence)
    return sentence


def _taken(change: Change, outcome: haul.ShareOut) -> str:
    """Return the weight that is taken, and the chief things in it: "410 cn (400 × Gold coins and Idol)"."""
    weight = change.seat.system.weighed(outcome.weight_taken)
    things = summary_of([loot for share in outcome.shares for loot in share.loot])
    return f"{weight} ({things})" if things else weight


def _at(group: Group, place: Place) -> str:
    """Return the words that name a place in a haul's sentence, if it may be named.

    During a delve the sentence goes into the chronicle, which is not hidden with the place. So it gives only
    the name by which the players know where they are.
    """
    if (delve := group.delves.first()) is None:
        return f" at {place}"
    is_here = place.pk == delve.place_id or likeness(place.name) == likeness(delve.name)
    return f" at {delve}" if is_here else ""


def _outcome(change: Change, group: Group, loot: Sequence[Loot], keep: Fraction | None) -> haul.ShareOut:
    """Return the share-out for the group as it is now that the lock is held."""
    group_speed = carriers_of(load_roster(change.seat), group)
    if group_speed is None:
        raise Refused(f"There is nobody in {group} to carry it.")
    if keep is not None and keep > group_speed.rate:
        raise Refused("The group has slowed below that speed since this page was opened.", "keep")
    change.mention(group)
    return haul.share_out(group_speed, loot, keep, hidden_members(change.seat, group))


def _bag_for(share: haul.Share, by_key: Mapping[int, Item] | Sequence[Item]) -> Item | None:
    """Return the bag that a share goes in, if any. `by_key` has the items that the haul's piles are."""
    if share.bag is None:
        return None
    return by_key[share.bag.id] if share.bag.is_found else Item.objects.get(pk=share.bag.id)


def _create(
    change: Change, loot: Sequence[Loot], found: Sequence[ItemRecord], **where: object
) -> dict[int, Item]:
    """Make an item of each pile, with its contents in it, and return them by the piles' keys."""
    items = {pile.key: Item.from_record(found[pile.key], quantity=pile.quantity, **where) for pile in loot}
    for pile in loot:
        put_in_place(change, items[pile.key])
        if pile.contents:
            inside = {"inside": items[pile.key], "state": State.CARRIED}
            _create(change, pile.contents, found, **where | inside)
    remember(change, items.values())
    return items


@contextmanager
def _as_cargo(change: Change, taker: Bearer) -> Iterator[None]:
    """Keep a bearer's stats as the share-out took them to be, whatever it is handed within the block.

    Armour or a pack that comes from its type would otherwise give way to the first such item.
    """
    yield
    if taker.stats.gear_stats:
        entry = Entry.objects.get(pk=taker.id)
        before = {name: getattr(taker.stats, name) for name in taker.stats.gear_stats}
        lost = {name: value for name, value in before.items() if getattr(entry.stats, name) != value}
        if lost and entry.stats.mobility([]).bands.best != taker.stats.mobility([]).bands.best:
            change.save(entry, overrides=entry.overrides | lost)
