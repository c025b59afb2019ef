"""From a file's checked contents to a campaign's rows, in transactions so short that nobody waits long."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import partial

from django.db import DataError, IntegrityError

from movement_site.campaigns.changes import logged_columns
from movement_site.campaigns.models import Campaign, DeletedSecret, Event, Subject, new_token
from movement_site.hosting.storage import bulk
from movement_site.transfer.campaign_file.layout import Document, Model, columns, label, links, tables
from movement_site.transfer.campaign_file.numbering import Numbering
from movement_site.transfer.campaign_file.reading import Contents
from rules.text.files import Unreadable
from rules.text.refusals import Refused

ROWS_A_WRITE = 1000

Transaction = Callable[[], AbstractContextManager[object]]


def fill(campaign: Campaign, contents: Contents, transaction: Transaction) -> None:
    """Give an empty campaign a file's rows and log, each batch within `transaction`. Raises Unreadable."""
    try:
        _Import(campaign, contents, transaction).save()
        for tracked in tables().values():
            tracked.check_arrangement(campaign)
    except (DataError, IntegrityError):
        raise Unreadable("Two rows of the file clash, or one contradicts itself.") from None
    except Refused as refusal:
        raise Unreadable(str(refusal)) from None


class _Import:
    """A file's rows and log, under the ids that they have in the database.

    Rows that only the log remembers get ids too, which no later row may take: an undo may want them.
    """

    def __init__(self, campaign: Campaign, contents: Contents, transaction: Transaction) -> None:
        self.campaign, self.contents, self.transaction = campaign, contents, transaction
        self.ids: Numbering = contents.ids
        self.ids.settle(self._reserve)

    def save(self) -> None:
        for model, rows in self.contents.rows.items():
            self._save_table(model, (self._placed(model, *row) for row in rows.items()))
        self._save_table(Event, (self._event(*line) for line in self.contents.events.items()))
        subjects = (
            {"event_id": self.ids.new_id(Event, event_id), **self._named(*subject)}
            for event_id, about in self.contents.subjects.items()
            for subject in about
        )
        self._write(partial(bulk.insert, Subject, ["event_id", "model", "row_id"]), subjects)
        secrets = (
            {"campaign_id": self.campaign.pk, **self._named(*row)} for row in self.contents.deleted_secrets
        )
        self._write(partial(bulk.insert, DeletedSecret, ["campaign_id", "model", "row_id"]), secrets)

    def _reserve(self, model: Model, count: int) -> Sequence[int]:
        if model is Campaign:
            return [self.campaign.pk]
        with self.transaction():
            return bulk.reserve_ids(model, count)

    def _save_table(self, model: Model, rows: Iterable[Document]) -> None:
        """Insert a table's rows, and then their links to each other, whose ends may be in a later batch."""
        inner, linked = [name for name, target in links(model).items() if target is model], []

        def unlinked(row: Document) -> Document:
            if any(row[name] for name in inner):
                linked.append({name: row[name] for name in ("id", *inner)})
            return row | dict.fromkeys(inner)

        names = ["id", "campaign_id", *columns(model), *(["request_key"] if model is Event else [])]
        self._write(partial(bulk.insert, model, names), map(unlinked, rows))
        self._write(partial(bulk.update, model, inner), linked)

    def _write(self, write: Callable[[list[Document]], None], rows: Iterable[Document]) -> None:
        for batch in _batches(rows):
            with self.transaction():
                write(batch)

    def _placed(self, model: Model, row_id: int, values: Document) -> Document:
        own = {"id": self.ids.new_id(model, row_id), "campaign_id": self.campaign.pk}
        return self.ids.relinked(model, values) | own

    def _named(self, model: Model, row_id: int) -> Document:
        return {"model": label(model), "row_id": self.ids.new_id(model, row_id)}

    def _event(self, event_id: int, values: Document) -> Document:
        for row in values["rows"]:  # in place, or a large line would be in memory twice
            model = row["model"]
            for when in ("before", "after"):
                if row[when]:
                    placed = self._placed(model, row["id"], row[when])
                    row[when] = {name: placed.get(name) for name in logged_columns(model)}
            row.update(model=label(model), id=self.ids.new_id(model, row["id"]))
        return self._placed(Event, event_id, values) | {"request_key": new_token()}


def _batches(rows: Iterable[Document]) -> Iterator[list[Document]]:
    """Yield rows in batches. A line of the log counts for as many rows as it holds."""
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += 1 + (len(row["rows"]) if "request_key" in row else 0)
        if size >= ROWS_A_WRITE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
