"""Copies every row from one database to another, between SQLite and PostgreSQL."""

from collections.abc import Sequence
from itertools import islice

from django.core.management.color import no_style
from django.db import models, transaction
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from movement_site.hosting.storage import bulk


def replace_all(tables: Sequence[type[models.Model]], source: Database, target: Database) -> None:
    """Empty the target's tables and fill them from the source's, in one transaction."""
    with transaction.atomic(target.alias), target.cursor() as cursor:
        for statement in target.ops.sql_flush(no_style(), [model._meta.db_table for model in tables]):
            cursor.execute(statement)
        for model in tables:
            _copy(model, source, target)
            # The log names deleted rows by id, and undo brings them back, so no id may be given out twice.
            if model._meta.auto_field and (last := _last_id(model, source)) > _last_id(model, target):
                _set_last_id(model, target, last)


def _copy(model: type[models.Model], source: Database, target: Database) -> None:
    """Copy one table in SQL, since saving through a model would stamp its rows with the present time."""
    fields, quote = model._meta.concrete_fields, target.ops.quote_name
    columns, slots = ", ".join(quote(str(field.column)) for field in fields), ", ".join(["%s"] * len(fields))
    insert = f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({slots})"
    size = bulk.batch_size(model)
    stored = model._base_manager.using(source.alias).order_by("pk")
    rows = (
        [field.get_db_prep_save(value, target) for field, value in zip(fields, row, strict=True)]
        for row in stored.values_list(*(field.attname for field in fields)).iterator(size)
    )
    with target.cursor() as cursor:
        while batch := list(islice(rows, size)):
            cursor.executemany(insert, batch)


def _last_id(model: type[models.Model], database: Database) -> int:
    """Return the highest id that a table has ever given out."""
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [model._meta.db_table])
        else:
            cursor.execute(
                "SELECT max(last_value) FROM pg_sequences WHERE pg_get_serial_sequence(%s, %s) = "
                "quote_ident(schemaname) || '.' || quote_ident(sequencename)",
                [model._meta.db_table, model._meta.pk.column],
            )
        return cursor.fetchone()[0] or 0


def _set_last_id(model: type[models.Model], database: Database, last: int) -> None:
    table = model._meta.db_table
    with database.cursor() as cursor:
        if database.vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last])
        else:
            cursor.execute(
                "SELECT setval(pg_get_serial_sequence(%s, %s), %s)", [table, model._meta.pk.column, last]
            )
