"""Writes many rows of one table with one statement, several times as fast as Django's own bulk methods.

Rows are plain dictionaries by column. No signal is sent, and no link is followed.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

Model = type[models.Model]
Rows = Iterable[Mapping[str, Any]]

# The database takes these as Python holds them.
PLAIN = (models.IntegerField, models.BooleanField, models.CharField, models.TextField, models.ForeignKey)


def insert(model: Model, names: Sequence[str], rows: Rows) -> None:
    """Add rows with these columns."""
    listed, marks = ", ".join(_column(model, name) for name in names), ", ".join(["%s"] * len(names))
    _run(f"INSERT INTO {_table(model)} ({listed}) VALUES ({marks})", model, names, rows)


def update(model: Model, names: Sequence[str], rows: Rows) -> None:
    """Write these columns of rows that exist, each found by its "id"."""
    assignments = ", ".join(f"{_column(model, name)} = %s" for name in names)
    _run(f"UPDATE {_table(model)} SET {assignments} WHERE id = %s", model, [*names, "id"], rows)


def delete(model: Model, ids: Iterable[int]) -> None:
    """Delete rows. Whatever points at them must be gone too by the end of the transaction."""
    _run(f"DELETE FROM {_table(model)} WHERE id = %s", model, ["id"], ({"id": row_id} for row_id in ids))


def _table(model: Model) -> str:
    return connection.ops.quote_name(model._meta.db_table)


def _field(model: Model, name: str) -> Any:
    return model._meta.get_field(name)


def _column(model: Model, name: str) -> str:
    return connection.ops.quote_name(_field(model, name).column)


def _run(statement: str, model: Model, names: Sequence[str], rows: Rows) -> None:
    database = connections[DEFAULT_DB_ALIAS]  # the `connection` proxy is slow to ask for every value
    values = [[row[name] for name in names] for row in rows]
    for index, name in enumerate(names):
        if not isinstance(field := _field(model, name), PLAIN):
            for row in values:
                row[index] = field.get_db_prep_save(row[index], database)
    if values:
        with database.cursor() as cursor:
            cursor.executemany(statement, values)
