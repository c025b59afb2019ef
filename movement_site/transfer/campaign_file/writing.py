"""From a campaign to its file."""

import io
import json
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from itertools import chain

from django.apps import apps
from django.db import transaction
from django.db.models import F

from movement_site.campaigns.models import Campaign, Event, Subject
from movement_site.transfer.campaign_file.layout import (
    VERSION,
    Document,
    Model,
    columns,
    label,
    links,
    renumbered,
    tables,
)
from rules.text.files import CAMPAIGN_FORMAT, MAX_BYTES

DOCUMENT_NAME = "campaign.json"  # in a zip

Rows = Mapping[Model, list[Document]]
RowName = tuple[str, int]  # a model's label, and an id


def document_of(campaign: Campaign) -> Document:
    """Return all that a campaign's file holds, with its rows numbered from 1."""
    with transaction.atomic():  # under the lock, so that no change falls between two tables
        own = Campaign.objects.select_for_update().values().get(pk=campaign.pk)
        rows: Rows = {
            model: [*map(dict, model._default_manager.filter(campaign=campaign).order_by("pk").values())]
            for model in tables().values()
        }
        events = [*map(dict, campaign.events.order_by("revision").values().annotate(by=F("actor__username")))]
        about: dict[int, list[RowName]] = defaultdict(list)
        subjects = Subject.objects.filter(event__campaign=campaign)
        for event_id, model_label, row_id in subjects.values_list("event", "model", "row_id"):
            about[event_id].append((model_label, row_id))
        deleted_secrets = list(campaign.deleted_secrets.values_list("model", "row_id"))
    numbers = _numbers({**rows, Event: events}, chain(deleted_secrets, *about.values()))

    def by_table(named: Iterable[RowName]) -> dict[str, list[int]]:
        found = defaultdict(list)
        for model_label, row_id in sorted(named):
            found[model_label].append(numbers[tables()[model_label]][row_id])
        return dict(found)

    def portable(model: Model, values: Document) -> Document:
        kept = {name: values[name] for name in columns(model) if name in values}
        return renumbered(model, kept, lambda target, row_id: numbers[target][row_id])

    def listed(model: Model, values: Document) -> Document:
        return {"id": numbers[model][values["id"]], **portable(model, values)}

    def logged(row: Document) -> Document:
        model = apps.get_model(row["model"])
        states = {when: row[when] and portable(model, row[when]) for when in ("before", "after")}
        return {"model": row["model"], "id": numbers[model][row["id"]], **states}

    return {
        "format": CAMPAIGN_FORMAT,
        "version": VERSION,
        "campaign": portable(Campaign, dict(own)),
        "tables": {label(model): [listed(model, row) for row in found] for model, found in rows.items()},
        "log": [
            listed(Event, event)
            | {"actor_name": event["by"] or event["actor_name"], "rows": [*map(logged, event["rows"])]}
            | {"about": by_table(about[event["id"]])}
            for event in events
        ],
        "deleted_secrets": by_table(deleted_secrets),
    }


def _numbers(rows: Rows, named: Iterable[RowName]) -> dict[Model, dict[int, int]]:
    """Return each row's id in the file, by model and database id.

    They count from 1, in the order of their ids. Rows that only the log remembers are counted too.
    """
    ids: dict[Model, set[int]] = defaultdict(set)
    for model_label, row_id in named:
        ids[tables()[model_label]].add(row_id)
    for model, values in _every_state(rows):
        ids[model].add(values["id"])
        for name, target in links(model).items():
            if values.get(name):
                ids[target].add(values[name])
    return {model: {old: new for new, old in enumerate(sorted(found), 1)} for model, found in ids.items()}


def _every_state(rows: Rows) -> Iterator[tuple[Model, Document]]:
    """Yield every row as it is now, and as the log remembers it."""
    yield from ((model, values) for model, found in rows.items() for values in found)
    for row in (row for event in rows[Event] for row in event["rows"]):
        for state in filter(None, (row["before"], row["after"])):
            yield apps.get_model(row["model"]), state


def as_json(document: Document) -> bytes:
    return f"{_lines(document)}\n".encode()


def as_file(document: Document) -> tuple[bytes, str]:
    """Return the file's content and suffix. One too large to upload is zipped."""
    data = as_json(document)
    return (data, "json") if len(data) <= MAX_BYTES else (zipped(data), "zip")


def zipped(text: bytes) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(DOCUMENT_NAME, text)
    return file.getvalue()


def _lines(value: object, indent: str = "") -> str:
    """Return JSON with a line for each row."""
    inner = f"{indent}  "
    if isinstance(value, dict) and value and "id" not in value:
        lines = ",\n".join(f"{inner}{json.dumps(key)}: {_lines(part, inner)}" for key, part in value.items())
        return f"{{\n{lines}\n{indent}}}"
    if isinstance(value, list) and value:
        lines = ",\n".join(f"{inner}{_lines(part, inner)}" for part in value)
        return f"[\n{lines}\n{indent}]"
    return json.dumps(value, ensure_ascii=False, default=datetime.isoformat)
