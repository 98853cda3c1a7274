"""The model file: a ZIP of `model.json` and NumPy arrays. It holds no pickle, so opening it runs no code."""

import json
import zipfile
import zlib
from collections.abc import Callable, Mapping
from io import BytesIO
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import numpy as np
from msgspec import UNSET, Meta, Struct, UnsetType, convert, to_builtins

from textcls.corpus.corpus import File
from textcls.encoder.installed import EncoderMissing, Origin
from textcls.errors import InputError
from textcls.models.stored import StoredArrays, require

T = TypeVar("T")
VERSION = 2
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_JSON_BYTES = 500 * 1024**2
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, MemoryError, OSError, SyntaxError),
    *(ValueError, TypeError, LookupError, AttributeError, ArithmeticError),
)
_Word = Annotated[str, Meta(pattern=r"\S")]
_RunLength = Annotated[int, Meta(ge=1, le=8)]


class CarriedScores(Struct):
    documents: int
    accuracy: float
    macro_f1: float
    macro_f1_low: float
    macro_f1_high: float
    known_words: float
    micro_f1: float | UnsetType = UNSET


class Columns(Struct):
    text: tuple[str, ...]
    label: str | None
    header: bool | None
    ticks: tuple[str, ...] = ()


class Heading(Struct):
    format: Literal["textcls-model"]
    version: Annotated[int, Meta(ge=1)]


class Description(Heading):
    model: str
    classes: Annotated[tuple[str, ...], Meta(min_length=1)]
    settings: dict[str, Any]
    dictionary: list[tuple[_Word, Annotated[int, Meta(ge=0, lt=10**9)] | None, str | None]]
    stopwords: list[str]
    character_sizes: tuple[_RunLength, _RunLength]
    scale: Annotated[float, Meta(gt=0, le=1e300)]
    scores: dict[str, CarriedScores]
    columns: Columns
    documents: tuple[str, ...]
    encoder: Origin | None = None
    at_least_one: bool | None = None  # None with one label per text
    broad: bool = False  # whether it also has the terms of unlabelled texts


def packed(description: Description, arrays: Mapping[str, Any]) -> bytes:
    buffer = BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("model.json", json.dumps(to_builtins(description), ensure_ascii=False, indent=1))
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, array, allow_pickle=False)
    return buffer.getvalue()


def unpacked(file: File, build: Callable[[Description, StoredArrays], T]) -> T:
    """What `build` makes of the file. Whatever it finds wrong counts as damage."""
    if isinstance(file.content, Path) and not file.content.is_file():
        raise InputError("There is no model file {name}.", name=file.name)
    try:
        with zipfile.ZipFile(
            BytesIO(file.content) if isinstance(file.content, bytes) else file.content
        ) as archive:
            require(sum(member.file_size for member in archive.infolist()) <= MAX_UNPACKED_BYTES)
            require(archive.getinfo("model.json").file_size <= MAX_JSON_BYTES)
            values = json.loads(archive.read("model.json"))

            def read(name: str) -> Any:
                return np.load(BytesIO(archive.read(f"{name}.npy")), allow_pickle=False)

            if convert(values, Heading).version <= VERSION:
                found = convert(values, Description)
                return build(
                    found,
                    StoredArrays(
                        read,
                        found.version,
                        len(found.classes),
                        len(found.documents),
                        found.at_least_one is not None,
                    ),
                )
    except EncoderMissing:
        raise
    except _DAMAGE as error:
        raise InputError(
            "{name} is not a textcls model, or it is damaged. Copy or train it again.", name=file.name
        ) from error
    raise InputError("{name} was saved by a newer version of textcls. Upgrade to open it.", name=file.name)
