"""Runs a tab's long work beside its script, so that touching a widget neither stops nor repeats it."""

from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from time import monotonic
from typing import TypeVar

from textcls.i18n import Message, language
from textcls.progress import listener

T = TypeVar("T")
_PATIENCE = 0.4  # seconds between two looks at the progress, and before the first
_STEP = 0.05  # seconds between two chances for a newer input to interrupt the wait
_WORKING = Message("Working…"), 0.0


class Abandoned(BaseException):
    """Ends work that nobody waits for any more."""


class Stopped(BaseException):
    """Ends work that the user has stopped."""


class Worker:
    """Each page has a thread of its own, so one page's work does not hold up another page."""

    def __init__(self) -> None:
        self._lanes: dict[str, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
        self._progress = _WORKING
        self._last_wait = 0.0
        self._closed = False
        self.stopped: set[str] = set()  # the lanes that take no long work

    def run(
        self, lane: str, work: Callable[[], T], waiting: Callable[[tuple[Message, float] | None], None]
    ) -> T:
        self._check()
        future = self._lanes[lane].submit(self._reporting, lane, language.get(), work)
        try:
            # Work that follows long work shows at once, so that the bar does not come and go.
            due = monotonic() + (0 if monotonic() < self._last_wait + 2 * _PATIENCE else _PATIENCE)
            while not wait([future], _STEP).done:
                if monotonic() < due:
                    waiting(None)
                else:
                    waiting(self._progress)
                    due, self._last_wait = monotonic() + _PATIENCE, monotonic()
        finally:
            future.cancel()  # work that has not begun, if Streamlit interrupts the wait
        return future.result()

    def start(self, lane: str, work: Callable[[], T], wanted: Callable[[], bool] = lambda: True) -> Future[T]:
        """For work that nobody waits for."""
        self._check()

        def check(*_progress: object) -> None:
            self._check()
            if not wanted():
                raise Stopped

        def quietly() -> T:
            check()
            listener.set(check)
            return work()

        return self._lanes[lane].submit(quietly)

    def _check(self) -> None:
        if self._closed:
            raise Abandoned

    def close(self) -> None:
        """Stops the work at its next report, and waits for that."""
        self._closed = True
        for lane in list(self._lanes.values()):
            lane.shutdown()

    def _reporting(self, lane: str, spoken: str, work: Callable[[], T]) -> T:
        listener.set(partial(self._note, lane))
        language.set(spoken)
        try:
            self._note(None, *_WORKING)
            return work()
        finally:
            self._progress = _WORKING

    def _note(self, lane: str | None, stage: Message, done: float) -> None:
        self._check()
        if lane in self.stopped:
            raise Stopped
        self._progress = stage, done
