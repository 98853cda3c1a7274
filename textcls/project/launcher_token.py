"""The secret in the data folder that makes the launcher the owner."""

import os
import secrets
from contextlib import suppress
from tempfile import NamedTemporaryFile

from textcls.atomic import cannot_write
from textcls.errors import InputError
from textcls.paths import data_folder, make_private_folder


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
