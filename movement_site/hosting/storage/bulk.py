"""Reading and writing many rows. A write is one statement, several times as fast as Django's bulk methods.

Rows are plain dictionaries by column. No signal is sent, and no link is followed.
"""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from graphlib import TopologicalSorter
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models, transaction
from django.db.models.expressions import RawSQL

Model = type[models.Model]
Rows = Iterable[Mapping[str, Any]]

# The database takes these as Python holds them.
PLAIN = (models.IntegerField, models.BooleanField, models.CharField, models.TextField, models.ForeignKey)


def among(ids: Iterable[int]) -> RawSQL:
    """Return ids for an `__in` lookup. Thousands of parameters are slow, and SQLite limits their number."""
    return RawSQL(", ".join(f"{row_id:d}" for row_id in ids) or "NULL", [])


def batch_size(model: Model) -> int:
    """Return how many rows to take at a time: few, if each may hold a megabyte or more."""
    return 10 if any(isinstance(field, models.BinaryField) for field in model._meta.concrete_fields) else 500


def in_link_order(tables: Iterable[Model]) -> list[Model]:
    """Return the models, each after those among them that it points at."""
    targets: dict[Model, list[Model]] = {model: [] for model in tables}
    for model, found in targets.items():
        for field in model._meta.concrete_fields:
            target = isinstance(field.related_model, type) and field.related_model._meta.concrete_model
            if target and target is not model and target in targets:
                found.append(target)
    return list(TopologicalSorter(targets).static_order())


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


def reserve_ids(model: Model, count: int) -> Sequence[int]:
    """Return that many ids in rising order, which no other row will be given. Call it in a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "SELECT nextval(pg_get_serial_sequence(%s, 'id')) FROM generate_series(1, %s) ORDER BY 1",
                [table, count],
            )
            return array("q", (row_id for (row_id,) in cursor))
        cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        last = cursor.fetchone()[0] or 0
        cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
        cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last + count])
        return range(last + 1, last + count + 1)


@contextmanager
def one_moment() -> Iterator[None]:
    """Have every read in the block see the database as it was at the first, while others go on writing."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield
    else:
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                connection.rollback()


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
