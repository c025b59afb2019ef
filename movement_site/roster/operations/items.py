"""Adding, editing, moving, dropping and removing items."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from movement_site.campaigns.changes import Change
from movement_site.roster.models import ITEM_TRAITS, REMEMBERED_TRAITS, Entry, Item, Place
from movement_site.roster.operations.places import place_named
from movement_site.roster.remembered import remember
from rules.interface.records import ItemRecord
from rules.loads import nesting
from rules.loads.gear import MAX_IN_A_STACK, SET_DOWN, State
from rules.text import words
from rules.text.refusals import Refused, require

MAX_NAMED = 12
LIKENESS = (*ITEM_TRAITS, "bearer_id", "inside_id", "place_id", "state", "eaten")


class Destination(NamedTuple):
    """Where a stack goes: to a bearer, into a container, to a place, or with none of those, to the ground."""

    bearer: Entry | None = None
    inside: Item | None = None
    place: Place | str | None = None  # a name is looked up, or becomes a new place

    @property
    def state(self) -> State:
        if self.bearer or self.inside:
            return State.CARRIED
        return State.DROPPED if self.place is None else State.STORED


GROUND = Destination()


def described(name: str, quantity: int) -> str:
    """Return a stack in words: "rope", or "6 × torch"."""
    return name if quantity == 1 else f"{words.number(quantity)} × {name}"


def put_in_place(change: Change, item: Item) -> None:
    """Save a stack, or add it to one just like it."""
    alike = Item.objects.filter(**{name: getattr(item, name) for name in LIKENESS}).exclude(pk=item.pk)
    twin = None if item.is_container else alike.filter(quantity__lte=MAX_IN_A_STACK - item.quantity).first()
    if twin is None:
        change.save(item)
        return
    change.save(twin, quantity=twin.quantity + item.quantity)
    if item.pk:
        change.delete(item)


def add(
    change: Change, holder: Entry | Place, records: Sequence[ItemRecord], container: Item | None = None
) -> str:
    """Give a bearer some things, or leave them at a place. Those in none of the others go in `container`."""
    holder, container = change.fresh(holder), container and change.fresh(container)
    if container and container.holder != holder:
        raise Refused(f"Someone has just moved {container}.", "inside")
    blank = Item.held_by(holder)
    change.seat.require(change.seat.may_edit(blank))
    change.permit()
    added = [Item.from_record(record, bearer=blank.bearer, place=blank.place) for record in records]

    def put(at: int) -> Item:
        item, outer = added[at], records[at].inside
        if not item.pk:  # a container may have been saved already, for the sake of what is in it
            item.inside = container if outer is None else put(outer)
            settle(change, item, records[at].place)
            put_in_place(change, item)
        return item

    for at in range(len(records)):
        put(at)
    remember(change, added)
    things = words.listed([described(item.name, item.quantity) for item in added], MAX_NAMED)
    return f"Left {things} at {holder}." if isinstance(holder, Place) else f"Gave {holder} {things}."


def settle(change: Change, item: Item, place_name: str) -> None:
    """Make a new item's place, state and container agree. `place_name` is where it is said to be stored."""
    if item.state == State.STORED and not (item.place or (item.inside and item.inside.place)):
        is_secret = bool(item.bearer and item.bearer.is_unseen)
        item.inside, item.place = None, place_named(change, place_name, in_secret=is_secret)
    elif item.inside:
        item.bearer_id, item.place = item.inside.bearer_id, item.inside.place
    elif item.place:
        item.state = State.STORED


def _claim_unmoved(change: Change, item: Item) -> Item:
    """Claim an item, unless someone else has just moved it to another bearer or place."""
    current = change.fresh(item)
    if (current.bearer_id, current.place_id) != (item.bearer_id, item.place_id):
        raise Refused(f"Someone has just moved {item}.")
    return change.claim(item)


def edit(change: Change, item: Item, difference: int = 0, **values: Any) -> str:
    """Set some of an item's fields, and then add `difference` to its quantity.

    The log tells of its state, or else its quantity, if either changed.
    """
    item = change.claim(item, as_loaded=True)
    old_name, old_quantity, old_state = item.name, item.quantity, item.state
    if difference:
        values |= _counted(item, values.get("quantity", item.quantity) + difference)
    _require_room_for_contents(item, values.get("quantity"))
    if values.get("is_container") is False:
        if item.contents.exists():
            raise Refused("Empty it first.", "is_container")
        values |= {"capacity": 0, "has_weightless_contents": False}
    change.save(item, **values)
    if values.keys() & {*REMEMBERED_TRAITS}:
        remember(change, [item])
    if item.state != old_state:
        return f"{item.holder}: {described(item.name, item.quantity)} now {item.state}."
    if item.quantity != old_quantity:
        return _recounted(item, old_quantity)
    return f"{item.holder}: changed {old_name}."


def count_by(change: Change, item: Item, difference: int) -> str:
    """Add to a stack or take from it, whatever it holds by now."""
    item = _claim_unmoved(change, item)
    old_quantity = item.quantity
    values = _counted(item, old_quantity + difference)
    _require_room_for_contents(item, values["quantity"])
    change.save(item, **values)
    return _recounted(item, old_quantity)


def _counted(item: Item, quantity: int) -> dict[str, int]:
    """Return the fields to set on a stack that is counted up or down to a quantity."""
    if quantity < 0:
        raise Refused(f"{item.holder} has no {item} left.")
    require(quantity <= MAX_IN_A_STACK, f"A stack holds at most {words.number(MAX_IN_A_STACK)}.")
    return {"quantity": quantity, "eaten": item.eaten if quantity else 0}


def _require_room_for_contents(item: Item, quantity: object) -> None:
    """Refuse to count a container down to none while there is something in it."""
    if quantity == 0 and item.quantity and item.is_container and item.contents.exists():
        raise Refused(f"There are things in {item}. Empty it first, or remove it.", "quantity")


def _recounted(item: Item, old_quantity: int) -> str:
    return f"{item.holder}: {item} from {words.number(old_quantity)} to {words.number(item.quantity)}."


def remove(change: Change, item: Item) -> str:
    """Remove an item. A container's contents stay where the container was."""
    item = _claim_unmoved(change, item)
    set_down = {"state": item.state} if item.state in SET_DOWN else {}
    contents = list(item.contents.all())
    for content in contents:
        change.save(content, inside_id=item.inside_id, **set_down)
    change.delete(item)
    sentence = f"Removed {described(item.name, item.quantity)} from {item.holder}."
    return f"{sentence} What was in it stays." if contents else sentence


def move(change: Change, item: Item, to: Destination, quantity: int | None = None) -> str:
    """Move so many of a stack, or all of it. A container's contents go with the last of its stack."""
    item = _claim_unmoved(change, item)
    quantity = quantity or item.quantity
    source, owner = item.holder, item.bearer
    if quantity > item.quantity:
        raise Refused(f"{source} has only {words.number(item.quantity)}.", "quantity")
    inside = to.inside and change.fresh(to.inside)
    taker, place = (inside.bearer, inside.place) if inside else _bearer_and_place(change, item, to)

    whole = quantity == item.quantity
    content_ids = (
        nesting.descendants(Item.parents(change.campaign), item.pk) if whole and item.is_container else []
    )
    contents = list(Item.objects.filter(pk__in=content_ids))
    if taker != owner and (kept := [thing for thing in (item, *contents) if thing.state == State.KEPT]):
        raise Refused(f"{kept[0]} is kept, never to be handed on. Mark it as carried first.", "to")

    moved = item
    if not whole:
        change.save(item, quantity=item.quantity - quantity)
        moved = Item(**{name: getattr(item, name) for name in ITEM_TRAITS})
    stays_kept = item.state == State.KEPT and to.state == State.CARRIED
    moved.state = State.KEPT if stays_kept else to.state
    moved.bearer, moved.inside, moved.quantity, moved.place = taker, inside, quantity, place
    put_in_place(change, moved)
    for content in contents:
        state = State.CARRIED if content.state == State.STORED else content.state
        change.save(content, bearer=taker, place=place, state=state)

    what = described(item.name, quantity)
    if to.state is State.DROPPED:
        return f"{source} dropped {what}."
    if to.state is State.STORED and source == owner:
        return f"{source} stored {what} at {place}."
    return f"Moved {what} from {source} to {place or taker}{f'’s {inside}' if inside else ''}."


def _bearer_and_place(change: Change, item: Item, to: Destination) -> tuple[Entry | None, Place | None]:
    """Return whose an item will be, and where, at a destination that is no container."""
    if to.bearer:
        return change.fresh(to.bearer), None
    if isinstance(to.place, Place):
        return item.bearer, change.fresh(to.place)
    if to.place is not None:
        is_secret = bool((item.bearer and item.bearer.is_unseen) or (item.place and item.place.hidden))
        return item.bearer, place_named(change, to.place, in_secret=is_secret)
    require(not item.place, f"{item} is at {item.place}, so nobody can drop it.")
    return item.bearer, None


def give_back(change: Change, place: Place) -> str:
    """Return to each owner what they have at a place, of all that the seat may move."""
    place = change.fresh(place)
    stored = change.seat.visible(Item).filter(place=place, inside=None).exclude(bearer=None)
    # Or the line would be hidden from the players, with their own things' return in it.
    open_to_all = change.seat.as_player().visible(Entry)
    own = [item for item in stored.filter(bearer__in=open_to_all) if change.seat.may_edit(item)]
    require(bool(own), f"Nothing at {place} can be given back.")
    for item in own:
        move(change, item, Destination(item.bearer))
    owners = words.listed([*dict.fromkeys(str(item.bearer) for item in own)], MAX_NAMED)
    return f"Gave back to {owners} what they had at {place}."


def set_down(change: Change, bearer: Entry, ids: Collection[int], state: State, *, with_pack: bool) -> str:
    """Drop some of a bearer's things, or pick them up again; `with_pack`, a pack that is no item too."""
    bearer = change.claim(bearer)
    outfit = bearer.outfit
    if state is State.DROPPED:
        verb, figures = "dropped", outfit.dropping_pack()
        movable = Q(state=State.CARRIED) | Q(pk__in=[pack.id for pack in outfit.droppable_packs])
    else:
        verb, figures = "picked up", outfit.stats.picking_up_pack()
        movable = Q(state=State.DROPPED)
    things = list(bearer.items.filter(movable, pk__in=ids, place=None))
    for item in things:
        change.save(item, state=state)
    if with_pack:
        outfit = outfit.with_states({item.pk: state for item in things})
        change.save(bearer, overrides=outfit.overrides_with(figures))
    return f"{bearer} {verb} {words.listed([*map(str, things)]) or 'the pack'}."
