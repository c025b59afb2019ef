from collections.abc import Sequence

from movement_site.campaigns.changes import Change
from movement_site.campaigns.models import Refused
from movement_site.journeys.models import Journey, Leg
from rules.digest import digest

JOURNEY_FIELDS = ("name", "group_id", "options")
LEG_FIELDS = ("name", "kind", "details", "group_id", "vessel_id", "hired_vessel", "extra_load")


def _values(row: Journey | Leg) -> dict[str, object]:
    return {name: getattr(row, name) for name in (LEG_FIELDS if isinstance(row, Leg) else JOURNEY_FIELDS)}


def differs(saved: Sequence[Journey | Leg], drafted: Sequence[Journey | Leg]) -> bool:
    return [*map(_values, saved)] != [*map(_values, drafted)]


def create(change: Change, journey: Journey, legs: Sequence[Leg]) -> str:
    change.save(journey, owner=change.seat.user)
    _save_legs(change, journey, legs)
    return f"Began the plan {journey}."


def saved_digest(journey: Journey) -> str:
    return digest([_values(journey), *map(_values, journey.legs.all())])


def update(change: Change, journey: Journey, draft: Journey, legs: Sequence[Leg], opened: str) -> str:
    """`opened` is the digest of the plan that the draft began from."""
    journey = change.fresh(journey)
    if opened and opened != saved_digest(journey):
        raise Refused(
            "This plan has been changed elsewhere. Save again to replace that, or reload to see it."
        )
    change.save(journey, **_values(draft))
    _save_legs(change, journey, legs)
    return f"Saved the plan {journey}."


def _save_legs(change: Change, journey: Journey, drafts: Sequence[Leg]) -> None:
    saved = list(journey.legs.all())
    for position, draft in enumerate(drafts):
        leg = saved[position] if position < len(saved) else Leg(journey=journey, position=position)
        change.save(leg, **_values(draft))
    change.delete(*saved[len(drafts) :])


def remove(change: Change, journey: Journey) -> str:
    change.delete(change.fresh(journey))
    return f"Deleted the plan {journey}."
