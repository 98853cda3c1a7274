"""Files that are written whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from textcls.errors import InputError
from textcls.i18n import Message

DRAFT_SUFFIX = ".partial"


@contextmanager
def written_whole(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """A file that appears at `path` only if the block ends well, and never in place of one of `inputs`."""
    try:
        target = Path(os.path.realpath(path))  # a link keeps pointing at the new file
        replaces = target.exists()
        if replaces:
            _check_replaceable(path, inputs)
        with drafted(target, mode=0o666) as draft, draft.open("wb") as file:
            if replaces:
                shutil.copymode(target, draft)
            yield file
    except OSError as error:
        raise cannot_write(path, error) from error


@contextmanager
def drafted(path: Path, mode: int) -> Iterator[Path]:
    """An empty file beside `path`, which takes its place if the block ends well."""
    draft = path.with_name(f".{secrets.token_hex(8)}{DRAFT_SUFFIX}")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(path)
        with suppress(OSError):  # not every system can flush a folder
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        Message(
            "Cannot write {path} ({reason}). Check that the folder exists, may be written to and has room, "
            "and that no other program has the file open.",
            path=str(path),
            reason=error.strerror or str(error),
        )
    )


def _check_replaceable(path: Path, inputs: Iterable[Path]) -> None:
    if not path.is_file() or not os.access(path, os.W_OK):
        raise InputError(
            Message("{path} is not a file that can be replaced. Choose another name.", path=str(path))
        )
    for source in inputs:
        for file in source.rglob("*") if source.is_dir() else [source]:
            if file.exists() and file.samefile(path):
                raise InputError(
                    Message("{path} is one of the input files. Choose another name.", path=str(path))
                )


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
