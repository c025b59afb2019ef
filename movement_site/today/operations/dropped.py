"""What a group's members have dropped, which is picked up or left behind before the group goes on."""

from movement_site.campaigns.access import Seat
from movement_site.campaigns.changes import Change
from movement_site.roster.models import Entry, Item
from movement_site.roster.operations import items
from movement_site.roster.operations.places import place_named
from movement_site.today.loading import Situation
from rules.loads.gear import State
from rules.text.refusals import require

UNSETTLED = "Gear is lying on the ground. It must be picked up, or left at a place, before the group goes on."


def pick_up(change: Change, situation: Situation) -> str:
    """Have each member carry again what they dropped."""
    require(situation.dropped, "Nothing lies on the ground.")
    change.save_all(situation.dropped, state=State.CARRIED.value)
    change.mention_only(situation.group, *_unseen_droppers(situation))
    return f"{situation.group} picked up what they had dropped."


def leave_behind(change: Change, situation: Situation, place_name: str) -> str:
    """Store what the members dropped at the place of that name. Each thing stays its owner's."""
    require(situation.dropped, "Nothing lies on the ground.")
    place = place_named(change, place_name, in_secret=not is_any_in_sight(situation))
    for item in situation.dropped:
        items.move(change, item, items.Destination(place=place))
    change.mention_only(situation.group, place, *_unseen_droppers(situation))
    return f"{situation.group} left what they had dropped at {place}."


def holds_them_up(seat: Seat, situation: Situation) -> bool:
    """Return whether anything dropped must be settled before the group goes on, or it would go with them."""
    return bool(situation.dropped) and (seat.is_gm or is_any_in_sight(situation))


def is_any_in_sight(situation: Situation) -> bool:
    """Return whether the players can see any of what was dropped."""
    return not all(_bearer_of(situation, item).is_unseen for item in situation.dropped)


def _unseen_droppers(situation: Situation) -> list[Entry]:
    """Return all who dropped something if the players can see none of them, to hide the log's line."""
    return [] if is_any_in_sight(situation) else [_bearer_of(situation, item) for item in situation.dropped]


def _bearer_of(situation: Situation, item: Item) -> Entry:
    return situation.roster.entries[item.bearer_id or 0]
