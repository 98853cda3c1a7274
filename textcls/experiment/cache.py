"""Remembers the results of stages, by the stage and its inputs."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from dataclasses import is_dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

from textcls.i18n import Message
from textcls.progress import listener, pulse, report

if TYPE_CHECKING:
    from textcls.experiment.disk_cache import DiskCache

T = TypeVar("T")


class _Result(Future[T]):
    """Whoever waits for it sees how far it is, and can stop waiting."""

    progress: tuple[Message, float] | None = None

    def make(self, work: Callable[[], T]) -> None:
        outer = listener.get()

        def heard(stage: Message, done: float) -> None:
            self.progress = stage, done
            if outer:
                outer(stage, done)

        token = listener.set(heard)
        try:
            self.set_result(work())
        finally:
            listener.reset(token)

    def awaited(self) -> T:
        while not self.done() and not wait([self], 0.2).done:
            report(*self.progress) if self.progress else pulse()
        return self.result()


class StageCache:
    """Settings are keys by value and results by identity, so a lookup never reads a corpus.

    Each stage keeps its latest few results. When one goes, so does all that was computed from it.
    """

    made_of = ()  # as an input, it changes no result

    def __init__(self, disk: "DiskCache | None" = None) -> None:
        self.disk = disk
        self._stages: dict[Hashable, dict[tuple[Hashable, ...], _Result[Any]]] = {}
        self._lock = Lock()

    def run(
        self,
        stage: Callable[..., T],
        *inputs: Hashable,
        keep: int = 1,
        slot: Hashable = None,
        lasting: bool = False,
    ) -> T:
        """`stage(*inputs)`. A second thread that asks for the same result waits for the first.

        Results in different slots do not push each other out. A `lasting` one is also kept on disk.
        """
        with self._lock:
            results = self._stages.setdefault((stage, slot), {})
            known = results.pop(inputs, None)
            future: _Result[T] = known or _Result()
            results[inputs] = future
            while len(results) > keep:
                self._forget(results.pop(next(iter(results))))
        if known is None:
            try:
                future.make(lambda: self.disk.run(stage, inputs, lasting) if self.disk else stage(*inputs))
            except BaseException as error:
                with self._lock:
                    results.pop(inputs, None)
                future.set_exception(error)
        return future.awaited()

    def _forget(self, future: Future[Any]) -> None:
        if not future.done() or future.exception() or not is_dataclass(gone := future.result()):
            return
        for results in self._stages.values():
            for inputs in [inputs for inputs in results if any(given is gone for given in inputs)]:
                if dependent := results.pop(inputs, None):
                    self._forget(dependent)
