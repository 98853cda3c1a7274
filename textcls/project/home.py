"""The user's data folder."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile

from platformdirs import user_data_path

from textcls.atomic import cannot_write
from textcls.errors import InputError


def data_folder() -> Path:
    chosen = os.environ.get("TEXTCLS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("textcls", appauthor=False)


def make_private_folder(folder: Path) -> None:
    """Like `mkdir -p`, but every new folder on the way is for its owner only."""
    for step in [*reversed(folder.parents), folder]:
        if not step.is_dir():
            step.mkdir(0o700, exist_ok=True)


def launcher_token() -> str:
    """The secret that owns the projects of whoever launches the app. It is made once."""
    path = data_folder() / "launcher-token"
    try:
        if not path.exists():
            make_private_folder(path.parent)
            with NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(32))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):  # of two launches at once, both use the first one's token
                    os.link(draft.name, path)
        token = path.read_text("ascii", errors="ignore").strip()
    except OSError as error:
        raise cannot_write(path, error) from error
    if len(token) < 32:
        raise InputError(
            "{path} is damaged. Restore it, or delete it to start with no projects.", path=str(path)
        )
    return token
