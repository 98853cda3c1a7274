"""Work on many texts a chunk at a time, on every core when there is enough of it."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import pairwise
from typing import AnyStr, TypeVar

import numpy as np

from textcls.arrays import Ints, lengths_of
from textcls.i18n import Message
from textcls.progress import report, track
from textcls.workers import HELPERS, can_start_workers, is_warm, result_of, workers

T = TypeVar("T")
CHUNK_CHARACTERS = 300_000
# A worker takes half a second to start, in which one core segments about this much.
PARALLEL_FROM_CHARACTERS = 2_000_000
_WHEN_WARM, _FEWEST_CHUNKS = 100_000, 24
_side_job: ContextVar[Callable[[], object] | None] = ContextVar("side_job", default=None)


def chunks(sizes: Ints, limit: int) -> list[slice]:
    """Consecutive runs of items whose sizes add up to about `limit`. There is always one."""
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // limit)) + 1
    return [slice(start, stop) for start, stop in pairwise([0, *starts.tolist(), len(sizes)])]


def map_chunks(
    work: Callable[[Sequence[AnyStr]], T], texts: Sequence[AnyStr], stage: Message, cost: int = 1
) -> list[T]:
    """The results of `work` on each chunk of the texts, in order. `cost` is against that of segmenting."""
    sizes = cost * lengths_of(texts)
    total, least = int(sizes.sum()), _WHEN_WARM if is_warm() else PARALLEL_FROM_CHARACTERS
    shared = total >= least and can_start_workers()
    size = min(CHUNK_CHARACTERS, total // _FEWEST_CHUNKS + 1) if shared else CHUNK_CHARACTERS
    parts = [texts[chunk] for chunk in chunks(sizes, size)]
    return _in_processes(work, parts, stage) if shared else [work(part) for part in track(parts, stage)]


@contextmanager
def meanwhile(job: Callable[[], object]) -> Iterator[None]:
    """If workers start on chunks within, this process does `job` before it helps them."""
    token = _side_job.set(job)
    try:
        yield
    finally:
        _side_job.reset(token)


def _in_processes(
    work: Callable[[Sequence[AnyStr]], T], parts: list[Sequence[AnyStr]], stage: Message
) -> list[T]:
    """The workers take chunks from the front, once they have started, and this process from the back."""
    report(stage)
    with workers() as submit:  # the segmenters hold the GIL, so threads would gain nothing
        started = submit(bool)
        couriers = ThreadPoolExecutor(2 * HELPERS, initializer=lambda: wait([started]))
        try:
            sent: list[Future[T]] = [
                couriers.submit(lambda part: submit(work, part).result(), part) for part in parts
            ]
            if job := _side_job.get():
                _side_job.set(None)
                job()
            own: list[T] = []
            while sent and sent[-1].cancel():
                sent.pop()
                own.append(work(parts[len(sent)]))
                report(stage, (len(own) + sum(future.done() for future in sent)) / len(parts))
            return [*map(result_of, sent), *reversed(own)]
        finally:
            couriers.shutdown(wait=False, cancel_futures=True)
