"""Asking for a group's advice, putting it in words, and following it."""

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.roster.loading import load_roster
from movement_site.roster.models import Entry, Group, Item
from movement_site.roster.operations import items, positions
from rules.importing.gear.reader import is_ordinary_gear, listed_as
from rules.loads.advice.moves import Advice, Handover, Instruction, Move, SeatChange
from rules.loads.advice.search import GroupAdvice, advise
from rules.loads.gear import Stack
from rules.loads.group_speed import GroupSpeed
from rules.loads.stats import Kind
from rules.loads.worth import PricedStack
from rules.text import words
from rules.text.refusals import Refused

MAX_CONTENTS_NAMED = 6


def advice_for(seat: Seat, group: Group, group_speed: GroupSpeed, *, may_move_weapons: bool) -> GroupAdvice:
    """Return the advice for a group, from the gear that the seat may see."""

    def is_weapon(name: str) -> bool:
        listed = listed_as(seat.system, name)
        return listed is not None and listed.is_weapon

    gear = seat.visible(Item).filter(bearer__group=group)
    things = [
        PricedStack(
            Stack(*stack),
            name,
            worth,
            is_need=bool(days) or is_ordinary_gear(seat.system, name, worth),
            is_weapon=is_weapon(name),
        )
        for name, worth, days, *stack in gear.values_list("name", "worth", "food_days", *Stack._fields)
    ]
    return advise(group_speed, things, may_move_weapons=may_move_weapons)


def follow(change: Change, group: Group, key: str, *, may_move_weapons: bool) -> str:
    """Carry out the advice that has a key.

    It is worked out again under the lock, so that only what the page showed is followed.
    """
    group = change.fresh(group)
    group_speed = load_roster(change.seat).group_speed(group.pk)
    offered: list[Advice] = []
    if group_speed:
        offered = advice_for(change.seat, group, group_speed, may_move_weapons=may_move_weapons).advice
    advice = next((option for option in offered if option.key == key), None)
    if group_speed is None or advice is None:
        raise Refused("The group has changed since that advice was given, so nothing was moved.")
    for move in advice.moves:
        _make(change, group, move)
    # The new speed is the GM's figure, which counts what is hidden.
    change.mention(group, *group.entries.filter(hidden=True))
    instructions = advice.instructions
    if len(instructions) == 1:
        what = describe_instruction(instructions[0])
    else:
        what = words.count(len(instructions), "change")
    sentence = f"Took advice: {what}. {group} can now make {advice.speed.headline}."
    if not advice.worth_left:
        return sentence
    return f"{sentence} What was dropped is worth {change.seat.system.as_money(advice.worth_left)}."


def _make(change: Change, group: Group, move: Move) -> None:
    if isinstance(move, SeatChange):
        entry = Entry.objects.get(pk=move.who.id)
        new = Entry.objects.get(pk=move.new.id) if move.new else None
        carrier, vehicle = (None, new) if move.in_harness else (new, None)
        positions.set_position(change, entry, group=group, carried_by=carrier, hitched_to=vehicle)
        return
    to = items.GROUND
    if move.taker:
        to = items.Destination(Entry.objects.get(pk=move.taker.id))
    items.move(change, Item.objects.get(pk=move.stack), to, move.quantity)


def describe_instruction(instruction: Instruction) -> str:
    """Return an instruction in words, with no capital and no full stop."""
    if isinstance(instruction, SeatChange):
        return _describe_seat_change(instruction)
    giver, taker = instruction[0].giver, instruction[0].taker
    what = words.listed([_describe_handover(move) for move in instruction], most=len(instruction))
    return f"move {what} from {giver.name} to {taker.name}" if taker else f"have {giver.name} drop {what}"


def _describe_handover(move: Handover) -> str:
    inside = f" (with {words.listed(move.contents, most=MAX_CONTENTS_NAMED)})" if move.contents else ""
    return items.described(move.name, move.quantity) + inside


def _describe_seat_change(move: SeatChange) -> str:
    who, old, new = move.who.name, move.old, move.new
    if new is None:
        source = f" from {old.name}" if old else ""
        return f"unhitch {who}{source}" if move.in_harness else f"have {who} get down{source} and walk"
    instead = f" instead of {old.name}" if old else ""
    if move.in_harness:
        return f"hitch {who} to {new.name}{instead}"
    return (
        f"seat {who} on {new.name}{instead}"
        if new.kind is Kind.MOUNT
        else f"put {who} aboard {new.name}{instead}"
    )
