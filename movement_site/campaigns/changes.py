"""The one write path. A change is one transaction that locks the campaign and appends an Event."""

import secrets
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

from django.core.exceptions import ObjectDoesNotExist
from django.db import models, transaction

from movement_site.campaigns import secrecy, uses
from movement_site.campaigns.access import Overtaken, Seat
from movement_site.campaigns.deletion import Deletion
from movement_site.campaigns.models import UNLOGGED, Campaign, Event, Subject, Tracked
from movement_site.campaigns.secrecy import RowKey, Snapshot
from movement_site.hosting.storage import bulk
from rules.text import words
from rules.text.refusals import Refused, require

RowT = TypeVar("RowT", bound=models.Model)
TrackedT = TypeVar("TrackedT", bound=Tracked)
Links = dict[type[Tracked], set[int | None]]  # the ids now pointed at; None where a link was cut

# These count writes, so they differ even between two states that are otherwise the same.
COUNTERS = ("version", "revision")


@dataclass
class Difference:
    """One row before and after a change. None means that it did not exist."""

    before: Snapshot | None
    after: Snapshot | None


@cache
def logged_columns(model: type[models.Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields if field.attname not in UNLOGGED]


def snapshot(row: models.Model) -> Snapshot:
    """Return a row's columns, by name."""
    return {name: getattr(row, name) for name in logged_columns(type(row))}


def same(expected: Snapshot | None, found: Snapshot | None) -> bool:
    """Return whether two snapshots match, apart from their counters.

    Only the fields of `expected` count, so that a snapshot outlives the adding of a column.
    """
    if expected is None or found is None:
        return expected is found
    return expected == found or all(
        found.get(name) == value for name, value in expected.items() if name not in COUNTERS
    )


class Change:
    """Writes rows, and remembers each as it was before and after."""

    def __init__(self, seat: Seat, loaded_revision: int) -> None:
        self._loaded_revision = loaded_revision
        self.seat = seat
        self.campaign = seat.campaign
        self.differences: dict[RowKey, Difference] = {}
        self.undoes: Sequence[Event] = ()  # first the one that its line tells of
        self.subjects: set[RowKey] = set()  # what its line of the log is about, and is hidden with
        self.is_secret = False  # its line is for the GM alone, whatever it is about
        self.is_noteworthy = False  # logged even if no row changes, though then it cannot be undone
        self._is_permitted = seat.is_gm
        self._read: dict[RowKey, Snapshot] = {}  # as the database has them now

    def permit(self) -> None:
        """Say that any member may do this. Without it, or a `claim`, a player's first write is refused."""
        self._is_permitted = True

    def claim(self, row: TrackedT, *, as_loaded: bool = False) -> TrackedT:
        """Return a `fresh` row if the seat may edit it, and permit the change.

        With `as_loaded`, the row is fresh because of `require_as_loaded`, and is not read again.
        """
        if as_loaded:
            self.require_as_loaded()
        current = self._note_as_read(row) if as_loaded else self.fresh(row)
        self.seat.require(self.seat.may_edit(current))
        self.permit()
        return current

    def require_as_loaded(self) -> None:
        """Start the request again if anyone has changed the campaign since its view began to read it."""
        if self.campaign.revision != self._loaded_revision:
            raise Overtaken

    def fresh(self, row: RowT) -> RowT:
        """Return the row as it is now that the lock is held, which may not be as the view loaded it."""
        try:
            return self._note_as_read(type(row)._default_manager.get(pk=row.pk))
        except ObjectDoesNotExist:
            raise Refused(f"{row} has just been removed.") from None

    def _note_as_read(self, row: RowT) -> RowT:
        """Remember a row that is as the database has it, so that saving it need not read it again."""
        if isinstance(row, Tracked) and row.campaign_id == self.campaign.pk:
            self._read[_model_of(row), row.pk] = {
                name: deepcopy(value) if isinstance(value, dict | list) else value
                for name, value in snapshot(row).items()
            }
        return row

    def mention(self, *rows: Tracked | None) -> None:
        """Say that the log's line is also about these rows, which it names but may not write."""
        self.subjects |= {(_model_of(row), row.pk) for row in rows if row}

    def mention_only(self, *rows: Tracked | None) -> None:
        """Say that the log's line is about these rows, and tells nothing of any other written so far."""
        self.subjects.clear()
        self.mention(*rows)

    def save(self, row: RowT, **values: object) -> RowT:
        """Write and return a new row, or one read under this lock, with `values` set on it."""
        model = _model_of(row)
        stored = self._stored(model, [row.pk]).get(row.pk) if row.pk else None
        if changed := self._prepare(row, stored, values):
            row.save(update_fields=changed if stored else None)
            self._record(model, row.pk, stored, snapshot(row))
            self._note_as_read(row)
        return row

    def save_all(self, rows: Sequence[models.Model], **values: object) -> None:
        """Write rows of one model that were read under this lock, as `save` would, but in two queries.

        Each is written as it stands, with `values` set on it. New rows are for `create`.
        """
        if not rows:
            return
        model, written, columns = _model_of(rows[0]), [], set[str]()
        stored = self._stored(model, [row.pk for row in rows])
        for row in rows:
            if row.pk not in stored:
                raise Refused(f"{row} has just been removed.")
            if changed := self._prepare(row, stored[row.pk], values):
                columns.update(changed)
                written.append(after := snapshot(row))
                self._record(model, row.pk, stored[row.pk], after)
        bulk.update(model, sorted(columns), written)

    def _stored(self, model: type[models.Model], ids: Collection[int]) -> dict[int, Snapshot]:
        """Return rows as the database has them, by id."""
        found = {row_id: self._read[model, row_id] for row_id in ids if (model, row_id) in self._read}
        if unread := [row_id for row_id in ids if row_id not in found]:
            rows = (
                model._default_manager.filter(pk__in=bulk.among(unread))
                .order_by()
                .values(*logged_columns(model))
            )
            found |= {row["id"]: row for row in rows}
        return found

    def _prepare(self, row: models.Model, stored: Snapshot | None, values: Mapping[str, object]) -> list[str]:
        """Set values on a row, and its next version. Return the columns to write, if anything has changed."""
        self.seat.require(self._is_permitted)
        for name, value in values.items():
            setattr(row, name, value)
        if isinstance(row, Tracked):
            row.campaign_id = row.campaign_id or self.campaign.pk
        if (row.campaign_id if isinstance(row, Tracked) else row.pk) != self.campaign.pk:
            raise Refused(f"{row} belongs to another campaign.")
        changed = [
            name
            for name in logged_columns(type(row))
            if name not in COUNTERS and not (stored and stored[name] == getattr(row, name))
        ]
        if changed and isinstance(row, Tracked):
            row.version = (stored["version"] if stored else row.version) + 1
            changed.append("version")
        return changed

    def create(self, rows: Sequence[Tracked]) -> None:
        """Write new rows of one model, far sooner than `save` would."""
        for row in rows:
            row.campaign_id, row.version = self.campaign.pk, 1
        self.seat.require(self._is_permitted)
        for made in _model_of(rows[0])._default_manager.bulk_create(rows) if rows else ():
            self._record(_model_of(made), made.pk, None, snapshot(made))

    def restore(self, rows: Sequence[Tracked]) -> None:
        """Write deleted rows of one model back, under the ids that they had."""
        self.seat.require(self._is_permitted)
        if not rows:
            return
        for row in rows:
            require(row.campaign_id == self.campaign.pk, "That belongs to another campaign.")
            row.version += 1
        model, states = _model_of(rows[0]), {row.pk: snapshot(row) for row in rows}
        bulk.insert(model, logged_columns(model), states.values())
        for row_id, state in states.items():
            self._record(model, row_id, None, state)
        if model in secrecy.subject_models().values():
            self.campaign.deleted_secrets.filter(model=model._meta.label_lower, row_id__in=states).delete()

    def copy(self, row: RowT, **values: object) -> RowT:
        """Write and return a copy of a row, with `values` set on it."""
        return self.save(type(row)(**snapshot(row) | {"id": None, "version": 0}), **values)

    def delete(self, *rows: Tracked) -> None:
        """Delete rows of one model, and log all that goes with them or is unlinked from them.

        It reveals nothing: a row that was hidden only through these is given a mark of its own.
        """
        self.seat.require(self._is_permitted)
        if not rows:
            return
        model, ids = _model_of(rows[0]), [row.pk for row in rows]
        deletion = Deletion(self.campaign, model, ids)
        # The line tells of these rows, and not of whatever hung on them.
        subjects = set(self.subjects)
        for row_id, stored in deletion.asked_for.items():
            subjects.update(secrecy.subjects_of(model, row_id, stored, None))
        for doomed_model, doomed in deletion.doomed.items():
            for row_id, stored in doomed.items():
                self._record(doomed_model, row_id, stored, None)
        for unlinked, link in deletion.unlinked():
            self.save_all(unlinked, **{link: None})
        for doomed_model, doomed in deletion.doomed.items():
            bulk.delete(doomed_model, doomed)
        for exposed in deletion.exposed():
            self.save_all(exposed, **exposed[0].mark)
        deletion.remember_secrets()
        self.subjects = subjects

    def _record(
        self, model: type[models.Model], row_id: int, before: Snapshot | None, after: Snapshot | None
    ) -> None:
        self._read.pop((model, row_id), None)
        self.differences.setdefault((model, row_id), Difference(before, after)).after = after
        self.subjects.update(secrecy.subjects_of(model, row_id, before, after))

    def check(self) -> None:
        """Refuse what no change may leave behind: too many rows, a bad link, or a key that no table has."""
        written: dict[type[Tracked], list[tuple[Snapshot, Snapshot]]] = defaultdict(list)
        for (model, _), difference in self.differences.items():
            if difference.after and issubclass(model, Tracked):
                written[model].append((difference.before or {}, difference.after))
        for model, pairs in written.items():
            if not all(before for before, _ in pairs):
                check_room(self.campaign, model)
            if new_links := _new_links(model, pairs):
                self._check_links(new_links)
                model.check_arrangement(self.campaign)
            model.check_written(self.campaign, pairs)
        self._check_keys(written)

    def _check_links(self, links: Links) -> None:
        for target, ends in links.items():
            ids = {end for end in ends if end is not None and not self._has_seen((target, end))}
            if ids and target._default_manager.filter(campaign=self.campaign, pk__in=ids).count() < len(ids):
                raise Refused(f"The {target._meta.verbose_name} that it needs is not in this campaign.")

    def _has_seen(self, key: RowKey) -> bool:
        """Whether this change has read or written a row, and so knows that the campaign has it."""
        return key in self._read or (key in self.differences and self.differences[key].after is not None)

    def _check_keys(self, written: Mapping[type[Tracked], list[tuple[Snapshot, Snapshot]]]) -> None:
        """Refuse to leave a row naming a terrain or type that is gone. Only removing one costs a query."""
        campaign, own = self.campaign, self.differences.get((Campaign, self.campaign.pk))
        if own and own.before and own.after and own.before["tables"] != own.after["tables"]:
            campaign = Campaign(**own.after)  # Undo writes through an instance of its own
            uses.require_unused(Campaign(**own.before), campaign)
        for model, pairs in written.items():
            if model.key_columns:
                for _, after in pairs:
                    model(**after).check_keys(campaign.system)


def check_room(campaign: Campaign, model: type[Tracked], adding: int = 0) -> None:
    """Refuse if the campaign, with `adding` more, would be over its limit for a model."""
    if model._default_manager.filter(campaign=campaign).count() + adding > model.max_per_campaign:
        most = words.number(model.max_per_campaign)
        raise Refused(f"A campaign holds at most {most} {model._meta.verbose_name_plural}.")


def _new_links(model: type[Tracked], pairs: list[tuple[Snapshot, Snapshot]]) -> Links:
    """Return the ids that some rows now point at and did not before, by the model pointed at."""
    links: Links = defaultdict(set)
    for field in model._meta.concrete_fields:
        target, name = field.related_model, field.attname
        if isinstance(target, type) and issubclass(target, Tracked):
            for before, after in pairs:
                if after[name] != before.get(name):
                    links[target].add(after[name])
    return links


def _model_of(row: models.Model) -> type[models.Model]:
    return row._meta.concrete_model or type(row)


# An operation makes its writes through the Change, and returns a sentence for the log.
Operation = Callable[[Change], str]


@transaction.atomic
def commit(seat: Seat, operation: Operation, request_key: str = "") -> Event | None:
    """Run an operation once, and return its event, or None if it changed nothing.

    A repeated `request_key` returns the first run's event.
    """
    if seat.is_preview:
        raise Refused("You are looking as a player would, so nothing was changed.")
    campaign, loaded_revision = seat.campaign, seat.campaign.revision
    try:
        campaign.refresh_from_db(from_queryset=Campaign.objects.select_for_update().exclude(name=""))
    except Campaign.DoesNotExist:
        raise Refused("This campaign has just been deleted.") from None
    if request_key and (earlier := campaign.events.filter(request_key=request_key)).exists():
        return earlier.get()

    change = Change(seat, loaded_revision)
    sentence = operation(change)
    change.check()
    rows = [
        {
            "model": model._meta.label_lower,
            "id": row_id,
            "before": difference.before,
            "after": difference.after,
        }
        for (model, row_id), difference in change.differences.items()
        if not same(difference.before, difference.after)
    ]
    if not (rows or change.is_noteworthy):
        return None
    campaign.revision += 1
    bulk.update(Campaign, ["revision"], [{"id": campaign.pk, "revision": campaign.revision}])
    event = Event(
        campaign=campaign,
        revision=campaign.revision,
        actor=seat.user,
        sentence=sentence,
        hidden=change.is_secret,
        by_player=not seat.is_gm,
        rows=rows,
        request_key=request_key or secrets.token_hex(32),
        undoes=change.undoes[0] if change.undoes else None,
        also_undoes=[undone.revision for undone in change.undoes[1:]],
    )
    event.save()
    subjects = (
        {"event_id": event.pk, "model": model._meta.label_lower, "row_id": row_id}
        for model, row_id in change.subjects
    )
    bulk.insert(Subject, ["event_id", "model", "row_id"], subjects)
    return event
