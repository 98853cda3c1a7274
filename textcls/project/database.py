"""The SQLite file of a project: its format, its transactions, and its failures as sentences."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path, PurePath
from urllib.parse import quote

from textcls.errors import InputError
from textcls.i18n import Message

SUFFIX = ".textcls"
VERSION = 2
APPLICATION_ID = b"TXCL"
_PATIENCE = 30  # seconds to wait for another writer

# An imported file must have exactly this schema, so any change to the text is a new version.
_SCHEMA = (
    "CREATE TABLE project (name TEXT NOT NULL, changed REAL NOT NULL)",
    "CREATE TABLE uploads (role TEXT PRIMARY KEY, id TEXT NOT NULL, documents INTEGER NOT NULL)",
    "CREATE TABLE blobs (role TEXT, name TEXT, part INTEGER, crc INTEGER, data BLOB, "
    "PRIMARY KEY (role, name, part))",
    "CREATE TABLE steps (id INTEGER PRIMARY KEY AUTOINCREMENT, time REAL NOT NULL, edits TEXT NOT NULL)",
    "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, time REAL NOT NULL, run TEXT NOT NULL)",
    "CREATE TABLE sides (deal TEXT PRIMARY KEY, test BLOB NOT NULL)",
)
_TABLES_IN = {1: 6, 2: 7}  # how many of these each version has
# What Python raises on stored values that are not as they were written.
_MALFORMED = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


def initialise(path: Path) -> None:
    """Turn an empty file into an empty project."""
    with _connection(path) as database:
        database.execute("PRAGMA auto_vacuum = FULL")  # what is removed stops counting against the quota
        database.execute("BEGIN")
        database.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
        upgrade_tables(database)
        database.execute("COMMIT")


@contextmanager
def transaction(path: Path, *, write: bool = False) -> Iterator[sqlite3.Connection]:
    """One consistent view of a project. Its changes are on disk if the block ends well, and else undone."""
    with _connection(path) as database:
        # A writer takes its lock at once, so that two writers queue and never deadlock.
        database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        if database.execute("PRAGMA application_id").fetchone() != (int.from_bytes(APPLICATION_ID),):
            raise ValueError("not a project")
        if version_of(database) > VERSION:
            raise InputError(
                "This project was saved by a newer version of textcls. Upgrade textcls to open it."
            )
        if version_of(database) not in _TABLES_IN:
            raise ValueError("no such version")
        yield database
        database.execute("COMMIT")


def check_structure(database: sqlite3.Connection) -> None:
    """Allow our tables and nothing else: no trigger, view or virtual table to run a stranger's SQL."""
    listing = "SELECT type, name, tbl_name, sql FROM sqlite_master ORDER BY name"
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in _SCHEMA[: _TABLES_IN[version_of(database)]]:
            model.execute(statement)
        if database.execute(listing).fetchall() != model.execute(listing).fetchall():
            raise ValueError("another schema")
    if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise ValueError("broken pages")
    if database.execute("PRAGMA journal_mode").fetchone() != ("delete",):
        raise ValueError("not a single file")


def size(database: sqlite3.Connection) -> int:
    """The bytes in use, with the changes of the open transaction."""
    pages, free, page_size = (
        int(database.execute(f"PRAGMA {name}").fetchone()[0])
        for name in ("page_count", "freelist_count", "page_size")
    )
    return (pages - free) * page_size


def address_of(path: PurePath) -> str:
    """It never creates the file. SQLite refuses a URI with a host, so a UNC path's goes into the path."""
    written = path.as_posix()
    return f"file://{'' if written.startswith('/') else '/'}{quote(os.fsencode(written), '/:')}?mode=rw"


def deleted() -> InputError:
    return InputError(
        "This project no longer exists, or belongs to another browser. Open another one, or upload a corpus."
    )


def version_of(database: sqlite3.Connection) -> int:
    return int(database.execute("PRAGMA user_version").fetchone()[0])


def upgrade_tables(database: sqlite3.Connection) -> None:
    """Adds the tables that this file's version lacks."""
    for statement in _SCHEMA[_TABLES_IN.get(version_of(database), 0) :]:
        database.execute(statement)
    database.execute(f"PRAGMA user_version = {VERSION}")


@contextmanager
def _connection(path: Path) -> Iterator[sqlite3.Connection]:
    address = address_of(path.absolute())
    try:
        with closing(sqlite3.connect(address, timeout=_PATIENCE, isolation_level=None, uri=True)) as database:
            database.execute("PRAGMA trusted_schema = OFF")
            database.execute("PRAGMA cell_size_check = ON")
            database.execute("PRAGMA secure_delete = ON")  # an export holds no trace of what was removed
            database.execute("PRAGMA synchronous = EXTRA")
            yield database
    except InputError:
        raise
    except (sqlite3.Error, *_MALFORMED) as error:
        raise _explained(error, path) from error


def _explained(error: Exception, path: Path) -> InputError:
    if not os.access(path, os.F_OK):
        return deleted()
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR:
            message = Message(
                "The disk is full or failing, so the project is unchanged. Free some space and try again."
            )
        case sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY | sqlite3.SQLITE_PERM:
            message = Message(
                "The project is unchanged, because its file or folder is read-only. Allow writing to the "
                "data folder and try again."
            )
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            message = Message("Another window or program is using this project. Try again in a moment.")
        case _:
            message = Message("This project is damaged. Import an exported copy, or start a new project.")
    return InputError(message)
