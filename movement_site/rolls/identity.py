"""What tells one roll from another, so that each is applied once.

A roll's id travels with its dice, in the form and in the address. It lasts while they are retyped, and
until they are all rolled again or cleared. Two rolls that show the same faces are therefore still two.
"""

import hashlib
import re
import secrets
from collections.abc import Mapping
from itertools import count
from typing import NamedTuple

from movement_site.campaigns.models import Campaign
from movement_site.campaigns.undo import is_undone

ROLL_ID = "roll_id"  # its name in a form or an address


class RollIdentity(NamedTuple):
    """A roll's id, and how it stands in one campaign."""

    id: str
    write_key: str  # under which applying it is logged
    is_applied: bool


def new_roll_id() -> str:
    return secrets.token_hex(8)


def identify(campaign: Campaign, values: Mapping[str, str], *, is_new: bool) -> RollIdentity:
    """Return the identity of the roll that a request holds. One that was undone may be applied afresh."""
    roll_id = values.get(ROLL_ID, "")
    if is_new or not re.fullmatch("[0-9a-f]{16}", roll_id):
        roll_id = new_roll_id()
        return RollIdentity(roll_id, _write_key(roll_id, 0), is_applied=False)
    for times_undone in count():
        key = _write_key(roll_id, times_undone)
        event = campaign.events.filter(request_key=key).only("campaign", "revision").first()
        if event is None or not is_undone(campaign, event):
            break
    return RollIdentity(roll_id, key, is_applied=event is not None)


def _write_key(roll_id: str, times_undone: int) -> str:
    return hashlib.sha256(f"roll {roll_id} {times_undone}".encode()).hexdigest()
