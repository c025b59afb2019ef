"""From a campaign to its file, a row at a time."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from typing import IO

from django.db.models import F

from movement_site.campaigns.models import Campaign, Event, Subject
from movement_site.campaigns.secrecy import model_named
from movement_site.hosting.storage import bulk
from movement_site.transfer.campaign_file.layout import VERSION, Document, Model, columns, label, tables
from movement_site.transfer.campaign_file.numbering import Numbering
from rules.text.files import CAMPAIGN_FORMAT

ROWS_A_READ = 200
EVENTS_A_READ = 5  # one may hold thousands of rows

RowName = tuple[str, int]  # a model's label, and an id
_encode = json.JSONEncoder(ensure_ascii=False, default=datetime.isoformat).encode


def write(campaign: Campaign, file: IO[bytes]) -> None:
    """Write a campaign's JSON as it is at one moment, with its rows numbered from 1. Nobody waits for it."""
    with bulk.one_moment():
        file.writelines(piece.encode() for piece in _lines(_Export(campaign).document()))
    file.write(b"\n")


class _Export:
    """A campaign's rows and log, under the ids that they have in the file."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.numbers = campaign, Numbering()
        self.subjects = Subject.objects.filter(event__campaign=campaign)
        self.deleted_secrets = campaign.deleted_secrets.values_list("model", "row_id")
        for model in tables().values():
            rows = model._default_manager.filter(campaign=campaign).order_by()
            for row_id in rows.values_list("pk", flat=True).iterator():
                self.numbers.note(model, row_id)
        for event_id, logged in campaign.events.values_list("pk", "rows").iterator(EVENTS_A_READ):
            self.numbers.note(Event, event_id)
            for row in logged:
                self.numbers.note_logged(model_named(row["model"]), row)
        for named in (self.deleted_secrets, self.subjects.values_list("model", "row_id").distinct()):
            for model_label, row_id in named.iterator():
                self.numbers.note(tables()[model_label], row_id)
        self.numbers.settle(lambda _, count: range(1, count + 1))

    def document(self) -> Document:
        """Return all that the file holds. Its tables and its log are iterators."""
        return {
            "format": CAMPAIGN_FORMAT,
            "version": VERSION,
            "campaign": self._portable(Campaign, dict(Campaign.objects.values().get(pk=self.campaign.pk))),
            "tables": {label(model): self._table(model) for model in tables().values()},
            "log": self._log(),
            "deleted_secrets": self._by_table(self.deleted_secrets),
        }

    def _table(self, model: Model) -> Iterator[Document]:
        rows = model._default_manager.filter(campaign=self.campaign).order_by("pk").values()
        for row in rows.iterator(ROWS_A_READ):
            yield self._listed(model, row)

    def _log(self) -> Iterator[Document]:
        subjects = self.subjects.order_by("event__revision").values_list("event", "model", "row_id")
        by_event = groupby(subjects.iterator(), itemgetter(0))
        next_about = next(by_event, None)
        events = self.campaign.events.order_by("revision").values().annotate(by=F("actor__username"))
        for event in events.iterator(EVENTS_A_READ):
            about = {}
            if next_about and next_about[0] == event["id"]:
                about = self._by_table(subject[1:] for subject in next_about[1])
                next_about = next(by_event, None)
            rows = event["rows"]
            for index, row in enumerate(rows):  # in place, or a large line would be in memory twice
                rows[index] = self._logged(row)
            yield self._listed(Event, dict(event)) | {
                "actor_name": event["by"] or event["actor_name"],
                "about": about,
            }

    def _by_table(self, named: Iterable[RowName]) -> dict[str, list[int]]:
        found = defaultdict(list)
        for model_label, row_id in sorted(named):
            found[model_label].append(self.numbers.new_id(tables()[model_label], row_id))
        return dict(found)

    def _portable(self, model: Model, values: Document) -> Document:
        return self.numbers.relinked(model, {name: values[name] for name in columns(model) if name in values})

    def _listed(self, model: Model, values: Document) -> Document:
        return {"id": self.numbers.new_id(model, values["id"]), **self._portable(model, values)}

    def _logged(self, row: Document) -> Document:
        model = model_named(row["model"])
        states = {when: row[when] and self._portable(model, row[when]) for when in ("before", "after")}
        return {"model": row["model"], "id": self.numbers.new_id(model, row["id"]), **states}


def _lines(value: object, indent: str = "") -> Iterator[str]:
    """Yield, piece by piece, JSON with a line for each row."""
    if isinstance(value, dict) and "id" not in value:
        opener, closer, parts = "{", "}", ((f"{_encode(key)}: ", part) for key, part in value.items())
    elif isinstance(value, Iterator):
        opener, closer, parts = "[", "]", (("", part) for part in value)
    else:
        yield _encode(value)
        return
    yield opener
    comma = ""
    for key, part in parts:
        yield f"{comma}\n{indent}  {key}"
        yield from _lines(part, f"{indent}  ")
        comma = ","
    yield f"\n{indent}{closer}" if comma else closer
