"""The limit on what one owner may store."""

from contextlib import suppress
from pathlib import Path

from textcls.errors import InputError

CACHE = "cache"  # in the name of a file that has a limit of its own


def check_room(path: Path, size: int, quota: int | None) -> None:
    """Refuse to let the file at `path` have this size, if that takes its folder past the quota."""
    if quota is None:
        return
    for other in path.parent.iterdir():
        if other != path and not other.name.endswith("-journal") and f".{CACHE}" not in other.suffixes:
            with suppress(FileNotFoundError):  # deleted in another tab
                size += other.stat().st_size
    if size > quota:
        raise InputError(
            "Your projects may take up {megabytes} MB, and this needs more. Delete one to make room.",
            megabytes=format(quota / 2**20, ".6g"),
        )
