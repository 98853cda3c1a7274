"""Command lines as each system's shells read them."""

import os
import re
import shlex
from collections.abc import Iterable
from glob import glob

WINDOWS = os.name == "nt"
_PLAIN_ON_WINDOWS = re.compile(r"[\w.:/\\=+-]+")


def command_line(words: Iterable[str], windows: bool = WINDOWS) -> str:
    """On Windows, in the double quotes that both cmd and PowerShell read."""
    if not windows:
        return shlex.join(words)
    return " ".join(word if _PLAIN_ON_WINDOWS.fullmatch(word) else _quoted(word) for word in words)


def inputs_named(paths: Iterable[str], windows: bool = WINDOWS) -> tuple[str, ...]:
    """Windows' shells leave `*.csv` to the program. Only inputs are patterns, and brackets are never."""

    def matches(path: str) -> list[str]:
        return sorted(glob(path.replace("[", "[[]"))) if windows else []  # noqa: PTH207, it may be absolute

    return tuple(name for path in paths for name in matches(path) or [path])


def _quoted(word: str) -> str:
    """Backslashes count double before a quote."""
    return '"' + re.sub(r'(\\*)("|$)', lambda found: 2 * found[1] + 2 * found[2], word) + '"'
