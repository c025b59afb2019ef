"""Django's SQLite engine, but a migration never frees the id of a deleted row."""

from typing import Any, Self

from django.db.backends.sqlite3 import base, schema


class SchemaEditor(schema.DatabaseSchemaEditor):
    """Keeps each table's last id, which is lost when Django alters a table by copying it.

    The log still names deleted rows. A new row with such an id would block their undo, and share their
    secrecy.
    """

    def __enter__(self) -> Self:
        super().__enter__()
        self.last_ids = self._read_last_ids()
        return self

    def __exit__(self, error_type: type[BaseException] | None, *error: Any) -> None:
        if error_type is None and not self.collect_sql:
            now, tables = self._read_last_ids(), self.connection.introspection.table_names()
            for table, last_id in self.last_ids.items():
                if table in tables and now.get(table, 0) < last_id:
                    self.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                    self.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [table, last_id])
        super().__exit__(error_type, *error)

    def _read_last_ids(self) -> dict[str, int]:
        with self.connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'")
            if cursor.fetchone() is None:
                return {}
            cursor.execute("SELECT name, max(seq) FROM sqlite_sequence GROUP BY name")
            return dict(cursor.fetchall())


class DatabaseWrapper(base.DatabaseWrapper):
    SchemaEditorClass = SchemaEditor
