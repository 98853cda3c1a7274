"""A project: a corpus and everything that the user has done with it, saved as it happens."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from sqlite3 import Connection, connect
from time import time
from typing import get_args

from textcls.corpus.corpus import Corpus, File, ReadOptions
from textcls.corpus.edits import Edit
from textcls.corpus.train_test_split import Deal
from textcls.errors import InputError
from textcls.project import attachments, stored_corpus
from textcls.project.database import check_structure, initialise, size, transaction, version_of
from textcls.project.migrations import format_1_deals, upgrade, upgraded_settings
from textcls.project.quota import CACHE, check_room
from textcls.project.records import JSON, DealKey, applies, pack_edits, unpack_edits
from textcls.project.stored_corpus import Role, StoredCorpus

RUNS_KEPT = 200
_FORMER_TEST = "former test"


@dataclass(frozen=True)
class Step:
    """Edits that were made together, and are undone together."""

    id: int
    time: datetime
    edits: tuple[Edit, ...]


@dataclass(frozen=True)
class State:
    name: str
    test_id: str | None  # changes whenever the test corpus does
    settings: Mapping[str, JSON]
    steps: tuple[Step, ...]  # oldest first


@dataclass(frozen=True)
class StoredRun:
    time: datetime
    values: Mapping[str, JSON]


@dataclass(frozen=True)
class Project:
    """Every call is one transaction on its own connection, so threads and processes can share a project."""

    path: Path
    quota: int | None = None  # bytes, for the whole folder

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def vector_cache(self) -> Path:
        return self.path.with_suffix(f".{CACHE}{attachments.SUFFIX}")

    def corpus(self) -> Corpus:
        with transaction(self.path) as database:
            return stored_corpus.load_corpus(database, "corpus")

    def test(self) -> Corpus | None:
        with transaction(self.path) as database:
            return stored_corpus.load_corpus(database, "test") if _test_id(database) else None

    def named_corpus(self, role: Role) -> tuple[Corpus | None, str]:
        """With an id that changes whenever it does."""
        with transaction(self.path) as database:
            found = database.execute("SELECT id FROM uploads WHERE role = ?", (role,)).fetchone()
            return (stored_corpus.load_corpus(database, role), str(found[0])) if found else (None, "")

    def files(self, role: Role = "corpus") -> tuple[File, ...]:
        with transaction(self.path) as database:
            return stored_corpus.load_files(database, role)

    def has_files(self) -> bool:
        """A corpus that other texts have joined cannot be read again."""
        with transaction(self.path) as database:
            return bool(stored_corpus.file_names(database, "corpus"))

    def options(self, role: Role = "corpus") -> ReadOptions:
        with transaction(self.path) as database:
            return stored_corpus.load_options(database, role)

    def heading(self) -> tuple[str, int, datetime]:
        """The name, the number of documents and the time of the last change."""
        with transaction(self.path) as database:
            [(changed,)] = database.execute("SELECT changed FROM project")
            return _name(database), stored_corpus.documents(database, "corpus"), _moment(changed)

    def state(self) -> State:
        with transaction(self.path) as database:
            return State(
                name=_name(database),
                test_id=_test_id(database),
                settings=upgraded_settings(database),
                steps=_all_steps(database),
            )

    def deals(self) -> dict[DealKey, Deal]:
        """The sides of the corpus's rows, for each seed and group column that it has been used with."""
        with transaction(self.path) as database:
            return (
                format_1_deals(database) if version_of(database) == 1 else stored_corpus.load_deals(database)
            )

    def keep_deal(self, key: DealKey, deal: Deal) -> None:
        with self._change(frees_room=True) as database:  # a bit per row, which no quota should refuse
            stored_corpus.save_deal(database, key, deal)

    def runs(self) -> tuple[StoredRun, ...]:
        """Oldest first."""
        with transaction(self.path) as database:
            rows = database.execute("SELECT time, run FROM runs ORDER BY id")
            return tuple(StoredRun(_moment(when), {**json.loads(run)}) for when, run in rows)

    def export(self) -> bytes:
        """Without the test corpus that only an undo could bring back."""
        with transaction(self.path) as database, closing(connect(":memory:", isolation_level=None)) as copy:
            if not _test_steps(database):
                return database.serialize()
            database.backup(copy)
            _forget_former_test(copy)
            copy.execute("VACUUM")
            return copy.serialize()

    def set_test(
        self, upload: StoredCorpus | None, undoable: bool = False, replacing: str | None = None
    ) -> None:
        """Only the latest change can be undone. `replacing` is the id of the one that the user saw."""
        with self._change(frees_room=upload is None) as database:
            if replacing and _test_id(database) != replacing:
                if _test_id(database) is None:
                    return
                raise InputError("Another tab has replaced the test corpus, so it was not removed.")
            _forget_former_test(database)
            if undoable:
                stored_corpus.move_upload(database, "test", _FORMER_TEST)
                _append(database, [Edit("test", upload.corpus.name if upload else "")])
            stored_corpus.remove_upload(database, "test")
            if upload is not None:
                stored_corpus.save_upload(database, "test", upload)

    def rename(self, name: str) -> None:
        if not name.strip():
            raise InputError("A project needs a name.")
        with self._change() as database:
            database.execute("UPDATE project SET name = ?", (json.dumps(name.strip()),))

    def record(self, edits: Sequence[Edit], wanted: Callable[[tuple[Step, ...]], bool] | None = None) -> int:
        """Append one step, which is on disk when this returns. Its id is never used again.

        `wanted` sees the steps so far while no other writer can add one. If it says no, the id is 0.
        """
        with self._change() as database:
            documents = stored_corpus.documents(database, "corpus")
            if not all(applies(edit, documents) for edit in edits):
                raise InputError("This change does not fit the project's corpus, and was not saved.")
            return _append(database, edits) if wanted is None or wanted(_all_steps(database)) else 0

    def undo(self, step_id: int) -> None:
        """Take back this step and no other. Doing so twice, as two tabs may, is harmless."""
        with self._change(frees_room=True) as database:
            if step_id in _test_steps(database):
                stored_corpus.remove_upload(database, "test")
                stored_corpus.move_upload(database, _FORMER_TEST, "test")
            database.execute("DELETE FROM steps WHERE id = ?", (step_id,))

    def set_settings(self, changes: Mapping[str, JSON]) -> None:
        rows = [(key, json.dumps(value)) for key, value in changes.items()]
        with self._change() as database:
            database.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", rows)

    def add_run(self, run: Mapping[str, JSON]) -> None:
        """Add to the history, unless the run only repeats the latest."""
        packed = json.dumps(dict(run))
        with self._change() as database:
            latest = database.execute("SELECT run FROM runs ORDER BY id DESC LIMIT 1").fetchone()
            if latest is None or _canonical(latest[0]) != _canonical(packed):
                database.execute("INSERT INTO runs (time, run) VALUES (?, ?)", (time(), packed))
                database.execute("DELETE FROM runs WHERE id <= last_insert_rowid() - ?", (RUNS_KEPT,))

    @contextmanager
    def _change(self, frees_room: bool = False) -> Iterator[Connection]:
        with transaction(self.path, write=True) as database:
            upgrade(database)
            yield database
            if database.total_changes:
                database.execute("UPDATE project SET changed = ?", (time(),))
                check_room(self.path, size(database), None if frees_room else self.quota)


def fill(path: Path, upload: StoredCorpus, quota: int | None) -> None:
    """Turn an empty file into a new project."""
    initialise(path)
    with Project(path, quota)._change() as database:
        database.execute("INSERT INTO project VALUES (?, ?)", (json.dumps(upload.corpus.name), time()))
        stored_corpus.save_upload(database, "corpus", upload)


def verify(path: Path) -> Project:
    """Read all of a stranger's file, so that nothing in it can fail later."""
    project = Project(path)
    with transaction(path) as database:
        check_structure(database)
        for role in get_args(Role)[: 1 + bool(_test_id(database))]:
            stored_corpus.load_corpus(database, role)
            stored_corpus.load_files(database, role)
            stored_corpus.load_options(database, role)
        _, documents, _ = project.heading()
        if not all(applies(edit, documents) for step in project.state().steps for edit in step.edits):
            raise ValueError("an edit of something that is not there")
        project.runs()
        if version_of(database) > 1:
            project.deals()
    return project


def _name(database: Connection) -> str:
    [(stored,)] = database.execute("SELECT name FROM project")
    name = json.loads(stored)
    if not isinstance(name, str):
        raise ValueError("not a name")
    return name


def _test_id(database: Connection) -> str | None:
    test = database.execute("SELECT id FROM uploads WHERE role = 'test'").fetchone()
    return str(test[0]) if test else None


def _test_steps(database: Connection) -> list[int]:
    return [step.id for step in _all_steps(database) if step.edits and step.edits[0].action == "test"]


def _forget_former_test(database: Connection) -> None:
    stored_corpus.remove_upload(database, _FORMER_TEST)
    database.executemany("DELETE FROM steps WHERE id = ?", [(step,) for step in _test_steps(database)])


def _append(database: Connection, edits: Sequence[Edit]) -> int:
    added = database.execute("INSERT INTO steps (time, edits) VALUES (?, ?)", (time(), pack_edits(edits)))
    return added.lastrowid or 0


def _all_steps(database: Connection) -> tuple[Step, ...]:
    """Pages ask on every rerun. A step never changes and no id is used twice, so only new ones are read."""
    held = _steps_read(database.execute("PRAGMA database_list").fetchone()[2])
    known = held[0]
    last = known[-1].id if known else 0
    [(count, latest)] = database.execute(
        "SELECT count(*), (SELECT time FROM steps WHERE id = ?1) FROM steps WHERE id <= ?1", (last,)
    )
    if known and (count != len(known) or latest is None or _moment(latest) != known[-1].time):
        known, last = (), 0
    rows = database.execute("SELECT id, time, edits FROM steps WHERE id > ? ORDER BY id", (last,))
    steps = held[0] = known + tuple(
        Step(number, _moment(when), unpack_edits(edits)) for number, when, edits in rows
    )
    return steps


@lru_cache(maxsize=8)
def _steps_read(_file: str) -> list[tuple[Step, ...]]:
    return [()]


def _moment(timestamp: float) -> datetime:
    if not 0 <= timestamp < 2**35:  # every platform can show these in its local time
        raise ValueError("not a time")
    return datetime.fromtimestamp(timestamp, UTC)


def _canonical(text: str) -> str:
    return json.dumps(json.loads(text), sort_keys=True)
