"""Work on many texts a chunk at a time, on every core when there is enough of it."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

import numpy as np

from textcls.arrays import Ints
from textcls.i18n import Message
from textcls.progress import report

T = TypeVar("T")
CORES = min(os.cpu_count() or 1, 8)
CHUNK_CHARACTERS = 400_000
# A worker takes half a second to start, in which one core segments about this much.
PARALLEL_FROM_CHARACTERS = 4_000_000


def chunks(sizes: Ints, limit: int) -> list[slice]:
    """Consecutive runs of items whose sizes add up to about `limit`. There is always one."""
    starts = np.flatnonzero(np.diff(np.cumsum(sizes) // limit)) + 1
    return [slice(start, stop) for start, stop in pairwise([0, *starts.tolist(), len(sizes)])]


def map_chunks(work: Callable[[Sequence[str]], T], texts: Sequence[str], stage: Message) -> Iterator[T]:
    """The results of `work` on each chunk of the texts, in order."""
    sizes = np.fromiter(map(len, texts), np.int64, len(texts))
    parts = [texts[chunk] for chunk in chunks(sizes, CHUNK_CHARACTERS)]
    report(stage)
    results = _in_processes(work, parts) if sizes.sum() >= PARALLEL_FROM_CHARACTERS else map(work, parts)
    for done, result in enumerate(results, 1):
        report(stage, done / len(parts))
        yield result


def _in_processes(work: Callable[[Sequence[str]], T], parts: list[Sequence[str]]) -> Iterator[T]:
    # The segmenters hold the GIL. joblib's workers neither fork nor re-run the main script,
    # so they are safe on Windows, on macOS and under Streamlit's threads.
    from joblib import Parallel, delayed

    workers = Parallel(CORES, return_as="generator", batch_size=1, max_nbytes=None, idle_worker_timeout=10)
    yield from workers(delayed(work)(part) for part in parts)
