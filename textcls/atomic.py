"""Files that are written whole or not at all."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import gethostname
from typing import BinaryIO
from zlib import crc32

from textcls.errors import InputError

DRAFT_SUFFIX = ".partial"
_COMPUTER = f"{crc32(gethostname().encode()):08x}"  # a folder may be shared with other computers
_OWNER = re.compile(rf"\.textcls-{_COMPUTER}-(\d{{1,9}})-")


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
    clear_drafts(path.parent)
    draft = path.with_name(f"{draft_prefix()}{secrets.token_hex(4)}{DRAFT_SUFFIX}")
    draft.touch(mode, exist_ok=False)
    try:
        yield draft
        _flush(draft, os.O_RDWR)
        draft.replace(path)
        with suppress(OSError):  # not every system can flush a folder
            _flush(path.parent, os.O_RDONLY)
    finally:
        draft.unlink(missing_ok=True)


def draft_prefix() -> str:
    """Names this computer and process, so that a later one can tell whether the draft is abandoned."""
    return f".textcls-{_COMPUTER}-{os.getpid()}-"


def clear_drafts(folder: Path) -> None:
    """Removes what killed processes have left here."""
    for draft in folder.glob(f".*{DRAFT_SUFFIX}*"):
        with suppress(OSError):  # another process is clearing it, or it is another user's
            if (owner := _OWNER.match(draft.name)) and _is_dead(int(owner[1])):
                shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


def _is_dead(process: int) -> bool:
    from psutil import pid_exists

    return not pid_exists(process)


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(
        "Cannot write {path} ({reason}). Check that the folder exists, may be written to and has room, "
        "and that no other program has the file open.",
        path=str(path),
        reason=error.strerror or str(error),
    )


def _check_replaceable(path: Path, inputs: Iterable[Path]) -> None:
    if not path.is_file() or not os.access(path, os.W_OK):
        raise InputError("{path} is not a file that can be replaced. Choose another name.", path=str(path))
    for source in inputs:
        for file in source.rglob("*") if source.is_dir() else [source]:
            if file.exists() and file.samefile(path):
                raise InputError("{path} is one of the input files. Choose another name.", path=str(path))


def _flush(path: Path, access: int) -> None:
    descriptor = os.open(path, access)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
