"""From a file to rows whose every column is of the right type. Nothing in it is trusted."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from movement_site.campaigns.models import Campaign, Event
from movement_site.campaigns.secrecy import RowKey, subject_models
from movement_site.hosting.storage import bulk
from movement_site.transfer.campaign_file import layout, values
from movement_site.transfer.campaign_file.layout import CAMPAIGN_ID, Document, Model, label, tables
from movement_site.transfer.campaign_file.numbering import Numbering
from movement_site.transfer.campaign_file.parsing import NOT_A_CAMPAIGN
from movement_site.transfer.campaign_file.spool import Spool, SpooledRows
from rules.importing.names import quoted
from rules.text import words
from rules.text.files import CAMPAIGN_FORMAT, HOUSE_RULES_FORMAT, IS_HOUSE_RULES, Unreadable


@dataclass
class Contents:
    """The campaign, rows and log that a file holds.

    They are by the file's own ids. The rows of an event name their model by its class.
    """

    campaign: Document
    rows: dict[Model, SpooledRows]  # each model after those that it points at
    remembered: dict[Model, SpooledRows]  # the last state of each row that only the log has
    events: SpooledRows
    subjects: SpooledRows  # a set of row keys for each event
    deleted_secrets: set[RowKey] = field(default_factory=set)
    ids: Numbering = field(default_factory=Numbering)  # all that the file names
    warnings: list[str] = field(default_factory=list)


@contextmanager
def locating_faults(where: str) -> Iterator[None]:
    """Turn a ValueError within the block into Unreadable, and say where in the file it arose."""
    try:
        yield
    except ValueError as error:
        raise Unreadable(f"{where}: {error}") from None


def place_of(model: Model, row_id: int) -> str:
    """Return what a message calls a row, such as "Entry 2"."""
    return "The campaign" if model is Campaign else f"{str(model._meta.verbose_name).capitalize()} {row_id}"


def read(document: Document, spool: Spool) -> Contents:
    """Return what a document of this version holds, or raise Unreadable."""
    given = document.get("tables")
    if not isinstance(given, dict):
        raise Unreadable("The file has no “tables”.")
    if unknown := given.keys() - tables().keys():
        raise Unreadable(
            f"The file has a table that this site does not know: {quoted(ascii(min(unknown))[1:-1])}."
        )
    with locating_faults("The campaign"):
        campaign = values.checked(Campaign, document.get("campaign"))
    rows = {model: spool.new_rows() for model in bulk.in_link_order(tables().values())}
    remembered = {model: spool.new_rows() for model in rows}
    contents = Contents(campaign, rows, remembered, spool.new_rows(), spool.new_rows())
    for name, model in tables().items():
        for row_id, row in _numbered(model, given.get(name, []), model.max_per_campaign, rows[model]):
            with locating_faults(place_of(model, row_id)):
                rows[model].put(row_id, values.checked(model, row))
            contents.ids.note(model, row_id)
    for event_id, line in _numbered(Event, document.get("log", []), layout.MAX_ROWS, contents.events):
        _read_line(contents, event_id, line)
    with locating_faults("The deleted secrets"):
        contents.deleted_secrets = _named_rows(document.get("deleted_secrets", {}))
    for key in contents.deleted_secrets:
        contents.ids.note(*key)
    return contents


def _read_line(contents: Contents, event_id: int, line: Document) -> None:
    """Check a line of the log, and add it to the contents."""
    with locating_faults(f"What {place_of(Event, event_id).lower()} is about"):
        about = _named_rows(line.pop("about", {}))
    with locating_faults(place_of(Event, event_id)):
        # Its rows are checked one by one, which takes less memory.
        event = values.checked(Event, line | {"rows": []} if line.get("rows") else line)
        event["rows"] = _logged_rows(line["rows"])
    contents.events.put(event_id, event)
    contents.subjects.put(event_id, about)
    contents.ids.note(Event, event_id)
    for key in about:
        contents.ids.note(*key)
    for row in event["rows"]:
        model = row["model"]
        contents.ids.note_logged(model, row)
        if model is not Campaign and row["id"] not in contents.rows[model]:
            contents.remembered[model].put(row["id"], row["after"] or row["before"])


def _named_rows(given: Any) -> set[RowKey]:
    """Return the rows that are named by a list of ids for each table."""
    if not (isinstance(given, dict) and all(isinstance(ids, list) for ids in given.values())):
        raise ValueError("must be a list of ids for each table.")
    if given.keys() - subject_models().keys():
        raise ValueError("must name only tables whose rows can be hidden.")
    return {
        (subject_models()[name], values.whole(row_id, 1, values.LARGEST))
        for name, ids in given.items()
        for row_id in ids
    }


def upgraded(document: Document, json_size: int) -> Document:
    """Return a campaign's document in this version's form, or raise Unreadable."""
    if document.get("format") != CAMPAIGN_FORMAT:
        raise Unreadable(IS_HOUSE_RULES if document.get("format") == HOUSE_RULES_FORMAT else NOT_A_CAMPAIGN)
    with locating_faults("The file’s version"):
        version = values.whole(document.get("version"), 1, values.LARGEST)
    if version > layout.VERSION:
        raise Unreadable("The file is from a later release of Marching Order. Upgrade this site first.")
    if version < layout.VERSION:
        if json_size > layout.MAX_READ_AT_ONCE:
            raise Unreadable(
                f"A file from an earlier release can unpack to at most {layout.MAX_READ_AT_ONCE >> 20} MB. "
                "Upgrade the site that it came from, and export it again."
            )
        _bring_into_memory(document)
        if isinstance(document.get("tables"), dict):
            _bring_into_memory(document["tables"])
    for earlier in range(version, layout.VERSION):
        layout.UPGRADES[earlier](document)
    return document


def _bring_into_memory(parts: Document) -> None:
    parts.update({name: list(part) for name, part in parts.items() if isinstance(part, SpooledRows)})


def _numbered(model: Model, given: Any, most: int, kept: SpooledRows) -> Iterator[tuple[int, Document]]:
    """Yield each unchecked row of one table, after its id, which none of those `kept` so far may have."""
    plural = model._meta.verbose_name_plural
    not_a_table = Unreadable(f"The {plural} are not a list of objects.")
    if not isinstance(given, list | SpooledRows):
        raise not_a_table
    if len(given) > most:
        raise Unreadable(f"A campaign holds at most {words.number(most)} {plural}.")
    for row in given:
        if not isinstance(row, dict):
            raise not_a_table
        with locating_faults(f"The id of one of the {plural}"):
            row_id = values.whole(row.pop("id", None), 1, values.LARGEST)
        if row_id in kept:
            raise Unreadable(f"{place_of(model, row_id)}: Another has the same id.")
        yield row_id, row


def _logged_rows(given: Any) -> list[Document]:
    """Return an event's rows, each checked as it was before and after."""
    known: dict[str, Model] = {label(Campaign): Campaign, **tables()}
    if not isinstance(given, list):
        raise ValueError("Its rows are not a list.")
    rows = {}
    for row in given:
        if not (isinstance(row, dict) and row.keys() == {"model", "id", "before", "after"}):
            raise ValueError("Each of its rows needs “model”, “id”, “before” and “after”.")
        if not (model := known.get(str(row["model"]))):
            raise ValueError("One of its rows is of no table.")
        row_id = values.whole(row["id"], 1, CAMPAIGN_ID if model is Campaign else values.LARGEST)
        states = {when: row[when] for when in ("before", "after") if row[when] is not None}
        if len(states) < (2 if model is Campaign else 1) or (model, row_id) in rows:
            raise ValueError(f"What it says of {place_of(model, row_id).lower()} cannot have happened.")
        states = {when: values.checked(model, state) for when, state in states.items()}
        row.clear()  # or a large line would be in memory twice
        rows[model, row_id] = {"model": model, "id": row_id, "before": None, "after": None} | states
    return list(rows.values())
