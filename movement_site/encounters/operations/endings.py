"""Ending an encounter, and reopening it."""

from movement_site.campaigns.changes import Change
from movement_site.encounters.endings import UNTRACKED_ENDINGS, Ending, ending_changed
from movement_site.encounters.models import Encounter
from movement_site.encounters.operations import steps
from rules.text.refusals import require


def end(change: Change, encounter: Encounter, ending: Ending) -> str:
    """End an encounter, and with it the one on Today that it came from, if any."""
    encounter = change.fresh(encounter)
    require(not encounter.ending, f"{encounter} is over already.")
    require(ending not in UNTRACKED_ENDINGS.values(), "It is on the tracker now. Say how it ended there.")
    _set_ending(change, encounter, ending)
    stop = "" if ending.label.endswith(("!", "?")) else "."
    return steps.record(change, encounter, f"{encounter} is over. {ending.label}{stop}", hidden=False)


def reopen(change: Change, encounter: Encounter) -> str:
    encounter = change.fresh(encounter)
    require(encounter.ending, f"{encounter} is under way already.")
    _set_ending(change, encounter, None)
    return steps.record(change, encounter, f"Reopened {encounter}.", hidden=False)


def _set_ending(change: Change, encounter: Encounter, ending: Ending | None) -> None:
    change.save(encounter, ending=ending.label if ending else "")
    subjects = set(change.subjects)
    ending_changed.send(Encounter, change=change, encounter=encounter, ending=ending)
    change.subjects = subjects  # the log's line tells of nothing on Today
