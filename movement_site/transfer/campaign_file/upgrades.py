"""From each earlier version of the file to the next. These run before anything in it has been checked."""

from itertools import count
from typing import Any

from django.utils import timezone

from movement_site.encounters.migrations import _subjects
from movement_site.maps.models import Step
from movement_site.roster.migrations import _places
from movement_site.roster.migrations._speed_follows_gear import upgrade
from movement_site.today.migrations import _one_position
from rules.text.files import Unreadable


def to_version_2(document: dict[str, Any]) -> None:
    try:
        _speed_follows_gear(document)
        _lines_know_their_subjects(document)
        _stored_items_go_to_places(document)
        _groups_have_dates_and_positions(document)
    except (AttributeError, LookupError, TypeError, ValueError, ArithmeticError):
        raise Unreadable(
            "The file is from an earlier release, and its roster or its log is damaged."
        ) from None


def _speed_follows_gear(document: dict[str, Any]) -> None:
    """Make items say what they do, and an entry's armour and pack follow them."""
    campaign, tables, log = document["campaign"], document["tables"], document.setdefault("log", [])
    logged_rows = [row for event in log for row in event["rows"]]
    lines = upgrade(campaign, tables.get("roster.entry", []), tables.get("roster.item", []), logged_rows)
    last_id = max((event["id"] for event in log), default=0)
    for event_id, line in enumerate(lines, last_id + 1):
        campaign["revision"] = campaign.get("revision", 0) + 1
        when = {"revision": campaign["revision"], "at": timezone.now().isoformat()}
        log.append({"id": event_id, "rows": [], **when, **line._asdict()})


def _lines_know_their_subjects(document: dict[str, Any]) -> None:
    """Say what each line of the log, and each step of an encounter, is about."""
    tables, log = document["tables"], document["log"]
    mentions = [
        mention | {"id": mention_id} for mention_id, mention in enumerate(_subjects.mentions(tables), 1)
    ]
    tables[_subjects.MENTION] = mentions
    _subjects.log_mentions(log, mentions)
    for event, subjects in zip(log, _subjects.subjects_of_lines(tables, log), strict=True):
        event["about"] = {}
        for model, row_id in subjects:
            event["about"].setdefault(model, []).append(row_id)


def _stored_items_go_to_places(document: dict[str, Any]) -> None:
    """Make a place of each name under which something is stored."""
    tables = document["tables"]
    places: list[dict[str, Any]] = []

    def create(place: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        places.append(place | {"id": len(places) + 1})
        return len(places), place

    upgrade = _places.Upgrade(tables, create)
    tables[_places.ITEM] = upgrade.present_items()
    for event in reversed(document["log"]):
        if about := upgrade.rewind(event["rows"]):
            event["about"][_places.PLACE] = sorted(about)
    tables[_places.PLACE] = [place for place in places if place["id"] not in upgrade.vanished]


def _groups_have_dates_and_positions(document: dict[str, Any]) -> None:
    """Give each group the campaign's day, and steps for the hexes that it has been in."""
    tables, log = document["tables"], [event["rows"] for event in document["log"]]
    taken = [step["id"] for step in tables.get(_one_position.STEP, [])]
    taken += [row["id"] for line in log for row in line if row["model"] == _one_position.STEP]
    ids, steps = count(max(taken, default=0) + 1), list[dict[str, Any]]()

    def create(step: dict[str, Any]) -> tuple[int, dict[str, Any]]:
        if len(steps) >= Step.max_per_campaign:
            raise ValueError("Its tracks are longer than a campaign can hold.")
        steps.append(step | {"id": next(ids)})
        return steps[-1]["id"], step

    vanished = _one_position.Upgrade(document["campaign"].pop("day", 1), tables, log, create).run()
    tables.setdefault(_one_position.STEP, []).extend(step for step in steps if step["id"] not in vanished)
