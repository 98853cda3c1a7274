"""Where files are: the user's data, and the app's own, inside the package or beside it in a checkout."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).parent
APP_FOLDER = _PACKAGE / "_app" if (_PACKAGE / "_app").is_dir() else _PACKAGE.parent
SAMPLES = APP_FOLDER / "data"


def data_folder() -> Path:
    from platformdirs import user_data_path

    chosen = os.environ.get("TEXTCLS_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("textcls", appauthor=False)


def make_private_folder(folder: Path) -> None:
    """Like `mkdir -p`, but every new folder on the way is for its owner only."""
    for step in [*reversed(folder.parents), folder]:
        if not step.is_dir():
            step.mkdir(0o700, exist_ok=True)
