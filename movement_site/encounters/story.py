"""What has happened so far in an encounter, as one seat may read it."""

from collections.abc import Sequence
from typing import NamedTuple

from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import EncounterStep
from movement_site.ui.http import as_id

STEPS_A_PAGE = 10


class Story(NamedTuple):
    """One page of an encounter's steps, the newest first."""

    steps: Sequence[EncounterStep]
    number: int  # of the page, from 1
    has_older: bool
    latest: EncounterStep | None  # if this is the first page
    newest: EncounterStep | None  # whichever page this is
    is_latest_own: bool  # the seat is a player's, who took that step


def load_story(loaded: LoadedEncounter, page_number: str | None) -> Story:
    steps = loaded.seat.visible_with_marks(EncounterStep).filter(encounter=loaded.encounter)
    number = min(as_id(page_number or "") or 1, EncounterStep.max_per_campaign)
    first = (number - 1) * STEPS_A_PAGE
    # One more than a page shows whether there is another, which is cheaper than counting them all.
    found = list(steps.select_related("roll")[first : first + STEPS_A_PAGE + 1])
    if number > 1 and not found:  # they have been undone
        return load_story(loaded, None)
    latest = found[0] if found and number == 1 else None
    newest = steps.first() if number > 1 else latest
    is_own = latest is not None and _is_own(loaded, latest)
    return Story(found[:STEPS_A_PAGE], number, len(found) > STEPS_A_PAGE, latest, newest, is_own)


def _is_own(loaded: LoadedEncounter, step: EncounterStep) -> bool:
    seat, row = loaded.seat, loaded.rows.get(step.combatant_id or 0)
    if seat.is_gm or row is None or not seat.may_edit(row):
        return False
    return seat.campaign.events.filter(revision=step.event_number, actor=seat.user).exists()
