"""Coming to the places on a map, and finding those that are secret until found."""

from collections.abc import Sequence

from django.db.models import QuerySet

from movement_site.campaigns.changes import Change
from movement_site.journeys.models import Told
from movement_site.maps.models import Marker, Step
from movement_site.maps.tracks import markers_at
from movement_site.today.loading import Situation
from rules.maps.geometry import hex_number
from rules.text.refusals import Refused, require


def arrive(change: Change, before: Step | None, steps: Sequence[Step]) -> bool:
    """Find the secret places that a group's new steps really came to. Return whether a run of days halts.

    A GM's run halts at a place with a note. A player's halts at any place that they know they have come to,
    or it would tell them which have notes.
    """
    was_at = before.spot_reached() if before and steps and before.map_id == steps[0].map_id else None
    came_to = dict[str, Step]()
    for step in steps:
        if (spot := step.spot_reached()) is not None and spot != was_at:
            came_to.setdefault(hex_number(spot), step)
        was_at = spot
    if not came_to:
        return False
    markers = Marker.objects.filter(map=steps[0].map_id, spot__in=came_to).select_related("place")
    halts = False
    for marker in markers:
        step = came_to[marker.spot]
        if marker.is_secret_until_found and _followed(change).filter(pk=step.pk).exists():
            _find(change, marker, step)
            halts = True
        elif change.seat.is_gm:
            halts |= bool(marker.place.note)
        else:
            halts |= not (marker.place.hidden or step.is_astray)
    return halts


def _followed(change: Change) -> QuerySet[Step]:
    return change.seat.as_player().visible(Step)


def _find(change: Change, marker: Marker, step: Step) -> None:
    change.save(marker.place, hidden=False)
    change.save(marker, found_by=step)
    if step.day and (step.heading or step.route_id):
        day = change.fresh(step.day)
        change.save(day, lines=[*day.lines, [f"Found {marker.place}.", Told.TO_ALL.value]])


def find_by_hand(change: Change, situation: Situation, marker: Marker) -> str:
    """Reveal a hidden place where a group stands, at the GM's word."""
    step = situation.step
    if step is None or marker not in markers_at(change.seat, step):
        raise Refused("The group is no longer there.")
    marker = change.fresh(marker)
    require(marker.place.hidden, f"{marker.place} has been found already.")
    change.save(marker.place, hidden=False)
    change.save(marker, found_by=step)
    change.mention_only(situation.group, marker.place)
    return f"{situation.group} found {marker.place}."


def forget(change: Change, steps: QuerySet[Step]) -> None:
    """Hide again what was found by steps that are about to go, unless another group has come there since."""
    for marker in Marker.objects.filter(found_by__in=steps).select_related("place"):
        since = _followed(change).filter(map=marker.map_id, place=marker.spot, pk__gt=marker.found_by_id or 0)
        others = since.exclude(pk__in=steps).exclude(group=None)
        finder = next((step for step in others if step.spot_reached() == marker.hex), None)
        change.save(marker, found_by=finder)
        if finder is None:
            change.save(marker.place, hidden=True)
