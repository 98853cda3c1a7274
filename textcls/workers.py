"""Worker processes, which can be stopped at any moment and never outlive their parent."""

import atexit
import gc
import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import cache, partial
from importlib import import_module
from multiprocessing import Pipe, current_process, resource_tracker
from typing import Any, TypeVar

from textcls.errors import InputError
from textcls.progress import pulse

T = TypeVar("T")
Submit = Callable[..., Future[Any]]
CORES = min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 8)
HELPERS = max(CORES - 1, 1)  # processes in a pool
_IDLE_SECONDS = 10
# A result arrives in small pieces, and each waits this long for the GIL while its worker stands still.
_BRISK_SWITCH, _USUAL_SWITCH = 0.0002, sys.getswitchinterval()
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",  # a worker has one core, and idle threads spin
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # loky would take a large job for a leak, and restart its worker
}
_idle: list[Any] = []  # pools
_busy: set[Any] = set()
_held: ContextVar[Any] = ContextVar("held", default=None)
_starting = threading.Lock()
# A job can arrive as an idle worker leaves. loky then starts another, and nothing is lost.
warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="loky")
atexit.register(_idle.clear)  # loky prints a traceback if a pool is collected after its own modules


def can_start_workers() -> bool:
    """Dask's and `multiprocessing.Pool`'s own workers may not, and their pool is using the cores already."""
    return CORES > 1 and not current_process().daemon


@contextmanager
def workers() -> Iterator[Submit]:
    """A pool for this caller alone, so that nobody queues behind it, and stopping it stops nobody else."""
    # loky's workers neither fork nor re-run the main script, so they are safe on Windows, on macOS and
    # under Streamlit's threads.
    from loky import ProcessPoolExecutor

    if pool := _held.get():
        yield partial(_submit, pool)
        return
    with suppress(IndexError):
        pool = _idle.pop()
    if pool is None or not _answers(pool):
        with _starting:  # two threads at once would make two lifelines, and lose one
            lifeline = _lifeline()[0]
        pool = ProcessPoolExecutor(
            HELPERS, timeout=_IDLE_SECONDS, initializer=_serve, initargs=(lifeline,), env=_ENVIRONMENT
        )
    _busy.add(pool)
    token = _held.set(pool)
    sys.setswitchinterval(_BRISK_SWITCH)
    try:
        yield partial(_submit, pool)
    except BaseException as error:
        _kill(pool)
        if isinstance(error, BrokenExecutor):
            raise InputError(
                "A worker process was stopped from outside, most likely because memory ran out. "
                "Close other programs or use fewer texts, and try again."
            ) from None
        raise
    else:
        _idle.append(pool)
    finally:
        _held.reset(token)
        _busy.discard(pool)
        if not _busy:
            sys.setswitchinterval(_USUAL_SWITCH)


def warm_up(*modules: str) -> None:
    """Has a pool import these modules while the caller goes on, so that it is ready when it is needed."""
    if can_start_workers():
        with workers() as submit:
            for _ in range(HELPERS):
                submit(_import, modules)


def is_warm() -> bool:
    return bool(_idle)


def _import(modules: tuple[str, ...]) -> None:
    for module in modules:
        import_module(module)


def result_of(future: Future[T]) -> T:
    """Waits in short steps, in which Ctrl-C or a closed tab can end the wait."""
    while not wait([future], 0.2).done:
        pulse()
    return future.result()


def stop_workers() -> None:
    """At once, as when a signal ends a server without Python's own cleaning up."""
    pools = [*_busy, *_idle]
    _idle.clear()
    for pool in pools:
        _kill(pool)
    for thread in threading.enumerate():
        if thread.name == "QueueFeederThread":  # it holds its pool's semaphores until it ends
            thread.join(1)


def _kill(pool: Any) -> None:
    """loky leaves its end of the pipe open, and a thread that was writing a job to it would wait for ever."""
    jobs = pool._call_queue
    pool.shutdown(kill_workers=True)
    if jobs:
        jobs._reader.close()


def _answers(pool: Any) -> bool:
    """A worker that was killed while idle has broken its pool."""
    with suppress(BrokenExecutor):
        return bool(_submit(pool, bool))
    return False


def _submit(pool: Any, work: Callable[..., T], *inputs: object) -> Future[T]:
    """Ctrl-C reaches workers too. One that starts here is deaf to it, and so prints no traceback."""
    if os.name == "posix":
        resource_tracker.ensure_running()  # or its start would lift the mask
    mask: Callable[..., Any] = getattr(signal, "pthread_sigmask", lambda *_: ())  # Windows has none
    before = mask(getattr(signal, "SIG_BLOCK", 0), [signal.SIGINT])
    try:
        future: Future[T] = pool.submit(work, *inputs)
        return future
    finally:
        mask(getattr(signal, "SIG_SETMASK", 0), before)


@cache
def _lifeline() -> tuple[Any, Any]:
    """A pipe whose writing end stays in this process, and closes when it dies."""
    return Pipe(duplex=False)


def _serve(lifeline: Any) -> None:
    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)
    threading.Thread(target=end_with_parent, daemon=True).start()
