"""Arithmetic on several cores: a thread for each task, and one thread within a task."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from contextvars import ContextVar
from functools import cache
from threading import Event
from typing import Any, TypeVar

from textcls.i18n import Message
from textcls.progress import listener, report, track
from textcls.workers import CORES, result_of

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
    stopped = Event()

    def check(_stage: Message, _done: float) -> None:
        if stopped.is_set():
            raise CancelledError

    def run(item: Item) -> T:
        _within_a_task.set(not unequal)
        listener.set(check)
        report(stage)
        return work(item)

    with (
        nullcontext() if unequal else one_blas_thread(),
        ThreadPoolExecutor(len(items) if unequal else CORES) as pool,
    ):
        try:
            return [result_of(future) for future in track([pool.submit(run, item) for item in items], stage)]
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
