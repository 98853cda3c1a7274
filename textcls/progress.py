"""Long work says how far it is; the app and the command line listen."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from typing import TypeVar

from textcls.i18n import Message

T = TypeVar("T")
listener: ContextVar[Callable[[Message, float], None] | None] = ContextVar("listener", default=None)
_latest: ContextVar[tuple[Message, float] | None] = ContextVar("latest", default=None)


def report(stage: Message, done: float = 0.0) -> None:
    """Tell the listener that a share `done` of this stage is finished."""
    _latest.set((stage, done))
    pulse()


def pulse() -> None:
    """Repeats the latest report. A listener stops the work by raising."""
    if (listen := listener.get()) and (latest := _latest.get()):
        listen(*latest)


def track(items: Sequence[T], stage: Message) -> Iterator[T]:
    for position, item in enumerate(items):
        report(stage, position / len(items))
        yield item
