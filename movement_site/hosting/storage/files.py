"""SQLite files other than the one that the site is using: copying, opening, sealing and checking them."""

import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from movement_site.hosting.storage.sqlite.base import DatabaseWrapper

ALIAS = "file"
# From https://www.sqlite.org/fileformat.html#the_database_header
SIGNATURE = b"SQLite format 3\0"
HEADER_SIZE = 100
WRITE_VERSION, WAL = 18, 2
USER_VERSION = slice(60, 64)
UNMOVED_BY_SEALING = (slice(0, 24), slice(28, 60), slice(64, 92))
NO_ROOM = (
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_IOERR_SHMOPEN,
    sqlite3.SQLITE_IOERR_SHMSIZE,
)


def is_sqlite(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(len(SIGNATURE)) == SIGNATURE


def with_log(path: Path) -> list[Path]:
    """Return a database's file, and its write-ahead log if it has one.

    A database that was not closed has its latest changes in a second file.
    """
    return [part for part in (path, path.with_name(f"{path.name}-wal")) if part.exists()]


def copy(source: Path, target: Path) -> None:
    """Copy a database as one moment's snapshot and in one transaction, whoever else has either open."""
    with closing(sqlite3.connect(source, timeout=20)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def copy_closed(source: Path, target: Path) -> None:
    """Copy a database that nobody has open, with its log, and write nothing beside it."""
    for part in with_log(source):
        shutil.copyfile(part, f"{target}{part.name.removeprefix(source.name)}")


def lacks_room_to_open(path: Path) -> bool:
    """Return whether SQLite cannot make the files that it needs beside a database, even to read it.

    If so, nobody has the database open, or those files would be there.
    """
    try:
        with closing(sqlite3.connect(path, timeout=20)) as database:
            database.execute("SELECT count(*) FROM sqlite_master")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode not in NO_ROOM:
            raise
        return True
    return False


@contextmanager
def opened(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """Yield a Django connection to a SQLite file, under the alias `ALIAS`."""
    given = {DEFAULT_DB_ALIAS: {"ENGINE": "movement_site.hosting.storage.sqlite", "NAME": path}}
    connections[ALIAS] = file = DatabaseWrapper(
        connections.configure_settings(given)[DEFAULT_DB_ALIAS], ALIAS
    )
    try:
        yield file
    finally:
        file.close()
        del connections[ALIAS]


def is_damage(error: sqlite3.DatabaseError) -> bool:
    """Return whether an error means a damaged file, as against a fault of the disk or of permissions."""
    code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF  # the rest only refines it
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


def is_sound(path: Path) -> bool:
    """Return whether a file passes SQLite's checks of its integrity and its foreign keys."""
    with closing(sqlite3.connect(path)) as database:
        try:
            is_whole = database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            return is_whole and not database.execute("PRAGMA foreign_key_check").fetchall()
        except UnicodeDecodeError:
            return False
        except sqlite3.DatabaseError as error:
            if not is_damage(error):
                raise
            return False


def seal(path: Path) -> None:
    """Make a database one file, with a checksum in its header: SQLite's own check misses a changed letter."""
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA journal_mode=DELETE")
    checksum = _checksum(path)
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version={checksum}")


def has_broken_seal(path: Path) -> bool:
    """Return whether a file has changed since it was sealed.

    A site's own database, which is always in WAL mode, has no seal to break.
    """
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE).ljust(HEADER_SIZE)
    return header[WRITE_VERSION] != WAL and int.from_bytes(header[USER_VERSION]) not in (0, _checksum(path))


def _checksum(path: Path) -> int:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
        checksum = zlib.crc32(b"".join(header[part] for part in UNMOVED_BY_SEALING))
        while block := file.read(1024 * 1024):
            checksum = zlib.crc32(block, checksum)
    return checksum % (2**31 - 1) + 1  # signed in the header, and 0 there means none
