"""Rows that wait on disk while a file is checked, since a large campaign's would not fit in memory."""

import pickle
import sqlite3
from collections.abc import Iterator
from itertools import count
from typing import Any

from rules.text.files import TOO_DEEP, Unreadable


class SpooledRows:
    """Values by id, in the order in which they were first put. Reading one gives a copy."""

    def __init__(self, database: sqlite3.Connection, name: str) -> None:
        self._database, self._name = database, name
        database.execute(f"CREATE TABLE {name} (id INTEGER UNIQUE, value BLOB)")

    def put(self, row_id: int, value: object) -> None:
        try:
            stored = pickle.dumps(value)
        except RecursionError:
            raise Unreadable(TOO_DEEP) from None
        statement = f"INSERT INTO {self._name} VALUES (?1, ?2) ON CONFLICT (id) DO UPDATE SET value = ?2"
        self._database.execute(statement, [row_id, stored])

    def get(self, row_id: int) -> Any:
        found = self._database.execute(f"SELECT value FROM {self._name} WHERE id = ?", [row_id]).fetchone()
        return found and pickle.loads(found[0])

    def items(self, *, last_first: bool = False) -> Iterator[tuple[int, Any]]:
        statement = f"SELECT id, value FROM {self._name} ORDER BY rowid {'DESC' if last_first else 'ASC'}"
        return ((row_id, pickle.loads(value)) for row_id, value in self._database.execute(statement))

    def __iter__(self) -> Iterator[Any]:
        return (value for _, value in self.items())

    def __contains__(self, row_id: int) -> bool:
        return bool(self._database.execute(f"SELECT 1 FROM {self._name} WHERE id = ?", [row_id]).fetchone())

    def __len__(self) -> int:
        return int(self._database.execute(f"SELECT count(*) FROM {self._name}").fetchone()[0])


class Spool:
    """A private temporary database. SQLite deletes it when it is closed, or when the process dies."""

    def __init__(self) -> None:
        self._database, self._numbers = sqlite3.connect(""), count()
        self._database.execute("PRAGMA journal_mode = OFF")

    def new_rows(self) -> SpooledRows:
        return SpooledRows(self._database, f"rows_{next(self._numbers)}")

    def close(self) -> None:
        self._database.close()
