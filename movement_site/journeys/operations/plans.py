"""Creating, copying, saving and deleting the plan of a journey."""

import json
from collections.abc import Sequence

from django.dispatch import Signal

from movement_site.campaigns.access import Overtaken
from movement_site.campaigns.changes import Change
from movement_site.journeys.loading import Plan, load_plan
from movement_site.journeys.models import Journey, Leg, Stop
from rules.text.limits import LONGEST_NAME

# Sent with `change`, `journey` and `twin`, so that the apps above can copy what they hold of a journey.
journey_copied = Signal()

EDITED = {
    Journey: ("name", "group_id", "options", "deadline", "occasion", "animals_eat", "crew", "hidden"),
    Leg: (
        "key",
        "name",
        "kind",
        "details",
        "group_id",
        "vessel_id",
        "hired_vessel",
        "extra_load",
        "hired_transport",
        "is_fed",
    ),
    Stop: ("name", "at", "hazard", "details", "with_animals", "hidden"),
}


def _values(row: Journey | Leg | Stop) -> dict[str, object]:
    return {name: getattr(row, name) for name in EDITED[type(row)]}


def _contents(plan: Plan) -> str:
    """Return all that a plan's forms edit, as it would be stored."""
    legs = [[_values(leg), *map(_values, plan.stops.get(leg.key, ()))] for leg in plan.legs]
    return json.dumps([_values(plan.journey), legs], sort_keys=True)


def say_the_same(plan: Plan, other: Plan) -> bool:
    """Return whether saving one plan over the other would change nothing."""
    return _contents(plan) == _contents(other)


def create(change: Change, draft: Plan) -> str:
    change.permit()
    change.save(draft.journey, owner=change.seat.user)
    save_legs(change, Plan(draft.system, draft.journey, []), draft)
    return f"Began the plan {draft.journey}."


def copy(change: Change, journey: Journey, twin: Journey) -> str:
    """Save the unsaved `twin` as a copy of the whole plan, with none of its days played."""
    change.permit()
    original = load_plan(change.seat, change.fresh(journey))
    name = f"{journey.name[: LONGEST_NAME - 7]} (copy)"
    change.save(twin, **_values(original.journey) | {"name": name}, owner=change.seat.user)
    save_legs(change, Plan(original.system, twin, []), original)
    journey_copied.send(Journey, change=change, journey=journey, twin=twin)
    change.mention_only(journey, twin)
    return f"Copied the plan {journey}."


def update(change: Change, loaded: Plan, draft: Plan) -> str:
    """Save a draft that was merged with `loaded`. If that is out of date, the request starts again."""
    saved = load_plan(change.seat, change.claim(loaded.journey))
    # A journey's own version does not move when a leg is edited or a day is taken back.
    if not say_the_same(saved, loaded) or saved.ahead != loaded.ahead:
        raise Overtaken
    is_current = saved.journey.is_current and saved.journey.group_id == draft.journey.group_id
    change.save(saved.journey, **_values(draft.journey), is_current=is_current)
    save_legs(change, saved, draft)
    change.mention(saved.journey)
    return f"Saved the plan {saved.journey}."


def save_legs(change: Change, saved: Plan, draft: Plan) -> None:
    """Make the saved legs match the draft's. A leg keeps its row for as long as it keeps its key."""
    spare = {leg.key: leg for leg in saved.legs}
    for position, drafted in enumerate(draft.legs):
        leg = spare.pop(drafted.key, None) or Leg(journey=saved.journey)
        change.save(leg, position=position, **_values(drafted))
        _save_stops(change, leg, saved.stops.get(leg.key, ()), draft.stops.get(leg.key, ()))
    change.delete(*spare.values())


def _save_stops(change: Change, leg: Leg, saved: Sequence[Stop], drafts: Sequence[Stop]) -> None:
    """Make a leg's saved stops match the drafts. A draft with a saved stop's id keeps its row."""
    spare = {stop.pk: stop for stop in saved}
    for position, draft in enumerate(drafts):
        stop = spare.pop(draft.pk) if draft.pk in spare else Stop(leg=leg)
        change.save(stop, position=position, **_values(draft))
    change.delete(*spare.values())


def remove(change: Change, journey: Journey) -> str:
    """Delete a plan. The days that were played of it stay in the chronicle."""
    kept = " What was played of it stays in the chronicle." if journey.days.exists() else ""
    change.delete(change.claim(journey))
    return f"Deleted the plan {journey}.{kept}"
