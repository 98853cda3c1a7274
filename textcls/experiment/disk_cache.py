"""Slow results of a project, kept beside it, so that opening it again computes nothing twice.

A result is named by a digest of its stage, the names or values of its inputs, and the code. So nothing
here is ever stale: another label or another version asks for another name.
"""

import os
import sys
from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cache
from hashlib import blake2b
from importlib.metadata import version
from inspect import isfunction, unwrap
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary
from zipfile import BadZipFile

from msgspec import msgpack

from textcls.atomic import drafted
from textcls.corpus.edits import Edit
from textcls.experiment.packing import read_result, write_result

T = TypeVar("T")
MOST_BYTES = 2**30  # for all projects of one owner
_WORTH_KEEPING = 0.15  # seconds
_SUFFIX = ".stage.cache.kept"
_LIBRARIES = "numpy scipy jieba rjieba selectolax OpenCC stopwordsiso ctranslate2 tokenizers"


@dataclass(frozen=True, eq=False)
class DiskCache:
    project: Path
    most_bytes: int = MOST_BYTES
    _names: WeakKeyDictionary[Any, str] = field(default_factory=WeakKeyDictionary)
    _named: WeakValueDictionary[str, Any] = field(default_factory=WeakValueDictionary)

    def name(self, result: T, name: str | None) -> T:
        """For a result that is known by its identity.

        A stage may hand back its input, which keeps its name.
        """
        if name and _has_identity(result):
            self._named[self._names.setdefault(result, name)] = result
        return result

    def run(self, stage: Callable[..., T], inputs: tuple[Hashable, ...], lasting: bool) -> T:
        name = self._digest(stage, inputs) if lasting else None
        if name is None:
            result = stage(*inputs)
            is_named = _has_identity(result) and not hasattr(result, "made_of")
            return self.name(result, self._digest(stage, inputs) if is_named else None)
        path = self.project.with_suffix(f".{name}{_SUFFIX}")
        with suppress(OSError, BadZipFile, EOFError, ValueError, KeyError):  # missing or damaged
            kept: T = read_result(path, self._named.__getitem__)
            with suppress(OSError):
                os.utime(path)
            return self.name(kept, name)
        start, result = monotonic(), stage(*inputs)
        if monotonic() > start + _WORTH_KEEPING:
            with suppress(OSError, TypeError):  # on a full disk the work goes on without it
                self._keep(path, result)
        return self.name(result, name)

    def _digest(self, stage: Callable[..., object], inputs: tuple[Hashable, ...]) -> str | None:
        """None for an input of unknown origin, and for a stage that may hold more than its name says."""
        with suppress(TypeError, UnicodeError):
            if isinstance(stage, type) or (isfunction(stage) and not unwrap(stage).__closure__):
                spelled = ascii((_code(), stage.__module__, stage.__qualname__, self._spelled(inputs)))
                return blake2b(spelled.encode(), digest_size=16).hexdigest()
        return None

    def _name_of(self, value: object) -> str | None:
        return self._names.get(value) if _has_identity(value) else None

    def _spelled(self, value: Any) -> object:
        if value is None or isinstance(value, int | float | str | bytes | range | Path):
            return value
        if isinstance(value, tuple) and set(map(type, value)) == {Edit}:  # there may be many thousands
            return blake2b(msgpack.encode(value)).hexdigest()
        if isinstance(value, tuple | frozenset | Mapping):
            parts = list(map(self._spelled, value.items() if isinstance(value, Mapping) else value))
            return parts if isinstance(value, tuple) else sorted(parts, key=ascii)
        if hasattr(value, "made_of") and not self._name_of(value):
            digest = blake2b(ascii(self._spelled(value.made_of)).encode()).hexdigest()
            self.name(value, digest)
            return {"named": digest}
        if is_dataclass(value) and not _has_identity(value):
            return type(value).__name__, [self._spelled(getattr(value, own.name)) for own in fields(value)]
        if name := self._name_of(value):
            return {"named": name}
        raise TypeError(type(value))

    def _keep(self, path: Path, result: object) -> None:
        with drafted(path, mode=0o600) as draft, draft.open("wb") as file:
            write_result(file, result, self._name_of)
        if not self.project.exists() or path.stat().st_size > self.most_bytes // 2:
            path.unlink()
        room, files = self.most_bytes, {one: one.stat() for one in path.parent.glob(f"*{_SUFFIX}")}
        for one in sorted(files, key=lambda one: -files[one].st_mtime_ns):
            if (room := room - files[one].st_size) < 0:
                one.unlink(missing_ok=True)


def _has_identity(value: object) -> bool:
    return is_dataclass(value) and type(value).__eq__ is object.__eq__


@cache
def _code() -> str:
    sources = sorted(path for kind in ("py", "po") for path in Path(__file__).parents[1].rglob(f"*.{kind}"))
    versions = ascii([sys.version, *map(version, _LIBRARIES.split())]).encode()
    return blake2b(b"".join([versions, *map(Path.read_bytes, sources)])).hexdigest()
