"""Vectors on disk, by text and encoder. It is only a cache: where it fails, texts are encoded again."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from textcls.paths import make_private_folder

MOST_VECTORS = 500_000  # in one file, of which the oldest go first
_KEYS_AT_ONCE = 900


def load_vectors(path: Path, keys: Sequence[bytes]) -> dict[bytes, bytes]:
    found: dict[bytes, bytes] = {}
    with suppress(OSError, sqlite3.Error), _opened(path) as database:
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            part = keys[start : start + _KEYS_AT_ONCE]
            marks = ",".join("?" * len(part))
            found.update(database.execute(f"SELECT key, vector FROM vectors WHERE key IN ({marks})", part))
    return found


def save_vectors(path: Path, vectors: Mapping[bytes, bytes]) -> None:
    """Only into a file that `load_vectors` has made, so that a deleted project's does not come back."""
    with suppress(OSError, sqlite3.Error):
        path.stat()
        with _opened(path) as database, database:
            database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", vectors.items())
            latest = "(SELECT max(rowid) FROM vectors)"
            database.execute(f"DELETE FROM vectors WHERE rowid <= {latest} - ?", (MOST_VECTORS,))


@contextmanager
def _opened(path: Path) -> Iterator[sqlite3.Connection]:
    make_private_folder(path.parent)
    if not path.exists():
        path.touch(0o600)
    try:
        with closing(sqlite3.connect(path, timeout=30)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB UNIQUE, vector BLOB)")
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink()
        raise
