"""Long work says how far it is; the app and the command line listen."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from math import ceil
from time import monotonic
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


class Countdown:
    """Reports long work with the time that is left, at the pace since its first report."""

    def __init__(self, stage: Message, total: float) -> None:
        self._stage, self._total = stage, total
        self._first: tuple[float, float] | None = None

    def reach(self, done: float) -> None:
        if self._first is None and done:
            self._first = monotonic(), done
        stage, (since, before) = self._stage, self._first or (monotonic(), done)
        if done > before and monotonic() > since + 1:
            left = ceil((monotonic() - since) * (self._total - done) / (done - before))
            stage = Message("{stage}, about {left} left", stage=stage, left=duration(left))
        report(stage, min(done / self._total, 1))


def duration(seconds: float) -> Message:
    if seconds < 100:
        return Message("{count} s", count=ceil(seconds))
    return Message("{count:,} min", count=round(seconds / 60))


@contextmanager
def as_one_step() -> Iterator[None]:
    """The stages within only repeat the latest report, so they can be stopped and the bar does not jump."""
    outer, latest = listener.get(), _latest.get()
    token = listener.set(lambda _stage, _done: outer(*latest) if outer and latest else None)
    try:
        yield
    finally:
        listener.reset(token)
