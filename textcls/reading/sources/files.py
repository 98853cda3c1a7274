"""Uploads and files on disk, behind the same few functions."""

import io
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path
from typing import BinaryIO

from textcls.corpus.corpus import File
from textcls.errors import InputError
from textcls.reading import limits
from textcls.reading.refusals import NothingToRead
from textcls.reading.sources.decoding import decode_names


def files_at(paths: Iterable[str | os.PathLike[str]]) -> tuple[File, ...]:
    """The files at and under these paths, named from the folder that the paths have in common."""
    roots = list(dict.fromkeys(_existing(path) for path in paths))
    shared = shared_depth([root.parent.parts for root in roots])
    found = [path for root in roots for path in _walk(root)]
    names = ["/".join(path.parts[max(shared, 1) :]) for path in found]
    # An archive from Windows, unpacked elsewhere, leaves names that the system cannot decode.
    if foreign := [name for name in names if not name.isprintable()]:
        repaired = dict(zip(foreign, decode_names([os.fsencode(name) for name in foreign]), strict=True))
        names = [repaired.get(name, name) for name in names]
    return tuple(map(File, names, found))


@contextmanager
def opened(file: File) -> Iterator[BinaryIO]:
    with _refusing_unreadable(file.name):
        stream = io.BytesIO(file.content) if isinstance(file.content, bytes) else file.content.open("rb")
    with stream:
        yield stream


def bytes_of(file: File, most: int | None = None) -> bytes:
    if isinstance(file.content, bytes):
        return file.content[:most]
    with _refusing_unreadable(file.name), file.content.open("rb") as stream:
        if most is None:
            limits.check_unpacked(file.name, size_of(file))
        return stream.read(most)


def size_of(file: File) -> int:
    if isinstance(file.content, bytes):
        return len(file.content)
    with _refusing_unreadable(file.name):
        return file.content.stat().st_size


def _existing(given: str | os.PathLike[str]) -> Path:
    name = os.fspath(given)
    path = Path(os.path.abspath(os.path.expanduser(name)))  # noqa: PTH100, PTH111 (a link keeps its own name)
    with _refusing_unreadable(name):
        if not name or not (path.is_file() or path.is_dir()):
            raise InputError("There is no file or folder at {name}. Check the path.", name=name)
        if not os.access(path, os.R_OK):
            raise PermissionError(name)
    return path


def _walk(root: Path) -> list[Path]:
    found: list[Path] = []
    pending, visited = [root], set()
    while pending:
        path = pending.pop()
        with _refusing_unreadable(str(path)):
            if path.is_file():
                found.append(path)
            elif path.is_dir() and (real := path.resolve()) not in visited:  # links can form a loop
                visited.add(real)
                pending += sorted(path.iterdir(), key=lambda child: child.name, reverse=True)
        limits.check_files(root.name, len(found))
    if not found:
        raise NothingToRead(root.name)
    return found


@contextmanager
def _refusing_unreadable(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            "{name} cannot be opened. Check that you may read it, and close programs that use it.", name=name
        ) from error


@dataclass(frozen=True)
class SourceFile:
    file: File
    kind: str  # "text", or the name of a binary format

    @property
    def name(self) -> str:
        return self.file.name


def shared_depth(paths: Sequence[tuple[str, ...]]) -> int:
    """How many leading folders all of these paths have in common."""
    return len(list(takewhile(lambda names: len(set(names)) == 1, zip(*paths, strict=False))))
