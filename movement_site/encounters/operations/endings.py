"""Ending an encounter, and reopening it."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.endings import IGNORED, UNTRACKED_ENDINGS, Ending, set_ending
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations.steps import record
from rules.text.refusals import require


def end(change: Change, encounter: Encounter, ending: Ending) -> str:
    """End an encounter, and with it the one on Today that it came from, if any."""
    encounter = change.fresh(encounter)
    require(not encounter.ending, f"“{encounter}” is over already.")
    require(ending != IGNORED, "It is on the tracker now, so it cannot be ignored. Say how it ended.")
    if ending in UNTRACKED_ENDINGS.values():  # whose labels are commands
        ending = ending._replace(label=ending.phrase.capitalize())
    return record(change, encounter, set_ending(change, encounter, ending), hidden=False)


def reopen(change: Change, encounter: Encounter) -> str:
    encounter = change.fresh(encounter)
    require(encounter.ending, f"{encounter} is under way already.")
    return record(change, encounter, set_ending(change, encounter, None), hidden=False)
