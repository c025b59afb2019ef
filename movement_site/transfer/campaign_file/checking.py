"""Whether rows of the right types also make sense: their links, and each model's own `clean`."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from django.db import models

from movement_site.campaigns.models import Campaign, Event
from movement_site.roster.models import Entry
from movement_site.transfer.campaign_file.layout import CAMPAIGN_ID, Document, Model, links
from movement_site.transfer.campaign_file.reading import Contents, locating_faults, place_of
from rules.text.refusals import Refused

# Other rows rely on these never changing, so no undo may change them.
FIXED: Mapping[Model, str] = {Campaign: "system_slug", Entry: "kind"}
MAX_WARNINGS = 20
LINKED_ROWS_KEPT = 2000


def check(contents: Contents) -> None:
    """Raise Unreadable if any row of the file is unsound.

    An event whose earlier rows are unsound stays in the log, with a warning, but cannot be undone.
    """
    unsaved = _UnsavedRows(contents)
    with locating_faults(place_of(Campaign, CAMPAIGN_ID)):
        unsaved.campaign.clean()
    for model, rows in contents.rows.items():
        for row_id, values in rows.items():
            with locating_faults(place_of(model, row_id)):
                for name, target in links(model).items():
                    if values[name] and values[name] not in contents.rows[target]:
                        raise Refused(f"{place_of(target, values[name])} is not in the file.")
                unsaved.linked(model, values, unsaved.campaign).clean()
    _check_order(contents)
    for event_id, event in contents.events.items(last_first=True):
        try:
            unsaved.step_back(event["rows"])
        except Refused as error:
            contents.events.put(event_id, event | {"rows": []})
            warning = f"{place_of(Event, event_id)} of the log cannot be undone. {error}"
            contents.warnings = [warning, *contents.warnings][:MAX_WARNINGS]


def _check_order(contents: Contents) -> None:
    """Check that the log's revisions rise, and that each undo follows what it undoes."""
    revision, earlier = 0, set[int | None]([None])
    for event_id, event in contents.events.items():
        with locating_faults(place_of(Event, event_id)):
            if not revision < event["revision"] <= contents.campaign["revision"]:
                raise Refused("Revisions must rise, and none may pass the campaign’s.")
            if event["undoes_id"] not in earlier:
                raise Refused("What it undoes is not earlier in the log.")
            rest = event["also_undoes"]
            if not (
                isinstance(rest, list) and all(type(other) is int and other <= revision for other in rest)
            ):
                raise Refused("What else it undoes is not earlier in the log.")
        revision = event["revision"]
        earlier.add(event_id)


class _LinkedRows(dict[str, models.Model | None]):
    """Django's cache of the rows that one row points at, which finds each only when it is asked for."""

    def __init__(self, find: Callable[[str], models.Model | None]) -> None:
        self._find = find

    def __missing__(self, link: str) -> models.Model | None:
        return self._find(link)


class _UnsavedRows:
    """The file's rows as unsaved models, linked to each other, each in its latest state.

    A link holds the file's id, which in the database is some other campaign's. So no row has a primary key,
    and every link leads into the file, or to None if the file lacks its end: following one makes no query.
    """

    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self.campaign = Campaign(**contents.campaign)
        self._campaign_then = self.campaign  # as it was at the event being checked
        self._latest = lru_cache(LINKED_ROWS_KEPT)(self._read_latest)

    def linked(self, model: Model, values: Document, campaign: Campaign) -> models.Model:
        """Return a row with these values, in that campaign."""
        row = model(**values)
        row._state.fields_cache = _LinkedRows(partial(self._follow, model, values))
        if model is not Campaign:
            setattr(row, "campaign", campaign)  # noqa: B010
        return row

    def _follow(self, model: Model, values: Document, link: str) -> models.Model | None:
        target, row_id = links(model)[f"{link}_id"], values[f"{link}_id"]
        return self._latest(target, row_id) if row_id else None

    def _read_latest(self, model: Model, row_id: int) -> models.Model | None:
        if model is Campaign:
            return self.campaign
        values = self._contents.rows[model].get(row_id) or self._contents.remembered[model].get(row_id)
        return self.linked(model, values, self.campaign) if values else None

    def step_back(self, rows: Sequence[Document]) -> None:
        """Refuse if undoing an event would write something unsound. Events are given from the latest back.

        Its rows are checked under the house rules of their time, since they may name a terrain or a type that
        has gone since. The write path refuses such an undo for as long as that is so.
        """
        for row in sorted(rows, key=lambda row: row["model"] is not Campaign):
            self._check_undoing(row)
            if row["model"] is Campaign:
                self._campaign_then = Campaign(**row["before"])

    def _check_undoing(self, row: Document) -> None:
        """Refuse if undoing one row of an event would write something unsound."""
        model, before = row["model"], row["before"]
        if not before:
            return
        if model in FIXED and before[FIXED[model]] != getattr(self._latest(model, row["id"]), FIXED[model]):
            raise Refused(f"It would change the “{FIXED[model]}” of {place_of(model, row['id']).lower()}.")
        self.linked(model, before, self._campaign_then).clean()
