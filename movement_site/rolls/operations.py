"""Recording rolls, and applying their effects to the roster."""

from collections.abc import Sequence
from typing import NamedTuple

from movement_site.campaigns.changes import Change
from movement_site.rolls.models import Roll
from movement_site.roster.clocks import clock_for
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations import items
from movement_site.ui.tray import Hand
from rules.calculators.inputs import Whole, input_specs
from rules.calculators.rolling import Effect, Outcome, affected


class AgreedRoll(NamedTuple):
    """A roll, and what the table has agreed follows from it."""

    entry: Entry | None
    hand: Hand[Outcome]
    effects: Sequence[Effect] = ()
    dropped: Item | None = None


def apply(change: Change, title: str, agreed_rolls: Sequence[AgreedRoll], *, hidden: bool = False) -> str:
    """Record some rolls under one title, and apply what was agreed to follow from each."""
    change.permit()
    rolls = [_apply(change, title, agreed, hidden) for agreed in agreed_rolls]
    return " ".join([f"{title}.", *map(str, rolls)])


def hide(change: Change, roll: Roll, hidden: bool) -> str:
    """Hide a roll from the players, or reveal it."""
    change.save(change.fresh(roll), hidden=hidden)
    date = change.campaign.calendar.date_in_a_sentence(roll.day)
    return f"{'Hid' if hidden else 'Revealed'} a roll of {date}."


def take_back(change: Change, rolls: Sequence[Roll]) -> None:
    """Delete rolls, and give back the wounds or whatever else they took from their entries' stats."""
    for roll in rolls:
        if roll.entry:
            entry = change.fresh(roll.entry)
            specs = input_specs(entry.catalogue.stat_block)
            known = [stat for stat in roll.effects if isinstance(specs.get(stat), Whole)]
            _affect(change, entry, [Effect(stat, -roll.effects[stat], "") for stat in known])
    change.delete(*rolls)


def _affect(change: Change, entry: Entry, effects: Sequence[Effect]) -> dict[str, int]:
    """Apply effects to an entry's stats, and return how much each stat really changed."""
    before = entry.stats_without_gear
    after = affected(before, effects)
    change.save(entry, overrides=entry.overrides | after)
    return {stat: value - getattr(before, stat) for stat, value in after.items()}


def _apply(change: Change, title: str, agreed: AgreedRoll, hidden: bool) -> Roll:
    assert agreed.hand.outcome
    entry = agreed.entry and change.claim(agreed.entry)
    applied = [effect.text for effect in agreed.effects]
    effects = _affect(change, entry, agreed.effects) if entry else {}
    if agreed.dropped:
        items.move(change, agreed.dropped, items.GROUND, quantity=1)
        applied.append(f"{agreed.dropped} dropped")
    # The sentence tells of the usual effects, so only a departure from them needs a word.
    is_usual = applied == [effect.text for effect in agreed.hand.outcome.effects if not effect.optional]
    departure = "" if is_usual or not entry else f" Applied: {', '.join(applied) or 'nothing'}."
    roll = Roll(
        entry=entry,
        name=entry.name if entry else "",
        title=title,
        dice=agreed.hand.dice_text,
        outcome=agreed.hand.outcome.sentence + departure,
        effects=effects,
        hidden=hidden,
    )
    return change.save(roll, clock=clock_for(change.seat, entry))
