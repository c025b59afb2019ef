"""Whether rows of the right types also make sense: their links, and each model's own `clean`."""

from collections.abc import Mapping, Sequence

from django.db import models

from movement_site.campaigns.models import Campaign, Event
from movement_site.roster.models import Entry
from movement_site.transfer.campaign_file.layout import (
    CAMPAIGN_ID,
    Document,
    Model,
    columns,
    links,
)
from movement_site.transfer.campaign_file.reading import Contents, locating_faults, place_of
from rules.text.refusals import Refused

# Other rows rely on these never changing, so no undo may change them.
FIXED: Mapping[Model, str] = {Campaign: "system_slug", Entry: "kind"}
MAX_WARNINGS = 20


def check(contents: Contents) -> None:
    """Raise Unreadable if any row of the file is unsound.

    An event whose earlier rows are unsound stays in the log, with a warning, but cannot be undone.
    """
    unsaved = _UnsavedRows(contents)
    present: dict[Model, dict[int, Document]] = {Campaign: {CAMPAIGN_ID: contents.campaign}, **contents.rows}
    for model, rows in present.items():
        for row_id, values in rows.items():
            with locating_faults(place_of(model, row_id)):
                for name, target in links(model).items():
                    if values[name] and values[name] not in contents.rows[target]:
                        raise Refused(f"{place_of(target, values[name])} is not in the file.")
                unsaved.latest[model, row_id].clean()
    _check_order(contents)
    warnings = []
    for event_id, event in reversed(contents.events.items()):
        try:
            unsaved.step_back(event["rows"])
        except Refused as error:
            event["rows"] = []
            warnings.append(f"{place_of(Event, event_id)} of the log cannot be undone. {error}")
    contents.warnings += warnings[::-1][: max(MAX_WARNINGS - len(contents.warnings), 0)]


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


class _UnsavedRows:
    """The file's rows as unsaved models, linked to each other, each in its latest state.

    A link holds the file's id, which in the database is some other campaign's. So no row has a primary key,
    and every link is filled in beforehand, with None if the file lacks its end: following one makes no query.
    """

    def __init__(self, contents: Contents) -> None:
        states: dict[tuple[Model, int], Document] = {
            (row["model"], row["id"]): row["after"] or row["before"]
            for event in contents.events.values()
            for row in event["rows"]
        }
        states |= {
            (model, row_id): values
            for model, rows in contents.rows.items()
            for row_id, values in rows.items()
        }
        states[Campaign, CAMPAIGN_ID] = contents.campaign
        self.latest = {(model, row_id): model(**values) for (model, row_id), values in states.items()}
        self._campaign = self.latest[Campaign, CAMPAIGN_ID]  # as it was at the event being checked
        for row in self.latest.values():
            self._link(row)

    def _link(self, row: models.Model) -> None:
        if not isinstance(row, Campaign):
            setattr(row, "campaign", self._campaign)  # noqa: B010
        for name, target in links(type(row)).items():
            link = columns(type(row))[name]
            assert isinstance(link, models.ForeignKey)
            link.set_cached_value(row, self.latest.get((target, getattr(row, name))))

    def step_back(self, rows: Sequence[Document]) -> None:
        """Refuse if undoing an event would write something unsound. Events are given from the latest back.

        Its rows are checked under the house rules of their time, since they may name a terrain or a type that
        has gone since. The write path refuses such an undo for as long as that is so.
        """
        for row in sorted(rows, key=lambda row: row["model"] is not Campaign):
            self._check_undoing(row)
            if row["model"] is Campaign:
                self._campaign = Campaign(**row["before"])

    def _check_undoing(self, row: Document) -> None:
        """Refuse if undoing one row of an event would write something unsound."""
        model, before = row["model"], row["before"]
        if not before:
            return
        if model in FIXED and before[FIXED[model]] != getattr(self.latest[model, row["id"]], FIXED[model]):
            raise Refused(f"It would change the “{FIXED[model]}” of {place_of(model, row['id']).lower()}.")
        restored = model(**before)
        self._link(restored)
        restored.clean()
