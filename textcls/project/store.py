"""The projects of one owner."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from shutil import copyfileobj
from tempfile import gettempdir
from time import time_ns

from textcls.atomic import cannot_write, clear_drafts, drafted
from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.i18n import Message
from textcls.paths import data_folder, make_private_folder
from textcls.project import attachments
from textcls.project.attachments import Attachment
from textcls.project.database import APPLICATION_ID, SUFFIX, deleted
from textcls.project.project import Project, fill, verify
from textcls.project.quota import check_room
from textcls.project.stored_corpus import StoredCorpus
from textcls.reading.sources.files import bytes_of, opened

_ID = re.compile(r"[0-9a-f]{16}")
_LOCAL_MARK = "local"


@dataclass(frozen=True)
class Summary:
    id: str
    name: str
    documents: int
    changed: datetime
    bytes: int
    damaged: bool = False
    problem: Message | None = None  # why it cannot be opened


@dataclass(frozen=True)
class ProjectStore:
    owner: str = field(repr=False)  # a secret
    quota: int | None = None  # bytes
    local: bool = False  # used at the launcher's own computer, so the launcher's link opens it too
    launcher: bool = False  # also shows the projects of every local shelf

    @property
    def folder(self) -> Path:
        return data_folder() / "projects" / sha256(self.owner.encode(errors="replace")).hexdigest()[:32]

    @property
    def _folders(self) -> set[Path]:
        marks = self.folder.parent.glob(f"*/{_LOCAL_MARK}") if self.launcher else ()
        return {self.folder, *(mark.parent for mark in marks)}

    def projects(self) -> tuple[Summary, ...]:
        """The most recently opened or changed first."""
        found = []
        for path in (path for folder in self._folders for path in folder.glob(f"*{SUFFIX}")):
            if _ID.fullmatch(path.stem):
                with suppress(FileNotFoundError):  # deleted in another tab
                    status = path.stat()
                    found.append((status.st_mtime_ns, _summary(path, status)))
        return tuple(summary for _, summary in sorted(found, key=lambda entry: entry[0], reverse=True))

    def peek(self, id: str) -> Project:
        """The project, without making it the most recent one."""
        return Project(self._path(id), self.quota)

    def open(self, id: str) -> Project:
        project = self.peek(id)
        project.heading()  # refuses a missing, damaged or newer file
        with suppress(OSError):  # a read-only project can still be read
            os.utime(project.path, ns=(time_ns(),) * 2)
        return project

    def create(self, upload: StoredCorpus) -> Project:
        id = secrets.token_hex(8)
        with self._draft(id) as draft:
            fill(draft, upload, self.quota)
        return self.open(id)

    def import_file(self, file: File) -> Project:
        """A new project that is a checked copy of an exported one."""
        if not is_project(file):
            raise InputError("{name} is not a textcls project.", name=file.name)
        id = secrets.token_hex(8)
        with self._draft(id) as draft:
            with opened(file) as source, draft.open("wb") as copy:
                check_room(draft, source.seek(0, os.SEEK_END), self.quota)
                source.seek(0)
                copyfileobj(source, copy)
            verify(draft)
        return self.open(id)

    def delete(self, id: str) -> None:
        path = self._path(id)
        try:
            for attachment in path.parent.glob(f"{id}.*{attachments.SUFFIX}"):
                attachment.unlink(missing_ok=True)
            _remove(path)
        except OSError as error:
            raise InputError("The project could not be deleted ({reason}).", reason=error.strerror) from error

    def attachment(self, id: str | None, kind: str) -> Attachment:
        """Of a project, or of this owner's work without one."""
        beside = self._path(id) if id else self.folder / "none"
        return Attachment(beside.with_suffix(f".{kind}{attachments.SUFFIX}"), self.quota)

    def _path(self, id: str) -> Path:
        if not _ID.fullmatch(id):
            raise deleted()
        paths = (folder / f"{id}{SUFFIX}" for folder in self._folders)
        return next(filter(os.path.exists, paths), self.folder / f"{id}{SUFFIX}")

    @contextmanager
    def _draft(self, id: str) -> Iterator[Path]:
        try:
            make_private_folder(self.folder)
            if self.local or self.launcher:
                (self.folder / _LOCAL_MARK).touch(0o600)
            with drafted(self._path(id), mode=0o600) as draft:
                try:
                    yield draft
                except BaseException:
                    _remove(draft)
                    raise
        except OSError as error:
            raise cannot_write(data_folder(), error) from error


def clear_leftovers() -> None:
    """The drafts of projects and workbooks that killed processes have left."""
    for folder in (Path(gettempdir()), *data_folder().glob("projects/*")):
        clear_drafts(folder)


def is_project(file: File) -> bool:
    """Whether the file says that it is a project, of any version and whatever its name."""
    if isinstance(file.content, Path) and not file.content.is_file():
        return False
    header = bytes_of(file, 72)
    return header.startswith(b"SQLite format 3\0") and header[68:] == APPLICATION_ID


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)  # an interrupted write leaves one


def _summary(path: Path, status: os.stat_result) -> Summary:
    try:
        return Summary(path.stem, *Project(path).heading(), status.st_size)
    except InputError as error:
        changed = datetime.fromtimestamp(status.st_mtime, UTC)
        return Summary(path.stem, path.stem, 0, changed, status.st_size, damaged=True, problem=error.message)
