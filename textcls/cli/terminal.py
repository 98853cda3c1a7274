"""Results to standard output; progress and refusals to standard error."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic
from typing import TYPE_CHECKING, Any

from textcls.errors import ChoiceNeeded, InputError
from textcls.i18n import Message
from textcls.progress import listener
from textcls.shells import command_line

if TYPE_CHECKING:
    from textcls.views.tables import Table

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")  # a terminal would obey these
_WIPE = "\r" + " " * 60 + "\r"  # Windows' console would print an escape code


class _Progress:
    """A terminal gets one line that is redrawn. A log gets a line a second, once the work has taken one."""

    def __init__(self) -> None:
        self.live, self.shown = sys.stderr.isatty(), monotonic()

    def __call__(self, stage: Message, done: float) -> None:
        if monotonic() - self.shown > (0.1 if self.live else 1):
            line = f"{stage} {done:.0%}" if done else str(stage)
            print(
                _WIPE + line if self.live else line,
                end="" if self.live else "\n",
                file=sys.stderr,
                flush=True,
            )
            self.shown = monotonic()


def _wipe_progress() -> None:
    if sys.stderr.isatty():
        print(_WIPE, end="", file=sys.stderr, flush=True)


@contextmanager
def working() -> Iterator[None]:
    """Shows progress, and turns a refusal into its message and status 2."""
    token = listener.set(_Progress())
    try:
        yield
    except InputError as error:
        notice(f"Error: {error}")
        if isinstance(error, ChoiceNeeded):
            choices = [f"--{error.option} {command_line([c.replace(chr(9), 'tab')])}" for c in error.choices]
            choices = (
                [f"--{error.option}", f"--no-{error.option}"]
                if error.option in ("header", "multilabel")
                else choices
            )
            choices += ["--label= (for none)"] if error.option == "label" else []
            notice(f"Give one of: {', '.join(choices)}")
            for choice, preview in error.previews.items():
                notice(f"  {choice:10} {preview}")
        raise SystemExit(2) from None
    except KeyboardInterrupt:
        notice("Stopped.")
        raise SystemExit(130) from None
    finally:
        listener.reset(token)
        _wipe_progress()


def notice(sentence: object) -> None:
    _wipe_progress()
    print(_CONTROLS.sub("�", str(sentence)), file=sys.stderr)


def say(*sentences: object) -> None:
    _wipe_progress()
    for sentence in filter(None, sentences):
        print(_printable(str(sentence)))


def print_json(value: Any) -> None:
    _wipe_progress()
    unicode = (sys.stdout.encoding or "").lower().startswith("utf")
    print(json.dumps(value, ensure_ascii=not unicode, allow_nan=False))


def print_table(table: "Table", title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from textcls.views.wording import shown

    if not table.rows:
        return
    grid = Table(
        box=box.SIMPLE_HEAD, title=Text(_printable(title), "bold") if title else None, title_justify="left"
    )
    for name, cell in zip(table.header, table.rows[0], strict=True):
        grid.add_column(
            Text(_printable(name)), justify="left" if isinstance(cell, str) else "right", overflow="fold"
        )
    for row in table.rows:
        grid.add_row(*(Text(_printable(shown(cell))) for cell in row))
    _wipe_progress()
    Console(width=None if sys.stdout.isatty() else 160).print(grid)


def _printable(text: str) -> str:
    encoding = sys.stdout.encoding or "utf-8"
    return _CONTROLS.sub("�", text).encode(encoding, "backslashreplace").decode(encoding)
