"""Gets an encoder from the hub or from a folder. Only a user's own request may lead here."""

import re
import shutil
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json

from textcls.atomic import DRAFT_SUFFIX, cannot_write, clear_drafts, draft_prefix
from textcls.encoder.installed import DEFAULT, MANIFEST, Encoder, Origin, encoders_folder, find_encoder
from textcls.errors import InputError
from textcls.paths import make_private_folder

_HUB_NAME = re.compile(r"(?P<name>\w[\w.-]*/\w[\w.-]*)(@(?P<revision>\w[\w.-]*))?", re.ASCII)


def install_encoder(source: str | PathLike[str] = "default") -> str:
    """Makes `default`, a model of the hub or a folder ready for use, and gives its `encoder` setting."""
    folder, named = Path(source).expanduser(), str(source)
    try:
        if named not in ("default", "") and folder.is_dir():
            return _from_folder(folder, None).origin.setting
        return (find_encoder(named) or _from_hub(named)).origin.setting
    except OSError as error:
        raise cannot_write(encoders_folder(), error) from error


def _from_hub(source: str) -> Encoder:
    from textcls.encoder.fetching import fetched

    wanted = _HUB_NAME.fullmatch(source)
    if source in ("default", DEFAULT.name):
        name, revision = DEFAULT.name, DEFAULT.revision
    elif wanted:
        name, revision = wanted["name"], wanted["revision"] or "main"
    else:
        raise InputError(
            "The encoder “{source}” is neither a folder, nor a name on the hub such as owner/model, nor "
            "“default”.",
            source=source,
        )
    with fetched(name, revision) as (folder, commit):
        return _from_folder(folder, Origin(name, commit, ""), revision == DEFAULT.revision)


def _from_folder(folder: Path, origin: Origin | None, pinned: bool = False) -> Encoder:
    from textcls.encoder.converting import convert, described

    encoder = described(folder)
    digest = encoder.origin.digest
    if digest == DEFAULT.digest:
        origin = DEFAULT
    elif pinned:
        raise InputError("The download is not the encoder that was asked for. Try again, or another mirror.")
    encoder = replace(encoder, origin=replace(origin or encoder.origin, digest=digest))
    manifest = encoder.folder / MANIFEST
    if manifest.is_file() and origin is None:
        return json.decode(manifest.read_bytes(), type=Encoder)
    make_private_folder(encoders_folder())
    clear_drafts(encoders_folder())
    with TemporaryDirectory(DRAFT_SUFFIX, draft_prefix(), encoders_folder()) as around:
        (draft := Path(around) / "encoder").mkdir()
        convert(folder, draft)
        (draft / MANIFEST).write_bytes(json.encode(encoder))
        shutil.rmtree(encoder.folder, ignore_errors=True)
        draft.rename(encoder.folder)
    return encoder
