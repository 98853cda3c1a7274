"""Work on many texts a chunk at a time, on every core when there is enough of it."""

from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing
from itertools import pairwise
from typing import AnyStr, TypeVar

import numpy as np

from textcls.arrays import Ints, lengths_of
from textcls.i18n import Message
from textcls.progress import report
from textcls.workers import CORES, can_start_workers, is_warm, result_of, workers

T = TypeVar("T")
CHUNK_CHARACTERS = 400_000
# A worker takes half a second to start, in which one core segments about this much.
PARALLEL_FROM_CHARACTERS = 2_000_000
_WHEN_WARM, _FEWEST_CHUNKS = 100_000, 12


def chunks(sizes: Ints, limit: int) -> list[slice]:
    """Consecutive runs of items whose sizes add up to about `limit`. There is always one."""
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // limit)) + 1
    return [slice(start, stop) for start, stop in pairwise([0, *starts.tolist(), len(sizes)])]


def map_chunks(
    work: Callable[[Sequence[AnyStr]], T], texts: Sequence[AnyStr], stage: Message, cost: int = 1
) -> Iterator[T]:
    """The results of `work` on each chunk of the texts, in order. `cost` is against that of segmenting."""
    sizes = cost * lengths_of(texts)
    total, least = int(sizes.sum()), _WHEN_WARM if is_warm(CORES - 1) else PARALLEL_FROM_CHARACTERS
    shared = CORES > 1 and total >= least and can_start_workers()
    size = min(CHUNK_CHARACTERS, total // _FEWEST_CHUNKS + 1) if shared else CHUNK_CHARACTERS
    parts = [texts[chunk] for chunk in chunks(sizes, size)]
    report(stage)
    with closing(_in_processes(work, parts) if shared else (work(part) for part in parts)) as results:
        for done, result in enumerate(results, 1):
            report(stage, done / len(parts))
            yield result


def _in_processes(
    work: Callable[[Sequence[AnyStr]], T], parts: list[Sequence[AnyStr]]
) -> Generator[T, None, None]:
    """This process takes a chunk itself whenever the workers have enough, as while they start."""
    with workers(CORES - 1) as submit:  # the segmenters hold the GIL, so threads would gain nothing
        results: deque[Future[T]] = deque()
        started = submit(bool)
        for left, part in zip(range(len(parts), 0, -1), parts, strict=True):
            if started.done() and sum(not r.done() for r in results) < min(3 * (CORES - 1), left):
                results.append(submit(work, part))
            else:
                results.append(Future())
                results[-1].set_result(work(part))
            while results and results[0].done():
                yield results.popleft().result()
        yield from map(result_of, results)
