"""From a file to rows whose every column is of the right type. Nothing in it is trusted."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from movement_site.campaigns.models import Campaign, Event
from movement_site.campaigns.secrecy import RowKey, subject_models
from movement_site.transfer.campaign_file import layout, values
from movement_site.transfer.campaign_file.layout import CAMPAIGN_ID, Document, Model, label, tables
from rules.importing.names import quoted
from rules.text import words
from rules.text.files import (
    CAMPAIGN_FORMAT,
    ZIP,
    Unreadable,
    check_size,
    decode,
    json_documents,
    open_archive,
    refuse_house_rules,
)

NOT_A_CAMPAIGN = "This is not a campaign’s file. A sheet or an actor is imported from a campaign’s roster."


@dataclass
class Contents:
    """The campaign, rows and log that a file holds.

    They are by the file's own ids. The rows of an event name their model by its class.
    """

    campaign: Document
    rows: dict[Model, dict[int, Document]]
    events: dict[int, Document]
    subjects: dict[int, set[RowKey]]  # by event
    deleted_secrets: set[RowKey]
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


def read(data: bytes) -> Contents:
    """Return what a file holds, upgraded to this version, or raise Unreadable."""
    document = _upgraded(_document(data))
    given = document.get("tables")
    if not isinstance(given, dict):
        raise Unreadable("The file has no “tables”.")
    if unknown := given.keys() - tables().keys():
        raise Unreadable(
            f"The file has a table that this site does not know: {quoted(ascii(min(unknown))[1:-1])}."
        )
    with locating_faults("The campaign"):
        campaign = values.checked(Campaign, document.get("campaign"))
    rows: dict[Model, dict[int, Document]] = {
        model: _table(model, given.get(name, []), model.max_per_campaign) for name, model in tables().items()
    }
    log = document.get("log", [])
    about = [line.pop("about", {}) for line in log if isinstance(line, dict)] if isinstance(log, list) else []
    events, subjects = _table(Event, log, values.LARGEST), {}
    for (event_id, event), named in zip(events.items(), about, strict=True):
        with locating_faults(place_of(Event, event_id)):
            event["rows"] = _logged_rows(event["rows"])
        with locating_faults(f"What {place_of(Event, event_id).lower()} is about"):
            subjects[event_id] = _named_rows(named)
    with locating_faults("The deleted secrets"):
        deleted_secrets = _named_rows(document.get("deleted_secrets", {}))
    return Contents(campaign, rows, events, subjects, deleted_secrets)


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


def _document(data: bytes) -> Document:
    check_size(data)
    text = _unzipped(data) if data.startswith(ZIP) else decode(data)
    documents = json_documents(text) if text.lstrip().startswith("{") else []
    if (
        len(documents) == 1
        and isinstance(found := documents[0], dict)
        and found.get("format") == CAMPAIGN_FORMAT
    ):
        return found
    refuse_house_rules(text)
    raise Unreadable(NOT_A_CAMPAIGN)


def _unzipped(data: bytes) -> str:
    archive = open_archive(data, layout.MAX_UNPACKED)
    names = [
        name for name in archive.namelist() if name.endswith(".json") and not name.startswith("__MACOSX")
    ]
    if len(names) != 1:
        raise Unreadable(NOT_A_CAMPAIGN)
    try:
        with archive.open(names[0]) as part:
            return part.read(layout.MAX_UNPACKED).decode("utf-8-sig")
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise Unreadable("The archive is damaged, or has a password.") from None


def _upgraded(document: Document) -> Document:
    with locating_faults("The file’s version"):
        version = values.whole(document.get("version"), 1, values.LARGEST)
    if version > layout.VERSION:
        raise Unreadable("The file is from a later release of Marching Order. Upgrade this site first.")
    for earlier in range(version, layout.VERSION):
        layout.UPGRADES[earlier](document)
    return document


def _table(model: Model, given: Any, most: int) -> dict[int, Document]:
    """Return one table's checked rows, by id."""
    plural = model._meta.verbose_name_plural
    if not (isinstance(given, list) and all(isinstance(row, dict) for row in given)):
        raise Unreadable(f"The {plural} are not a list of objects.")
    if len(given) > most:
        raise Unreadable(f"A campaign holds at most {words.number(most)} {plural}.")
    rows: dict[int, Document] = {}
    for row in given:
        with locating_faults(f"The id of one of the {plural}"):
            row_id = values.whole(row.pop("id", None), 1, values.LARGEST)
        with locating_faults(place_of(model, row_id)):
            if row_id in rows:
                raise ValueError("Another has the same id.")
            rows[row_id] = values.checked(model, row)
    return rows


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
        rows[model, row_id] = {"model": model, "id": row_id, "before": None, "after": None} | states
    return list(rows.values())
