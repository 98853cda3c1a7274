"""Arithmetic on several cores: a thread for each task, and one thread within a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from threading import Event
from typing import Any, TypeVar

from textcls.i18n import Message
from textcls.progress import listener, report, track
from textcls.workers import CORES

T = TypeVar("T")
Item = TypeVar("Item")
_within_a_task = ContextVar("within_a_task", default=False)


def free_cores() -> int:
    return 1 if _within_a_task.get() else CORES


def map_threads(
    work: Callable[[Item], T], items: Sequence[Item], stage: Message, unequal: bool = False
) -> list[T]:
    """For work that lets go of the GIL. When the caller is stopped, each task ends at its next report.

    A few `unequal` tasks all start at once, and each may use every core, since some end long before others.
    """
    if len(items) < 2 or free_cores() < 2:
        return [work(item) for item in track(items, stage)]
    stopped, latest = Event(), [(stage, 0.0)] * len(items)

    def run(place: int) -> T:
        def heard(step: Message, done: float) -> None:
            latest[place] = step, done
            if stopped.is_set():
                raise CancelledError

        _within_a_task.set(not unequal)
        listener.set(heard)
        report(stage)
        return work(items[place])

    with (
        nullcontext() if unequal else one_blas_thread(),
        ThreadPoolExecutor(len(items) if unequal else CORES) as pool,
    ):
        try:
            futures = [pool.submit(run, place) for place in range(len(items))]
            for place, future in enumerate(futures):
                while not future.done():
                    step, done = latest[place]
                    report(*((step, done) if unequal else (stage, (place + done) / len(items))))
                    wait([future], 0.2)
                future.result()  # a failure stops the others at once
            return [future.result() for future in futures]
        finally:
            stopped.set()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """On small matrices this is twice as fast, and its sums do not depend on the number of cores."""
    with _libraries().limit(limits=1):
        yield


@cache
def _libraries() -> Any:
    import scipy.linalg  # noqa: F401 (it brings a second BLAS)
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
