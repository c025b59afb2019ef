"""What has happened so far in an encounter, as one seat may read it."""

from typing import NamedTuple

from django.core.paginator import Page, Paginator

from movement_site.encounters.loading import LoadedEncounter
from movement_site.encounters.models import EncounterStep

STEPS_A_PAGE = 15


class Story(NamedTuple):
    """One page of an encounter's steps, the newest first."""

    page: "Page[EncounterStep]"
    latest: EncounterStep | None  # if this is the first page
    newest: EncounterStep | None  # whichever page this is
    is_latest_own: bool  # the seat is a player's, who took that step


def load_story(loaded: LoadedEncounter, page_number: str | None) -> Story:
    steps = loaded.seat.visible_with_marks(EncounterStep).filter(encounter=loaded.encounter)
    page = Paginator(steps.select_related("roll"), STEPS_A_PAGE).get_page(page_number)
    latest = page[0] if page and page.number == 1 else None
    newest = steps.first() if page.has_previous() else latest
    return Story(page, latest, newest, latest is not None and _is_own(loaded, latest))


def _is_own(loaded: LoadedEncounter, step: EncounterStep) -> bool:
    seat, row = loaded.seat, loaded.rows.get(step.combatant_id or 0)
    if seat.is_gm or row is None or not seat.may_edit(row):
        return False
    return seat.campaign.events.filter(revision=step.event_number, actor=seat.user).exists()
