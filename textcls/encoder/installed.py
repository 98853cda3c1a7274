"""The encoders on this computer. Nothing here reaches the network or reads a folder that a setting names."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from msgspec import DecodeError, json

from textcls.errors import InputError
from textcls.i18n import Message
from textcls.paths import data_folder

MANIFEST = "encoder.json"


@dataclass(frozen=True)
class Origin:
    name: str  # on the hub, or that of a folder
    revision: str
    digest: str  # of all that decides a vector, so that a folder copied by hand is known for what it is

    @property
    def setting(self) -> str:
        return "default" if self.digest == DEFAULT.digest else f"{self.name}@{self.revision}"


DEFAULT = Origin(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    "816d461595da050724d19630ba094255",
)
DEFAULT_DOWNLOAD_MB, DEFAULT_KEPT_MB = 480, 130


@dataclass(frozen=True)
class Encoder:
    origin: Origin
    pooling: Literal["mean", "first"]
    most_tokens: int
    width: int

    @property
    def folder(self) -> Path:
        return encoders_folder() / self.origin.digest


class EncoderMissing(InputError):
    def __init__(self, setting: str) -> None:
        super().__init__(
            Message(
                "This needs the encoder {name}, which is not on this computer. To get it, run “textcls "
                "encoder {setting}”, or “textcls encoder FOLDER” with a copy of its files.",
                name=DEFAULT.name if setting == "default" else setting,
                setting=setting,
            )
        )
        self.setting = setting


def encoders_folder() -> Path:
    return data_folder() / "encoders"


def installed_encoders() -> list[Encoder]:
    """The latest first."""
    found = []
    for path in encoders_folder().glob(f"[!.]*/{MANIFEST}"):
        with suppress(OSError, DecodeError):
            found.append((path.stat().st_mtime, json.decode(path.read_bytes(), type=Encoder)))
    return [encoder for _, encoder in sorted(found, key=lambda item: -item[0])]


def find_encoder(setting: str) -> Encoder | None:
    """By `default`, a name, or a name and its `@revision`."""
    for encoder in installed_encoders():
        origin = encoder.origin
        if setting in (origin.setting, origin.name, f"{origin.name}@{origin.revision}"):
            return encoder
    return None


def required_encoder(wanted: str | Origin) -> Encoder:
    if isinstance(wanted, str):
        found = find_encoder(wanted)
    else:
        found = next((one for one in installed_encoders() if one.origin.digest == wanted.digest), None)
    if found is None:
        raise EncoderMissing(wanted if isinstance(wanted, str) else wanted.setting)
    return found
